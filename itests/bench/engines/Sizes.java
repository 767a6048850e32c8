import dev.oarlock.core.Engine;
import dev.oarlock.core.Model;
import dev.oarlock.core.Settings;
import dev.oarlock.core.Tensor;

/**
 * How a model's time depends on its input's size: a size never seen against the same again, and ten
 * times the pixels or the batch. Arguments: MODEL BATCH HEIGHT WIDTH STEP, where widths, and heights
 * above eight steps, vary by multiples of STEP.
 */
void main(String[] arguments) {
  int[] given = Arrays.stream(arguments).skip(1).mapToInt(Integer::parseInt).toArray();
  int batch = given[0], height = given[1], width = given[2], step = given[3];
  try (Engine engine = Engine.open(Settings.fromEnvironment());
      Model model = engine.load(Path.of(arguments[0]))) {
    List<int[]> sizes = new ArrayList<>();
    int down = height > 8 * step ? 6 : 1;
    for (int at = 0; at < 60; at++) {
      sizes.add(new int[] {batch, 3, height - at % down * step, width - at / down * step});
    }
    Collections.shuffle(sizes, new Random(0));
    // The first half warms the JVM up.
    double[] ratios = sizes.stream().mapToDouble(size -> time(model, size) / time(model, size)).toArray();
    IO.println("a new size / the same again: %.2f".formatted(Arrays.stream(ratios, 30, 60).sorted().toArray()[15]));
    double once = best(model, batch, 3, height, width);
    IO.println("ten times the batch: %.1f".formatted(best(model, 10 * batch, 3, height, width) / once));
    IO.println("ten times the pixels: %.1f".formatted(best(model, batch, 3, down > 1 ? 2 * height : height, (down > 1 ? 5 : 10) * width) / once));
  }
}

double best(Model model, int... shape) {
  return IntStream.range(0, 4).mapToDouble(_ -> time(model, shape)).min().orElseThrow();
}

double time(Model model, int... shape) {
  float[] values = new float[shape[0] * shape[1] * shape[2] * shape[3]];
  Arrays.fill(values, 0.5f);
  Map<String, Tensor> input = Map.of(model.inputs().getFirst().name(), Tensor.of(values, shape));
  long start = System.nanoTime();
  model.run(input);
  return System.nanoTime() - start;
}
