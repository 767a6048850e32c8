package dev.oarlock.core.internal.plan;

import dev.oarlock.core.DataType;
import dev.oarlock.core.Tensor;
import dev.oarlock.core.TensorType;
import dev.oarlock.core.graph.Node;
import dev.oarlock.core.graph.Value;
import dev.oarlock.core.internal.compile.Compilation;
import dev.oarlock.core.spi.GpuCommand;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * The device's half of a segment: which values lie there, and the commands that make and move them.
 */
final class GpuPlanner {
  /** What the segment's planner does for this one. */
  interface Host {
    /** The value's place on the host, which is thereby in use up to the next action. */
    Place read(Value value);

    /** Makes a result a view of a value that is at hand on the host, or has not been loaded yet. */
    void share(Value result, Value source, TensorType type);

    boolean has(Value value);
  }

  /** A tensor in the device's workspace, or with no buffer, among the constants there. */
  private record Resident(
      TensorType type, MemoryPlan.@Nullable Buffer buffer, GpuCommand.Address address) {}

  private final Compilation compilation;
  private final Host host;
  private final List<Segment.Action> actions;
  private final MemoryPlan memory = new MemoryPlan();
  private final Map<Value, Resident> residents = new HashMap<>();
  private final Set<Value> computed = new HashSet<>();

  GpuPlanner(Compilation compilation, Host host, List<Segment.Action> actions) {
    this.compilation = compilation;
    this.host = host;
    this.actions = actions;
  }

  /** The type of a value that this segment computes on the device; null for any other. */
  @Nullable TensorType typeOf(Value value) {
    return computed.contains(value) ? Objects.requireNonNull(residents.get(value)).type : null;
  }

  void add(NodePlan plan) {
    Node node = plan.bound().node();
    Launches launches = new Launches(plan, Objects.requireNonNull(compilation.gpu()));
    if (launches.sharesInput()) {
      share(node.results().getFirst(), node.input(0), plan.outputType(0));
      return;
    }
    // Uploads are actions too, so they must all be in before this step's number is known.
    launches.inputs().keySet().forEach(this::resident);
    launches.inputs().forEach((value, pointer) -> pointer.aim(read(value).address));
    launches
        .scratch()
        .forEach(
            (pointer, bytes) -> pointer.aim(allocate(TensorType.of(DataType.BOOL), bytes).address));
    for (int index = 0; index < node.results().size(); index++) {
      Resident output = allocate(plan.outputType(index), plan.outputType(index).byteSize());
      launches.outputs().get(index).aim(output.address);
      residents.put(node.results().get(index), output);
      computed.add(node.results().get(index));
    }
    append("gpu " + node.operator(), plan.types(0) + " -> " + plan.outputs(), launches.commands());
  }

  private void share(Value result, Value source, TensorType type) {
    if (residents.containsKey(source) || compilation.constants().get(source) != null) {
      Resident resident = resident(source);
      residents.put(result, new Resident(type, resident.buffer, resident.address));
      computed.add(result);
    }
    if (host.has(source) || !residents.containsKey(source)) {
      host.share(result, source, type);
    }
  }

  void download(Value value, Place target) {
    append(
        "copy from gpu",
        target.type().toString(),
        List.of(
            new GpuCommand.Copy(
                false, workspace -> target.in(workspace).memory(), read(value).address)));
  }

  private Resident read(Value value) {
    Resident resident = resident(value);
    if (resident.buffer != null) {
      resident.buffer.lastStep = actions.size();
    }
    return resident;
  }

  private Resident resident(Value value) {
    Resident resident = residents.get(value);
    Tensor constant = compilation.constants().get(value);
    if (resident == null && constant != null) {
      long address =
          compilation.constants().onGpu(value, Objects.requireNonNull(compilation.gpu()));
      resident = new Resident(constant.type(), null, _ -> address);
    } else if (resident == null) {
      Place source = host.read(value);
      resident = allocate(source.type(), source.type().byteSize());
      append(
          "copy to gpu",
          source.type().toString(),
          List.of(
              new GpuCommand.Copy(
                  true, workspace -> source.in(workspace).memory(), resident.address)));
    }
    residents.put(value, resident);
    return resident;
  }

  private Resident allocate(TensorType type, long bytes) {
    MemoryPlan.Buffer buffer = memory.add(bytes, actions.size(), List.of());
    return new Resident(type, buffer, workspace -> workspace + buffer.offset);
  }

  private void append(String name, String operands, List<GpuCommand> commands) {
    actions.add(
        new Segment.OnGpu(List.of(new Segment.GpuStep(name, operands, commands)), commands));
  }

  /** Sets the offsets, and returns the bytes that they span. */
  long assign() {
    return memory.assign();
  }

  /** Makes one action of each unbroken run of the device's, so that it is waited for once. */
  static List<Segment.Action> joined(List<Segment.Action> actions) {
    List<Segment.Action> joined = new ArrayList<>();
    for (Segment.Action action : actions) {
      if (!(action instanceof Segment.OnGpu next)) {
        joined.add(action);
      } else if (!joined.isEmpty() && joined.getLast() instanceof Segment.OnGpu run) {
        run.steps().addAll(next.steps());
        run.commands().addAll(next.commands());
      } else {
        joined.add(
            new Segment.OnGpu(new ArrayList<>(next.steps()), new ArrayList<>(next.commands())));
      }
    }
    return joined;
  }
}
