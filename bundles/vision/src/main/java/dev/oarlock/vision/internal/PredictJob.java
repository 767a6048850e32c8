package dev.oarlock.vision.internal;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.oarlock.cli.Invocation;
import dev.oarlock.cli.Job;
import dev.oarlock.vision.Classification;
import dev.oarlock.vision.Classifier;
import dev.oarlock.vision.shared.FileBatch;
import java.io.IOException;
import java.io.OutputStream;
import org.osgi.service.component.annotations.Component;
import picocli.CommandLine.Model.CommandSpec;

/** {@code oarlock worker ... predict}: one JSON line for each page of an input. */
@Component
public final class PredictJob implements Job {
  @Override
  public String name() {
    return "predict";
  }

  @Override
  public String summary() {
    return "Classify pictures.";
  }

  @Override
  public void describe(CommandSpec spec) {
    PredictCommand.describeModel(spec);
  }

  @Override
  public String resultSuffix() {
    return ".json";
  }

  @Override
  public Runner open(Invocation call) {
    FileBatch.prepareProcess();
    Classifier classifier = PredictCommand.open(call);
    return new Runner() {
      @Override
      public void apply(Input input, OutputStream result) throws IOException {
        for (Classification page : classifier.classify(input.bytes(), input.name())) {
          result.write((page.toJson() + "\n").getBytes(UTF_8));
        }
      }

      @Override
      public void close() {
        classifier.close();
      }
    };
  }
}
