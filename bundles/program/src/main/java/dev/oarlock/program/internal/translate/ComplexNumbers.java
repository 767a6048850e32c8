package dev.oarlock.program.internal.translate;

import dev.oarlock.core.DataType;
import dev.oarlock.core.UnsupportedOperatorException;
import dev.oarlock.core.graph.Attributes;
import dev.oarlock.core.graph.Node;
import dev.oarlock.core.graph.Value;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.IntFunction;

/**
 * Sees to the nodes that read complex numbers. Sums and products are composed of those of the real
 * and imaginary parts, and an operator that knows only real numbers is refused at load.
 */
final class ComplexNumbers {
  /** They only move elements, or have a kernel for complex ones. */
  private static final Set<String> CAPABLE =
      words(
          """
          if while select_input array_write assign share_data shape shape64 numel is_empty full_like
          full_with_tensor reshape flatten squeeze unsqueeze transpose concat stack split
          split_with_num slice strided_slice unstack unbind expand expand_as tile flip roll pad pad3d
          broadcast_tensors meshgrid gather gather_nd index_select index_sample take_along_axis
          masked_select where repeat_interleave set_value_with_tensor diag diagonal diag_embed
          fill_diagonal fill_diagonal_tensor multiplex partial_concat frame as_strided
          view_dtype cast real imag conj angle as_real fft_c2c fft_c2r scale add subtract
          multiply divide elementwise_pow equal not_equal abs square sqrt exp expm1 log log2 log10
          log1p reciprocal pow sin cos tan asin acos atan sinh cosh asinh acosh atanh
          """);

  private static final Set<String> LINEAR =
      words("add_n sum mean mean_all cumsum trace overlap_add reduce_as tril triu");
  private static final Set<String> BILINEAR = words("matmul dot kron cross einsum");
  private static final Set<String> OF_MATRICES = words("inverse matrix_power");

  private ComplexNumbers() {}

  private static Set<String> words(String text) {
    return Set.of(text.strip().split("\\s+"));
  }

  static boolean apply(Composition op) {
    if (spellsComplex(op)) {
      op.gives(constant(op));
      return true;
    } else if (!readsComplex(op.node()) || CAPABLE.contains(op.type())) {
      return false;
    }
    int terms = op.node().inputs(0).size();
    if (LINEAR.contains(op.type()) || (op.type().equals("einsum") && terms == 1)) {
      op.gives(
          op.apply("complex", onParts(op, terms, _ -> "real"), onParts(op, terms, _ -> "imag")));
    } else if (BILINEAR.contains(op.type()) && terms <= 2) {
      Value real = op.apply("subtract", product(op, "real", "real"), product(op, "imag", "imag"));
      Value imaginary = op.apply("add", product(op, "real", "imag"), product(op, "imag", "real"));
      op.gives(op.apply("complex", real, imaginary));
    } else if (OF_MATRICES.contains(op.type())) {
      op.gives(onRealMatrices(op));
    } else {
      throw new UnsupportedOperatorException("it cannot be run on complex numbers");
    }
    return true;
  }

  private static boolean spellsComplex(Composition op) {
    Map<String, Object> attributes = op.attributes().asMap();
    return switch (op.type()) {
      case "full" -> attributes.get("value") instanceof List<?> parts && parts.size() == 2;
      case "assign_value" ->
          attributes.get("values") instanceof List<?> values
              && !values.isEmpty()
              && values.getFirst() instanceof List;
      default -> false;
    };
  }

  /** Each number is written as a list of its two parts. */
  private static Value constant(Composition op) {
    Attributes attributes = op.attributes();
    boolean repeats = op.type().equals("full");
    List<Object> parts = new ArrayList<>();
    if (attributes.asMap().get(repeats ? "value" : "values") instanceof List<?> values) {
      values.forEach(each -> parts.addAll(each instanceof List<?> pair ? pair : List.of(each)));
    }
    DataType type = attributes.getDataType("dtype", DataType.COMPLEX64);
    Map<String, ?> pairs =
        Map.of(
            "values",
            parts,
            "shape",
            List.of(parts.size() / 2, 2),
            "dtype",
            type.partType().toString());
    Value numbers = op.apply("as_complex", op.apply("assign_value", pairs));
    Value shape = OldOp.longs(attributes.getLongs("shape"));
    return repeats
        ? op.apply("full_with_tensor", Map.of("dtype", type.toString()), numbers, shape)
        : op.apply("reshape", numbers, shape);
  }

  private static boolean readsComplex(Node node) {
    for (List<Value> slot : node.inputs()) {
      for (Value value : slot) {
        if (value.info().dataType().orElse(DataType.FLOAT32).isComplex()) {
          return true;
        }
      }
    }
    return false;
  }

  private static Value product(Composition op, String left, String right) {
    return onParts(op, 2, operand -> operand == 0 ? left : right);
  }

  /** The node's result for a part of each of its first operands. */
  private static Value onParts(Composition op, int count, IntFunction<String> part) {
    List<List<Value>> inputs = new ArrayList<>();
    int operand = 0;
    for (List<Value> slot : op.node().inputs()) {
      inputs.add(new ArrayList<>());
      for (Value value : slot) {
        inputs.getLast().add(operand < count ? op.apply(part.apply(operand++), value) : value);
      }
    }
    return op.onSlots(op.type(), op.attributes().with("dtype", "Undefined").asMap(), inputs);
  }

  /** A + iB acts as the real matrix [[A, -B], [B, A]] does. */
  private static Value onRealMatrices(Composition op) {
    Value a = op.apply("real", op.input(0));
    Value b = op.apply("imag", op.input(0));
    Value turned = join(op, -2, op.apply("scale", b, OldOp.literal(-1)), a);
    Value matrix = join(op, -1, join(op, -2, a, b), turned);
    Value result = op.apply(op.type(), op.attributes().asMap(), matrix);
    return op.apply("complex", halves(op, -2, halves(op, -1, result)[0]));
  }

  private static Value join(Composition op, int axis, Value first, Value second) {
    return op.onSlots(
        "concat", Map.of(), List.of(List.of(first, second), List.of(OldOp.longs(axis))));
  }

  private static Value[] halves(Composition op, int axis, Value whole) {
    return op.several(
        2, "split_with_num", Map.of("num", 2), List.of(List.of(whole), List.of(OldOp.longs(axis))));
  }
}
