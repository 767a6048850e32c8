package dev.oarlock.ocr;

import dev.oarlock.core.BadInputException;
import dev.oarlock.core.BadModelException;
import dev.oarlock.core.CancelledException;
import dev.oarlock.core.Engine;
import dev.oarlock.core.LimitExceededException;
import dev.oarlock.core.OarlockException;
import dev.oarlock.core.ServiceUnavailableException;
import dev.oarlock.core.io.AtomicFiles;
import dev.oarlock.hub.Hub;
import dev.oarlock.ocr.internal.flow.Pipeline;
import dev.oarlock.ocr.internal.flow.Placement;
import dev.oarlock.ocr.internal.models.PackedSet;
import dev.oarlock.ocr.internal.options.Option;
import dev.oarlock.vision.files.Document;
import dev.oarlock.vision.shared.Java2d;
import dev.oarlock.vision.shared.Picture;
import java.awt.image.BufferedImage;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.OptionalInt;
import java.util.function.Supplier;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Reads the text of pictures and PDFs. Safe for any number of threads: as many pages are read at
 * once as the heap and the processors allow, and the other callers wait.
 *
 * {@snippet :
 * try (Engine engine = Engine.open();
 *     Ocr ocr = Ocr.open(engine, OcrOptions.model("starter"));
 *     Stream<OcrPage> pages = ocr.pages(Path.of("report.pdf"))) {
 *   pages.forEach(page -> System.out.println(page.failure().orElseGet(page::text)));
 * }
 * }
 *
 * <p>A file that cannot be opened gives a {@link BadInputException}. A page that is damaged or past
 * a limit makes {@code read} throw that or a {@link LimitExceededException}; in {@code pages} it
 * has a {@link OcrPage#failure}, and the rest are read. An interrupt ends the work with a {@link
 * CancelledException}.
 */
public final class Ocr implements AutoCloseable {
  private final Pipeline pipeline;
  private final Progress progress;
  private final boolean ownsModels;

  private Ocr(Pipeline pipeline, Progress progress, boolean ownsModels) {
    this.pipeline = pipeline;
    this.progress = progress;
    this.ownsModels = ownsModels;
  }

  /**
   * Loads the models, and first downloads those that are named and not yet cached.
   *
   * @throws ServiceUnavailableException if the hub cannot be reached
   * @throws BadModelException if a model or the dictionary does not fit its role
   */
  public static Ocr open(Engine engine, OcrOptions options) {
    return open(engine, options, Hub.fromEnvironment());
  }

  /** As {@link #open(Engine, OcrOptions)}, with models from that hub. */
  public static Ocr open(Engine engine, OcrOptions options, Hub hub) {
    Ocr ocr = openInBackground(engine, options, hub);
    try {
      ocr.awaitModels();
      return ocr;
    } catch (RuntimeException e) {
      ocr.close();
      throw e;
    }
  }

  /**
   * Returns while the models load, so that a first page can be decoded meanwhile. Call {@link
   * #awaitModels} to learn whether they have.
   */
  public static Ocr openInBackground(Engine engine, OcrOptions options, Hub hub) {
    Pipeline pipeline = Pipeline.start(engine, hub, PackedSet.expand(options.values()));
    Java2d.start();
    return new Ocr(pipeline, (_, _, _) -> {}, true);
  }

  /** Waits until the models are loaded, and throws as {@link #open(Engine, OcrOptions)} does. */
  public void awaitModels() {
    pipeline.awaitModels();
  }

  /**
   * Reads with the same models and other options: other pages, a password, a region, thresholds.
   * The result needs no closing.
   *
   * {@snippet :
   * ocr.with(options -> options.withPages("1-3,7").withPassword(secret)).read(file);
   * }
   *
   * @throws BadInputException if the change needs another model
   */
  public Ocr with(UnaryOperator<OcrOptions> change) {
    OcrOptions changed = change.apply(new OcrOptions(pipeline.options().given()));
    return new Ocr(pipeline.with(PackedSet.expand(changed.values())), progress, false);
  }

  /** The same, but it tells of each page of a file. The result needs no closing. */
  public Ocr withProgress(Progress listener) {
    return new Ocr(pipeline, listener, false);
  }

  /** One result for each page. */
  public List<OcrPage> read(Path file) {
    return at(file, () -> readAll(() -> open(file)));
  }

  /** One result for each page of a file's content. */
  public List<OcrPage> read(byte[] content) {
    return read(content, null);
  }

  /** As {@link #read(byte[])}, with a name for the results' {@code input_path}. */
  public List<OcrPage> read(byte[] content, @Nullable String name) {
    return readAll(() -> document(content, name));
  }

