package dev.oarlock.vision.shared;

import dev.oarlock.core.BadModelException;
import dev.oarlock.core.DataType;
import dev.oarlock.core.Engine;
import dev.oarlock.core.Model;
import dev.oarlock.core.ServiceUnavailableException;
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
import java.util.concurrent.atomic.LongAdder;
import java.util.function.UnaryOperator;

/**
 * A model that takes one batch of pictures.
 *
 * @param output its first, as the file declares it
 * @param nanos how long it has run for
 */
public record PictureModel(
    Path path, Model model, TensorInfo output, Description description, LongAdder nanos)
    implements AutoCloseable {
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
    List<TensorInfo> inputs = source.graph().inputs().stream().map(Value::info).toList();
    if (inputs.size() != 1
        || inputs.getFirst().shape().map(List::size).orElse(4) != 4
        || source.graph().outputs().isEmpty()) {
      throw new BadModelException(
          path
              + " must take one batch of pictures, but takes "
              + inputs.stream().map(input -> input.name() + " " + input.describeType()).toList());
    }
    Description description = Description.of(path);
    try {
      Model model =
          engine.load(
              new ModelSource(
                  source.format(),
                  edit.apply(source.graph()),
                  source.parameters(),
                  source.weights()));
      return new PictureModel(
          path, model, source.graph().outputs().getFirst().info(), description, new LongAdder());
    } catch (UnsupportedOperatorException e) {
      throw e.at("cannot run " + path);
    }
  }

  /** The same, with another path for messages. */
  public PictureModel named(Path other) {
    return new PictureModel(other, model, output, description, nanos);
  }

  /** The input's size along an axis, where the model declares one. */
  public int declared(int axis, int otherwise) {
    long size = model.inputs().getFirst().shape().map(shape -> shape.get(axis)).orElse(-1L);
    return size > 0 ? (int) size : otherwise;
  }

  public void requireOutputRank(int rank, String role) {
    if (output.shape().map(List::size).orElse(rank) != rank) {
      throw new BadModelException(
          path
              + " is no "
              + role
              + ": it gives "
              + output.describeType()
              + ", not "
              + rank
              + " axes");
    }
  }

  public static Tensor batch(int items, int planes, int height, int width) {
    return Tensor.zeros(TensorType.of(DataType.FLOAT32, items, planes, height, width));
  }

  public List<Tensor> run(Tensor batch) {
    long start = System.nanoTime();
    List<Tensor> outputs = model.run(Map.of(model.inputs().getFirst().name(), batch));
    nanos.add(System.nanoTime() - start);
    return outputs;
  }

  @Override
  public void close() {
    model.close();
  }
}
