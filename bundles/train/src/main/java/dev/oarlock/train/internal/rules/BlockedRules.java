package dev.oarlock.train.internal.rules;

import dev.oarlock.core.gradient.Backward;
import dev.oarlock.core.gradient.GradientRule;
import dev.oarlock.core.graph.Attributes;
import dev.oarlock.core.graph.Node;
import dev.oarlock.core.graph.Value;
import dev.oarlock.core.spi.Provides;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

/** Convolution and batch norm, which training always runs in the blocked layout. */
@Provides
public final class BlockedRules implements GradientRule {
  @Override
  public List<String> operators() {
    return List.of("block_channels", "unblock_channels", "blocked_conv2d", "blocked_batch_norm");
  }

  @Override
  public void differentiate(Node node, Backward pass) {
    Value x = node.input(0);
    Value given = pass.gradient(node.results().getFirst());
    Attributes attributes = node.attributes();
    switch (node.operator()) {
      case "block_channels" ->
          pass.give(
              x,
              () ->
                  pass.apply(
                      "sum_to_shape",
                      pass.apply("unblock_channels", attributes, given),
                      pass.shapeOf(x)));
      case "unblock_channels" ->
          pass.give(x, () -> pass.apply("block_channels", attributes, given));
      case "blocked_conv2d" -> {
        Value filter = node.input(1);
        pass.give(
            filter,
            () ->
                pass.apply(
                    "blocked_conv2d_filter_grad", attributes, x, given, pass.shapeOf(filter)));
        pass.give(
            x,
            () ->
                pass.apply(
                    "blocked_conv2d_input_grad", attributes, given, filter, pass.shapeOf(x)));
      }
      default -> batchNorm(node, pass, given);
    }
  }

  private static void batchNorm(Node node, Backward pass, Value given) {
    List<List<Value>> inputs = new ArrayList<>(node.inputs().subList(0, 3));
    inputs.addAll(node.outputs().subList(1, 3));
    inputs.add(List.of(given));
    List<List<Value>> gradients =
        Stream.of("x_grad", "scale_grad", "bias_grad")
            .map(name -> List.of(Value.named(name)))
            .toList();
    pass.append(
        new Node("blocked_batch_norm_grad", inputs, gradients, node.attributes(), List.of()));
    for (int slot = 0; slot < gradients.size(); slot++) {
      pass.give(node.input(slot), gradients.get(slot)::getFirst);
    }
  }
}
