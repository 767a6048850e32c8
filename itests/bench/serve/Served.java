import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.InputStream;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** The server's process, and the folders that it watches. */
final class Served implements AutoCloseable {
  private final Path work;
  private final Path bundle;
  private final Process process;
  final int port;
  private int version;
  private int swaps;

  /** The folders {@code 0} and {@code 1} of {@code work} hold the detector's even and odd versions. */
  Served(Path home, Path work, Path bundle) throws IOException {
    this.work = work;
    this.bundle = bundle;
    copy(home.resolve("examples/custom-op/model"), work.resolve("models/snake"));
    Files.createDirectory(work.resolve("deploy"));
    swap();
    swap();
    process =
        new ProcessBuilder(home + "/bin/oarlock", "serve", "--port=0", "--models=" + work + "/models", "--deploy=" + work + "/deploy")
            .redirectError(work.resolve("log").toFile())
            .start();
    String line = process.inputReader().readLine();
    if (line == null) {
      throw new IOException(Files.readString(work.resolve("log")));
    }
    port = Integer.parseInt(line.replaceFirst(".*:", ""));
  }

  /** A new version of the detector and a new copy of the bundle, in turn, by a plain copy. */
  void swap() throws IOException {
    if (swaps++ % 2 == 0) {
      version++;
      copy(work.resolve(Integer.toString(version % 2)), work.resolve("models/detector/" + version));
    } else {
      Files.copy(bundle, work.resolve("deploy/snake.jar"), StandardCopyOption.REPLACE_EXISTING);
    }
  }

  private static void copy(Path folder, Path target) throws IOException {
    Files.createDirectories(target);
    try (Stream<Path> files = Files.list(folder)) {
      for (Path file : files.toList()) {
        Files.copy(file, target.resolve(file.getFileName()));
      }
    }
  }

  /** How often the server has said so. */
  long said(String words) throws IOException {
    return Files.readAllLines(work.resolve("log")).stream().filter(line -> line.contains(words)).count();
  }

  int trainers() throws IOException {
    try (InputStream state = URI.create("http://127.0.0.1:" + port + "/page/state").toURL().openStream()) {
      return (int) number(new String(state.readAllBytes(), UTF_8), "\"trainers\":");
    }
  }

  long residentMegabytes() throws IOException {
    return number(Files.readString(Path.of("/proc/" + process.pid() + "/status")), "VmRSS:") / 1000;
  }

  private static long number(String text, String label) {
    return Long.parseLong(Pattern.compile(label + "\\s*(\\d+)").matcher(text).results().findFirst().orElseThrow().group(1));
  }

  @Override
  public void close() throws IOException {
    process.destroy();
    process.onExit().join();
    try (Stream<Path> tree = Files.walk(work)) {
      List<Path> parentsFirst = tree.toList();
      for (Path entry : parentsFirst.reversed()) {
        Files.delete(entry);
      }
    }
  }
}
