package dev.oarlock.hub.internal;

import dev.oarlock.core.CancelledException;
import java.io.IOException;
import java.net.ConnectException;
import java.net.NoRouteToHostException;
import java.net.SocketTimeoutException;
import java.net.UnknownHostException;
import java.nio.file.FileSystemException;
import java.time.Duration;
import java.util.function.Consumer;
import java.util.function.LongSupplier;

/**
 * When a request is made again, and after how long.
 *
 * @param onWait is told of each wait that a server asks for
 */
record Retries(Consumer<Duration> onWait) {
  private static final int ATTEMPTS = 4;
  private static final Duration FIRST_PAUSE = Duration.ofMillis(200);

  /** Hugging Face counts requests in windows of five minutes. */
  private static final Duration LONGEST_WAIT = Duration.ofMinutes(6);

  @FunctionalInterface
  interface Attempt<T> {
    T run() throws IOException;
  }

  /** The first request to a server, which is not repeated if that is out of reach. */
  <T> T first(Attempt<T> attempt) throws IOException {
    return repeat(attempt, () -> 0, ATTEMPTS);
  }

  /** An attempt that got further than any before it is not counted. */
  <T> T transfer(Attempt<T> attempt, LongSupplier reached) throws IOException {
    return repeat(attempt, reached, ATTEMPTS / 2);
  }

  private <T> T repeat(Attempt<T> attempt, LongSupplier reached, int costOfSilence)
      throws IOException {
    long furthest = reached.getAsLong();
    int failures = 0;
    while (true) {
      try {
        return attempt.run();
      } catch (FileSystemException e) {
        throw e;
      } catch (IOException e) {
        failures =
            reached.getAsLong() > furthest ? 0 : failures + (isSilence(e) ? costOfSilence : 1);
        furthest = Math.max(furthest, reached.getAsLong());
        Duration told = e instanceof Refusal refusal ? refusal.pause : Duration.ZERO;
        if (failures >= ATTEMPTS
            || told.compareTo(LONGEST_WAIT) > 0
            || (e instanceof Refusal refusal && !refusal.mayPass())) {
          throw e;
        }
        if (told.isPositive()) {
          onWait.accept(told);
        }
        pause(told.plus(FIRST_PAUSE.multipliedBy(1L << failures)));
      }
    }
  }

  private static boolean isSilence(IOException failure) {
    return failure instanceof UnknownHostException
        || failure instanceof ConnectException
        || failure instanceof NoRouteToHostException
        || failure instanceof SocketTimeoutException;
  }

  private static void pause(Duration time) {
    try {
      Thread.sleep(time);
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      throw new CancelledException("the download was interrupted", e);
    }
  }
}
