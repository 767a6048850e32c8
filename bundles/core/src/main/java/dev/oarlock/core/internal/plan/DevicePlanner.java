package dev.oarlock.core.internal.plan;

import dev.oarlock.core.Tensor;
import dev.oarlock.core.TensorType;
import dev.oarlock.core.graph.Node;
import dev.oarlock.core.graph.Value;
import dev.oarlock.core.internal.compile.Compilation;
import dev.oarlock.core.spi.Accelerator;
import dev.oarlock.core.spi.DeviceCommand;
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
final class DevicePlanner {

  private final Compilation compilation;
  private final SegmentPlanner host;
  private final List<Segment.Action> actions;
  private final MemoryPlan memory = new MemoryPlan();
  private final Map<Value, DeviceTensor> residents = new HashMap<>();
  private final Set<Value> computed = new HashSet<>();

  DevicePlanner(Compilation compilation, SegmentPlanner host, List<Segment.Action> actions) {
    this.compilation = compilation;
    this.host = host;
    this.actions = actions;
  }

  /** The type of a value that this segment computes on the device; null for any other. */
  @Nullable TensorType typeOf(Value value) {
    return computed.contains(value) ? Objects.requireNonNull(residents.get(value)).type() : null;
  }

  void add(NodePlan plan) {
    Node node = plan.bound.node();
    Launches launches = new Launches(plan, this);
    if (plan.isView()) {
      share(node.results().getFirst(), node.input(0), plan.outputType(0));
      return;
    }
    // Uploads are actions too, so only now is this step's number known.
    launches.arguments().forEach(this::use);
    for (int index = 0; index < node.results().size(); index++) {
      residents.put(node.results().get(index), use(launches.output(index)));
      computed.add(node.results().get(index));
    }
    append(
        accelerator().kernels() + " " + node.operator(),
        plan.types(0) + " -> " + plan.outputs(),
        launches.commands());
  }

  Accelerator accelerator() {
    return Objects.requireNonNull(compilation.accelerator());
  }

  private void share(Value result, Value source, TensorType type) {
    if (residents.containsKey(source) || compilation.constants().get(source) != null) {
      residents.put(result, resident(source).as(type));
      computed.add(result);
    }
    if (host.has(source) || !residents.containsKey(source)) {
      host.share(result, source, type);
    }
  }

  void download(Value value, Location target) {
    copy(false, target, use(resident(value)));
  }

  /** Keeps the tensor's memory for it up to the next action. */
  private DeviceTensor use(DeviceTensor tensor) {
    if (tensor.buffer() != null) {
      tensor.buffer().lastStep = actions.size();
    }
    return tensor;
  }

  /** The value on the device, where it is copied if need be. */
  DeviceTensor resident(Value value) {
    DeviceTensor tensor = residents.get(value);
    Tensor constant = compilation.constants().get(value);
    if (tensor == null && constant != null) {
      long address = compilation.constants().uploaded(value, accelerator());
      tensor = new DeviceTensor(constant.type(), null, address);
    } else if (tensor == null) {
      Location source = host.read(value);
      tensor = allocate(source.type(), source.type().byteSize());
      copy(true, source, tensor);
    }
    residents.put(value, tensor);
    return tensor;
  }

  DeviceTensor allocate(TensorType type, long bytes) {
    return new DeviceTensor(type, memory.add(bytes, actions.size(), List.of()), 0);
  }

  private void copy(boolean toDevice, Location onHost, DeviceTensor onDevice) {
    append(
        (toDevice ? "copy to " : "copy from ") + accelerator().kernels(),
        onHost.type().toString(),
        List.of(new DeviceCommand.Copy(toDevice, memory -> onHost.in(memory).memory(), onDevice)));
  }

  private void append(String name, String operands, List<DeviceCommand> commands) {
    actions.add(
        new Segment.Offload(List.of(new Segment.DeviceStep(name, operands, commands)), commands));
  }

  /** Sets the offsets, and returns the bytes that they span. */
  long assign() {
    return memory.assign();
  }

  /** Makes one action of each unbroken run of the device's, so that it is waited for once. */
  static List<Segment.Action> joined(List<Segment.Action> actions) {
    List<Segment.Action> joined = new ArrayList<>();
    for (Segment.Action action : actions) {
      if (!(action instanceof Segment.Offload next)) {
        joined.add(action);
      } else if (!joined.isEmpty() && joined.getLast() instanceof Segment.Offload run) {
        run.steps().addAll(next.steps());
        run.commands().addAll(next.commands());
      } else {
        joined.add(
            new Segment.Offload(new ArrayList<>(next.steps()), new ArrayList<>(next.commands())));
      }
    }
    return joined;
  }
}
