package dev.oarlock.core.internal.plan;

import dev.oarlock.core.LimitExceededException;
import dev.oarlock.core.Tensor;
import dev.oarlock.core.TensorType;
import dev.oarlock.core.gpu.GpuKernel;
import dev.oarlock.core.gpu.GpuPlanning;
import dev.oarlock.core.graph.Value;
import dev.oarlock.core.internal.compile.Failures;
import dev.oarlock.core.op.ShapeRule;
import dev.oarlock.core.spi.Gpu;
import dev.oarlock.core.spi.GpuCommand;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;

/** Asks a node's GPU kernel for its launches. The pointers in them are aimed afterwards. */
final class Launches implements GpuPlanning {
  private static final int MAX_THREADS = 1024;
  private static final int MAX_BLOCKS_ACROSS = 65_535;

  /** Null until it is aimed. */
  static final class Unaimed implements GpuCommand.Address {
    private GpuCommand.Address target = _ -> 0;

    void aim(GpuCommand.Address address) {
      target = address;
    }

    @Override
    public long in(long workspace) {
      return target.in(workspace);
    }
  }

  private final NodePlan plan;
  private final Gpu.Backend gpu;
  private final GpuKernel kernel;
  private final Map<Value, Unaimed> inputs = new LinkedHashMap<>();
  private final Map<Unaimed, Long> scratch = new LinkedHashMap<>();
  private final List<Unaimed> outputs;
  private final List<GpuCommand> commands = new ArrayList<>();
  private boolean sharesInput;

  Launches(NodePlan plan, Gpu.Backend gpu) {
    this.plan = plan;
    this.gpu = gpu;
    this.kernel = Objects.requireNonNull(plan.bound().gpuKernel());
    this.outputs = plan.outputs().stream().map(_ -> new Unaimed()).toList();
    try {
      kernel.planLaunches(this);
    } catch (NotYetKnown e) {
      throw e;
    } catch (RuntimeException | LinkageError e) {
      throw Failures.at(plan.bound(), e);
    }
  }

  Map<Value, Unaimed> inputs() {
    return inputs;
  }

  @Override
  public List<Pointer> inputs(int slot) {
    return plan.bound().node().inputs(slot).stream()
        .<Pointer>map(value -> inputs.computeIfAbsent(value, _ -> new Unaimed()))
        .toList();
  }

  Map<Unaimed, Long> scratch() {
    return scratch;
  }

  @Override
  public Pointer scratch(long bytes) {
    Unaimed pointer = new Unaimed();
    scratch.put(pointer, bytes);
    return pointer;
  }

  List<Unaimed> outputs() {
    return outputs;
  }

  List<GpuCommand> commands() {
    return commands;
  }

  boolean sharesInput() {
    return sharesInput;
  }

  @Override
  public Pointer input(int slot) {
    return has(slot)
        ? inputs.computeIfAbsent(plan.bound().node().input(slot), _ -> new Unaimed())
        : new Unaimed();
  }

  @Override
  public Pointer output(int index) {
    return outputs.get(index);
  }

  @Override
  public void launch(String function, Extent blocks, Extent threads, Object... arguments) {
    for (Object argument : arguments) {
      if (!(argument instanceof Unaimed
          || argument instanceof Integer
          || argument instanceof Long
          || argument instanceof Float
          || argument instanceof int[])) {
        throw new IllegalArgumentException(argument + " cannot be passed to " + function);
      }
    }
    if (Math.max(blocks.y(), blocks.z()) > MAX_BLOCKS_ACROSS
        || (long) threads.x() * threads.y() * threads.z() > MAX_THREADS) {
      throw new LimitExceededException(
          function
              + " needs "
              + blocks
              + " blocks of "
              + threads
              + " threads, which is past the GPU's limits");
    }
    if (blocks.x() > 0 && blocks.y() > 0 && blocks.z() > 0) {
      commands.add(
          new GpuCommand.Launch(
              gpu.function(kernel.getClass(), function), blocks, threads, List.of(arguments)));
    }
  }

  @Override
  public void shareInput() {
    if (outputs.size() != 1 || type(0).byteSize() != outputType(0).byteSize()) {
      throw new IllegalStateException(plan.outputs() + " is no view of " + type(0));
    }
    sharesInput = true;
  }

  @Override
  public ShapeRule rule() {
    return plan.bound().rule();
  }

  @Override
  public TensorType outputType(int index) {
    return plan.outputType(index);
  }

  @Override
  public List<TensorType> types(int slot) {
    return plan.types(slot);
  }

  @Override
  public List<Tensor> values(int slot) {
    return plan.values(slot);
  }

  @Override
  public boolean has(int slot) {
    return plan.has(slot);
  }

  @Override
  public boolean isArray(int slot) {
    return plan.isArray(slot);
  }

  @Override
  public TensorType type(int slot) {
    return plan.type(slot);
  }
}
