package dev.oarlock.cli.ocr;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.oarlock.cli.Invocation;
import dev.oarlock.core.io.AtomicFiles;
import java.awt.image.BufferedImage;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.OptionalInt;
import java.util.Set;
import java.util.TreeSet;
import javax.imageio.ImageIO;
import javax.imageio.stream.ImageOutputStream;
import javax.imageio.stream.MemoryCacheImageOutputStream;

/** Where a command writes the results of its inputs, named as PaddleX names them. */
public final class ResultFolder {
  private static final int MAX_STEM_BYTES = 200;

  private final Path folder;
  private final Map<Path, String> stems = new HashMap<>();

  /** Makes the folder. */
  public ResultFolder(Path folder, List<Path> inputs) {
    this.folder = folder;
    try {
      Files.createDirectories(folder);
    } catch (IOException e) {
      throw Invocation.cannotWrite(folder, e);
    }
    // Two inputs must never share a result: not where case is ignored, nor page 1 of "a" and "a_1".
    Set<String> taken = new TreeSet<>(String.CASE_INSENSITIVE_ORDER);
    Set<String> unnumbered = new TreeSet<>(String.CASE_INSENSITIVE_ORDER);
    for (Path input : new LinkedHashSet<>(inputs)) {
      String stem = stem(input);
      for (int copy = 2;
          unnumbered.contains(stem) || taken.contains(stem) || taken.contains(withoutPage(stem));
          copy++) {
        stem = stem(input) + "-" + copy;
      }
      taken.add(stem);
      unnumbered.add(withoutPage(stem));
      stems.put(input, stem);
    }
  }

  private static String withoutPage(String stem) {
    return stem.replaceFirst("_\\d+$", "");
  }

  private static String stem(Path input) {
    String stem = String.valueOf(input.getFileName()).replaceFirst("(?<=.)\\.[^.]*$", "");
    while (stem.getBytes(UTF_8).length > MAX_STEM_BYTES) {
      stem = stem.substring(0, stem.offsetByCodePoints(stem.length(), -1));
    }
    return stem;
  }

  /** What the names of an input's results begin with. */
  public String stemOf(Path input) {
    return Objects.requireNonNull(stems.get(input));
  }

  /** The same for those of one of its pages. */
  public String name(Path input, OptionalInt page) {
    return stemOf(input) + (page.isPresent() ? "_" + page.getAsInt() : "");
  }

  /** Writes a page's files, whole or not at all. The keys are the ends of their names. */
  public void write(Path input, OptionalInt page, Map<String, AtomicFiles.Content> byEnding) {
    String name = name(input, page);
    Map<Path, AtomicFiles.Content> files = new LinkedHashMap<>();
    byEnding.forEach((ending, content) -> files.put(folder.resolve(name + ending), content));
    Invocation.write(folder, files);
  }

  /** Writes one file that belongs to all of an input's pages. */
  public void write(Path input, String ending, AtomicFiles.Content content) {
    write(input, OptionalInt.empty(), Map.of(ending, content));
  }

  /** A file of one line, in UTF-8. */
  public static AtomicFiles.Content line(String text) {
    return out -> out.write((text + "\n").getBytes(UTF_8));
  }

  /** A picture file. */
  public static AtomicFiles.Content png(BufferedImage image) {
    return out -> {
      try (ImageOutputStream stream = new MemoryCacheImageOutputStream(out)) {
        ImageIO.write(image, "png", stream);
      }
    };
  }
}
