package dev.oarlock.core.internal.plan;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.Test;

class MemoryPlanTest {
  @Test
  void buffersThatLiveTogetherNeverOverlap() {
    Random random = new Random(1);
    for (int round = 0; round < 200; round++) {
      MemoryPlan plan = new MemoryPlan();
      List<MemoryPlan.Buffer> buffers = new ArrayList<>();
      for (int step = 0; step < 30; step++) {
        buffers.add(plan.add(1 + random.nextInt(5000), step, List.of()));
        buffers.getLast().lastStep = step + random.nextInt(8);
      }
      long size = plan.assign();
      for (MemoryPlan.Buffer later : buffers) {
        assertThat(later.offset + later.bytes).isLessThanOrEqualTo(size);
        assertThat(buffers)
            .filteredOn(
                earlier ->
                    earlier.firstStep < later.firstStep && earlier.lastStep >= later.firstStep)
            .allMatch(
                earlier ->
                    earlier.offset + earlier.bytes <= later.offset
                        || later.offset + later.bytes <= earlier.offset);
      }
    }
  }

  @Test
  void aChainNeedsTwoBuffers() {
    MemoryPlan plan = new MemoryPlan();
    for (int step = 0; step < 10; step++) {
      plan.add(1024, step, List.of()).lastStep = step + 1;
    }
    assertThat(plan.assign()).isEqualTo(2048);
  }
}
