package dev.oarlock.core;

/** What is needed is closed, not installed, or cannot work on this machine. */
public final class ServiceUnavailableException extends OarlockException {
  private static final long serialVersionUID = 1;

  public ServiceUnavailableException(String message) {
    super(message, null);
  }

  public ServiceUnavailableException(String message, Throwable cause) {
    super(message, cause);
  }

  @Override
  OarlockException withMessage(String message) {
    return new ServiceUnavailableException(message, this);
  }
}
