package dev.oarlock.core.internal.plan;

import dev.oarlock.core.Datum;
import dev.oarlock.core.Tensor;
import dev.oarlock.core.TensorType;
import dev.oarlock.core.graph.Node;
import dev.oarlock.core.graph.Value;
import dev.oarlock.core.internal.compile.Block;
import dev.oarlock.core.internal.compile.BoundNode;
import dev.oarlock.core.internal.compile.Compilation;
import dev.oarlock.core.op.Step;
import dev.oarlock.core.spi.Merging;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Plans nodes one after another, until one needs more than is known at the segment's start. */
final class SegmentPlanner implements KnownValues {
  /** Results up to this size are shape arithmetic, and are computed while planning. */
  private static final int MAX_FOLDED_ELEMENTS = 256;

  private final Block block;
  private final Compilation compilation;
  private final KnownValues incoming;
  private final Map<Value, Tensor> folded = new HashMap<>();
  private final Map<Value, Location> computed = new HashMap<>();
  private final Map<Value, Location> loaded = new HashMap<>();
  private final Set<Value> consulted = new HashSet<>();
  private final List<Segment.Action> actions = new ArrayList<>();
  private final MemoryPlan memory = new MemoryPlan();
  private final StepHistory history = new StepHistory();
  private final DevicePlanner device;
  private long scratchBytes;

  SegmentPlanner(Block block, Compilation compilation, KnownValues incoming) {
    this.block = block;
    this.compilation = compilation;
    this.incoming = incoming;
    this.device = new DevicePlanner(compilation, this, actions);
  }

  Segment plan(int start) {
    int end = start;
    while (end < block.nodes().size() && add(end)) {
      end++;
    }
    Map<Value, Location> kept = new HashMap<>();
    Map<Value, Tensor> keptFolded = new HashMap<>();
    List<Value> live = block.liveAt(end);
    // Downloads are actions too, and what is kept must outlast them all.
    live.stream().filter(this::isComputed).forEach(this::place);
    for (Value value : live) {
      if (isComputed(value)) {
        kept.put(value, read(value));
      } else if (folded.containsKey(value)) {
        keptFolded.put(value, folded.get(value));
      }
    }
    return new Segment(
        end,
        DevicePlanner.joined(actions),
        kept,
        keptFolded,
        memory.assign(),
        scratchBytes,
        actions.stream().anyMatch(it -> it instanceof Segment.Compute step && !step.node().own()),
        device.assign());
  }

  /** The incoming values whose content, and not only type, the plan depends on. */
  Set<Value> consulted() {
    return consulted;
  }

  private boolean add(int position) {
    BoundNode node = block.nodes().get(position);
    try {
      NodePlan plan = new NodePlan(node, compilation, this);
      if (plan.isDynamic()) {
        return false;
      }
      List<Value> results = node.node().results();
      if (isShapeArithmetic(plan)) {
        List<Tensor> tensors = Evaluation.compute(plan, Tensor::copy);
        for (int at = 0; at < results.size(); at++) {
          folded.put(results.get(at), tensors.get(at));
        }
        return true;
      }
      if (node.deviceKernel() != null
          && plan.largestOutput() > 0
          && node.runsOnDevice(
              value -> Objects.requireNonNull(type(value)).dataType(),
              value -> device.typeOf(value) != null)) {
        device.add(plan);
        return true;
      }
      plan.offer(() -> absorbable(position));
      Step step = plan.planStep();
      Tensor known = plan.knownOutput();
      if (known != null) {
        folded.put(results.getFirst(), known);
      } else if (plan.isView()) {
        share(results.getFirst(), node.node().input(0), plan.outputType(0));
      } else {
        addStep(plan, step);
      }
      return true;
    } catch (NotYetKnown e) {
      return false;
    }
  }

  /** Nothing for a node that must load an input, which would be an action in between. */
  private List<Merging.Earlier> absorbable(int position) {
    BoundNode node = block.nodes().get(position);
    return node.own() && node.reads().stream().allMatch(this::has)
        ? history.before(actions.size(), value -> block.isReadFrom(position + 1, value))
        : List.of();
  }

  private boolean isShapeArithmetic(NodePlan plan) {
    return plan.largestOutput() <= MAX_FOLDED_ELEMENTS
        && plan.bound.followsFrom(this::isSmallAndKnown);
  }

  private boolean isSmallAndKnown(Value value) {
    Tensor tensor = folded.getOrDefault(value, compilation.constants().get(value));
    return tensor != null && tensor.size() <= MAX_FOLDED_ELEMENTS;
  }

