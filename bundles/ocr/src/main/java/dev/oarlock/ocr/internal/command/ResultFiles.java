package dev.oarlock.ocr.internal.command;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.oarlock.cli.Invocation;
import dev.oarlock.cli.Options;
import dev.oarlock.cli.UsageException;
import dev.oarlock.core.io.AtomicFiles;
import dev.oarlock.ocr.internal.PageReading;
import dev.oarlock.ocr.internal.output.BoxDrawing;
import dev.oarlock.ocr.internal.output.ResultJson;
import dev.oarlock.ocr.internal.output.SearchablePdf;
import dev.oarlock.vision.shared.PageLimits;
import dev.oarlock.vision.shared.Picture;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.Set;
import java.util.TreeSet;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Model.CommandSpec;

/** The files that {@code ocr} writes, named as PaddleOCR names them. */
final class ResultFiles {
  private static final int MAX_STEM_BYTES = 200;

  private final Path folder;
  private final boolean draw;
  private final boolean pdf;
  private final Map<Path, String> stems = new HashMap<>();

  private ResultFiles(Path folder, boolean draw, boolean pdf, List<Path> inputs) {
    this.folder = folder;
    this.draw = draw;
    this.pdf = pdf;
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

  static void describe(CommandSpec spec) {
    spec.addOption(Options.value("--output", "DIR", "Also write each page's JSON there."))
        .addOption(Options.flag("--draw", "With --output: a picture of each page with its boxes."))
        .addOption(Options.flag("--pdf", "With --output: a searchable PDF of each file."))
        .addOption(Options.value("--save_path", "DIR", "").toBuilder().hidden(true).build());
  }

  static Optional<ResultFiles> of(Invocation call, List<Path> inputs) {
    if (!call.has("--output") && !call.has("--save_path")) {
      if (call.has("--draw") || call.has("--pdf")) {
        throw new UsageException("--draw and --pdf need --output DIR");
      }
      return Optional.empty();
    }
    Path folder = Path.of(call.value(call.has("--output") ? "--output" : "--save_path"));
    try {
      Files.createDirectories(folder);
    } catch (IOException e) {
      throw Invocation.cannotWrite(folder, e);
    }
    return Optional.of(
        new ResultFiles(
            folder, call.has("--draw") || call.has("--save_path"), call.has("--pdf"), inputs));
  }

  Writer open(Path input, PageLimits limits) {
    return new Writer(input, pdf ? new SearchablePdf(limits.pdfScale()) : null);
  }

  /** The results of one input. */
  final class Writer implements AutoCloseable {
    private final Path input;
    private final @Nullable SearchablePdf searchable;

    private Writer(Path input, @Nullable SearchablePdf searchable) {
      this.input = input;
      this.searchable = searchable;
    }

    void add(Picture picture, PageReading reading, OptionalInt page) {
      String name = stems.get(input) + (page.isPresent() ? "_" + page.getAsInt() : "");
      byte[] json = (ResultJson.of(reading, input.toString(), page) + "\n").getBytes(UTF_8);
      Map<Path, AtomicFiles.Content> files = new LinkedHashMap<>();
      files.put(folder.resolve(name + "_res.json"), out -> out.write(json));
      if (draw) {
        files.put(
            folder.resolve(name + "_ocr_res_img.png"),
            out -> BoxDrawing.writePng(picture, reading, out));
      }
      Invocation.write(folder, files);
      try {
        if (searchable != null) {
          searchable.add(picture, reading);
        }
      } catch (IOException e) {
        throw Invocation.cannotWrite(folder, e);
      }
    }

    void finish() {
      if (searchable != null) {
        Invocation.write(
            folder, Map.of(folder.resolve(stems.get(input) + "_ocr.pdf"), searchable::writeTo));
      }
    }

    @Override
    public void close() {
      try {
        if (searchable != null) {
          searchable.close();
        }
      } catch (IOException e) {
        throw Invocation.cannotWrite(folder, e);
      }
    }
  }
}
