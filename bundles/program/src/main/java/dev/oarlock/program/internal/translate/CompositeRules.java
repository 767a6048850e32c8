package dev.oarlock.program.internal.translate;

import dev.oarlock.core.BadModelException;
import dev.oarlock.core.Tensor;
import dev.oarlock.core.UnsupportedOperatorException;
import dev.oarlock.core.graph.Attributes;
import dev.oarlock.core.graph.Graph;
import dev.oarlock.core.graph.ModelSource;
import dev.oarlock.core.graph.Value;
import java.util.List;
import java.util.Map;

/** The operators of either format that are a few others in a row. */
public final class CompositeRules {
  private static final Map<String, ?> LAST_AXIS = Map.of("axis", -1);

  private CompositeRules() {}

  public static ModelSource lower(ModelSource source) {
    Graph graph = Composition.rewrite(source.graph(), op -> ComplexNumbers.apply(op) || apply(op));
    return new ModelSource(source.format(), graph, source.parameters(), source.weights());
  }

  private static boolean apply(Composition op) {
    Attributes attributes = op.attributes();
    switch (op.type()) {
      case "multi_dot" -> op.gives(chainedProduct(op));
      case "legacy_matmul" -> {
        Value product = op.apply("matmul", attributes.asMap(), op.input(0), op.input(1));
        op.gives(op.apply("scale", product, OldOp.literal(attributes.getDouble("alpha", 1))));
      }
      case "matmul_with_flatten" -> op.gives(flattenedProduct(op));
      case "fused_softmax_mask" ->
          op.gives(op.apply("softmax", LAST_AXIS, op.apply("add", op.input(0), op.input(1))));
      case "fused_softmax_mask_upper_triangle" -> {
        Value lowest = op.apply("full_like", op.input(0), OldOp.literal(Double.NEGATIVE_INFINITY));
        Value mask = op.apply("triu", Map.of("diagonal", 1), lowest);
        op.gives(
            op.apply("softmax", LAST_AXIS, op.apply("add", op.apply("tril", op.input(0)), mask)));
      }
      case "fused_bias_residual_layernorm" -> residualLayerNorm(op);
      case "partial_concat" ->
          op.gives(op.onSlots("concat", Map.of(), List.of(columns(op), List.of(OldOp.longs(1)))));
      case "partial_sum" -> op.gives(op.onSlots("add_n", Map.of(), List.of(columns(op))));
      case "identity_loss" -> {
        int reduction = attributes.getInt("reduction", 1);
        if (reduction < 0 || reduction > 2) {
          throw new UnsupportedOperatorException(
              "reduction is " + reduction + ", but only 0 to 2 can be run");
        }
        op.gives(op.apply(List.of("sum", "mean", "assign").get(reduction), op.input(0)));
      }
      case "variance" ->
          op.gives(
              variance(
                  op,
                  op.input(0),
                  OldOp.longs(attributes.getLongs("axis")),
                  attributes.getBoolean("keepdim", false)));
      case "logspace" -> {
        Map<String, ?> wide = Map.of("dtype", "float64");
        Map<String, ?> asked = Map.of("dtype", attributes.getString("dtype", "float32"));
        Value exponents = op.apply("linspace", wide, op.input(0), op.input(1), op.input(2));
        op.gives(op.apply("cast", asked, op.apply("elementwise_pow", op.input(3), exponents)));
      }
      case "send_ue_recv" -> sendAlongEdges(op);
      case "set" -> op.gives(op.apply("as_strided", attributes.asMap(), op.input(1)));
      case "view_slice" -> {
        Value start = OldOp.longs(attributes.getLong("begin_idx", 0));
        Value end = OldOp.longs(attributes.getLong("end_idx", 0));
        op.gives(op.apply("slice", Map.of("axes", List.of(0)), op.input(0), start, end));
      }
      case "index_select_strided" -> {
        Value index = Value.literal(Tensor.of(new long[] {attributes.getLong("index", 0)}));
        op.gives(
            op.apply("gather", Map.of("axis", attributes.getInt("axis", 0)), op.input(0), index));
      }
      default -> {
        return RandomRules.apply(op);
      }
    }
    return true;
  }

