package dev.oarlock.ops.nn;

import dev.oarlock.core.Tensor;
import dev.oarlock.core.TensorType;
import dev.oarlock.core.op.Attribute.Default;
import dev.oarlock.core.op.Attribute.IfOperator;
import dev.oarlock.core.op.Attribute.Positive;
import dev.oarlock.core.op.Call;
import dev.oarlock.core.op.Kernel;
import dev.oarlock.core.op.Operands;
import dev.oarlock.core.op.Operator;
import dev.oarlock.core.op.Planning;
import dev.oarlock.core.op.ShapeRule;
import dev.oarlock.core.op.Step;
import dev.oarlock.ops.shared.Checks;
import dev.oarlock.ops.shared.DataFormat;
import dev.oarlock.ops.shared.Volume;
import dev.oarlock.ops.support.Each;
import java.util.List;

/** Normalises each group of a sample's channels, or each single channel, by its own statistics. */
@Operator(
    name = {"group_norm", "instance_norm"},
    inputs = {"x", "scale?", "bias?"})
public record GroupNorm(
    @IfOperator("instance_norm") boolean byChannel,
    @Positive int groups,
    @Default("1e-5") double epsilon,
    DataFormat format)
    implements ShapeRule, Kernel {

  private Volume volume(TensorType x) {
    x.axis(1);
    return new Volume(Checks.floating(x), format.channelsLast());
  }

  @Override
  public List<TensorType> infer(Operands operands) {
    int channels = volume(operands.type(0)).channels();
    operands.types(1).forEach(scale -> Checks.channels(scale.size(), channels));
    operands.types(2).forEach(bias -> Checks.channels(bias.size(), channels));
    return List.of(operands.type(0));
  }

  @Override
  public Step plan(Planning planning) {
    Volume volume = volume(planning.type(0));
    int members = byChannel ? 1 : Checks.quotient(volume.channels(), groups);
    planning.allowInPlace(0);
    return call ->
        Each.index(
            call,
            volume.planes() / members,
            2L * members * volume.points(),
            group -> normalise(call, volume, group * members, members));
  }

  private void normalise(Call call, Volume volume, int firstPlane, int members) {
    Tensor x = call.input(0);
    Tensor out = call.output(0);
    int points = volume.points();
    int step = volume.step();
    // Deviations from one of the elements keep the squares from cancelling.
    double origin = x.getDouble(volume.start(firstPlane));
    double sum = 0;
    double squares = 0;
    for (int plane = firstPlane; plane < firstPlane + members; plane++) {
      for (int at = 0, start = volume.start(plane); at < points; at++) {
        double deviation = x.getDouble(start + at * step) - origin;
        sum += deviation;
        squares += deviation * deviation;
      }
    }
    double shift = sum / members / points;
    double spread = Math.sqrt(Math.max(0, squares / members / points - shift * shift) + epsilon);
    for (int plane = firstPlane; plane < firstPlane + members; plane++) {
      int channel = plane % volume.channels();
      double factor = (call.inputs(1).isEmpty() ? 1 : call.input(1).getDouble(channel)) / spread;
      double term =
          (call.inputs(2).isEmpty() ? 0 : call.input(2).getDouble(channel))
              - (origin + shift) * factor;
      for (int at = 0, start = volume.start(plane); at < points; at++) {
        out.setDouble(start + at * step, x.getDouble(start + at * step) * factor + term);
      }
    }
  }
}
