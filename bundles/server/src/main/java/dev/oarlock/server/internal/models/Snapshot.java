package dev.oarlock.server.internal.models;

import java.io.IOException;
import java.nio.file.FileVisitOption;
import java.nio.file.FileVisitResult;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.SimpleFileVisitor;
import java.nio.file.attribute.BasicFileAttributes;
import java.util.HashSet;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Set;
import java.util.TreeMap;

/**
 * A version's files at one moment.
 *
 * @param stamps each file's name, size, time and identity
 */
record Snapshot(Path folder, Set<String> stamps) {
  /** Weights in files of their own may lie in subfolders. */
  private static final int DEPTH = 4;

  /** The numbered subfolders of a model's folder; without any, the folder itself is version 1. */
  static NavigableMap<Long, Snapshot> ofVersions(Path model) throws IOException {
    NavigableMap<Long, Snapshot> versions = new TreeMap<>();
    for (Map.Entry<String, Path> folder : ModelFolders.subfolders(model).entrySet()) {
      if (isVersion(folder.getKey())) {
        versions.put(Long.valueOf(folder.getKey()), of(folder.getValue()));
      }
    }
    if (!versions.containsKey(1L)) {
      // A model that began without versions goes on serving while its first numbered one arrives.
      Snapshot plain = of(model, versions.isEmpty() ? DEPTH : 1);
      if (versions.isEmpty() || plain.holdsModel()) {
        versions.put(1L, plain);
      }
    }
    return versions;
  }

  static boolean isVersion(String name) {
    return name.matches("0|[1-9][0-9]{0,17}");
  }

  private boolean holdsModel() {
    return stamps.stream()
        .anyMatch(
            stamp ->
                stamp.matches(
                    "(?is)([^\0]*\\.pd(iparams|model)|__model__|(inference|model)\\.json)\0.*"));
  }

  private static Snapshot of(Path folder) throws IOException {
    return of(folder, DEPTH);
  }

  private static Snapshot of(Path folder, int depth) throws IOException {
    Set<String> stamps = new HashSet<>();
    Files.walkFileTree(
        folder,
        Set.of(FileVisitOption.FOLLOW_LINKS),
        depth,
        new SimpleFileVisitor<>() {
          @Override
          public FileVisitResult visitFile(Path file, BasicFileAttributes facts) {
            if (facts.isRegularFile() && !String.valueOf(file.getFileName()).startsWith(".")) {
              String stamp = facts.size() + " " + facts.lastModifiedTime() + " " + facts.fileKey();
              stamps.add(folder.relativize(file) + "\0" + stamp);
            }
            return FileVisitResult.CONTINUE;
          }

          // It has just gone, or cannot be read. If the model needs it, loading will say so.
          @Override
          public FileVisitResult visitFileFailed(Path file, IOException failure) {
            return FileVisitResult.CONTINUE;
          }
        });
    return new Snapshot(folder, stamps);
  }

  /** Whether none of its files has changed or gone since. */
  boolean isCurrent() {
    try {
      return of(folder).stamps.containsAll(stamps);
    } catch (IOException _) {
      return false;
    }
  }
}
