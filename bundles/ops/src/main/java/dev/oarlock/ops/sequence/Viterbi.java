package dev.oarlock.ops.sequence;

import dev.oarlock.core.BadInputException;
import dev.oarlock.core.Tensor;
import dev.oarlock.core.TensorType;
import dev.oarlock.core.op.Attribute.Default;
import dev.oarlock.core.op.Attribute.IfOperator;
import dev.oarlock.core.op.Attribute.Named;
import dev.oarlock.core.op.Call;
import dev.oarlock.core.op.Operands;
import dev.oarlock.core.op.Operator;
import dev.oarlock.ops.shared.Checks;
import dev.oarlock.ops.shared.PlainOperator;
import dev.oarlock.ops.support.Batch;
import dev.oarlock.ops.support.TopK;
import java.util.Arrays;
import java.util.List;

/** The most likely tags of a linear-chain CRF, for padded batches and for LoD sequences. */
@Operator(
    name = {"viterbi_decode", "crf_decoding"},
    inputs = {"potentials", "transition", "lengths?"},
    outputs = {"scores", "path"},
    cpuOnly = true)
public record Viterbi(
    @IfOperator("crf_decoding") boolean isOld,
    @Named("include_bos_eos_tag") @Default("true") boolean hasEnds)
    implements PlainOperator {
  private static final int NO_ROW = -1;

  @Override
  public List<TensorType> infer(Operands operands) {
    TensorType potentials = Checks.floating(Checks.rank(operands.has(2) ? 3 : 2, operands.type(0)));
    int tags = potentials.dim(-1);
    Checks.type(potentials.withShape(isOld ? tags + 2 : tags, tags), operands.type(1));
    if (tags < (hasEnds && !isOld ? 2 : 1)) {
      throw new BadInputException(potentials + " has too few tags");
    }
    operands.types(2).forEach(lengths -> Checks.channels(potentials.dim(0), lengths.size()));
    return KNOWN_AFTER_RUNNING;
  }

  @Override
  public void compute(Call call) {
    TensorType type = call.input(0).type();
    boolean padded = type.rank() == 3;
    Batch batch = Batch.of(type, call.inputs(2), false);
    int[] lengths = batch.lengths();
    int width = !padded ? 1 : isOld ? type.dim(1) : Arrays.stream(lengths).max().orElse(0);
    Tensor scores = Tensor.zeros(type.withShape(lengths.length));
    long[] path = new long[type.dim(0) * width];
    float[] transition = call.input(1).toFloatArray();
    call.parallel(
        lengths.length,
        (sequence, _) -> {
          int firstRow = batch.row(sequence, 0);
          int target = padded ? sequence * width : firstRow;
          scores.setDouble(
              sequence, decode(call, firstRow, lengths[sequence], transition, path, target));
        });
    call.setOutput(0, scores);
    call.setOutput(1, Tensor.of(path, type.dim(0), width).withLod(type.lod()));
  }

  private float decode(
      Call call, int firstRow, int length, float[] transition, long[] path, int at) {
    Tensor potentials = call.input(0);
    int tags = potentials.type().dim(-1);
    // The older operator keeps the rows for the start and the end above its matrix, not inside it.
    int startRow = isOld ? 0 : hasEnds ? tags - 1 : NO_ROW;
    int endRow = isOld ? 1 : hasEnds ? tags - 2 : NO_ROW;
    int[][] cameFrom = new int[length][tags];
    float[] best = new float[tags];
    for (int step = 0; step < length; step++) {
      call.checkCancelled();
      float[] next = new float[tags];
      for (int tag = 0; tag < tags; tag++) {
        float reached =
            step > 0
                ? Float.NEGATIVE_INFINITY
                : startRow == NO_ROW ? 0 : transition[startRow * tags + tag];
        for (int before = 0; before < tags && step > 0; before++) {
          float score = best[before] + transition[(before + (isOld ? 2 : 0)) * tags + tag];
          if (score > reached) {
            reached = score;
            cameFrom[step][tag] = before;
          }
        }
        next[tag] =
            reached
                + (float) potentials.getDouble((firstRow + step) * tags + tag)
                + (step == length - 1 && endRow != NO_ROW ? transition[endRow * tags + tag] : 0);
      }
      best = next;
    }
    int last = TopK.highest(1, best)[0];
    for (int step = length - 1, tag = last; step >= 0; tag = cameFrom[step--][tag]) {
      path[at + step] = tag;
    }
    return best[last];
  }
}