  /** As {@link #read(byte[])}. It reads the stream to its end, and leaves it open. */
  public List<OcrPage> read(InputStream content) {
    return read(bytes(content));
  }

  /** Reads a picture that is already decoded. */
  public OcrPage read(BufferedImage image) {
    return new OcrPage(pipeline.read(image), null, OptionalInt.empty());
  }

  private List<OcrPage> readAll(Supplier<OcrDocument> opening) {
    return pipeline
        .fileTurns()
        .take(
            () -> {
              try (OcrDocument document = opening.get()) {
                return document.readAll();
              }
            });
  }

  /**
   * A file's pages, each read when the stream gets to it. The file is open until the last page is
   * read or the stream is closed.
   */
  public Stream<OcrPage> pages(Path file) {
    return pages(document(file));
  }

  /** As {@link #pages(Path)}, of a file's content. */
  public Stream<OcrPage> pages(byte[] content) {
    return pages(document(content, null));
  }

  /**
   * As {@link #pages(byte[])}. It first reads the stream to its end, where a PDF has its index, and
   * leaves it open.
   */
  public Stream<OcrPage> pages(InputStream content) {
    return pages(bytes(content));
  }

  private static Stream<OcrPage> pages(OcrDocument document) {
    return document.pages(document::close).onClose(document::close);
  }

  /** Opens a file, for single pages, pictures of them or a searchable PDF. */
  public OcrDocument document(Path file) {
    return at(file, () -> open(file));
  }

  /** As {@link #document(Path)}, of a file's content and with a name for the results. */
  public OcrDocument document(byte[] content, @Nullable String name) {
    Document document = Document.open(content, pipeline.limits(), password());
    return new OcrDocument(pipeline, progress, document, name);
  }

  private OcrDocument open(Path file) {
    Document document = Document.open(file, pipeline.limits(), password());
    return new OcrDocument(pipeline, progress, document, file.toString());
  }

  private String password() {
    return Option.PASSWORD.text(pipeline.options());
  }

  /**
   * Reads a file and writes it with its text laid on it, whole or not at all.
   *
   * @return what the user should be told: pages that failed, their warnings, a signature's fate
   * @throws BadInputException if no page can be read, or the target cannot be written
   */
  public List<String> writeSearchablePdf(Path file, Path target) {
    List<String> remarks = new ArrayList<>();
    try (OcrDocument document = document(file);
        SearchablePdfWriter pdf = document.searchablePdf()) {
      int read = 0;
      for (OcrPage page : (Iterable<OcrPage>) document.pages()::iterator) {
        remarks.addAll(document.problems(page));
        pdf.add(page);
        read += page.failure().isEmpty() ? 1 : 0;
      }
      if (read == 0) {
        throw new BadInputException(file + ": " + remarks.getFirst());
      }
      AtomicFiles.write(Map.of(target, pdf::writeTo));
      remarks.addAll(pdf.warnings());
      return remarks;
    } catch (IOException e) {
      throw new BadInputException("cannot write " + target + ": " + AtomicFiles.reason(e), e);
    }
  }

  /** Detection alone: each line's four corners, in the order of {@link OcrPage#lines}. */
  public List<List<TextLine.Corner>> detect(BufferedImage image) {
    return pipeline.withLineReader(
        reader -> reader.detect(picture(image)).stream().map(TextLine::corners).toList());
  }

  /** Recognition alone, of a picture that is one line. A tall one is read downwards. */
  public TextLine recognize(BufferedImage line) {
    return pipeline.withLineReader(
        reader -> {
          Picture picture = picture(line);
          return TextLine.of(Placement.of(picture).of(reader.recognize(picture)));
        });
  }

  private Picture picture(BufferedImage image) {
    return Document.picture(image, pipeline.limits());
  }

  /** The time that all pages so far have spent in each step: decoding, each model, the rest. */
  public Map<String, Duration> times() {
    return pipeline.times();
  }

  private static byte[] bytes(InputStream content) {
    try {
      return content.readAllBytes();
    } catch (IOException e) {
      throw new BadInputException("cannot read the stream: " + AtomicFiles.reason(e), e);
    }
  }

  private static <T> T at(Path file, Supplier<T> work) {
    try {
      return work.get();
    } catch (OarlockException e) {
      throw e.at(file.toString());
    }
  }

  /** Frees the models, unless this only shares another's. */
  @Override
  public void close() {
    if (ownsModels) {
      pipeline.close();
    }
  }
}
