package dev.oarlock.core;

/** Something is larger than a stated limit, or than the memory at hand. */
public final class LimitExceededException extends OarlockException {
  private static final long serialVersionUID = 1;

  public LimitExceededException(String message) {
    super(message, null);
  }

  public LimitExceededException(String message, Throwable cause) {
    super(message, cause);
  }

  @Override
  OarlockException withMessage(String message) {
    return new LimitExceededException(message, this);
  }
}
