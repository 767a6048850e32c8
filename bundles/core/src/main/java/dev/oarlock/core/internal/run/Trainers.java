package dev.oarlock.core.internal.run;

import dev.oarlock.core.Settings;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import java.util.function.IntConsumer;
import java.util.stream.IntStream;

/** A team of workers for each trainer. A run takes the team that the fewest others are using. */
public final class Trainers implements AutoCloseable {
  /** Bound while a thread of a team does a job of its own. */
  private static final ScopedValue<Workers> ALONE = ScopedValue.newInstance();

  private final List<Workers> teams = new ArrayList<>();
  private final int[] runs;

  public Trainers(Settings settings) {
    boolean spin =
        settings.trainerCount() * settings.threads() <= Runtime.getRuntime().availableProcessors();
    runs = new int[settings.trainerCount()];
    while (teams.size() < runs.length) {
      teams.add(new Workers(settings.threads(), spin));
    }
  }

  public <T> T run(Function<Workers, T> work) {
    if (ALONE.isBound()) {
      return work.apply(ALONE.get());
    }
    int team = join();
    try {
      return work.apply(teams.get(team));
    } finally {
      leave(team);
    }
  }

  /** With fewer jobs than threads, each in turn has them all. */
  public void sideBySide(int count, IntConsumer job) {
    if (count < teams.getFirst().threads()) {
      IntStream.range(0, count).forEach(job);
      return;
    }
    run(
        team -> {
          team.forEach(
              count, (at, _) -> ScopedValue.where(ALONE, Workers.NONE).run(() -> job.accept(at)));
          return team;
        });
  }

  private synchronized int join() {
    int idlest = 0;
    for (int team = 1; team < runs.length; team++) {
      idlest = runs[team] < runs[idlest] ? team : idlest;
    }
    runs[idlest]++;
    return idlest;
  }

  private synchronized void leave(int team) {
    runs[team]--;
  }

  @Override
  public void close() {
    teams.forEach(Workers::close);
  }
}
