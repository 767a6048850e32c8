package dev.oarlock.core.internal.plan;

import dev.oarlock.core.BadModelException;
import dev.oarlock.core.Datum;
import dev.oarlock.core.Profiler;
import dev.oarlock.core.Tensor;
import dev.oarlock.core.UnsupportedOperatorException;
import dev.oarlock.core.graph.Value;
import dev.oarlock.core.internal.compile.Block;
import dev.oarlock.core.internal.compile.BoundNode;
import dev.oarlock.core.internal.compile.Compilation;
import dev.oarlock.core.internal.compile.Failures;
import dev.oarlock.core.internal.run.Deadline;
import dev.oarlock.core.internal.run.DeviceWorkspace;
import dev.oarlock.core.internal.run.Workers;
import dev.oarlock.core.internal.run.Workspace;
import java.lang.foreign.MemorySegment;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** One run of a model: segment after segment, each planned when it is reached. */
public final class Execution {
  private static final long COPY_BYTES = 256 << 10;

  private final Plans plans;
  private final Compilation compilation;
  private final Workspace workspace;
  private final Workers workers;
  private final @Nullable Profiler profiler;
  private final Deadline deadline = Deadline.current();
  private final Map<Value, Datum> values = new HashMap<>();
  private final KnownValues knownValues = KnownValues.of(this::lookUp);

  /** What the last segment copied out, and nothing else refers to. */
  private final Set<Tensor> unshared = new HashSet<>();

  private long dynamicRuns;

  public Execution(Plans plans, Workspace workspace, Workers workers, @Nullable Profiler profiler) {
    this.plans = plans;
    this.compilation = plans.compilation();
    this.workspace = workspace;
    this.workers = workers;
    this.profiler = profiler;
  }

  /** Returns outputs that share memory with no input, weight or plan. */
  public List<Tensor> runModel(Block main, List<Datum> arguments) {
    List<Tensor> outputs = new ArrayList<>();
    for (Datum result : run(main, arguments)) {
      if (!(result instanceof Tensor tensor)) {
        throw new UnsupportedOperatorException(
            "output " + outputs.size() + " is a tensor array; only tensors can be fetched");
      }
      outputs.add(unshared.remove(tensor) ? tensor : tensor.copy());
    }
    return outputs;
  }

  /**
   * One turn of a region. Its prelude runs in the first, so that a loop of no turns does nothing,
   * and again only if it has a dynamic node, which may give random numbers.
   *
   * @param prepared the preludes that have run during this call of the region's node
   */
  List<Datum> runRegion(Block region, List<Datum> arguments, Set<Block> prepared) {
    Block prelude = region.prelude();
    if (prelude != null && !prepared.contains(prelude)) {
      long before = dynamicRuns;
      run(prelude, List.of());
      if (dynamicRuns == before) {
        prepared.add(prelude);
      }
    }
    return run(region, arguments);
  }

  private List<Datum> run(Block block, List<Datum> arguments) {
    deadline.check();
    assign(block.inputs(), arguments);
    int position = 0;
    while (position < block.nodes().size()) {
      SegmentCache cache = plans.at(block, position);
      Segment segment = cache.segmentFor(knownValues);
      if (segment.end() > position) {
        runStatic(segment);
        position = segment.end();
      } else {
        runDynamic(block.nodes().get(position++));
      }
      for (Value value : cache.incoming()) {
        if (block.defines(value) && !block.isReadFrom(position, value)) {
          values.remove(value);
        }
      }
    }
    List<Datum> results = new ArrayList<>();
    for (Value output : block.outputs()) {
      results.add(knownValues.content(output));
    }
    return results;
  }

  Workers workers() {
    return workers;
  }

  private @Nullable Datum lookUp(Value value) {
    Datum datum = values.get(value);
    return datum != null ? datum : compilation.constants().get(value);
  }

