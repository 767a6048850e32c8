package dev.oarlock.ops.tensor;

import dev.oarlock.core.TensorType;
import dev.oarlock.core.op.Attribute.Named;
import dev.oarlock.core.op.Attribute.Positive;
import dev.oarlock.core.op.Kernel;
import dev.oarlock.core.op.Operands;
import dev.oarlock.core.op.Operator;
import dev.oarlock.core.op.Planning;
import dev.oarlock.core.op.ShapeRule;
import dev.oarlock.core.op.Step;
import dev.oarlock.ops.shared.Checks;
import dev.oarlock.ops.shared.DataFormat;
import dev.oarlock.ops.shared.StridedView;
import dev.oarlock.ops.shared.Volume;
import dev.oarlock.ops.shared.Walk;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Moves channels into pixels, pixels into channels, or channels across their groups. */
@Operator(name = {"pixel_shuffle", "pixel_unshuffle", "channel_shuffle"})
public record Shuffle(
    String operator,
    @Positive @Named({"upscale_factor", "downscale_factor", "groups"}) int factor,
    DataFormat format)
    implements ShapeRule, Kernel {

  @Override
  public List<TensorType> infer(Operands operands) {
    Volume x = Volume.of(operands.type(0), 2, format.channelsLast());
    return List.of(
        switch (operator) {
          case "pixel_shuffle" ->
              x.resized(
                  Checks.quotient(Checks.quotient(x.channels(), factor), factor),
                  axis -> (long) x.side(axis) * factor);
          case "pixel_unshuffle" ->
              x.resized(
                  x.channels() * Math.min((long) factor * factor, Integer.MAX_VALUE),
                  axis -> Checks.quotient(x.side(axis), factor));
          default -> x.resized((long) Checks.quotient(x.channels(), factor) * factor, x::side);
        });
  }

  @Override
  public Step plan(Planning planning) {
    Volume in = new Volume(planning.type(0), format.channelsLast());
    Volume out = new Volume(planning.outputType(0), format.channelsLast());
    int c = in.start(1 % in.channels());
    int x = in.step();
    int y = in.side(1) * x;
    // Each axis of the output is made of parts: pairs of a size and a stride in the input.
    int[][] axes =
        switch (operator) {
          case "pixel_shuffle" ->
              new int[][] {
                {out.channels(), factor * factor * c},
                {in.side(0), y, factor, factor * c},
                {in.side(1), x, factor, c}
              };
          case "pixel_unshuffle" ->
              new int[][] {
                {in.channels(), c, factor, y, factor, x},
                {out.side(0), factor * y},
                {out.side(1), factor * x}
              };
          default ->
              new int[][] {
                {in.channels() / factor, c, factor, in.channels() / factor * c},
                {in.side(0), y},
                {in.side(1), x}
              };
        };
    int[] batch = {in.count(), planning.type(0).size(1, 4)};
    int[] pairs =
        (format.channelsLast()
                ? Stream.of(batch, axes[1], axes[2], axes[0])
                : Stream.of(batch, axes[0], axes[1], axes[2]))
            .flatMapToInt(Arrays::stream)
            .toArray();
    return Walk.copying(
        new StridedView(
            0,
            IntStream.range(0, pairs.length / 2).map(at -> pairs[2 * at]).toArray(),
            IntStream.range(0, pairs.length / 2).map(at -> pairs[2 * at + 1]).toArray()));
  }
}
