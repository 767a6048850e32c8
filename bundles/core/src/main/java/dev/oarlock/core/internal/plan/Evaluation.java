package dev.oarlock.core.internal.plan;

import dev.oarlock.core.BadModelException;
import dev.oarlock.core.Datum;
import dev.oarlock.core.Tensor;
import dev.oarlock.core.TensorType;
import dev.oarlock.core.graph.Value;
import dev.oarlock.core.internal.compile.Block;
import dev.oarlock.core.internal.compile.BoundNode;
import dev.oarlock.core.internal.compile.Compilation;
import dev.oarlock.core.internal.compile.Failures;
import dev.oarlock.core.internal.run.Workers;
import dev.oarlock.core.op.Step;
import dev.oarlock.core.weights.MappedWeights;
import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.UnaryOperator;

/** Runs a single node at once, outside any memory plan. */
public final class Evaluation {
  private Evaluation() {}

  /**
   * Computes a node whose inputs are all known, for folding.
   *
   * @param keep copies a result out of the memory that it is computed in
   */
  public static List<Tensor> compute(NodePlan plan, UnaryOperator<Tensor> keep) {
    Step step = plan.planStep();
    if (plan.isView() && MappedWeights.holds(plan.values(0).getFirst().memory())) {
      return List.of(Tensor.wrap(plan.outputType(0), plan.values(0).getFirst().memory()));
    }
    try (Arena arena = Arena.ofConfined()) {
      List<List<Tensor>> inputs = new ArrayList<>();
      for (int slot = 0; slot < plan.bound.node().inputs().size(); slot++) {
        List<Tensor> copies = new ArrayList<>();
        for (Tensor tensor : plan.values(slot)) {
          copies.add(allocate(plan, arena, tensor.type()));
          copies.getLast().memory().copyFrom(tensor.memory());
          if (MappedWeights.holds(tensor.memory())) {
            tensor.memory().unload();
          }
        }
        inputs.add(copies);
      }
      List<Tensor> outputs = new ArrayList<>();
      for (TensorType type : plan.outputs()) {
        outputs.add(allocate(plan, arena, type));
      }
      MemorySegment scratch = allocate(plan, arena, plan.scratchBytes());
      step.run(new StepCall(inputs, outputs, scratch, plan.scratchBytes(), Workers.NONE));
      outputs.replaceAll(keep);
      return outputs;
    } catch (RuntimeException | LinkageError | OutOfMemoryError e) {
      throw Failures.at(plan.bound, e);
    }
  }

  /** Runs a node that sets its own outputs. */
  static List<Datum> runDynamic(NodePlan plan, Execution execution) {
    BoundNode bound = plan.bound;
    Step step = plan.planStep();
    List<List<Datum>> inputs = new ArrayList<>();
    for (List<Value> slot : bound.node().inputs()) {
      inputs.add(slot.stream().map(plan.knownValues::content).toList());
    }
    List<Datum> results = Arrays.asList(new Datum[bound.node().results().size()]);
    Set<Block> prepared = new HashSet<>();
    // Not the workspace: the node's regions use that meanwhile.
    try (Arena arena = plan.scratchBytes() == 0 ? Arena.ofConfined() : Arena.ofShared()) {
      MemorySegment scratch = allocate(plan, arena, plan.scratchBytes() * plan.threads());
      step.run(
          new StepCall(inputs, List.of(), scratch, plan.scratchBytes(), execution.workers()) {
            @Override
            public void setOutput(int index, Datum value) {
              results.set(index, value);
            }

            @Override
            public List<Datum> runRegion(int region, List<Datum> arguments) {
              return execution.runRegion(bound.regions().get(region), arguments, prepared);
            }
          });
      if (results.contains(null)) {
        throw new BadModelException("it computes fewer outputs than the model's " + results.size());
      }
      return List.copyOf(results);
    } catch (RuntimeException | LinkageError | OutOfMemoryError e) {
      throw Failures.at(bound, e);
    }
  }

  private static Tensor allocate(NodePlan plan, Arena arena, TensorType type) {
    return Tensor.wrap(type, allocate(plan, arena, type.byteSize()));
  }

  private static MemorySegment allocate(NodePlan plan, Arena arena, long bytes) {
    if (bytes >= Compilation.WORTH_COUNTING) {
      plan.budget().charge(arena, bytes);
    }
    return arena.allocate(bytes, MemoryPlan.ALIGNMENT);
  }
}
