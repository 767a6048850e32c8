package dev.oarlock.itests.support;

import static org.assertj.core.api.Assertions.assertThat;

import dev.oarlock.core.Engine;
import dev.oarlock.core.Model;
import dev.oarlock.core.Settings;
import dev.oarlock.core.Tensor;
import dev.oarlock.core.io.Npy;
import dev.oarlock.testkit.Answers;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.FileSystems;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** The models that real Paddle has exported and answered; see {@code oracle/export_cases.py}. */
public final class Cases {
  /** The zips stay open as file systems until the JVM ends. */
  public static final List<Path> ALL =
      Checkout.list(Path.of("cases")).stream().flatMap(Cases::open).toList();

  private Cases() {}

  private static Stream<Path> open(Path zip) {
    try {
      Path root = FileSystems.newFileSystem(zip).getPath("/");
      return Checkout.list(root).stream().flatMap(folder -> Checkout.list(folder).stream());
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  public static void check(Path folder, Settings settings) {
    try (Engine engine = Engine.open(settings);
        Model model = engine.load(folder)) {
      // The second run finds its plans made, and its workspace dirty.
      for (int run = 0; run < 2; run++) {
        assertThat(Answers.difference(model.run(inputs(folder)), answers(folder), 2e-5))
            .as("%s", folder)
            .isEmpty();
      }
    }
  }

  public static Path named(String name) {
    return ALL.stream().filter(folder -> folder.endsWith(name)).findFirst().orElseThrow();
  }

  public static Map<String, Tensor> inputs(Path folder) {
    return Checkout.list(folder.resolve("in")).stream()
        .collect(
            Collectors.toMap(
                file -> file.getFileName().toString().replace(".npy", ""), Cases::input));
  }

  private static Tensor input(Path file) {
    Path lod =
        file.getParent().resolveSibling(file.getFileName().toString().replace(".npy", ".lod"));
    try {
      return Files.exists(lod)
          ? Npy.read(file)
              .withLod(
                  List.of(
                      Arrays.stream(Files.readString(lod).split(",", -1))
                          .map(Integer::valueOf)
                          .toList()))
          : Npy.read(file);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  public static List<Tensor> answers(Path folder) {
    return IntStream.range(0, Checkout.list(folder.resolve("out")).size())
        .mapToObj(index -> Npy.read(folder.resolve("out/" + index + ".npy")))
        .toList();
  }
}
