package dev.oarlock.train.internal.rules;

import dev.oarlock.core.Tensor;
import dev.oarlock.core.gradient.Backward;
import dev.oarlock.core.gradient.GradientRule;
import dev.oarlock.core.graph.Node;
import dev.oarlock.core.graph.Value;
import dev.oarlock.core.spi.Provides;
import java.util.List;
import java.util.function.Supplier;

/** Arithmetic on two tensors, and sums and means. */
@Provides
public final class ArithmeticRules implements GradientRule {
  @Override
  public List<String> operators() {
    return List.of(
        "add",
        "subtract",
        "multiply",
        "divide",
        "blocked_add",
        "blocked_multiply",
        "add_n",
        "scale",
        "where",
        "clip",
        "sum",
        "mean",
        "blocked_mean");
  }

  @Override
  public void differentiate(Node node, Backward pass) {
    Value out = node.results().getFirst();
    Value given = pass.gradient(out);
    switch (node.operator()) {
      case "add", "blocked_add" -> broadcast(node, pass, 0, () -> given, () -> given);
      case "subtract" -> broadcast(node, pass, 0, () -> given, () -> negated(pass, given));
      case "multiply", "blocked_multiply" ->
          broadcast(
              node,
              pass,
              0,
              () -> pass.apply(node.operator(), given, node.input(1)),
              () -> pass.apply(node.operator(), given, node.input(0)));
      case "divide" -> {
        Value quotient = pass.apply("divide", given, node.input(1));
        broadcast(
            node,
            pass,
            0,
            () -> quotient,
            () -> negated(pass, pass.apply("multiply", quotient, out)));
      }
      case "where" ->
          broadcast(
              node,
              pass,
              1,
              () -> pass.apply("where", node.input(0), given, zeros(pass, given)),
              () -> pass.apply("where", node.input(0), zeros(pass, given), given));
      case "clip" -> pass.give(node.input(0), () -> clipped(node, pass, given));
      case "add_n" -> node.inputs(0).forEach(term -> pass.give(term, () -> given));
      case "scale" -> pass.give(node.input(0), () -> pass.apply("scale", given, node.input(1)));
      default -> pass.give(node.input(0), () -> unreduced(node, pass, given));
    }
  }

  /** Gives two neighbouring inputs their gradients, each summed to its own shape. */
  static void broadcast(
      Node node, Backward pass, int slot, Supplier<Value> first, Supplier<Value> second) {
    for (Supplier<Value> gradient : List.of(first, second)) {
      Value input = node.input(slot++);
      pass.give(input, () -> pass.apply("sum_to_shape", gradient.get(), pass.shapeOf(input)));
    }
  }

  private static Value number(float value) {
    return Value.literal(Tensor.of(new float[] {value}, 1));
  }

  private static Value negated(Backward pass, Value value) {
    return pass.apply("scale", value, number(-1));
  }

  private static Value zeros(Backward pass, Value like) {
    return pass.apply("full_like", like, number(0));
  }

  private static Value clipped(Node node, Backward pass, Value given) {
    Value x = node.input(0);
    Value inside =
        pass.apply(
            "logical_and",
            pass.apply("greater_than", x, pass.apply("full_like", x, node.input(1))),
            pass.apply("less_than", x, pass.apply("full_like", x, node.input(2))));
    return pass.apply("where", inside, given, zeros(pass, given));
  }

  private static Value unreduced(Node node, Backward pass, Value given) {
    Value kept = given;
    if (node.operator().equals("sum") || node.operator().equals("mean")) {
      // The same reduction, with its axes kept, has the shape that broadcasts.
      Value twin = Value.named("kept");
      pass.append(
          new Node(
              node.operator(),
              node.inputs(),
              List.of(List.of(twin)),
              node.attributes().with("keepdim", true),
              List.of()));
      kept = pass.apply("reshape", given, pass.shapeOf(twin));
    }
    return pass.apply(
        node.operator().equals("sum") ? "expand" : "spread_to_shape",
        kept,
        pass.shapeOf(node.input(0)));
  }
}
