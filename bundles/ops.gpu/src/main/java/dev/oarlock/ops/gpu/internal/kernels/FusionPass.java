package dev.oarlock.ops.gpu.internal.kernels;

import dev.oarlock.core.DataType;
import dev.oarlock.core.Tensor;
import dev.oarlock.core.TensorType;
import dev.oarlock.core.graph.Attributes;
import dev.oarlock.core.graph.Node;
import dev.oarlock.core.graph.Value;
import dev.oarlock.core.op.ShapeRule;
import dev.oarlock.core.spi.Rewriter;
import dev.oarlock.ops.cpu.micro.Stage;
import dev.oarlock.ops.cpu.shared.Chain;
import dev.oarlock.ops.cpu.shared.Checks;
import dev.oarlock.ops.cpu.shared.Fusible;
import dev.oarlock.ops.cpu.shared.Site;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalInt;
import org.jspecify.annotations.Nullable;

/** The GPU's one pass: what follows a convolution or a matrix product joins its epilogue. */
public final class FusionPass {
  /** A product with what has joined it so far. */
  private record Pending(Node product, int channels, Chain chain, List<Value> operand) {
    boolean isImage() {
      return !product.operator().equals("matmul");
    }
  }

  private final Rewriter rewriter;
  private final Map<Value, Pending> pending = new LinkedHashMap<>();

  public FusionPass(Rewriter rewriter) {
    this.rewriter = rewriter;
  }

  public void run() {
    for (Node node : rewriter.nodes()) {
      boolean own = rewriter.isOwnOnGpu(node) && node.results().size() == 1;
      if (own && join(node)) {
        continue;
      }
      node.inputs().forEach(slot -> slot.forEach(this::emit));
      OptionalInt channels = own ? channels(node) : OptionalInt.empty();
      if (channels.isPresent()) {
        defer(node, new Pending(node, channels.getAsInt(), Chain.EMPTY, List.of()));
      } else {
        if (!node.regions().isEmpty()) {
          emitAll();
        }
        rewriter.keep(node);
      }
    }
    emitAll();
  }

  /** The output channels of a product with constant weights. */
  private OptionalInt channels(Node node) {
    Attributes attributes = node.attributes();
    TensorType weights =
        node.inputs(1).size() == 1
            ? rewriter.constant(node.input(1)).map(Tensor::type).orElse(null)
            : null;
    if (weights == null || weights.dataType() != DataType.FLOAT32 || weights.size() == 0) {
      return OptionalInt.empty();
    } else if (node.operator().equals("matmul") && weights.rank() == 2) {
      return OptionalInt.of(weights.dim(attributes.getBoolean("transpose_y", false) ? 0 : 1));
    } else if (node.operator().contains("conv2d")
        && weights.rank() == 4
        && !Checks.channelsLast(attributes)) {
      int groups = attributes.getInt("groups", 1);
      return weights.dim(0) % groups != 0
          ? OptionalInt.empty()
          : OptionalInt.of(
              node.operator().endsWith("transpose") ? weights.dim(1) * groups : weights.dim(0));
    }
    return OptionalInt.empty();
  }

  private boolean join(Node node) {
    for (int slot = 0; slot < node.inputs().size(); slot++) {
      Pending work = node.inputs(slot).size() == 1 ? pending.get(node.input(slot)) : null;
      Pending longer = work == null ? null : extended(work, node, slot);
      if (longer != null && longer.chain.length() <= Ending.MAX_STAGES) {
        pending.remove(node.input(slot));
        longer.operand.forEach(this::emit);
        defer(node, longer);
        return true;
      }
    }
    return false;
  }

  private @Nullable Pending extended(Pending work, Node node, int slot) {
    Optional<Chain> chain =
        rewriter.ownKernel(node).orElseThrow() instanceof Fusible fusible
            ? fusible.asChain(new Site(rewriter, node, slot, work.channels, work.isImage()))
            : Optional.empty();
    if (chain.isPresent()) {
      return new Pending(work.product, work.channels, work.chain.then(chain.get()), work.operand);
    }
    boolean isResidual =
        node.operator().equals("add")
            && work.operand.isEmpty()
            && node.input(1 - slot).info().dataType().equals(Optional.of(DataType.FLOAT32));
    return isResidual
        ? new Pending(
            work.product,
            work.channels,
            work.chain.then(Chain.of(Stage.ADD)),
            node.inputs(1 - slot))
        : null;
  }

  private void defer(Node node, Pending work) {
    Value result = node.results().getFirst();
    pending.put(result, work);
    if (rewriter.uses(result) != 1) {
      emit(result);
    }
  }

  private void emitAll() {
    List.copyOf(pending.keySet()).forEach(this::emit);
  }

  private void emit(Value result) {
    Pending work = pending.remove(result);
    if (work == null) {
      return;
    }
    Node product = work.product;
    float[] parameters = work.chain.pack(work.channels, 1);
    List<List<Value>> inputs =
        List.of(
            product.inputs(0),
            product.inputs(1),
            product.inputs(2),
            List.of(Value.literal(Tensor.of(parameters, parameters.length))),
            work.operand);
    Ending ending =
        new Ending((ShapeRule) rewriter.ownKernel(product).orElseThrow(), work.chain.epilogue());
    Node fused =
        new Node(
            product.operator() + work.chain,
            inputs,
            List.of(List.of(result)),
            product.attributes(),
            List.of());
    rewriter.addOnGpu(
        fused,
        ending,
        work.isImage() ? new CudaConvolution(product, ending) : new CudaMatmul(product, ending));
  }
}
