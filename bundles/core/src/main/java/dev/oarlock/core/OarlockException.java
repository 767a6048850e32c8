package dev.oarlock.core;

import org.jspecify.annotations.Nullable;

/** Every failure that Oarlock reports. The subclass says what the caller can do about it. */
public abstract class OarlockException extends RuntimeException {
  private static final long serialVersionUID = 1;

  OarlockException(String message, @Nullable Throwable cause) {
    super(message, cause);
  }

  /** The same kind of failure, with the place where it happened in front of its message. */
  public final OarlockException at(String place) {
    return withMessage(place + ": " + getMessage());
  }

  abstract OarlockException withMessage(String message);
}
