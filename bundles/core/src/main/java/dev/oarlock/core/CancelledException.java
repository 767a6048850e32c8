package dev.oarlock.core;

/** The thread was interrupted during a run. Its interrupt status is still set. */
public final class CancelledException extends OarlockException {
  private static final long serialVersionUID = 1;

  public CancelledException(String message) {
    super(message, null);
  }

  public CancelledException(String message, Throwable cause) {
    super(message, cause);
  }

  @Override
  OarlockException withMessage(String message) {
    return new CancelledException(message, this);
  }
}
