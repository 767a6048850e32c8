package dev.oarlock.itests.gpu;

import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.oarlock.itests.support.Checkout;
import dev.oarlock.itests.support.Shell;
import dev.oarlock.itests.support.Tools;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Compiles the stand-in driver of {@code src/test/cuda} around the project's kernels. */
public final class StandInBuild {
  private static final Pattern ENTRY = Pattern.compile("\\.entry (\\w+)");

  private StandInBuild() {}

  public static boolean canBuild() {
    try {
      Tools.require("g++");
      return System.getProperty("os.name").equals("Linux")
          && System.getProperty("os.arch").equals("amd64");
    } catch (org.opentest4j.TestAbortedException absent) {
      return false;
    }
  }

  static List<Path> sources(String suffixes) throws IOException {
    List<Path> found = new ArrayList<>();
    for (String folder :
        List.of(
            "bundles/ops.gpu/src/main",
            "distribution/examples/custom-op/src",
            "itests/src/test/cuda")) {
      try (Stream<Path> tree = Files.walk(Checkout.ROOT.resolve(folder))) {
        tree.filter(file -> file.toString().matches(".*\\.(" + suffixes + ")"))
            .sorted()
            .forEach(found::add);
      }
    }
    return found;
  }

  static Path ptxOf(Path source) {
    return Path.of(source.toString().replaceFirst("cu$", "ptx"));
  }

  public static Path library() throws IOException {
    assumeTrue(canBuild(), "skipped: the stand-in driver needs g++ on x86-64 Linux");
    Path library =
        Files.createDirectories(Path.of("target/stand-in").toAbsolutePath())
            .resolve("libcuda.so.1");
    if (sources("cu|cuh|cpp|h").stream()
        .anyMatch(source -> source.toFile().lastModified() > library.toFile().lastModified())) {
      StringBuilder includes = new StringBuilder();
      StringBuilder names = new StringBuilder("#define KERNELS");
      for (Path kernel : sources("cu")) {
        includes.append("#include \"").append(kernel).append("\"\n");
        ENTRY
            .matcher(Files.readString(ptxOf(kernel)))
            .results()
            .forEach(entry -> names.append(" KERNEL(").append(entry.group(1)).append(')'));
      }
      Files.writeString(library.resolveSibling("kernels.inc"), includes.append(names).append('\n'));
      Shell.run(
              Shell.command(
                  "g++",
                  "-std=c++17",
                  "-O2",
                  "-fno-strict-aliasing",
                  "-U_FORTIFY_SOURCE",
                  "-shared",
                  "-fPIC",
                  "-Wl,-soname,libcuda.so.1,-Bsymbolic",
                  "-I",
                  library.getParent(),
                  "-o",
                  library,
                  "src/test/cuda/stand_in.cpp"))
          .output();
    }
    return library;
  }
}
