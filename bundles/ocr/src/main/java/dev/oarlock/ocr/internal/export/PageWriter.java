package dev.oarlock.ocr.internal.export;

import java.io.IOException;

/** Writes one document, each page when it comes. Without a page it writes nothing. */
public abstract class PageWriter {
  /** The name of the file that the pages are of. */
  final String source;

  private final Appendable out;
  private final String tail;
  private int pages;

  PageWriter(Appendable out, String source, String tail) {
    this.out = out;
    this.source = source;
    this.tail = tail;
  }

  abstract String head();

  /** The pages of a document are numbered from 1, whichever of its file's they are. */
  abstract CharSequence markup(PageText page, int pageNumber);

  /** Writes a page, after the document's head if it is the first. */
  public final void add(PageText page) throws IOException {
    out.append((pages == 0 ? head() : "") + markup(page, ++pages));
  }

  /** Ends the document. */
  public final void finish() throws IOException {
    if (pages > 0) {
      out.append(tail);
    }
  }
}
