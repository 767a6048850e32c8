package dev.oarlock.server.internal.http;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.oarlock.core.BadInputException;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.GeneralSecurityException;
import java.security.InvalidKeyException;
import java.security.KeyFactory;
import java.security.KeyStore;
import java.security.PrivateKey;
import java.security.PublicKey;
import java.security.Signature;
import java.security.SignatureException;
import java.security.cert.Certificate;
import java.security.cert.CertificateException;
import java.security.cert.CertificateFactory;
import java.security.spec.InvalidKeySpecException;
import java.security.spec.PKCS8EncodedKeySpec;
import java.util.Base64;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import javax.net.ssl.KeyManagerFactory;
import javax.net.ssl.SSLContext;

/** A server's identity, from the PEM files that OpenSSL and certificate authorities give. */
public final class Tls {
  private static final Pattern KEY =
      Pattern.compile("(?s)-----BEGIN PRIVATE KEY-----(.*?)-----END");
  private static final Map<String, String> SIGNATURES =
      Map.of("RSA", "SHA256withRSA", "EC", "SHA256withECDSA");

  private Tls() {}

  public static SSLContext fromPem(Path certificateFile, Path keyFile) throws IOException {
    try {
      Certificate[] chain = chain(certificateFile);
      PrivateKey key = key(keyFile, chain[0].getPublicKey());
      char[] noPassword = {};
      KeyStore store = KeyStore.getInstance("PKCS12");
      store.load(null, null);
      store.setKeyEntry("server", key, noPassword, chain);
      KeyManagerFactory managers =
          KeyManagerFactory.getInstance(KeyManagerFactory.getDefaultAlgorithm());
      managers.init(store, noPassword);
      SSLContext context = SSLContext.getInstance("TLS");
      context.init(managers.getKeyManagers(), null, null);
      return context;
    } catch (InvalidKeySpecException
        | InvalidKeyException
        | SignatureException
        | IllegalArgumentException e) {
      throw new BadInputException(keyFile + " does not hold the key of " + certificateFile, e);
    } catch (GeneralSecurityException e) {
      throw new BadInputException(
          certificateFile + " holds no usable certificate: " + e.getMessage(), e);
    }
  }

  private static Certificate[] chain(Path file) throws IOException, CertificateException {
    try (InputStream in = new ByteArrayInputStream(text(file).getBytes(UTF_8))) {
      Certificate[] chain =
          CertificateFactory.getInstance("X.509")
              .generateCertificates(in)
              .toArray(Certificate[]::new);
      if (chain.length == 0) {
        throw new CertificateException("it is empty");
      }
      return chain;
    }
  }

  private static String text(Path file) throws IOException {
    return new String(Files.readAllBytes(file), UTF_8).replace("\uFEFF", "");
  }

  private static PrivateKey key(Path file, PublicKey other)
      throws IOException, GeneralSecurityException {
    Matcher pem = KEY.matcher(text(file));
    if (!pem.find()) {
      throw new BadInputException(
          file
              + " holds no unencrypted 'BEGIN PRIVATE KEY'; 'openssl pkey -in FILE' converts other forms");
    }
    PrivateKey key =
        KeyFactory.getInstance(other.getAlgorithm())
            .generatePrivate(new PKCS8EncodedKeySpec(Base64.getMimeDecoder().decode(pem.group(1))));
    // A wrong key would otherwise show only as failed handshakes.
    Signature signature =
        Signature.getInstance(SIGNATURES.getOrDefault(key.getAlgorithm(), key.getAlgorithm()));
    signature.initSign(key);
    byte[] signed = signature.sign();
    signature.initVerify(other);
    if (!signature.verify(signed)) {
      throw new InvalidKeyException();
    }
    return key;
  }
}
