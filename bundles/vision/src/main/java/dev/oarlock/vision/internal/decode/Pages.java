package dev.oarlock.vision.internal.decode;

import dev.oarlock.vision.shared.PageLimits;
import dev.oarlock.vision.shared.Picture;
import java.io.Closeable;
import java.io.IOException;

/** An open file of one format. */
public interface Pages extends Closeable {
  int count() throws IOException;

  boolean isPaged();

  /** Checks the size before it makes room for the pixels. */
  Picture decode(int index, PageLimits limits) throws IOException;
}
