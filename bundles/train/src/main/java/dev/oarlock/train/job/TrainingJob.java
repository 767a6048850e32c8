package dev.oarlock.train.job;

import dev.oarlock.core.Engine;
import dev.oarlock.master.MasterClient;
import dev.oarlock.program.PaddleModel;
import dev.oarlock.program.Programs;
import dev.oarlock.train.internal.data.DataErrors;
import dev.oarlock.train.internal.text.Recognizers;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;

/** Trains or fine-tunes a model on files, with checkpoints, validation and the finished model. */
public final class TrainingJob implements AutoCloseable {
  private final Engine engine;
  private final TrainingOptions options;
  private final TrainingListener listener;
  private final TrainingSetup setup;
  private final Supervision supervision;

  /**
   * Reads the model, lists the data, and fits the one to the other.
   *
   * @throws UnusableOptionException if a frozen name matches no weight
   */
  public TrainingJob(
      Engine engine, Path model, TrainingOptions options, TrainingListener listener) {
    this.engine = engine;
    this.options = options;
    this.listener = listener;
    supervision = DataErrors.naming(options.data().orElse(model), () -> supervise(model));
    setup = supervision.setup();
  }

  private Supervision supervise(Path source) throws IOException {
    PaddleModel model = Programs.of(engine).read(source);
    options.weights().ifPresent(file -> TrainingSetup.startFrom(file, model, listener));
    return Recognizers.isOne(source, model.toSource().graph(), options.data())
        ? new TextSupervision(
            engine, TextSetup.of(engine, source, model, options, listener), options, listener)
        : new LabelSupervision(
            engine, TrainingSetup.ofLabels(engine, source, model, options), options, listener);
  }

  /**
   * Trains in this process alone.
   *
   * @throws IOException if the output cannot be written
   */
  public void train() throws IOException {
    try (TrainingRun run =
        new TrainingRun(engine, options, supervision, listener, setup.training().size())) {
      LocalTraining.train(run);
    }
  }

  /**
   * Gives a master without a dataset the pictures, and returns how many samples a pass has.
   *
   * @throws UnusableOptionException if the data does not go with this master
   */
  public long announce(MasterClient master) {
    if (options.data().isPresent() && setup.pictureFolder().isEmpty()) {
      throw new UnusableOptionException(
          "with a master, --data names pictures; give RecordIO files to the master itself");
    }
    if (master.status().tasks() == 0) {
      if (setup.pictureFolder().isEmpty()) {
        throw new UnusableOptionException("the master has no dataset, and --data is missing");
      }
      master.setDataset(List.of(setup.pictureFolder().get().toAbsolutePath()));
    }
    return options.data().isPresent() ? setup.training().size() : master.status().inputs();
  }

  /**
   * Trains together with the master's other trainers, which share the output folder.
   *
   * @param samples what {@link #announce} has returned
   * @throws IOException if the output cannot be written
   */
  public void train(MasterClient master, long samples) throws IOException, InterruptedException {
    try (TrainingRun run = new TrainingRun(engine, options, supervision, listener, samples)) {
      new DistributedTraining(run, master).train();
    }
  }

  @Override
  public void close() {
    supervision.close();
  }
}
