package dev.oarlock.train.job;

import dev.oarlock.core.BadInputException;
import dev.oarlock.core.Engine;
import dev.oarlock.core.Tensor;
import dev.oarlock.program.PaddleModel;
import dev.oarlock.train.Checkpoint;
import dev.oarlock.train.Pdparams;
import dev.oarlock.train.Recipe;
import dev.oarlock.train.Schedule;
import dev.oarlock.train.Trainer;
import dev.oarlock.train.internal.data.Batch;
import dev.oarlock.train.internal.data.Example;
import dev.oarlock.train.internal.ops.Seeds;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.SplittableRandom;
import java.util.TreeMap;
import java.util.function.DoubleSupplier;
import java.util.random.RandomGenerator;
import org.jspecify.annotations.Nullable;

/** A run's steps, checkpoints and results, whoever chooses its batches. */
final class TrainingRun implements AutoCloseable {
  final TrainingOptions options;
  final Supervision supervision;
  final TrainingSetup setup;
  final TrainingListener listener;
  final Path checkpoint;
  final Path model;
  final int batchSize;
  final long stepsPerEpoch;
  final int epochs;

  private final Schedule schedule;
  private final Trainer trainer;

  /** What must be the same for a checkpoint to be this run's, with the words for each. */
  private final Map<String, String> identity = new TreeMap<>();

  private Progress progress = new Progress();
  private @Nullable Batch lastBatch;

  TrainingRun(
      Engine engine,
      TrainingOptions options,
      Supervision supervision,
      TrainingListener listener,
      long samples) {
    this.options = options;
    this.supervision = supervision;
    setup = supervision.setup();
    this.listener = listener;
    checkpoint = options.output().resolve("checkpoints").resolve("latest.zip");
    model = options.modelFolder();
    batchSize = options.batchSize().orElse(supervision.usualBatchSize());
    stepsPerEpoch = Math.ceilDiv(samples, batchSize);
    epochs = options.epochs().orElse(supervision.usualEpochs(stepsPerEpoch));
    Recipe recipe = supervision.recipe(stepsPerEpoch * epochs);
    schedule = recipe.optimizer().schedule();
    identity.put("starting_weights", checksum(setup.model().weights()));
    identity.put("samples", Long.toString(samples));
    identity.put("classes", Integer.toHexString(setup.classes().hashCode()));
    identity.put("frozen_weights", Integer.toHexString(setup.frozen().hashCode()));
    identity.put("batch_size", Integer.toString(batchSize));
    identity.put("optimizer", options.optimizer().name());
    identity.put("seed", Long.toString(options.seed()));
    trainer =
        Trainer.open(
            engine,
            setup.model(),
            recipe.withFrozen(setup.frozen()::contains).withSeed(options.seed()));
  }

  private static String checksum(Map<String, Tensor> weights) {
    int sum = 0;
    for (Tensor weight : new TreeMap<>(weights).values()) {
      sum = 31 * sum + Arrays.hashCode(weight.toFloatArray());
    }
    return Integer.toHexString(sum);
  }

  Progress progress() {
    return progress;
  }

  int finishedEpochs() {
    return progress.history.size();
  }

  long steps() {
    return trainer.steps();
  }

  /** Goes on from the output folder's checkpoint, if there is one. */
  void resume() throws IOException {
    Files.createDirectories(Objects.requireNonNull(checkpoint.getParent()));
    if (Files.exists(checkpoint)) {
      restore(read(checkpoint));
      listener.warn("going on from " + checkpoint + ", after step " + steps());
    }
    listener.started(epochs, supervision.start());
  }

  Checkpoint read(Path file) {
    Checkpoint stored = Checkpoint.read(file);
    identity.forEach(
        (key, value) -> {
          if (!value.equals(stored.notes().get(key))) {
            throw new BadInputException(
                "%s is of a run that differs in its %s; call that one again as it was, or choose another --output"
                    .formatted(file, key.replace('_', ' ')));
          }
        });
    return stored;
  }

  void restore(Checkpoint stored) {
    progress = Progress.of(stored.notes());
    trainer.restore(stored);
  }

  /** Takes a step at the rate of that place in the epoch. */
  void learn(List<Example> examples, long place) {
    progress.batches++;
    RandomGenerator random = new SplittableRandom(Seeds.derive(options.seed(), steps()));
    Batch batch = supervision.batch(examples, random).orElse(null);
    if (batch != null) {
      double rate = schedule.rate(finishedEpochs() * stepsPerEpoch + place);
      double loss = guarded(() -> trainer.step(batch.inputs(), batch.labels(), rate));
      // Some may be unreadable, and a recogniser's batch has drawn lines too.
      int rows = Math.min(examples.size(), batch.rows());
      progress.lossSum += loss * rows;
      progress.rows += rows;
      lastBatch = batch;
    }
    listener.stepped(
        progress.history, progress.meanLoss(), (double) (place + 1) / (double) stepsPerEpoch);
  }

  private double guarded(DoubleSupplier step) {
    try {
      return step.getAsDouble();
    } catch (BadInputException e) {
      if (!Files.exists(checkpoint)) {
        throw e;
      }
      throw new BadInputException(
          e.getMessage() + "; the last good checkpoint is " + checkpoint, e);
    }
  }

  /**
   * Writes a checkpoint, once one more forward and backward pass has shown the weights to be sound.
   */
  void save(Path file) throws IOException {
    Batch batch = lastBatch;
    if (batch != null) {
      guarded(() -> trainer.gradients(batch.inputs(), batch.labels()).loss());
    }
    Map<String, String> notes = new HashMap<>(identity);
    notes.putAll(progress.toNotes());
    trainer.checkpoint().withNotes(notes).write(file);
  }

  /** Validates, and writes the checkpoint and the curves. */
  void endEpoch() throws IOException {
    if (progress.rows == 0) {
      throw new BadInputException("none of the training data could be read");
    }
    Scores validation = supervision.validate(batchSize);
    boolean best =
        Double.isFinite(validation.error())
            && progress.history.stream()
                .noneMatch(epoch -> epoch.validation().error() <= validation.error());
    progress.endEpoch(validation);
    if (best) {
      Pdparams.write(checkpoint.resolveSibling("best.pdparams"), setup.model().weights());
    }
    save(checkpoint);
    LearningCurves.write(options.output(), progress.history);
  }

  void finish() throws IOException {
    PaddleModel exported = supervision.export(model, progress.history.getLast().validation());
    Pdparams.write(options.output().resolve("model.pdparams"), exported.weights());
    LearningCurves.write(options.output(), progress.history);
  }

  @Override
  public void close() {
    trainer.close();
  }
}
