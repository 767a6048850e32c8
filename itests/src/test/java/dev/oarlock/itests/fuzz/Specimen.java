package dev.oarlock.itests.fuzz;

import dev.oarlock.core.Tensor;
import dev.oarlock.itests.support.Cases;
import dev.oarlock.itests.support.Checkout;
import dev.oarlock.itests.support.Graphs;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Random;

/**
 * A sound model to mutate, in a folder of the default file system.
 *
 * @param program its program file
 */
record Specimen(String name, Path program, Map<String, Tensor> inputs) {
  /** Every conformance case, and the small trained models. */
  static List<Specimen> all(Path scratch) throws IOException {
    List<Specimen> all = new ArrayList<>();
    for (Path folder : Cases.ALL) {
      Path copy = Checkout.copy(folder, scratch.resolve("specimen-" + all.size()));
      all.add(new Specimen(folder.toString(), programIn(copy), Cases.inputs(folder)));
    }
    all.add(pictures(Checkout.DIGITS, "image", 2, 1, 28, 28));
    all.add(pictures(Checkout.DIGITS_PDMODEL, "image", 2, 1, 28, 28));
    all.add(pictures(Checkout.EXAMPLES.resolve("starter/det"), "x", 1, 3, 32, 64));
    return all;
  }

  private static Specimen pictures(Path folder, String input, int... shape) {
    return new Specimen(
        Checkout.EXAMPLES.relativize(folder).toString(),
        programIn(folder),
        Map.of(input, Graphs.random(new Random(0), shape)));
  }

  private static Path programIn(Path folder) {
    Path json = folder.resolve("inference.json");
    return Files.exists(json) ? json : folder.resolve("inference.pdmodel");
  }

  boolean isJson() {
    return program.endsWith("inference.json");
  }

  Path weights() {
    return program.resolveSibling("inference.pdiparams");
  }
}
