package dev.oarlock.launcher;

import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;

/** The framework's folder: one for each process, so that an installation is never written to. */
final class Storage {
  private Storage() {}

  /** It is deleted when the JVM ends. */
  static Path create() throws IOException {
    Path folder = Files.createTempDirectory("oarlock-");
    Runtime.getRuntime().addShutdownHook(new Thread(() -> delete(folder.toFile())));
    return folder;
  }

  /** Leaves what is in use, as Windows has it; the system clears its temporary folder. */
  private static boolean delete(File file) {
    File[] children = Files.isSymbolicLink(file.toPath()) ? null : file.listFiles();
    for (int at = 0; children != null && at < children.length; at++) {
      delete(children[at]);
    }
    return file.delete();
  }
}
