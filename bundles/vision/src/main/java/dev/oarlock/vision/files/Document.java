package dev.oarlock.vision.files;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import com.twelvemonkeys.imageio.stream.ByteArrayImageInputStream;
import dev.oarlock.core.BadInputException;
import dev.oarlock.core.LimitExceededException;
import dev.oarlock.core.OarlockException;
import dev.oarlock.core.Settings;
import dev.oarlock.core.io.AtomicFiles;
import dev.oarlock.vision.content.ContentRequest;
import dev.oarlock.vision.content.PageContent;
import dev.oarlock.vision.content.Tag;
import dev.oarlock.vision.internal.decode.Pages;
import dev.oarlock.vision.internal.decode.Pixels;
import dev.oarlock.vision.internal.formats.ForeignFormat;
import dev.oarlock.vision.internal.formats.Format;
import dev.oarlock.vision.internal.formats.PicturePages;
import dev.oarlock.vision.internal.pdf.PdfPages;
import dev.oarlock.vision.shared.Deadline;
import dev.oarlock.vision.shared.Frame;
import dev.oarlock.vision.shared.Java2d;
import dev.oarlock.vision.shared.Page;
import dev.oarlock.vision.shared.PageLimits;
import dev.oarlock.vision.shared.Picture;
import dev.oarlock.vision.shared.StoredPicture;
import java.awt.image.BufferedImage;
import java.io.IOException;
import java.nio.file.AccessMode;
import java.nio.file.FileSystemException;
import java.nio.file.FileSystems;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.stream.Stream;
import javax.imageio.stream.FileImageInputStream;
import javax.imageio.stream.ImageInputStream;

/** A picture file, known by its content and not its name. Pages are decoded one at a time. */
public final class Document implements AutoCloseable {
  /** What the names of files that can be decoded end with. */
  public static final List<String> DECODABLE_SUFFIXES =
      Stream.concat(Format.suffixes().stream(), Stream.of("pdf")).toList();

  /** What the files in a folder end with, if they are to be read or else refused by name. */
  public static final List<String> SUFFIXES =
      Stream.concat(DECODABLE_SUFFIXES.stream(), ForeignFormat.allSuffixes().stream()).toList();

  /** A few bytes of a PDF can ask for hours of drawing, so its default is below the engine's. */
  private static final Duration TIME_FOR_A_PDF_PAGE = Duration.ofMinutes(1);

  static {
    Java2d.start();
  }

  private final Source source;
  private final Pages pages;
  private final int count;
  private final PageLimits limits;
  private boolean closed;

  private Document(Pages pages, Source source, PageLimits limits) throws IOException {
    this.source = source;
    this.pages = pages;
    this.limits = limits;
    try {
      count = pages.count();
      if (count < 1) {
        throw new BadInputException("it has no pages");
      }
    } catch (IOException | RuntimeException e) {
      pages.close();
      throw e;
    }
  }

  /** Its failures do not name the file; see {@link OarlockException#at}. */
  public static Document open(Path file, PageLimits limits) {
    return open(file, limits, "");
  }

  /** With the password of a PDF that may need one. */
  public static Document open(Path file, PageLimits limits, String password) {
    return decoding(
        () -> {
          if (Files.isDirectory(file)) {
            throw new BadInputException("it is a folder");
          }
          if (!Files.isRegularFile(file)
              || !file.getFileSystem().equals(FileSystems.getDefault())) {
            return open(Files.readAllBytes(file), limits, password);
          }
          file.getFileSystem().provider().checkAccess(file, AccessMode.READ);
          return open(
              new FileImageInputStream(file.toFile()),
              () -> PdfPages.open(file, password),
              new Source.InFile(file),
              limits);
        });
  }

  /** Opens a file's content, which must not change until this is closed. */
  public static Document open(byte[] content, PageLimits limits) {
    return open(content, limits, "");
  }

  /** With the password of a PDF that may need one. */
  public static Document open(byte[] content, PageLimits limits, String password) {
    return decoding(
        () ->
            open(
                new ByteArrayImageInputStream(content),
                () -> PdfPages.open(content, password),
                new Source.InMemory(content),
                limits));
  }

  private static Document open(
      ImageInputStream in, Decoding<Pages> asPdf, Source source, PageLimits limits)
      throws IOException {
    byte[] start = new byte[1024];
    String head = new String(start, 0, Math.max(0, in.read(start)), ISO_8859_1);
    in.seek(0);
    Optional<Format> format = Format.of(head);
    if (format.isPresent()) {
      return new Document(new PicturePages(format.get(), in), source, limits);
    }
    in.close();
    if (head.contains("%PDF-")) {
      return new Document(asPdf.run(), source, limits);
    }
    throw ForeignFormat.refusal(head);
  }

