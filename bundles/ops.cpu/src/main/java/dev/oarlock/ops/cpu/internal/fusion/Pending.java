package dev.oarlock.ops.cpu.internal.fusion;

import dev.oarlock.core.graph.Value;
import dev.oarlock.ops.cpu.internal.tuned.Layer;
import dev.oarlock.ops.cpu.micro.Stage;
import dev.oarlock.ops.cpu.shared.Chain;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Tuned work that is not in the graph yet, since the next node may still join it.
 *
 * @param layer null for a chain alone
 * @param inputs the layer's input, then the chain's operand if it has one
 * @param isPooled whether the image is known to be a single pixel
 */
record Pending(
    @Nullable Layer layer,
    List<Value> inputs,
    Chain chain,
    int channels,
    Form form,
    boolean isPooled) {

  /**
   * How the result is laid out.
   *
   * @param down with {@code across}, the output pixels in each blocked one; see {@link
   *     Reorder.ToPlain}
   */
  record Form(boolean isImage, int down, int across) {
    static final Form BLOCKED = new Form(true, 1, 1);
    static final Form ROWS = new Form(false, 1, 1);

    boolean isBlocked() {
      return isImage && down * across == 1;
    }
  }

  boolean onlyMultiplies(Value image) {
    return layer == null
        && inputs.getFirst().equals(image)
        && chain.epilogue().stages().equals(List.of(Stage.MULTIPLY));
  }

  Pending then(Chain more) {
    return new Pending(layer, inputs, chain.then(more), channels, form, isPooled);
  }

  Pending with(Stage stage, Value operand, boolean operandIsPooled) {
    return new Pending(
        layer,
        List.of(inputs.getFirst(), operand),
        chain.then(Chain.of(stage)),
        channels,
        form,
        isPooled && operandIsPooled);
  }
}
