package dev.oarlock.oplibrary;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.util.HexFormat;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.stream.Stream;

/** The files of a source folder that are not Java, sorted by kind. */
record Sources(Path root, List<Path> kernels, List<Path> headers, List<Path> unknown) {
  static final Sources NONE = new Sources(Path.of(""), List.of(), List.of(), List.of());
  static final List<String> KINDS = List.of(".java", ".cu", ".cuh", ".ptx");

  static Sources sort(Path root) throws IOException {
    try (Stream<Path> tree = Files.walk(root)) {
      // Hidden files are those of editors and file managers.
      List<Path> files =
          tree.filter(file -> Files.isRegularFile(file) && !name(file).startsWith("."))
              .sorted()
              .toList();
      return new Sources(
          root,
          where(files, ".cu"::equals),
          where(files, ".cuh"::equals),
          where(files, kind -> !KINDS.contains(kind)));
    }
  }

  private static List<Path> where(List<Path> files, Predicate<String> kind) {
    return files.stream()
        .filter(
            file -> kind.test(name(file).substring(stem(file).length()).toLowerCase(Locale.ROOT)))
        .toList();
  }

  private static String name(Path file) {
    return String.valueOf(file.getFileName());
  }

  static String stem(Path file) {
    return name(file).replaceFirst("\\.[^.]*$", "");
  }

  /** The kernel file of a class: in its package's folder, and with its name. */
  Optional<Path> kernelOf(String qualifiedName) {
    return kernels.stream().filter(file -> classOf(file).equals(qualifiedName)).findFirst();
  }

  String classOf(Path kernel) {
    return root.relativize(kernel.resolveSibling(stem(kernel)))
        .toString()
        .replace(File.separatorChar, '.');
  }

  /** Stands for all that a kernel file is compiled from, whatever its line ends. */
  String fingerprint(Path kernel) throws IOException {
    try {
      MessageDigest digest = MessageDigest.getInstance("SHA-256");
      for (Path file : Stream.concat(Stream.of(kernel), headers.stream()).toList()) {
        String text = Files.readString(file, ISO_8859_1).replaceFirst("^\u00ef\u00bb\u00bf", "");
        text.lines().forEach(line -> digest.update((line + "\n").getBytes(ISO_8859_1)));
      }
      return HexFormat.of().formatHex(digest.digest());
    } catch (NoSuchAlgorithmException impossible) {
      throw new IllegalStateException(impossible);
    }
  }
}
