package dev.oarlock.core.internal.plan;

import dev.oarlock.core.Tensor;
import dev.oarlock.core.graph.Value;
import dev.oarlock.core.internal.compile.BoundNode;
import dev.oarlock.core.op.Step;
import dev.oarlock.core.spi.DeviceCommand;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * The plan for a stretch of nodes whose sizes all follow from those at its start. It holds offsets
 * only, so any workspace can run it. Nothing stays in the workspace from one segment to the next.
 *
 * @param end the position after its last node; equal to its start if the node there is dynamic
 * @param kept what later segments read, and where it is to be copied from
 * @param folded what later segments read that was computed while planning
 * @param hasOutsideSteps whether a step is of another bundle's operator
 */
record Segment(
    int end,
    List<Action> actions,
    Map<Value, Location> kept,
    Map<Value, Tensor> folded,
    long bufferBytes,
    long scratchBytes,
    boolean hasOutsideSteps,
    long deviceBytes) {

  sealed interface Action {}

  /** Copies a value into the workspace: the one folded into the plan, or else the run's. */
  record Load(Value value, @Nullable Tensor folded, Location place) implements Action {}

  /** Copies and launches that follow one another; the commands are those of all the steps. */
  record Offload(List<DeviceStep> steps, List<DeviceCommand> commands) implements Action {}

  record DeviceStep(String name, String operands, List<DeviceCommand> commands) {}

  record Compute(
      BoundNode node,
      String name,
      Step step,
      List<List<Location>> inputs,
      List<Location> outputs,
      long flops)
      implements Action {}
}
