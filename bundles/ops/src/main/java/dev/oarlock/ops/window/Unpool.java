package dev.oarlock.ops.window;

import dev.oarlock.core.Tensor;
import dev.oarlock.core.TensorType;
import dev.oarlock.core.op.Attribute.IfOperator;
import dev.oarlock.core.op.Attribute.OneOf;
import dev.oarlock.core.op.Call;
import dev.oarlock.core.op.Operands;
import dev.oarlock.core.op.Operator;
import dev.oarlock.ops.shared.Checks;
import dev.oarlock.ops.shared.PlainOperator;
import dev.oarlock.ops.shared.Volume;
import dev.oarlock.ops.support.Copies;
import java.util.List;

/** Puts each maximum back where pooling found it, among zeros. */
@Operator(
    name = {"unpool", "unpool3d"},
    inputs = {"x", "indices", "output_size?"})
public record Unpool(
    @IfOperator("unpool3d") boolean isVolume,
    long[] outputSize,
    @OneOf({"NCHW", "NCDHW"}) String dataFormat)
    implements PlainOperator {

  @Override
  public List<TensorType> infer(Operands operands) {
    int sides = isVolume ? 3 : 2;
    Volume x = Volume.of(operands.type(0), sides, false);
    Checks.type(x.type().withDataType(Checks.whole(operands.type(1)).dataType()), operands.type(1));
    long[] size = operands.has(2) ? operands.longs(2) : outputSize;
    Checks.count("sizes", size.length == sides + 2 ? size.length : sides, size.length);
    return List.of(x.resized(x.channels(), axis -> size[size.length - sides + axis]));
  }

  @Override
  public void compute(Call call) {
    Tensor x = call.input(0);
    Tensor indices = call.input(1);
    Tensor out = call.output(0);
    int inputs = new Volume(x.type(), false).points();
    int outputs = new Volume(out.type(), false).points();
    out.memory().fill((byte) 0);
    for (int at = 0; at < x.size(); at++) {
      Copies.copy(
          x, at, out, at / inputs * outputs + Checks.index(indices.getLong(at), outputs), 1);
    }
  }
}
