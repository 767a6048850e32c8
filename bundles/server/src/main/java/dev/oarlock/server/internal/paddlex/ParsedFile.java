package dev.oarlock.server.internal.paddlex;

import dev.oarlock.document.Body;
import dev.oarlock.document.DocumentParser;
import dev.oarlock.document.Markdown;
import dev.oarlock.document.OpenDocument;
import dev.oarlock.document.ParsedPage;
import dev.oarlock.document.tree.Block;
import dev.oarlock.document.tree.Box;
import dev.oarlock.document.tree.Figure;
import dev.oarlock.document.tree.Marginal;
import dev.oarlock.document.tree.Paragraph;
import dev.oarlock.json.Json;
import java.awt.image.BufferedImage;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** Pages as blocks and Markdown, as PaddleX's {@code /layout-parsing} gives them. */
final class ParsedFile extends OpenFile {
  private final OpenDocument document;
  private final FileRequest request;
  private final Iterator<ParsedPage> pages;

  /** The one page that was read before its time, to tell whether it goes on with the last. */
  private Optional<ParsedPage> ahead = Optional.empty();

  private List<Block> latest = List.of();

  private ParsedFile(OpenDocument document, FileRequest request) {
    super("layoutParsingResults", document.pageCount(), document.chosenPages());
    this.document = document;
    this.request = request;
    pages = document.pages().iterator();
  }

  static OpenFile open(DocumentParser parser, FileRequest request) {
    return new ParsedFile(
        parser.with(_ -> request.options()).document(request.file, null), request);
  }

  @Override
  Page next() {
    ParsedPage page = ahead.orElseGet(pages::next);
    ahead = Optional.empty();
    List<Block> blocks = shown(page);
    latest = blocks;
    return new Page(page.ocr(), document.problems(page), () -> result(page, blocks));
  }

  /** Those of the last page that belong in its Markdown. */
  List<Block> latestBlocks() {
    return latest;
  }

  /** The request's labels stand in for the usual ones, so it may also ask for running headers. */
  private List<Block> shown(ParsedPage page) {
    if (request.ignoredLabels.isEmpty()) {
      return page.blocks();
    }
    return page.blocks().stream()
        .filter(block -> !request.ignoredLabels.get().contains(block.label()))
        .map(ParsedFile::asBody)
        .toList();
  }

  private static Block asBody(Block block) {
    return block instanceof Marginal
        ? new Paragraph(block.origin(), Paragraph.Kind.TEXT, block.text(), false)
        : block;
  }

  private Map<String, Object> result(ParsedPage page, List<Block> blocks) {
    boolean cutsFigures =
        request.returnsFigures && blocks.stream().anyMatch(Figure.class::isInstance);
    Optional<BufferedImage> picture =
        request.visualize || cutsFigures
            ? drawn(page.ocr(), () -> document.picture(page))
            : Optional.empty();
    Map<String, String> figures = new LinkedHashMap<>();
    String text =
        Markdown.of(
            Body.of(blocks),
            figure -> picture.filter(_ -> cutsFigures).map(whole -> cut(figure, whole, figures)));
    if (ahead.isEmpty() && pages.hasNext()) {
      ahead = Optional.of(pages.next());
    }
    Map<String, Object> markdown =
        Json.object(
            "text", text,
            "isStart", !continues(page),
            "isEnd", ahead.filter(ParsedFile::continues).isEmpty());
    if (request.returnsFigures) {
      markdown.put("images", figures);
    }
    Map<String, Object> result =
        Json.object("prunedResult", pruned(page.toMap()), "markdown", markdown);
    picture.filter(_ -> request.visualize).ifPresent(whole -> addPreviews(result, page, whole));
    return result;
  }

  private static boolean continues(ParsedPage page) {
    return page.blocks().stream()
        .filter(block -> !(block instanceof Marginal))
        .limit(1)
        .anyMatch(Block::continues);
  }

  /** Under PaddleX's name for it. */
  private static String cut(Figure figure, BufferedImage page, Map<String, String> figures) {
    Box box = figure.origin().box();
    String path =
        "imgs/img_in_%s_box_%s_%s_%s_%s.jpg"
            .formatted(figure.label(), box.left(), box.top(), box.right(), box.bottom());
    figures.put(path, Preview.jpeg(figure.cutFrom(page)));
    return path;
  }

  private static void addPreviews(
      Map<String, Object> result, ParsedPage page, BufferedImage picture) {
    String plain = Preview.jpeg(picture);
    page.drawOn(picture);
    result.put("outputImages", Map.of("layout_order_res", Preview.jpeg(picture)));
    result.put("inputImage", plain);
  }

  @Override
  public void close() {
    document.close();
  }
}
