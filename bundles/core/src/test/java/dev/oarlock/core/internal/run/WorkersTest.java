package dev.oarlock.core.internal.run;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.oarlock.core.Settings;
import java.util.Objects;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicIntegerArray;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

@Timeout(60)
class WorkersTest {
  @ParameterizedTest
  @ValueSource(booleans = {true, false})
  void runsEachTaskOnce(boolean spin) {
    try (Workers workers = new Workers(3, spin)) {
      for (int count = 0; count < 300; count++) {
        AtomicIntegerArray runs = new AtomicIntegerArray(count);
        workers.forEach(count, (task, worker) -> runs.incrementAndGet(task));
        assertThat(IntStream.range(0, count).map(runs::get).allMatch(times -> times == 1)).isTrue();
      }
    }
  }

  @Test
  void aFailureReachesTheCallerAndLeavesThePoolUsable() {
    try (Workers workers = new Workers(2, true)) {
      assertThatThrownBy(() -> workers.forEach(8, (task, worker) -> Objects.checkIndex(task, 7)))
          .isInstanceOf(IndexOutOfBoundsException.class);
      AtomicInteger done = new AtomicInteger();
      workers.forEach(8, (task, worker) -> done.incrementAndGet());
      assertThat(done).hasValue(8);
    }
  }

  @ParameterizedTest
  @CsvSource({"2, 3", "3, 1", "20, 1"})
  void jobsSideBySideHaveAThreadEachIfThereAreEnough(int jobs, int threadsEach) {
    try (Trainers trainers = new Trainers(Settings.defaults().withThreads(3).withTrainerCount(2))) {
      AtomicIntegerArray threads = new AtomicIntegerArray(jobs);
      trainers.sideBySide(jobs, job -> threads.addAndGet(job, trainers.run(Workers::threads)));
      assertThat(IntStream.range(0, jobs).map(threads::get)).containsOnly(threadsEach);
    }
  }

  @Test
  void runsAtOnceGetTeamsOfTheirOwn() {
    try (Trainers trainers = new Trainers(Settings.defaults().withTrainerCount(2))) {
      boolean shared = trainers.run(first -> trainers.run(first::equals));
      assertThat(shared).isFalse();
    }
  }
}
