package dev.oarlock.hub.internal;

import static java.nio.charset.StandardCharsets.US_ASCII;

import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.DigestOutputStream;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.util.HexFormat;

/**
 * What a file's digest must be.
 *
 * @param prefix hashed before the content
 */
record Checksum(String algorithm, String prefix, String hex) {
  static Checksum sha256(String hex) {
    return new Checksum("SHA-256", "", hex);
  }

  static Checksum gitBlob(String hex, long size) {
    return new Checksum("SHA-1", "blob " + size + "\0", hex);
  }

  boolean matches(Path file) throws IOException {
    return digest(algorithm, prefix, file).equalsIgnoreCase(hex);
  }

  static String digest(String algorithm, String prefix, Path file) throws IOException {
    try (InputStream in = Files.newInputStream(file)) {
      MessageDigest digest = MessageDigest.getInstance(algorithm);
      digest.update(prefix.getBytes(US_ASCII));
      in.transferTo(new DigestOutputStream(OutputStream.nullOutputStream(), digest));
      return HexFormat.of().formatHex(digest.digest());
    } catch (NoSuchAlgorithmException e) {
      throw new IllegalStateException("every JVM has " + algorithm, e);
    }
  }
}
