import dev.oarlock.core.Engine;
import dev.oarlock.core.Tensor;
import dev.oarlock.program.Programs;
import dev.oarlock.train.Optimizer;
import dev.oarlock.train.Recipe;
import dev.oarlock.train.Schedule;
import dev.oarlock.train.Trainer;

/** Oarlock's side: prints a step's median milliseconds. Arguments: MODEL BATCH. */
void main(String[] arguments) {
  int batch = Integer.parseInt(arguments[1]);
  Random random = new Random(0);
  float[] pixels = new float[batch * 3 * 80 * 160];
  for (int at = 0; at < pixels.length; at++) {
    pixels[at] = random.nextFloat(-2, 2);
  }
  Map<String, Tensor> images = Map.of("x", Tensor.of(pixels, batch, 3, 80, 160));
  Tensor labels = Tensor.of(random.longs(batch, 0, 2).toArray(), batch);
  Recipe recipe = Recipe.of(Optimizer.momentum(Schedule.constant(0.001), 0.9));
  try (Engine engine = Engine.open();
      Trainer trainer = Trainer.open(engine, Programs.of(engine).read(Path.of(arguments[0])), recipe)) {
    double[] millis = new double[61];
    for (int step = 0; step < millis.length; step++) {
      long start = System.nanoTime();
      trainer.step(images, labels);
      millis[step] = (System.nanoTime() - start) / 1e6;
    }
    // The first half warms the JVM up.
    IO.println(Arrays.stream(millis).skip(30).sorted().toArray()[15]);
  }
}
