package dev.oarlock.cli.train.internal;

import dev.oarlock.cli.Command;
import dev.oarlock.cli.Invocation;
import dev.oarlock.cli.Options;
import dev.oarlock.cli.Table;
import dev.oarlock.json.Json;
import dev.oarlock.train.tuning.Evaluation;
import java.io.IOException;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import org.osgi.service.component.annotations.Component;
import picocli.CommandLine.Model.CommandSpec;

/** Measures a recogniser or a classifier on labelled data. */
@Component(service = Command.class)
public final class EvaluateCommand extends Command {
  private static final int MOST_PRINTED = 10;

  public EvaluateCommand() {
    super("evaluate", "Measure a text recogniser or a classifier on labelled data.");
  }

  @Override
  public void describe(CommandSpec spec) {
    Options.of(spec)
        .model()
        .required("--data", "PATH", "As for train; its validation part, if it has one.")
        .value("--dict", "FILE", "A recogniser's dictionary.")
        .value("--output", "DIR", "Write worst.html there: the worst samples.")
        .json();
  }

  @Override
  public void run(Invocation call) {
    Path model = call.model();
    Path data = Path.of(call.value("--data"));
    Evaluation result =
        call.path("--dict")
            .map(dictionary -> Evaluation.of(call.engine(), model, dictionary, data, call::warn))
            .orElseGet(() -> Evaluation.of(call.engine(), model, data, call::warn));
    if (call.has("--json")) {
      call.printJson(fields(result));
    } else {
      print(result, call);
    }
    Optional<Path> folder = call.path("--output");
    if (folder.isPresent()) {
      try {
        result.writeWorst(folder.get().resolve("worst.html"));
      } catch (IOException e) {
        throw Invocation.cannotWrite(folder.get(), e);
      }
    }
  }

  private static Map<String, Object> fields(Evaluation result) {
    Map<String, Object> fields = new LinkedHashMap<>();
    fields.put("samples", result.samples());
    fields.put("accuracy", result.accuracy());
    result.characterAccuracy().ifPresent(share -> fields.put("character_accuracy", share));
    fields.put("confusions", result.confusions().stream().map(EvaluateCommand::confusion).toList());
    fields.put("mistakes", result.mistakes().stream().map(EvaluateCommand::mistake).toList());
    return fields;
  }

  private static Object confusion(Evaluation.Confusion it) {
    return Json.object("expected", it.expected(), "found", it.found(), "count", it.count());
  }

  private static Object mistake(Evaluation.Mistake it) {
    return Json.object("expected", it.expected(), "found", it.found(), "sample", it.sample());
  }

  private static void print(Evaluation result, Invocation call) {
    Table figures =
        new Table().row("samples", result.samples()).row("right", percent(result.accuracy()));
    result.characterAccuracy().ifPresent(share -> figures.row("characters right", percent(share)));
    figures.print(call.out());
    if (result.mistakes().isEmpty()) {
      return;
    }
    Table confusions = new Table().row("label", "answer", "times");
    first(result.confusions())
        .forEach(it -> confusions.row(quoted(it.expected()), quoted(it.found()), it.count()));
    Table worst = new Table().row("label", "answer", "worst samples");
    first(result.mistakes())
        .forEach(it -> worst.row(quoted(it.expected()), quoted(it.found()), it.sample()));
    for (Table table : List.of(confusions, worst)) {
      call.out().println();
      table.print(call.out());
    }
  }

  private static <T> List<T> first(List<T> all) {
    return all.subList(0, Math.min(MOST_PRINTED, all.size()));
  }

  /** So that a space, or nothing at all, can be seen. */
  private static String quoted(String text) {
    return "'" + text + "'";
  }

  private static String percent(double share) {
    return String.format(Locale.ROOT, "%.1f%%", 100 * share);
  }
}
