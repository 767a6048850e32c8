package dev.oarlock.core.internal.compile;

import dev.oarlock.core.BadModelException;
import dev.oarlock.core.CancelledException;
import dev.oarlock.core.LimitExceededException;
import dev.oarlock.core.OarlockException;
import dev.oarlock.core.ServiceUnavailableException;

/** Keeps whatever an operator throws inside Oarlock's family of exceptions. */
public final class Failures {
  private Failures() {}

  public static OarlockException at(Object place, Throwable failure) {
    if (failure instanceof CancelledException cancelled) {
      return cancelled;
    } else if (failure instanceof OarlockException known) {
      return known.at(place.toString());
    } else if (failure instanceof OutOfMemoryError) {
      return new LimitExceededException(
          place + ": out of memory (" + failure.getMessage() + ")", failure);
    } else if (failure instanceof LinkageError) {
      return new ServiceUnavailableException(
          place + ": its code cannot be loaded (" + failure + ")", failure);
    }
    return new BadModelException(place + ": failed with " + failure, failure);
  }
}
