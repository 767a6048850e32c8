package dev.oarlock.oplibrary;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Optional;

/** NVIDIA's compiler, as a command that may not be there. */
record Nvcc(String command) {
  /** The oldest architecture that CUDA 13 compiles for. Drivers translate PTX for newer ones. */
  private static final String ARCHITECTURE = "-arch=compute_75";

  /** The compiler's own words, which name the file and the line. */
  static final class Refusal extends Exception {
    private static final long serialVersionUID = 1;

    Refusal(String output) {
      super(output);
    }
  }

  /** Returns the PTX; empty if the command cannot be started. */
  Optional<String> compile(Path source) throws IOException, Refusal {
    Path ptx = Files.createTempFile("oarlock-", ".ptx");
    try {
      Process process;
      try {
        process =
            new ProcessBuilder(
                    command,
                    "-ptx",
                    ARCHITECTURE,
                    "-x",
                    "cu",
                    "-o",
                    ptx.toString(),
                    source.toAbsolutePath().toString())
                .redirectErrorStream(true)
                .start();
      } catch (IOException absent) {
        return Optional.empty();
      }
      String output = new String(process.getInputStream().readAllBytes(), UTF_8);
      if (process.onExit().join().exitValue() != 0) {
        throw new Refusal(output.strip());
      }
      return Optional.of(Files.readString(ptx));
    } finally {
      Files.deleteIfExists(ptx);
    }
  }
}
