package dev.oarlock.ops.sequence;

import dev.oarlock.core.TensorType;
import dev.oarlock.core.UnsupportedOperatorException;
import dev.oarlock.core.op.Attribute.Default;
import dev.oarlock.core.op.Kernel;
import dev.oarlock.core.op.Operands;
import dev.oarlock.core.op.Operator;
import dev.oarlock.core.op.Planning;
import dev.oarlock.core.op.ShapeRule;
import dev.oarlock.core.op.Step;
import dev.oarlock.ops.shared.Checks;
import dev.oarlock.ops.shared.Shapes;
import dev.oarlock.ops.support.Copies;
import dev.oarlock.ops.support.Sequences;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.LongStream;

/** The operators that make LoD sequences out of runs of their first input's rows. */
@Operator(
    name = {
      "sequence_reverse",
      "sequence_expand",
      "sequence_expand_as",
      "sequence_unpad",
      "lod_reset"
    },
    inputs = {"x", "y?"})
public record SequenceRows(
    String operator, @Default("-1") int refLevel, long[] targetLod, boolean append)
    implements ShapeRule, Kernel {
  /** Some neighbouring rows, so many times over. */
  private record Run(int first, int length, int times) {}

  /** Refuses to append a level of offsets. */
  public SequenceRows {
    if (append) {
      throw new UnsupportedOperatorException("a level of offsets cannot be appended");
    }
  }

  /** The input as rows; a padded batch has two axes of them. */
  private TensorType rows(TensorType x) {
    return operator.equals("sequence_unpad")
        ? Shapes.resized(
            x.rank() == 2 ? Shapes.resized(x, 1, 1) : Shapes.without(x, axis -> axis == x.axis(1)),
            0,
            (long) x.dim(0) * x.dim(1))
        : x;
  }

  private List<Run> runs(Operands operands) {
    TensorType x = operands.type(0);
    if (operator.equals("sequence_reverse")) {
      return Sequences.each(Sequences.starts(x), (first, end) -> new Run(first, end - first, 1));
    } else if (operator.equals("sequence_unpad")) {
      long[] lengths =
          operands.has(1)
              ? operands.longs(1)
              : LongStream.generate(() -> x.dim(1)).limit(x.dim(0)).toArray();
      Checks.count("lengths", x.dim(0), lengths.length);
      return IntStream.range(0, lengths.length)
          .mapToObj(at -> new Run(at * x.dim(1), Checks.index(lengths[at], x.dim(1) + 1), 1))
          .toList();
    }
    Sequences.starts(operands.type(1));
    List<List<Integer>> levels = operands.type(1).lod();
    int[] times = Sequences.lengths(levels.get(Checks.position(refLevel, levels.size())));
    boolean byRow = operator.endsWith("_as") || x.lod().isEmpty();
    List<Integer> starts =
        byRow ? IntStream.rangeClosed(0, times.length).boxed().toList() : Sequences.starts(x);
    Checks.count("sequences", times.length, byRow ? x.dim(0) : starts.size() - 1);
    return IntStream.range(0, times.length)
        .mapToObj(at -> new Run(starts.get(at), starts.get(at + 1) - starts.get(at), times[at]))
        .toList();
  }

  @Override
  public List<TensorType> infer(Operands operands) {
    TensorType x = operands.type(0);
    if (operator.equals("lod_reset")) {
      return List.of(x.withLod(newOffsets(operands)));
    } else if (operator.equals("sequence_reverse")) {
      return List.of(x);
    }
    List<Run> runs = runs(operands);
    TensorType out =
        Shapes.resized(
            rows(x), 0, runs.stream().mapToLong(run -> (long) run.length * run.times).sum());
    boolean repeatsSequences = operator.equals("sequence_expand");
    List<Integer> starts = new ArrayList<>(List.of(0));
    for (Run run : runs) {
      for (int done = 0; done < (repeatsSequences ? run.times : 1); done++) {
        starts.add(starts.getLast() + run.length * (repeatsSequences ? 1 : run.times));
      }
    }
    return List.of(repeatsSequences && x.lod().isEmpty() ? out : out.withLod(List.of(starts)));
  }

  private List<List<Integer>> newOffsets(Operands operands) {
    if (operands.has(1) && !operands.type(1).lod().isEmpty()) {
      return operands.type(1).lod();
    }
    long[] offsets = operands.has(1) ? operands.longs(1) : targetLod;
    return List.of(
        Arrays.stream(offsets)
            .mapToObj(offset -> Checks.index(offset, Integer.MAX_VALUE))
            .toList());
  }

  @Override
  public Step plan(Planning planning) {
    if (operator.equals("lod_reset")) {
      return planning.view();
    }
    List<Run> runs = runs(planning);
    boolean reverses = operator.equals("sequence_reverse");
    int width = Sequences.width(planning.outputType(0));
    return call -> {
      int target = 0;
      for (Run run : runs) {
        for (int at = 0; at < run.length * run.times; at++) {
          int row = run.first + (reverses ? run.length - 1 - at : at % run.length);
          Copies.copy(call.input(0), row * width, call.output(0), target++ * width, width);
        }
      }
    };
  }
}
