package dev.oarlock.server.internal.http;

import dev.oarlock.core.BadInputException;
import dev.oarlock.core.BadModelException;
import dev.oarlock.core.LimitExceededException;
import dev.oarlock.core.OarlockException;

/** A request that is answered with an error. The message goes to the client. */
public final class HttpError extends RuntimeException {
  private static final long serialVersionUID = 1;

  private final int status;

  public HttpError(int status, String message) {
    super(message, null, false, false);
    this.status = status;
  }

  public static HttpError badRequest(String message) {
    return new HttpError(400, message);
  }

  /** The start of a text that is to be quoted to the client. */
  public static String shortened(String text, int most) {
    return text.length() > most ? text.substring(0, most) + "..." : text;
  }

  public static HttpError of(OarlockException failure) {
    int status =
        switch (failure) {
          case BadInputException _ -> 400;
          case LimitExceededException _ -> 413;
          case BadModelException _ -> 500;
          default -> 503;
        };
    return new HttpError(status, String.valueOf(failure.getMessage()));
  }

  public int status() {
    return status;
  }
}
