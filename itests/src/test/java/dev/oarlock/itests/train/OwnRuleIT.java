package dev.oarlock.itests.train;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import aQute.bnd.osgi.Builder;
import dev.oarlock.core.Engine;
import dev.oarlock.core.Settings;
import dev.oarlock.core.Tensor;
import dev.oarlock.core.io.AtomicFiles;
import dev.oarlock.core.io.Npy;
import dev.oarlock.itests.support.Shell;
import dev.oarlock.program.PaddleModel;
import dev.oarlock.train.Network;
import java.io.File;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import javax.tools.ToolProvider;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** An operator bundle of a stranger's, with a gradient rule. */
class OwnRuleIT {
  private static final String SOURCE =
      """
      package ops;
      import dev.oarlock.core.*;
      import dev.oarlock.core.gradient.*;
      import dev.oarlock.core.graph.*;
      import dev.oarlock.core.op.*;
      import dev.oarlock.core.spi.Provides;
      import java.util.List;

      @Provides
      @Operator(name = "twice", cpuOnly = true)
      public class Twice implements ShapeRule, Kernel, GradientRule {
        public List<TensorType> infer(Operands operands) { return operands.types(0); }
        public Step plan(Planning planning) {
          return call -> {
            for (int at = 0; at < call.input(0).size(); at++) {
              call.output(0).setDouble(at, 2 * call.input(0).getDouble(at));
            }
          };
        }
        public List<String> operators() { return List.of("twice"); }
        public void differentiate(Node node, Backward pass) {
          pass.give(node.input(0), () -> pass.apply("twice", pass.gradient(node.results().getFirst())));
        }
      }
      """;

  @TempDir Path folder;

  private Path deployed() throws Exception {
    Path source = Files.writeString(folder.resolve("Twice.java"), SOURCE);
    String classes = folder.resolve("classes").toString();
    String[] options = {
      "-d",
      classes,
      "-processor",
      "dev.oarlock.oplibrary.OperatorProcessor",
      "-Aoarlock.bundle=twice",
      source.toString()
    };
    assertThat(ToolProvider.getSystemJavaCompiler().run(null, null, null, options)).isZero();
    Path deploy = Files.createDirectory(folder.resolve("deploy"));
    try (Builder bnd = new Builder()) {
      bnd.addClasspath(new File(classes));
      bnd.setBundleSymbolicName("twice");
      bnd.setPrivatePackage("ops,twice.internal");
      bnd.build().write(deploy.resolve("twice.jar").toFile());
    }
    return deploy;
  }

  @Test
  void trainsThroughItAndStillRunsWithoutTheTrainBundle() throws Exception {
    Path model = folder.resolve("model");
    try (Engine engine = Engine.open(Settings.defaults())) {
      Network network = new Network(0);
      PaddleModel built = network.build(engine, network.input("x", 1).linear(1).relu());
      built.program().blocks().getFirst().ops().stream()
          .filter(op -> op.type().equals("1.relu"))
          .forEach(op -> op.setType("custom_op.twice"));
      built.export(model);
    }
    Path x = folder.resolve("data/x.npy");
    AtomicFiles.write(
        Map.of(
            x,
            out -> Npy.write(Tensor.of(new float[] {-1, 0, 1}, 3, 1), out),
            x.resolveSibling("y.npy"),
            out -> Npy.write(Tensor.of(new float[] {-2, 1, 4}, 3), out)));
    Path deploy = deployed();
    Path output = folder.resolve("out");

    Shell.oarlock(
            "train",
            model,
            "--data",
            x.getParent(),
            "--output",
            output,
            "--deploy",
            deploy,
            "--optimizer",
            "sgd",
            "--lr",
            0.15)
        .quietOutput();
    Shell.oarlock(
            "run",
            output.resolve("model"),
            "--input",
            "x=" + x,
            "--output",
            output,
            "--deploy",
            deploy)
        .quietOutput();

    assertThat(Npy.read(output.resolve("0.npy")).toFloatArray())
        .containsExactly(new float[] {-2, 1, 4}, within(0.01f));
    assertThat(Shell.oarlock("ops", "--deploy", deploy).output())
        .contains("twice")
        .doesNotContain("dev.oarlock.train");
  }
}
