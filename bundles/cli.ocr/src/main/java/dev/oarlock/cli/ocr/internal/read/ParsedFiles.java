package dev.oarlock.cli.ocr.internal.read;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.oarlock.cli.ocr.FileBatch;
import dev.oarlock.cli.ocr.ResultFolder;
import dev.oarlock.core.BadInputException;
import dev.oarlock.core.LimitExceededException;
import dev.oarlock.core.io.AtomicFiles;
import dev.oarlock.document.Markdown;
import dev.oarlock.document.OpenDocument;
import dev.oarlock.document.ParsedPage;
import dev.oarlock.document.Tables;
import dev.oarlock.document.tree.Block;
import dev.oarlock.document.tree.Figure;
import dev.oarlock.document.tree.Table;
import java.awt.image.BufferedImage;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** The files that {@code parse} writes for one input. The Markdown comes last. */
final class ParsedFiles {
  /** Without it, Excel takes a file for one in the system's own encoding. */
  private static final String BYTE_ORDER_MARK = "\uFEFF";

  private final ResultFolder folder;
  private final Path input;
  private final OpenDocument document;
  private final FileBatch.Report report;
  private final Map<Figure, String> unlinked = new HashMap<>();
  private final StringBuilder markdown = new StringBuilder();
  private int figures;
  private int tables;
  private boolean hasPages;

  ParsedFiles(ResultFolder folder, Path input, OpenDocument document, FileBatch.Report report) {
    this.folder = folder;
    this.input = input;
    this.document = document;
    this.report = report;
  }

  /** Writes what belongs to one page: its figures, and if wanted its JSON and its drawing. */
  void add(ParsedPage page, boolean json, boolean draw) {
    if (page.failure().isPresent()) {
      return;
    }
    hasPages = true;
    if (json) {
      folder.write(
          input, page.ocr().pageIndex(), Map.of("_res.json", ResultFolder.line(page.toJson())));
    }
    if (draw || page.blocks().stream().anyMatch(Figure.class::isInstance)) {
      picture(page).ifPresent(picture -> addPictures(page, picture, draw));
    }
  }

  private Optional<BufferedImage> picture(ParsedPage page) {
    try {
      return Optional.of(document.picture(page));
    } catch (BadInputException | LimitExceededException e) {
      report.problem(input + ": a page's pictures are not written: " + e.getMessage());
      return Optional.empty();
    }
  }

  private void addPictures(ParsedPage page, BufferedImage picture, boolean draw) {
    for (Block block : page.blocks()) {
      if (block instanceof Figure figure) {
        String ending = ".figure" + ++figures + ".png";
        folder.write(input, ending, ResultFolder.png(figure.cutFrom(picture)));
        unlinked.put(figure, folder.stemOf(input) + ending);
      }
    }
    if (draw) {
      page.drawOn(picture);
      folder.write(
          input,
          page.ocr().pageIndex(),
          Map.of("_layout_order_res.png", ResultFolder.png(picture)));
    }
  }

  /** Takes the next blocks of the body, writes their tables, and gives their Markdown. */
  String markdown(List<Block> blocks) {
    for (Block block : blocks) {
      if (block instanceof Table table) {
        folder.write(
            input, ".table" + ++tables + ".csv", text(BYTE_ORDER_MARK + Tables.csv(table)));
      }
    }
    String more = Markdown.of(blocks, figure -> Optional.ofNullable(unlinked.remove(figure)));
    markdown.append(markdown.isEmpty() || more.isEmpty() ? "" : "\n").append(more);
    return more;
  }

  /** Where no page could be read, there is no Markdown. */
  void finish() {
    if (hasPages) {
      folder.write(input, ".md", text(markdown.toString()));
    }
  }

  private static AtomicFiles.Content text(String text) {
    return out -> out.write(text.getBytes(UTF_8));
  }
}