  private static Value chainedProduct(Composition op) {
    return op.node().inputs(0).stream()
        .reduce((left, right) -> op.apply("matmul", left, right))
        .orElseThrow(() -> new BadModelException("it has no factors"));
  }

  private static Value flattenedProduct(Composition op) {
    int rowAxes = op.attributes().getInt("x_num_col_dims", 1);
    int innerAxes = op.attributes().getInt("y_num_col_dims", 1);
    if (OldOp.declaredRank(op.input(1)) != innerAxes + 1) {
      throw new UnsupportedOperatorException("only a y with one axis of columns can be run");
    }
    Value x = op.apply("flatten", Map.of("start_axis", rowAxes, "stop_axis", -1), op.input(0));
    Value y = op.apply("flatten", Map.of("start_axis", 0, "stop_axis", innerAxes - 1), op.input(1));
    return op.apply("matmul", x, y);
  }

  private static List<Value> columns(Composition op) {
    long start = op.attributes().getInt("start_index", 0);
    long length = op.attributes().getInt("length", -1);
    long end =
        length < 0 || (start < 0 && start + length >= 0) ? Integer.MAX_VALUE : start + length;
    return op.node().inputs(0).stream()
        .map(
            x ->
                op.apply(
                    "slice", Map.of("axes", List.of(1)), x, OldOp.longs(start), OldOp.longs(end)))
        .toList();
  }

  private static Value variance(Composition op, Value x, Value axes, boolean keepdim) {
    Value centred = op.apply("subtract", x, op.apply("mean", Map.of("keepdim", true), x, axes));
    return op.apply("mean", Map.of("keepdim", keepdim), op.apply("square", centred), axes);
  }

  /** Without a gain and a bias of the norm's own, it only adds. */
  private static void residualLayerNorm(Composition op) {
    Attributes attributes = op.attributes();
    if (attributes.getDouble("quant_scale", 0) > 0) {
      throw new UnsupportedOperatorException("a quantised result cannot be computed");
    }
    int axis = attributes.getInt("begin_norm_axis", 1);
    Value sum = op.input(0);
    if (op.has(2)) {
      Value share = OldOp.literal(attributes.getDouble("residual_alpha", 1));
      sum = op.apply("add", sum, op.apply("scale", op.input(2), share));
    }
    if (op.has(1)) {
      Value rows = op.apply("flatten", Map.of("start_axis", axis, "stop_axis", -1), sum);
      sum =
          op.apply("reshape", op.apply("add", rows, op.input(1)), op.apply("shape64", op.input(0)));
    }
    Map<String, ?> norm =
        Map.of("begin_norm_axis", axis, "epsilon", attributes.getDouble("epsilon", 1e-5));
    List<List<Value>> slots = List.of(List.of(sum), op.node().inputs(3), op.node().inputs(4));
    op.gives(op.has(3) || op.has(4) ? op.onSlots("layer_norm", norm, slots) : sum, sum);
  }

  /** The messages are made first, and then sent as if each were a node. */
  private static void sendAlongEdges(Composition op) {
    Map<String, ?> attributes = op.attributes().asMap();
    Value messages = op.apply("send_uv", attributes, op.input(0), op.input(1), op.input(2));
    Value edges =
        op.apply(
            "arange",
            Map.of("dtype", "int64"),
            OldOp.longs(0),
            op.apply("numel", op.input(2)),
            OldOp.longs(1));
    Value asked = op.apply("cast", Map.of("dtype", "int64"), op.input(4));
    Value nodes = op.apply("gather", op.apply("shape64", op.input(0)), OldOp.longs(0));
    Value size = op.apply("where", op.apply("greater_than", asked, OldOp.longs(0)), asked, nodes);
    op.gives(op.apply("send_u_recv", attributes, messages, edges, op.input(3), size));
  }
}
