package dev.oarlock.ops.gpu.internal.kernels;

import dev.oarlock.core.gpu.GpuKernel;
import dev.oarlock.core.gpu.GpuPlanning;
import dev.oarlock.core.graph.Attributes;
import dev.oarlock.core.graph.Node;
import dev.oarlock.core.op.KernelFor;
import dev.oarlock.core.op.Operands;
import java.util.Locale;

/** Activations and the other functions of one tensor's elements. */
@KernelFor(
    name = {
      "relu",
      "relu6",
      "leaky_relu",
      "sigmoid",
      "hardsigmoid",
      "swish",
      "silu",
      "hardswish",
      "gelu",
      "tanh",
      "abs",
      "square",
      "sqrt",
      "rsqrt",
      "exp",
      "log",
      "erf",
      "floor",
      "pow",
      "scale",
      "clip",
      "dropout"
    },
    rank = 0)
public final class CudaUnary implements GpuKernel {
  private record Use(Formula formula, double first, double second) {}

  private final String operator;
  private final Attributes attributes;

  public CudaUnary(Node node) {
    operator = node.operator();
    attributes = node.attributes();
  }

  @Override
  public void planLaunches(GpuPlanning planning) {
    Use use = use(planning);
    int count = planning.type(0).size();
    if (use.equals(new Use(Formula.AFFINE, 1, 0))) {
      planning.shareInput();
    } else {
      planning.launchEach(
          "apply_each",
          count,
          planning.input(0),
          planning.output(0),
          count,
          use.formula.code(),
          (float) use.first,
          (float) use.second);
    }
  }

  private Use use(Operands operands) {
    return switch (operator) {
      case "relu6" -> new Use(Formula.CLAMP, 0, 6);
      case "leaky_relu" -> new Use(Formula.PRELU, attributes.getDouble("negative_slope", 0.02), 0);
      case "hardsigmoid" ->
          new Use(
              Formula.HARDSIGMOID,
              attributes.getDouble("slope", 0.2),
              attributes.getDouble("offset", 0.5));
      case "silu" -> new Use(Formula.SWISH, 0, 0);
      case "gelu" ->
          new Use(
              attributes.getBoolean("approximate", false) ? Formula.TANH_GELU : Formula.GELU, 0, 0);
      case "pow" -> new Use(Formula.POW, attributes.getDouble("y", 1), 0);
      case "clip" ->
          new Use(Formula.CLAMP, operands.scalar(1).getDouble(0), operands.scalar(2).getDouble(0));
      case "scale" -> {
        double factor = operands.scalar(1).getDouble(0);
        yield new Use(
            Formula.AFFINE,
            factor,
            attributes.getDouble("bias", 0)
                * (attributes.getBoolean("bias_after_scale", true) ? 1 : factor));
      }
      case "dropout" -> {
        double dropped =
            operands.has(2) ? operands.scalar(2).getDouble(0) : attributes.getDouble("p", 0.5);
        yield new Use(
            Formula.AFFINE,
            attributes.getString("mode", "").equals("upscale_in_train") ? 1 : 1 - dropped,
            0);
      }
      default -> new Use(Formula.valueOf(operator.toUpperCase(Locale.ROOT)), 0, 0);
    };
  }
}