  private void addStep(NodePlan plan, Step step) {
    Node node = plan.bound.node();
    // Loads are actions too, so they must all be in before this step's number is known.
    plan.bound.reads().forEach(this::place);
    List<MemoryPlan.Buffer> replaceable = replaceable(plan);
    List<List<Location>> inputs = new ArrayList<>();
    String name = node.operator();
    long flops = plan.flops();
    for (int left = plan.absorbed(); left > 0; left--) {
      Segment.Compute absorbed = (Segment.Compute) actions.removeLast();
      Merging.Earlier earlier = history.removeLast();
      replaceable.removeAll(buffers(earlier.inputs()));
      replaceable.removeAll(buffers(List.of(earlier.output())));
      memory.removeLast();
      name = absorbed.name() + " > " + name;
      flops += absorbed.flops();
    }
    for (Value value : plan.absorbed() > 0 ? plan.stepInputs() : List.<Value>of()) {
      inputs.add(List.of(read(value)));
    }
    while (plan.absorbed() == 0 && inputs.size() < node.inputs().size()) {
      inputs.add(node.inputs(inputs.size()).stream().map(this::read).toList());
    }
    List<Location> outputs = new ArrayList<>();
    for (Value result : node.results()) {
      TensorType type = plan.outputType(outputs.size());

      outputs.add(
          new Location.Planned(
              type,
              memory.add(
                  type.byteSize(), actions.size(), outputs.isEmpty() ? replaceable : List.of())));
      computed.put(result, outputs.getLast());
    }
    scratchBytes = Math.max(scratchBytes, plan.scratchBytes());
    history.add(actions.size(), step, plan.stepInputs(), node.results());
    actions.add(new Segment.Compute(plan.bound, name, step, inputs, outputs, flops));
  }

  /**
   * The buffers that the kernel may overwrite, but for those that it also reads by another slot.
   */
  private List<MemoryPlan.Buffer> replaceable(NodePlan plan) {
    List<MemoryPlan.Buffer> allowed = buffers(plan.overwritable());
    List<MemoryPlan.Buffer> others = buffers(plan.bound.reads());
    allowed.forEach(others::remove);
    allowed.removeAll(others);
    return allowed;
  }

  private List<MemoryPlan.Buffer> buffers(List<Value> values) {
    List<MemoryPlan.Buffer> buffers = new ArrayList<>();
    for (Value value : values) {
      if (place(value) instanceof Location.Planned planned) {
        buffers.add(planned.buffer());
      }
    }
    return buffers;
  }

  /** Makes a result a view of a value that is at hand on the host, or has not been loaded yet. */
  void share(Value result, Value source, TensorType type) {
    history.noteView(source);
    computed.put(result, place(source).as(type));
  }

  boolean has(Value value) {
    return computed.containsKey(value) || loaded.containsKey(value);
  }

  private boolean isComputed(Value value) {
    return computed.containsKey(value) || device.typeOf(value) != null;
  }

  /** The value's place on the host, which is thereby in use up to the next action. */
  Location read(Value value) {
    Location place = place(value);
    if (place instanceof Location.Planned planned) {
      planned.buffer().lastStep = actions.size();
    }
    return place;
  }

  private Location place(Value value) {
    Location place = computed.getOrDefault(value, loaded.get(value));
    if (place != null) {
      return place;
    }
    TensorType type = type(value);
    if (type == null) {
      throw NodeOperands.notATensor(value);
    }
    if (compilation.constants().get(value) != null) {
      return new Location.Fixed(type, compilation.constants().resident(value));
    }
    place = new Location.Planned(type, memory.add(type.byteSize(), actions.size(), List.of()));
    if (isComputed(value)) {
      device.download(value, place);
    } else {
      actions.add(new Segment.Load(value, folded.get(value), place));
    }
    loaded.put(value, place);
    return place;
  }

  @Override
  public @Nullable TensorType type(Value value) {
    Location place = computed.get(value);
    Tensor tensor = folded.get(value);
    if (device.typeOf(value) != null) {
      return device.typeOf(value);
    }
    return place != null ? place.type() : tensor != null ? tensor.type() : incoming.type(value);
  }

  @Override
  public Datum content(Value value) {
    if (isComputed(value)) {
      throw new NotYetKnown();
    }
    Tensor known = folded.getOrDefault(value, compilation.constants().get(value));
    if (known != null) {
      return known;
    }
    consulted.add(value);
    return incoming.content(value);
  }
}
