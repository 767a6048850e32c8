package dev.oarlock.vision.shared;

import dev.oarlock.core.BadModelException;
import dev.oarlock.core.DataType;
import dev.oarlock.core.Engine;
import dev.oarlock.core.LimitExceededException;
import dev.oarlock.core.Model;
import dev.oarlock.core.Precision;
import dev.oarlock.core.ServiceUnavailableException;
import dev.oarlock.core.Settings;
import dev.oarlock.core.Tensor;
import dev.oarlock.core.TensorInfo;
import dev.oarlock.core.TensorType;
import dev.oarlock.core.UnsupportedOperatorException;
import dev.oarlock.core.graph.Graph;
import dev.oarlock.core.graph.ModelSource;
import dev.oarlock.core.graph.Value;
import dev.oarlock.core.spi.Device;
import dev.oarlock.core.spi.ModelReader;
import dev.oarlock.core.spi.Providers;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.AtomicReferenceArray;
import java.util.concurrent.atomic.LongAdder;
import java.util.function.Function;
import java.util.function.IntFunction;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;

/**
 * A model that takes one batch of pictures.
 *
 * @param output its first, as the file declares it
 * @param nanos how long it has run for
 */
public record PictureModel(
    Path path,
    Model model,
    TensorInfo output,
    Description description,
    LongAdder nanos,
    Engine engine)
    implements AutoCloseable {
  /** The inputs by which PaddleDetection's models learn of a picture's size. */
  public static final String SHAPE = "im_shape";

  public static final String SCALE = "scale_factor";

  /** How many threads share the time that a run takes. */
  private static final ScopedValue<Integer> SHARERS = ScopedValue.newInstance();

  /** With its graph changed by the task first. */
  public static PictureModel load(Engine engine, Path path, UnaryOperator<Graph> edit) {
    Providers providers = engine.providers();
    providers.best(Device.class).ifPresent(device -> device.warmUp(engine.settings(), providers));
    ModelSource source =
        providers
            .best(ModelReader.class)
            .orElseThrow(
                () -> new ServiceUnavailableException("dev.oarlock.program is not installed"))
            .read(path, providers);
    Description description = Description.of(path);
    List<TensorInfo> inputs = source.graph().inputs().stream().map(Value::info).toList();
    List<TensorInfo> pictures =
        description.get("Preprocess").isPresent() ? pictures(inputs) : inputs;
    if (pictures.size() != 1
        || pictures.getFirst().shape().map(List::size).orElse(4) != 4
        || source.graph().outputs().isEmpty()) {
      throw new BadModelException(
          path
              + " must take one batch of pictures, but takes "
              + inputs.stream().map(input -> input.name() + " " + input.describeType()).toList()
              + (pictures.size() > pictures(inputs).size()
                  ? "; a detector needs its infer_cfg.yml or inference.yml"
                  : ""));
    }
    try {
      return of(engine, path, source, description, edit);
    } catch (UnsupportedOperatorException e) {
      throw e.at("cannot run " + path);
    }
  }

  /** Of a model that has been read, and is known to take pictures. */
  public static PictureModel of(
      Engine engine,
      Path path,
      ModelSource source,
      Description description,
      UnaryOperator<Graph> edit) {
    Graph graph = edit.apply(source.graph());
    ModelSource edited =
        new ModelSource(source.format(), graph, source.parameters(), source.weights());
    TensorInfo output = source.graph().outputs().getFirst().info();
    Model model = engine.load(edited, Precision.FAST);
    return new PictureModel(path, model, output, description, new LongAdder(), engine);
  }

  private static List<TensorInfo> pictures(List<TensorInfo> inputs) {
    return inputs.stream().filter(input -> !List.of(SHAPE, SCALE).contains(input.name())).toList();
  }

  /** What a task makes of it. If the task refuses it, it is closed. */
  public <T> T as(Function<PictureModel, T> task) {
    try {
      return task.apply(this);
    } catch (RuntimeException e) {
      close();
      throw e;
    }
  }

  /** The same, with another path for messages. */
  public PictureModel named(Path other) {
    return new PictureModel(other, model, output, description, nanos, engine);
  }

  /** The input's size along an axis, where the model declares one. */
  public int declared(int axis, int otherwise) {
    long size =
        model
            .inputs()
            .getFirst()
            .shape()
            .filter(shape -> shape.size() > axis)
            .map(shape -> shape.get(axis))
            .orElse(-1L);
    if (size > Description.MAX_SIDE) {
      throw new LimitExceededException(
          "%s takes pictures with a size of %s, but the limit is %s"
              .formatted(path, size, Description.MAX_SIDE));
    }
    return size > 0 ? (int) size : otherwise;
  }

  /** Refuses the model for that role if its output declares another number of axes. */
  public void requireOutputRank(int rank, String role) {
    if (output.shape().map(List::size).orElse(rank) != rank) {
      throw refuse(
          "is no %s: it gives %s, not %s axes".formatted(role, output.describeType(), rank));
    }
  }

  /** An error that names the model, and goes on with the problem. */
  public BadModelException refuse(String problem) {
    return new BadModelException(path + " " + problem);
  }

  /** An input of zeros, to be filled. */
  public static Tensor batch(int items, int planes, int height, int width) {
    return Tensor.zeros(TensorType.of(DataType.FLOAT32, items, planes, height, width));
  }

  /** Runs the model, and counts the time. */
  public List<Tensor> run(Tensor batch) {
    long start = System.nanoTime();
    List<Tensor> outputs = model.run(Map.of(model.inputs().getFirst().name(), batch));
    nanos.add((System.nanoTime() - start) / SHARERS.orElse(1));
    return outputs;
  }

  /** The results of jobs in their order; see {@link Engine#sideBySide}. */
  public <T> List<T> sideBySide(int count, IntFunction<T> job) {
    int threads = settings().threads();
    AtomicReferenceArray<T> results = new AtomicReferenceArray<>(count);
    engine.sideBySide(
        count,
        at ->
            ScopedValue.where(SHARERS, count < threads ? 1 : threads)
                .run(() -> results.set(at, job.apply(at))));
    return IntStream.range(0, count).mapToObj(results::get).toList();
  }

  /** Those of its engine. */
  public Settings settings() {
    return engine.settings();
  }

  @Override
  public void close() {
    model.close();
  }
}
