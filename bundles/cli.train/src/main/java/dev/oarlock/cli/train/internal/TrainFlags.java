package dev.oarlock.cli.train.internal;

import dev.oarlock.cli.Invocation;
import dev.oarlock.cli.Options;
import dev.oarlock.cli.UsageException;
import dev.oarlock.train.job.OptimizerChoice;
import dev.oarlock.train.job.TrainingOptions;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.OptionalDouble;
import java.util.function.DoublePredicate;
import picocli.CommandLine.Model.CommandSpec;

/** The command's flags, all checked before anything is read. */
final class TrainFlags {
  private static final int MOST = 1_000_000;

  private TrainFlags() {}

  static boolean hasMaster(Invocation call) {
    return call.has("--master") || call.has("--etcd");
  }

  static TrainingOptions read(Invocation call) {
    if (!hasMaster(call) && !call.has("--data")) {
      throw new UsageException("--data is missing; only a trainer with a --master can do without");
    }
    String seed = call.value("--seed", "0");
    if (!seed.matches("[0-9]{1,18}")) {
      throw call.mustBe("--seed", "a whole number from 0");
    }
    return new TrainingOptions(
        call.path("--data"),
        call.path("--val"),
        share(call, "--val-share", TrainingOptions.USUAL_VALIDATION_SHARE),
        call.path("--labels"),
        call.path("--dict"),
        call.path("--weights"),
        call.has("--new-head"),
        call.values("--freeze"),
        Path.of(call.value("--output")),
        call.optionalCount("--epochs", MOST),
        call.optionalCount("--batch-size", MOST),
        Long.parseLong(seed),
        optimizer(call),
        share(call, "--label-smoothing", 0),
        call.optionalCount("--checkpoint-every", MOST));
  }

  static void describe(CommandSpec spec) {
    Options.of(spec)
        .model()
        .value(
            "--data", "PATH", "Class folders, a list of classes or texts, .npy arrays or RecordIO.")
        .required("--output", "DIR", "For checkpoints and the model; a run that is there goes on.")
        .value("--epochs", "N", "Passes over the data; for a classifier 10 by default.")
        .value("--batch-size", "N", "32 by default, and 8 for a recogniser.")
        .value("--val", "PATH", "Data to validate on.")
        .value("--val-share", "X", "Else the share that is held out; 0.1 by default.")
        .value("--labels", "FILE", "The classes' names, one a line.")
        .value("--dict", "FILE", "A recogniser's dictionary, or characters to add to it.")
        .value("--weights", "FILE", "A .pdparams file to start from.")
        .flag("--new-head", "Replace the last layer even if the classes fit it.")
        .repeated(
            "--freeze",
            "NAME",
            "Keep weights as they are: a name with * for any text, or 'backbone'.")
        .value("--optimizer", "NAME", "adamw (default), adam, momentum or sgd.")
        .value(
            "--lr", "X", "The highest learning rate; by default as the model and optimiser need.")
        .value("--schedule", "NAME", "cosine (default), constant, linear or step.")
        .value("--warm-up", "X", "The share of the steps in which the rate rises; 0.05 by default.")
        .value("--momentum", "X", "For momentum; 0.9 by default.")
        .value("--weight-decay", "X", "0.01 for a classifier with adamw, else 0.")
        .value("--clip-norm", "X", "The most that the gradients' global norm may be.")
        .value("--label-smoothing", "X", "0 by default.")
        .value("--seed", "N", "For the order, dropout and a new head; 0 by default.")
        .flag("--progress", "Show the bar even if standard error is no terminal.")
        .value("--checkpoint-every", "STEPS", "By default each minute, and after each epoch.");
  }

  private static String choice(Invocation call, String option, String... words) {
    String word = call.has(option) ? call.value(option).toLowerCase(Locale.ROOT) : words[0];
    if (!List.of(words).contains(word)) {
      throw new UsageException(
          option + " is '" + word + "', but must be one of " + String.join(", ", words));
    }
    return word;
  }

  private static double share(Invocation call, String option, double fallback) {
    return number(
        call, option, fallback, value -> value >= 0 && value < 1, "at least 0 and below 1");
  }

  private static OptionalDouble positive(Invocation call, String option) {
    return call.has(option)
        ? OptionalDouble.of(
            number(call, option, 0, value -> value > 0 && Double.isFinite(value), "above 0"))
        : OptionalDouble.empty();
  }

  private static double number(
      Invocation call, String option, double fallback, DoublePredicate fits, String range) {
    try {
      double value = call.has(option) ? Double.parseDouble(call.value(option)) : fallback;
      if (fits.test(value)) {
        return value;
      }
    } catch (NumberFormatException _) {
      // Refused below.
    }
    throw call.mustBe(option, "a number " + range);
  }

  private static OptimizerChoice optimizer(Invocation call) {
    OptimizerChoice usual = OptimizerChoice.usual(positive(call, "--lr"));
    return new OptimizerChoice(
        choice(call, "--optimizer", usual.name(), "adam", "momentum", "sgd"),
        choice(call, "--schedule", usual.decay(), "constant", "linear", "step"),
        usual.rate(),
        share(call, "--momentum", usual.momentum()),
        share(call, "--warm-up", usual.warmUp()),
        call.has("--weight-decay")
            ? OptionalDouble.of(share(call, "--weight-decay", 0))
            : OptionalDouble.empty(),
        positive(call, "--clip-norm"));
  }
}
