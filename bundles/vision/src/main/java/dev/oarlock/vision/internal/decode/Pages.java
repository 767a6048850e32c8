package dev.oarlock.vision.internal.decode;

import java.io.Closeable;
import java.io.IOException;
import dev.oarlock.vision.shared.PageLimits;
import dev.oarlock.vision.shared.Picture;

/** An open file of one format. */
public interface Pages extends Closeable {
  int count() throws IOException;

  boolean isPaged();

  /** Checks the size before it makes room for the pixels. */
  Picture decode(int index, PageLimits limits) throws IOException;
}
