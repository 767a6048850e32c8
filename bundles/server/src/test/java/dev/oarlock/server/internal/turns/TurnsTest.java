package dev.oarlock.server.internal.turns;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.oarlock.core.LimitExceededException;
import dev.oarlock.vision.shared.Deadline;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.Semaphore;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.locks.LockSupport;
import java.util.function.Supplier;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;

@Timeout(60)
class TurnsTest {
  private static final Duration SHORT = Duration.ofMillis(50);

  private final List<String> reports = new CopyOnWriteArrayList<>();
  private final Turns turns =
      new Turns(1, 2, new Turns.Patience(SHORT, SHORT, SHORT), reports::add);
  private final AtomicBoolean hasLeft = new AtomicBoolean();
  private final Caller leaving = new Caller("a", hasLeft::get);
  private final Caller staying = new Caller("a", () -> false);
  private final ExecutorService requests = Executors.newCachedThreadPool();
  private final Semaphore begun = new Semaphore(0);
  private final Semaphore ended = new Semaphore(0);

  /** What waits for this cannot be interrupted. */
  private final CompletableFuture<String> release = new CompletableFuture<>();

  @AfterEach
  void stop() {
    hasLeft.set(true);
    release.complete("released");
    requests.close();
    turns.close();
  }

  private Future<String> start(Supplier<String> task) throws InterruptedException {
    Supplier<String> told =
        () -> {
          begun.release();
          try {
            return task.get();
          } finally {
            ended.release();
          }
        };
    Future<String> request = requests.submit(() -> turns.take(leaving, told));
    begun.acquire();
    return request;
  }

  private String draw(Duration limit) {
    return Deadline.within(
        limit,
        () -> {
          while (!release.isDone()) {
            Deadline.check();
            LockSupport.parkNanos(1_000_000);
          }
          return "drawn";
        });
  }

  @Test
  void slowPagesGiveWayAndStillFinish() throws Exception {
    List<Future<String>> slow =
        List.of(start(() -> draw(Duration.ZERO)), start(() -> draw(Duration.ZERO)));
    assertThat(turns.take(staying, () -> "quick")).isEqualTo("quick");
    release.complete("");
    for (Future<String> page : slow) {
      assertThat(page.get()).isEqualTo("drawn");
    }
  }

  @Test
  void aPageGivesWayBeforeItIsKnownToBeSlow() throws Exception {
    Duration never = Duration.ofHours(1);
    try (Turns patient = new Turns(1, 2, new Turns.Patience(never, never, never), reports::add)) {
      Supplier<String> drawing =
          () -> {
            begun.release();
            return draw(Duration.ZERO);
          };
      Future<String> page = requests.submit(() -> patient.take(leaving, drawing));
      begun.acquire();
      assertThat(patient.take(staying, () -> "quick")).isEqualTo("quick");
      assertThat(patient.hasSparePlaces()).isFalse();
      release.complete("");
      assertThat(page.get()).isEqualTo("drawn");
    }
  }

  @Test
  void workStopsWhenItsCallerLeavesAndWhatStillWaitsNeverBegins() throws Exception {
    Future<String> running =
        start(
            () -> {
              while (true) {
                Deadline.check();
                LockSupport.parkNanos(1_000_000);
              }
            });
    assertThatThrownBy(() -> turns.take(new Caller("b", () -> true), () -> reports.add("begun")))
        .isInstanceOf(CallerLeft.class);
    hasLeft.set(true);
    assertThatThrownBy(running::get).hasCauseInstanceOf(CallerLeft.class);
    ended.acquire();
    assertThat(turns.take(staying, () -> reports.contains("begun"))).isFalse();
  }

  @Test
  void aRequestUsesUpTheLimitOnlyOnce() {
    assertThatThrownBy(() -> turns.take(staying, () -> draw(SHORT)))
        .isInstanceOf(LimitExceededException.class);
    assertThatThrownBy(() -> turns.take(staying, () -> draw(Duration.ofHours(1))))
        .hasMessageContaining("an earlier page");
  }

  @Test
  void aDrawingThatCannotBeStoppedIsAnsweredForAndHoldsNoTurn() throws Exception {
    Future<String> stuck = start(() -> Deadline.within(SHORT, release::join));
    assertThatThrownBy(stuck::get).hasCauseInstanceOf(LimitExceededException.class);
    assertThat(turns.take(staying, () -> "quick")).isEqualTo("quick");
    assertThat(reports).singleElement().asString().contains("goes on");
  }

  @Test
  void itIsStalledWhileLongWorkHoldsEveryTurn() throws Exception {
    Future<String> longRun = start(release::join);
    while (!turns.isStalled()) {
      Thread.sleep(10);
    }
    release.complete("done");
    assertThat(longRun.get()).isEqualTo("done");
    assertThat(turns.isStalled()).isFalse();
  }
}
