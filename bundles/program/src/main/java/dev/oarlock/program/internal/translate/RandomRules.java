package dev.oarlock.program.internal.translate;

import dev.oarlock.core.graph.Attributes;
import dev.oarlock.core.graph.Value;
import java.util.Map;

/** The random operators of either format that are functions of uniform numbers. */
final class RandomRules {
  private RandomRules() {}

  static boolean apply(Composition op) {
    Attributes attributes = op.attributes();
    switch (op.type()) {
      case "gumbel_softmax" -> op.gives(gumbelSoftmax(op));
      case "truncated_gaussian_random" -> op.gives(truncatedGaussian(op));
      case "uniform_random_batch_size_like" -> {
        Value like =
            op.apply("full_batch_size_like", attributes.asMap(), op.input(0), OldOp.literal(0));
        op.gives(op.apply("uniform_inplace", attributes.asMap(), like));
      }
      case "seed" -> {
        int seed = attributes.getInt("seed", 0);
        Map<String, ?> range =
            Map.of("dtype", "int32", "low", seed, "high", seed == 0 ? Integer.MAX_VALUE : seed + 1);
        op.gives(op.apply("randint", range, OldOp.longs(1)));
      }
      default -> {
        return false;
      }
    }
    return true;
  }

  private static Value gumbelSoftmax(Composition op) {
    int axis = op.attributes().getInt("axis", -1);
    Value noise = op.apply("log", op.apply("exponential", op.input(0)));
    Value heat = OldOp.literal(1 / op.attributes().getDouble("temperature", 1));
    Value logits = op.apply("scale", op.apply("subtract", op.input(0), noise), heat);
    if (!op.attributes().getBoolean("hard", false)) {
      return op.apply("softmax", Map.of("axis", axis), logits);
    }
    Value best =
        op.apply("argmax", Map.of("keepdims", true, "dtype", "int64"), logits, OldOp.longs(axis));
    Value zeros = op.apply("full_like", logits, OldOp.literal(0));
    Value ones = op.apply("full_like", logits, OldOp.literal(1));
    return op.apply("put_along_axis", Map.of("axis", axis), zeros, best, ones);
  }

  /** By the inverse of the distribution function. */
  private static Value truncatedGaussian(Composition op) {
    Attributes attributes = op.attributes();
    double mean = attributes.getDouble("mean", 0);
    double spread = attributes.getDouble("std", 1) * Math.sqrt(2);
    // Before Paddle 3 the bounds were two standard deviations.
    double reach = 2 * attributes.getDouble("std", 1);
    Value low =
        op.apply("erf", OldOp.literal((attributes.getDouble("a", mean - reach) - mean) / spread));
    Value high =
        op.apply("erf", OldOp.literal((attributes.getDouble("b", mean + reach) - mean) / spread));
    Map<String, ?> draw = Map.of("dtype", "float64", "seed", attributes.getLong("seed", 0));
    Value uniform = op.apply("uniform", draw, OldOp.longs(attributes.getLongs("shape")), low, high);
    Value values =
        op.apply("scale", Map.of("bias", mean), op.apply("erfinv", uniform), OldOp.literal(spread));
    return op.apply("cast", Map.of("dtype", attributes.getString("dtype", "float32")), values);
  }
}
