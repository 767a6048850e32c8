package dev.oarlock.vision.shared;

import java.util.concurrent.atomic.LongAdder;

import dev.oarlock.core.BadModelException;
import dev.oarlock.core.DataType;
import dev.oarlock.core.Engine;
import java.util.function.Function;
import java.util.List;
import java.util.Map;
import dev.oarlock.core.Model;
import java.nio.file.Path;
import dev.oarlock.core.Tensor;
import dev.oarlock.core.TensorInfo;
import dev.oarlock.core.TensorType;

/** A model that takes one batch of pictures, with its description and the time it has run for. */
public record PictureModel(Path path, Model model, Description description, LongAdder nanos) implements AutoCloseable {
  public static PictureModel load(Engine engine, Path path) {
    Description description = Description.of(path);
    Model model = engine.load(path);
    List<TensorInfo> inputs = model.inputs();
    if (inputs.size() != 1 || inputs.getFirst().shape().map(List::size).orElse(4) != 4) {
      model.close();
      throw new BadModelException(
          path
              + " must take one batch of pictures, but takes "
              + inputs.stream().map(input -> input.name() + " " + input.describeType()).toList());
    }
    return new PictureModel(path, model, description, new LongAdder());
  }

  /** Builds something around the model, and closes the model if that fails. */
  public <T> T into(Function<PictureModel, T> user) {
    try {
      return user.apply(this);
    } catch (RuntimeException e) {
      close();
      throw e;
    }
  }

  /** The input's size along an axis, where the model declares one. */
  public int declared(int axis, int otherwise) {
    long size = model.inputs().getFirst().shape().map(shape -> shape.get(axis)).orElse(-1L);
    return size > 0 ? (int) size : otherwise;
  }

  /** Refuses a model whose first output has another number of axes. */
  public void requireOutputRank(int rank, String role) {
    TensorInfo output = model.outputs().getFirst();
    if (output.shape().map(List::size).orElse(rank) != rank) {
      throw new BadModelException(
          path + " is no " + role + ": it gives " + output.describeType() + ", not " + rank + " axes");
    }
  }

  public static Tensor batch(int items, int planes, int height, int width) {
    return Tensor.zeros(TensorType.of(DataType.FLOAT32, items, planes, height, width));
  }

  public Tensor run(Tensor batch) {
    long start = System.nanoTime();
Tensor output = model.run(Map.of(model.inputs().getFirst().name(), batch)).getFirst();
nanos.add(System.nanoTime() - start);
    return output.dataType() == DataType.FLOAT32 ? output : Tensor.of(output.toFloatArray(), output.shape());
  }

  @Override
  public void close() {
    model.close();
  }
}
