package dev.oarlock.core.internal.plan;

import dev.oarlock.core.BadModelException;
import dev.oarlock.core.Tensor;
import dev.oarlock.core.TensorType;
import dev.oarlock.core.graph.Value;
import dev.oarlock.core.internal.compile.BoundNode;
import dev.oarlock.core.internal.compile.Compilation;
import dev.oarlock.core.internal.compile.Failures;
import dev.oarlock.core.internal.run.Deadline;
import dev.oarlock.core.op.Planning;
import dev.oarlock.core.op.Step;
import dev.oarlock.core.spi.Backend;
import dev.oarlock.core.spi.Budget;
import dev.oarlock.core.spi.Merging;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** One node, asked for its output types and then for its step. */
public final class NodePlan extends NodeOperands implements Planning, Merging {
  private static final Step NOTHING_TO_RUN = call -> {};

  private final Compilation compilation;
  private final List<TensorType> outputs;
  private final List<Value> overwritable = new ArrayList<>();
  private long scratchBytes;
  private long flops;
  private boolean isView;
  private Supplier<List<Earlier>> earlier = List::of;
  private int absorbed;
  private List<Value> mergedInputs = List.of();
  private @Nullable Tensor known;

  public NodePlan(BoundNode bound, Compilation compilation, KnownValues knownValues) {
    super(bound, knownValues);
    this.compilation = compilation;
    Deadline.current().check();
    try {
      this.outputs = passOnLod(bound.rule().infer(this));
    } catch (NotYetKnown e) {
      throw e;
    } catch (RuntimeException | LinkageError | OutOfMemoryError e) {
      throw Failures.at(bound, e);
    }
    int expected = bound.node().results().size();
    if (!isDynamic() && outputs.size() != expected) {
      throw new BadModelException(
          bound + ": it computes " + outputs.size() + " outputs, but the model has " + expected);
    }
  }

  /** As in Paddle, an operator that keeps the rows of a batch of sequences keeps its offsets. */
  private List<TensorType> passOnLod(List<TensorType> inferred) {
    List<Value> first = bound.node().inputs(0);
    TensorType source = first.isEmpty() ? null : knownValues.type(first.getFirst());
    if (source == null || source.lod().isEmpty()) {
      return inferred;
    }
    return inferred.stream()
        .map(
            type ->
                type.lod().isEmpty() && type.rank() > 0 && type.dim(0) == source.dim(0)
                    ? type.withLod(source.lod())
                    : type)
        .toList();
  }

  public boolean isDynamic() {
    return outputs.isEmpty();
  }

  int largestOutput() {
    int largest = 0;
    for (TensorType type : outputs) {
      largest = Math.max(largest, type.size());
    }
    return largest;
  }

  Budget budget() {
    return compilation.budget();
  }

  Step planStep() {
    if (!isDynamic() && largestOutput() == 0) {
      return NOTHING_TO_RUN;
    }
    try {
      return bound.kernel().plan(this);
    } catch (NotYetKnown e) {
      throw e;
    } catch (RuntimeException | LinkageError | OutOfMemoryError e) {
      throw Failures.at(bound, e);
    }
  }

  void offer(Supplier<List<Earlier>> steps) {
    earlier = steps;
  }

  @Override
  public List<Value> inputs() {
    List<Value> values = new ArrayList<>();
    for (List<Value> slot : bound.node().inputs()) {
      if (slot.size() != 1) {
        return List.of();
      }
      values.add(slot.getFirst());
    }
    return values;
  }

  @Override
  public List<Earlier> earlierSteps() {
    return earlier.get();
  }

  @Override
  public void absorb(int count, List<Value> inputs) {
    absorbed = Objects.checkIndex(count, earlierSteps().size() + 1);
    mergedInputs = List.copyOf(inputs);
  }

  int absorbed() {
    return absorbed;
  }

  /** The value in each slot of its step. */
  List<Value> stepInputs() {
    return absorbed > 0 ? mergedInputs : inputs();
  }

  public List<TensorType> outputs() {
    return outputs;
  }

  List<Value> overwritable() {
    return overwritable;
  }

  long scratchBytes() {
    return scratchBytes;
  }

  long flops() {
    return flops;
  }

  boolean isView() {
    return isView;
  }

  @Nullable Tensor knownOutput() {
    return known;
  }

  @Override
  public TensorType outputType(int index) {
    return outputs.get(index);
  }

  @Override
  public int threads() {
    return compilation.threads();
  }

  @Override
  public Backend backend() {
    return compilation.backend();
  }

  @Override
  public void reserveScratch(long bytes) {
    scratchBytes = Math.max(scratchBytes, MemoryPlan.align(bytes));
  }

  @Override
  public void allowInPlace(int slot) {
    if (type(slot).byteSize() == outputType(0).byteSize()) {
      overwritable.add(bound.node().input(slot));
    }
  }

  @Override
  public void countFlops(long count) {
    flops += count;
  }

  @Override
  public Step view() {
    if (outputs.size() != 1 || type(0).byteSize() != outputType(0).byteSize()) {
      throw new IllegalStateException(outputs + " is no view of " + type(0));
    }
    isView = true;
    return call -> call.output(0).memory().copyFrom(call.input(0).memory());
  }

  @Override
  public Step known(Tensor output) {
    if (outputs.size() != 1) {
      throw new IllegalStateException("only a single output can be known");
    }
    known = Tensor.wrap(outputType(0), output.memory());
    return call -> call.output(0).memory().copyFrom(output.memory());
  }
}
