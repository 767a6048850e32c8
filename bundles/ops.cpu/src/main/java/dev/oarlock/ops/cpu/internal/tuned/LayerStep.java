package dev.oarlock.ops.cpu.internal.tuned;

import dev.oarlock.core.op.Call;
import dev.oarlock.core.op.Planning;
import dev.oarlock.core.op.Step;
import dev.oarlock.core.spi.Merging;
import java.lang.foreign.MemorySegment;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/**
 * The step of one layer, or of a stack of them.
 *
 * @param bands its layers, if they can be stacked; else empty
 */
record LayerStep(Tasks tasks, List<Band> bands, boolean readsOperand) implements Step {
  /** Takes over the step before, where a stack of the two is faster. */
  static Step stacking(Planning planning, Tasks tasks, boolean readsOperand) {
    Band band = tasks.band();
    if (band != null
        && planning instanceof Merging merging
        && merging.previousStep().orElse(null) instanceof LayerStep previous
        && !previous.bands.isEmpty()) {
      List<Band> bands = new ArrayList<>(previous.bands);
      bands.add(band);
      Optional<Tasks> stacked = Stack.plan(planning, bands);
      if (stacked.isPresent()) {
        merging.absorbPreviousStep();
        return new LayerStep(stacked.get(), bands, readsOperand);
      }
    }
    return new LayerStep(tasks, band == null ? List.of() : List.of(band), readsOperand);
  }

  @Override
  public void run(Call call) {
    tasks.run(
        call,
        call.input(0).memory(),
        call.output(0).memory(),
        readsOperand ? call.input(1).memory() : MemorySegment.NULL);
  }
}
