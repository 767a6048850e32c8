package dev.oarlock.train.job;

import dev.oarlock.core.BadInputException;
import dev.oarlock.core.LimitExceededException;
import dev.oarlock.core.io.AtomicFiles;
import dev.oarlock.master.LeasedTask;
import dev.oarlock.master.MasterClient;
import dev.oarlock.master.Status;
import dev.oarlock.train.Checkpoint;
import dev.oarlock.train.internal.data.Example;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.BasicFileAttributes;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Random;
import java.util.UUID;
import java.util.concurrent.TimeUnit;

/**
 * Training with a master. A trainer publishes its state before it reports tasks as finished, so
 * when a pass is complete all that counts is in the output folder, also from those that have died.
 * The elected one averages it into the next checkpoint, from which all go on.
 */
final class DistributedTraining {
  /** How long the others wait before they take over from an elected trainer that has died. */
  private static final Duration HOLD = Duration.ofSeconds(5);

  private static final long POLL_MILLIS = 50;
  private static final long PUBLISH_NANOS = TimeUnit.SECONDS.toNanos(10);

  /** So many batches are mixed before one is drawn. */
  private static final int MIXED_BATCHES = 4;

  private final TrainingRun run;
  private final MasterClient master;
  private final String name = UUID.randomUUID().toString();
  private final Path shares;
  private final Random random;

  /** Tells when the checkpoint is worth reading again. */
  private String seen = "";

  DistributedTraining(TrainingRun run, MasterClient master) {
    this.run = run;
    this.master = master;
    random = new Random(run.options.seed());
    shares = run.options.output().resolve("passes");
  }

  void train() throws IOException, InterruptedException {
    run.resume();
    if (run.progress().batches > 0) {
      throw new BadInputException(
          run.checkpoint + " is from the middle of an epoch without a master");
    }
    while (run.finishedEpochs() < run.epochs) {
      int pass = run.finishedEpochs() + 1;
      work(pass);
      agree(pass);
      run.listener.epochEnded(run.progress().history);
    }
    // Whoever is elected may die before it has saved, so the others look until it is done.
    Path done = shares.resolve("saved-" + run.finishedEpochs());
    while (!Files.exists(done) || !Files.exists(run.model)) {
      if (master.requestSave(name, HOLD)) {
        run.finish();
        AtomicFiles.write(Map.of(done, _ -> {}));
      } else {
        Thread.sleep(POLL_MILLIS);
      }
    }
    run.listener.finished(run.model);
  }

  private Path folder(int pass) {
    return shares.resolve(Integer.toString(pass));
  }

  private void work(int pass) throws IOException, InterruptedException {
    TaskExamples examples = new TaskExamples(run);
    List<Example> waiting = new ArrayList<>();
    List<LeasedTask> held = new ArrayList<>();
    long publishedAt = System.nanoTime();
    try (TaskFeed feed = new TaskFeed(master, pass)) {
      while (!feed.isComplete()) {
        Optional<LeasedTask> task = feed.poll();
        if (task.isPresent()) {
          try {
            waiting.addAll(examples.of(task.get()));
            held.add(task.get());
          } catch (IOException | BadInputException | LimitExceededException e) {
            String reason =
                e instanceof IOException failure
                    ? AtomicFiles.reason(failure)
                    : String.valueOf(e.getMessage());
            run.listener.warn("task " + task.get().id() + " has failed: " + reason);
            master.fail(task.get(), reason, List.of());
          }
        }
        boolean publishes =
            !held.isEmpty() && (task.isEmpty() || System.nanoTime() - publishedAt > PUBLISH_NANOS);
        if (publishes || waiting.size() >= (MIXED_BATCHES + 1) * run.batchSize) {
          learn(waiting, publishes);
        }
        if (publishes) {
          run.save(folder(pass).resolve(name + ".zip"));
          held.forEach(finished -> master.finish(finished, List.of()));
          held.clear();
          publishedAt = System.nanoTime();
        }
      }
    }
  }

  /** Learns from all that waits, or from all but a few batches. */
  private void learn(List<Example> waiting, boolean all) {
    Collections.shuffle(waiting, random);
    Status status = master.status();
    // The schedule follows the pass, however many trainers share it.
    long place =
        Math.min(
            run.stepsPerEpoch - 1,
            run.stepsPerEpoch * (status.tasks() - status.waiting()) / status.tasks());
    int size = run.batchSize;
    int batches = all ? Math.ceilDiv(waiting.size(), size) : waiting.size() / size - MIXED_BATCHES;
    for (int left = batches; left > 0; left--) {
      List<Example> batch =
          waiting.subList(waiting.size() - (all ? waiting.size() / left : size), waiting.size());
      run.learn(batch, place);
      batch.clear();
    }
  }

  private void agree(int pass) throws IOException, InterruptedException {
    while (!adopt(pass)) {
      if (master.requestSave(name, HOLD)) {
        List<Path> files = CheckpointAveraging.shares(folder(pass));
        if (files.isEmpty() && !adopt(pass)) {
          throw new BadInputException(
              "the master's pass %s is complete, but %s holds no trainer's weights; all must share --output, and a new run needs a new master"
                  .formatted(pass, folder(pass)));
        } else if (!files.isEmpty()) {
          run.restore(CheckpointAveraging.of(files.stream().map(run::read)));
          run.endEpoch();
          CheckpointAveraging.remove(folder(pass - 1));
        }
        return;
      }
      Thread.sleep(POLL_MILLIS);
    }
  }

  /** Takes over the checkpoint, if it is of this pass or a later one. */
  private boolean adopt(int pass) throws IOException {
    if (!Files.exists(run.checkpoint)) {
      return false;
    }
    BasicFileAttributes file = Files.readAttributes(run.checkpoint, BasicFileAttributes.class);
    String version = pass + " " + file.lastModifiedTime() + " " + file.size();
    if (version.equals(seen)) {
      return false;
    }
    seen = version;
    Checkpoint stored = run.read(run.checkpoint);
    boolean current = Progress.of(stored.notes()).history.size() >= pass;
    if (current) {
      run.restore(stored);
    }
    return current;
  }
}
