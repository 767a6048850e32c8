package dev.oarlock.oplibrary;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** NVIDIA's compiler, as a command that may not be there. */
record Nvcc(String command) {
  /** The oldest architecture that CUDA 13 compiles for. Drivers translate PTX for newer ones. */
  private static final int ARCHITECTURE = 75;

  /** Pascal, and Ampere for tensor cores. nvcc writes its own version, whatever the code needs. */
  private static final List<Integer> MODEST_TARGETS = List.of(60, 80);

  private static final Pattern HEADER = Pattern.compile("(?m)^\\.version .*\\R\\.target .*$");

  /** The compiler's own words, which name the file and the line. */
  static final class Refusal extends Exception {
    private static final long serialVersionUID = 1;

    Refusal(String output) {
      super(output);
    }
  }

  /**
   * Returns the PTX, with the header of CUDA 11.0 and the first modest target that the assembler
   * finds enough; empty if the command cannot be started.
   */
  Optional<String> compile(Path source) throws IOException, Refusal {
    Path ptx = Files.createTempFile("oarlock-", ".ptx");
    Path cubin = Files.createTempFile("oarlock-", ".cubin");
    try {
      if (!run(
          "-ptx",
          "-arch=compute_" + ARCHITECTURE,
          "-x",
          "cu",
          "-o",
          ptx,
          source.toAbsolutePath())) {
        return Optional.empty();
      }
      String code = Files.readString(ptx);
      for (int target : MODEST_TARGETS) {
        String modest = HEADER.matcher(code).replaceFirst(".version 7.0\n.target sm_" + target);
        if (!modest.equals(code) && assembles(Files.writeString(ptx, modest), target, cubin)) {
          return Optional.of(modest);
        }
      }
      return Optional.of(code);
    } finally {
      Files.deleteIfExists(ptx);
      Files.deleteIfExists(cubin);
    }
  }

  private boolean assembles(Path ptx, int target, Path cubin) throws IOException {
    try {
      return run("-cubin", "-arch=sm_" + Math.max(target, ARCHITECTURE), "-o", cubin, ptx);
    } catch (Refusal needsMore) {
      return false;
    }
  }

  /** False if the command cannot be started. */
  private boolean run(Object... arguments) throws IOException, Refusal {
    List<String> words =
        Stream.concat(Stream.of(command), Arrays.stream(arguments).map(Object::toString)).toList();
    Process process;
    try {
      process = new ProcessBuilder(words).redirectErrorStream(true).start();
    } catch (IOException absent) {
      return false;
    }
    String output = new String(process.getInputStream().readAllBytes(), UTF_8);
    if (process.onExit().join().exitValue() != 0) {
      throw new Refusal(output.strip());
    }
    return true;
  }
}
