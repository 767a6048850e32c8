package dev.oarlock.core;

/** A model's files are missing, damaged, or do not belong together. */
public final class BadModelException extends OarlockException {
  private static final long serialVersionUID = 1;

  public BadModelException(String message) {
    super(message, null);
  }

  public BadModelException(String message, Throwable cause) {
    super(message, cause);
  }

  @Override
  OarlockException withMessage(String message) {
    return new BadModelException(message, this);
  }
}