  /** The pixels of a picture that is already decoded. */
  public static Picture picture(BufferedImage image, PageLimits limits) {
    limits.check(image.getWidth(), image.getHeight());
    return decoding(() -> Pixels.of(image));
  }

  /** The same, for a reader of text. */
  public static PageContent content(
      BufferedImage image, PageLimits limits, ContentRequest request) {
    Frame frame = new Frame(image.getWidth(), image.getHeight(), 0, 0);
    return PictureContent.of(new Page(picture(image, limits), frame, List.of()), limits, request);
  }

  /** Where its bytes are. */
  public Source source() {
    return source;
  }

  /** Whether it is a PDF, and no picture file. */
  public boolean isPdf() {
    return pages instanceof PdfPages;
  }

  /** The password that has opened it; empty if it needs none. */
  public String password() {
    return pages instanceof PdfPages pdf ? pdf.password() : "";
  }

  /** What the file holds, or has lost, that none of its pages shows. */
  public List<String> warnings() {
    return pages instanceof PdfPages pdf ? pdf.warnings() : List.of();
  }

  /** For the work on one page; zero for none. */
  public Duration timeLimit() {
    return limits
        .timeLimit()
        .orElse(isPdf() ? TIME_FOR_A_PDF_PAGE : Settings.defaults().timeLimit());
  }

  /** At least one. */
  public int pageCount() {
    return count;
  }

  /** The index that results carry: none, unless the format has pages. */
  public OptionalInt pageIndex(int page) {
    return pages.isPaged() ? OptionalInt.of(page) : OptionalInt.empty();
  }

  /** A page for a reader of text, from 0. Its failures do not name the page. */
  public PageContent content(int index, ContentRequest request) {
    return inTime(
        () ->
            pages instanceof PdfPages pdf
                ? pdf.content(index, limits, request)
                : PictureContent.of(pages.decode(index, limits), limits, request));
  }

  /** What a tagged PDF says of a page's marked content, by its number. */
  public Map<Integer, Tag> tags(int index) {
    return pages instanceof PdfPages pdf ? inTime(() -> pdf.tags(index)) : Map.of();
  }

  /** The pixels of a page's frame. A picture that has lost any is refused, as nobody is warned. */
  public Picture page(int index) {
    Page page = decode(index);
    if (pages instanceof PicturePages && !page.warnings().isEmpty()) {
      OarlockException refusal = new BadInputException(page.warnings().getFirst());
      throw count > 1 ? refusal.at("page " + (index + 1)) : refusal;
    }
    return page.picture();
  }

  /** A page, from 0. If it fails, the others can still be decoded. */
  public Page decode(int index) {
    try {
      return inTime(() -> pages.decode(index, limits));
    } catch (OarlockException e) {
      throw count > 1 ? e.at("page " + (index + 1)) : e;
    }
  }

  /** A picture file's page as it is stored, to be put into a PDF. */
  public StoredPicture stored(int index) {
    if (!(pages instanceof PicturePages pictures)) {
      throw new IllegalStateException("a PDF's pages are not stored as pictures");
    }
    return inTime(() -> pictures.stored(index, limits));
  }

  private <T> T inTime(Decoding<T> work) {
    return Deadline.within(
        timeLimit(),
        () -> {
          Deadline.check();
          T result = decoding(work);
          // An interrupt closes the file, and PDFBox would take what is left of it for empty.
          Deadline.checkInterrupt();
          return result;
        });
  }

  /** Closing it again does nothing. */
  @Override
  public void close() {
    if (closed) {
      return;
    }
    closed = true;
    decoding(
        () -> {
          pages.close();
          return this;
        });
  }

  @FunctionalInterface
  private interface Decoding<T> {
    T run() throws IOException;
  }

  /** Decoders meet broken files with every kind of exception. */
  private static <T> T decoding(Decoding<T> work) {
    try {
      return work.run();
    } catch (OarlockException e) {
      Deadline.checkInterrupt();
      throw e;
    } catch (FileSystemException e) {
      throw new BadInputException(AtomicFiles.reason(e), e);
    } catch (IOException | RuntimeException | StackOverflowError | OutOfMemoryError e) {
      // A decoder may have wrapped what the deadline threw.
      Deadline.check();
      if (e instanceof OutOfMemoryError || e.getCause() instanceof OutOfMemoryError) {
        throw new LimitExceededException("the Java heap has no room for its pixels; raise -Xmx", e);
      }
      String detail =
          e instanceof IOException && e.getMessage() != null ? ": " + e.getMessage() : "";
      throw new BadInputException("it is damaged or cut short" + detail, e);
    }
  }
}
