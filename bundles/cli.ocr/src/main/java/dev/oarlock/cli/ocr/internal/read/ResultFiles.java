package dev.oarlock.cli.ocr.internal.read;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.oarlock.cli.Invocation;
import dev.oarlock.cli.Options;
import dev.oarlock.cli.UsageException;
import dev.oarlock.cli.ocr.FileBatch;
import dev.oarlock.cli.ocr.ResultFolder;
import dev.oarlock.core.BadInputException;
import dev.oarlock.core.LimitExceededException;
import dev.oarlock.core.io.AtomicFiles;
import dev.oarlock.ocr.OcrDocument;
import dev.oarlock.ocr.OcrPage;
import dev.oarlock.ocr.OcrWriter;
import dev.oarlock.ocr.OutputFormat;
import dev.oarlock.ocr.SearchablePdfWriter;
import java.awt.image.BufferedImage;
import java.io.OutputStreamWriter;
import java.io.UncheckedIOException;
import java.io.Writer;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Model.CommandSpec;

/**
 * The files that {@code ocr} writes, named as PaddleOCR names them.
 *
 * @param format of a file with all of an input's pages; JSON has one for each page anyway
 */
record ResultFiles(
    ResultFolder folder,
    boolean draw,
    boolean pdf,
    Optional<Crops> crops,
    Optional<OutputFormat> format) {
  /** Reads an input, and hands over each page when it is ready. */
  @FunctionalInterface
  interface Pages {
    void forEach(Consumer<OcrPage> action);
  }

  static void describe(CommandSpec spec) {
    Options.of(spec)
        .value("--output", "DIR", "Also write each page's JSON there.")
        .flag("--draw", "With --output: a picture of each page with its boxes.")
        .flag("--pdf", "With --output: a searchable PDF of each file.")
        .flag("--crops", "With --output: each line's picture and text, to train on.")
        .hidden("--save_path", "DIR");
  }

  static boolean areWanted(Invocation call) {
    return call.has("--output") || call.has("--save_path");
  }

  static Optional<ResultFiles> of(Invocation call, List<Path> inputs) {
    if (!areWanted(call)) {
      if (call.has("--draw") || call.has("--pdf")) {
        throw new UsageException("--draw and --pdf need --output DIR");
      }
      if (call.has("--crops")) {
        throw new UsageException("--crops needs --output DIR");
      }
      return Optional.empty();
    }
    Path folder = Path.of(call.value(call.has("--output") ? "--output" : "--save_path"));
    return Optional.of(
        new ResultFiles(
            new ResultFolder(folder, inputs),
            call.has("--draw") || call.has("--save_path"),
            call.has("--pdf"),
            call.has("--crops") ? Optional.of(new Crops(folder, inputs)) : Optional.empty(),
            FormatFlag.given(call).filter(format -> format != OutputFormat.JSON)));
  }

  /** Writes all the results of one input. Where no page can be read, there are none. */
  void write(Path input, OcrDocument document, FileBatch.Report report, Pages pages) {
    try (SearchablePdfWriter searchable = pdf ? document.searchablePdf() : null) {
      Results results = new Results(input, document, report, searchable);
      if (format.isEmpty()) {
        pages.forEach(results::add);
      } else {
        results.writeDocument(format.get(), pages);
      }
      results.finish();
    }
  }

  /** Ends the writing of a document that would be empty. */
  private static final class NothingRead extends RuntimeException {
    private static final long serialVersionUID = 1;
  }

  private final class Results {
    private final Path input;
    private final OcrDocument document;
    private final FileBatch.Report report;
    private final @Nullable SearchablePdfWriter searchable;
    private boolean hasPages;

    Results(
        Path input,
        OcrDocument document,
        FileBatch.Report report,
        @Nullable SearchablePdfWriter searchable) {
      this.input = input;
      this.document = document;
      this.report = report;
      this.searchable = searchable;
    }

    void writeDocument(OutputFormat format, Pages pages) {
      AtomicFiles.Content content =
          out -> {
            Writer text = new OutputStreamWriter(out, UTF_8);
            try (OcrWriter writer = format.writer(text, input.toString())) {
              pages.forEach(((Consumer<OcrPage>) this::add).andThen(writer::write));
            } catch (UncheckedIOException e) {
              throw Objects.requireNonNull(e.getCause());
            }
            if (!hasPages) {
              throw new NothingRead();
            }
            text.flush();
          };
      try {
        folder.write(input, "_ocr." + format.suffix(), content);
      } catch (NothingRead _) {
        // Each page's failure has been reported.
      }
    }

    void add(OcrPage page) {
      if (page.failure().isPresent()) {
        return;
      }
      hasPages = true;
      Map<String, AtomicFiles.Content> files = new LinkedHashMap<>();
      files.put("_res.json", ResultFolder.line(page.toJson()));
      if (draw) {
        attempt(page, "--draw", () -> files.put("_ocr_res_img.png", ResultFolder.png(drawn(page))));
      }
      folder.write(input, page.pageIndex(), files);
      crops.ifPresent(
          lines -> attempt(page, "--crops", () -> lines.add(input, page, document.picture(page))));
      SearchablePdfWriter pdf = searchable;
      if (pdf != null) {
        attempt(page, "--pdf", () -> pdf.add(page));
      }
    }

    private BufferedImage drawn(OcrPage page) {
      BufferedImage picture = document.picture(page);
      page.drawOn(picture);
      return picture;
    }

    private void attempt(OcrPage page, String flag, Runnable work) {
      try {
        work.run();
      } catch (BadInputException | LimitExceededException e) {
        int number = page.pageIndex().orElse(0) + 1;
        report.problem(input + ": page " + number + ": " + flag + " fails: " + e.getMessage());
      }
    }

    void finish() {
      if (searchable != null && hasPages) {
        folder.write(input, "_ocr.pdf", searchable::writeTo);
        searchable.warnings().forEach(warning -> report.remark(input + ": " + warning));
      }
    }
  }
}
