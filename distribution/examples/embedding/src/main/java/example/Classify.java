package example;

import dev.oarlock.core.Engine;
import dev.oarlock.core.Model;
import dev.oarlock.core.Tensor;
import dev.oarlock.core.io.Npy;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;

/** Reads the digit example's samples, on a plain class path. */
public final class Classify {
  private Classify() {}

  public static void main(String[] arguments) {
    Path folder = Path.of(arguments[0]);
    try (Engine engine = Engine.open();
        Model model = engine.load(folder)) {
      Tensor images = Npy.read(folder.resolve("samples.npy"));
      Tensor scores = model.run(Map.of("image", images)).getFirst();
      System.out.println(bestOfEachRow(scores) + " on " + model.kernels() + " kernels");
    }
  }

  private static List<Integer> bestOfEachRow(Tensor scores) {
    int classes = scores.type().dim(1);
    List<Integer> best = new ArrayList<>();
    for (int start = 0; start < scores.size(); start += classes) {
      int winner = start;
      for (int at = start; at < start + classes; at++) {
        winner = scores.getDouble(at) > scores.getDouble(winner) ? at : winner;
      }
      best.add(winner - start);
    }
    return best;
  }
}