  private void assign(List<Value> names, List<Datum> data) {
    if (names.size() != data.size()) {
      throw new BadModelException(
          "a block takes " + names.size() + " values, but is given " + data.size());
    }
    for (int at = 0; at < names.size(); at++) {
      values.put(names.get(at), data.get(at));
    }
  }

  private void runDynamic(BoundNode node) {
    deadline.check();
    dynamicRuns++;
    long start = System.nanoTime();
    assign(
        node.node().results(),
        Evaluation.runDynamic(new NodePlan(node, compilation, knownValues), this));
    if (profiler != null && node.regions().isEmpty()) {
      profiler.step(node.node().operator(), "", 0, System.nanoTime() - start);
    }
  }

  private void runStatic(Segment segment) {
    // Another bundle's step may touch the scratch of workers that this run does not have.
    int scratches = segment.hasOutsideSteps() ? compilation.threads() : workers.threads();
    MemorySegment memory =
        workspace.reserve(
            segment.bufferBytes() + segment.scratchBytes() * scratches, segment.deviceBytes());
    MemorySegment scratch = memory.asSlice(segment.bufferBytes());
    for (Segment.Action action : segment.actions()) {
      deadline.check();
      switch (action) {
        case Segment.Compute compute -> compute(compute, memory, scratch, segment.scratchBytes());
        case Segment.Offload offload -> offload(offload);
        case Segment.Load load -> {
          Tensor source =
              load.folded() != null ? load.folded() : (Tensor) knownValues.content(load.value());
          copy(source, load.place().in(memory));
        }
      }
    }
    values.putAll(segment.folded());
    unshared.clear();
    for (Map.Entry<Value, Location> kept : segment.kept().entrySet()) {
      Tensor copy = Tensor.zeros(kept.getValue().type());
      copy(kept.getValue().in(memory), copy);
      values.put(kept.getKey(), copy);
      unshared.add(copy);
    }
  }

  /** A picture is megabytes, and one thread alone would keep the others waiting. */
  private void copy(Tensor from, Tensor to) {
    long bytes = from.type().byteSize();
    workers.forEach(
        (int) Math.ceilDiv(bytes, COPY_BYTES),
        (piece, _) -> {
          long start = piece * COPY_BYTES;
          MemorySegment.copy(
              from.memory(), start, to.memory(), start, Math.min(COPY_BYTES, bytes - start));
        });
  }

  private void offload(Segment.Offload offload) {
    DeviceWorkspace device = Objects.requireNonNull(workspace.device());
    if (profiler == null) {
      device.run(offload.commands());
      return;
    }
    for (Segment.DeviceStep step : offload.steps()) {
      long start = System.nanoTime();
      device.run(step.commands());
      profiler.step(step.name(), step.operands(), 0, System.nanoTime() - start);
    }
  }

  private void compute(
      Segment.Compute compute, MemorySegment memory, MemorySegment scratch, long scratchBytes) {
    long start = profiler == null ? 0 : System.nanoTime();
    List<List<Tensor>> inputs = new ArrayList<>(compute.inputs().size());
    for (List<Location> slot : compute.inputs()) {
      inputs.add(tensors(slot, memory));
    }
    List<Tensor> outputs = tensors(compute.outputs(), memory);
    try {
      compute.step().run(new StepCall(inputs, outputs, scratch, scratchBytes, workers));
    } catch (RuntimeException | LinkageError | OutOfMemoryError e) {
      throw Failures.at(compute.node(), e);
    }
    if (profiler != null) {
      long nanos = System.nanoTime() - start;
      profiler.step(
          compute.name(),
          inputs.stream().flatMap(List::stream).toList() + " -> " + outputs,
          compute.flops(),
          nanos);
    }
  }

  private static List<Tensor> tensors(List<Location> places, MemorySegment memory) {
    List<Tensor> tensors = new ArrayList<>(places.size());
    for (Location place : places) {
      tensors.add(place.in(memory));
    }
    return tensors;
  }
}
