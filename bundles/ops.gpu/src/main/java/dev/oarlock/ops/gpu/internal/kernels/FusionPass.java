package dev.oarlock.ops.gpu.internal.kernels;

import dev.oarlock.core.DataType;
import dev.oarlock.core.Tensor;
import dev.oarlock.core.graph.Node;
import dev.oarlock.core.graph.Value;
import dev.oarlock.core.op.DeviceKernel;
import dev.oarlock.core.op.Kernel;
import dev.oarlock.core.op.ShapeRule;
import dev.oarlock.core.spi.Rewriter;
import dev.oarlock.ops.epilogue.Stage;
import dev.oarlock.ops.fusion.Fused;
import dev.oarlock.ops.fusion.Fusion;
import dev.oarlock.ops.linalg.Matmul;
import dev.oarlock.ops.shared.Dataflow;
import dev.oarlock.ops.window.Conv2d;
import java.util.List;
import java.util.Optional;

/**
 * Chooses the kernel of each convolution and matrix product, packs its filter, and gives it the
 * epilogue that {@link Fusion} offers.
 */
public final class FusionPass {
  /** Shallower convolutions stand early, where rounding costs most, and wait for memory anyway. */
  private static final int LEAST_ROUNDED_TERMS = 64;

  private final Rewriter rewriter;
  private final Dataflow graph;
  private final Fusion fusion;
  private final DeviceKernel float32;
  private final DeviceKernel products;

  public FusionPass(Rewriter rewriter, int multiprocessors, boolean tensorCores) {
    this.rewriter = rewriter;
    this.graph = Dataflow.of(rewriter);
    this.fusion = new Fusion(graph);
    this.float32 = new CudaProduct(multiprocessors);
    this.products = tensorCores ? new TensorCoreProduct(multiprocessors) : float32;
  }

  public void run() {
    while (fusion.hasNext()) {
      Node node = fusion.next();
      Kernel meaning = node.results().size() == 1 ? graph.meaning(node) : null;
      if (meaning instanceof Conv2d conv && conv.weights(graph, node).isPresent()) {
        addConvolution(node, conv, conv.weights(graph, node).orElseThrow());
      } else if (meaning instanceof Matmul matmul && matmul.weights(graph, node).isPresent()) {
        Tensor matrix = matmul.weights(graph, node).orElseThrow();
        fuse(node, matmul, products, matrix.type().dim(matmul.transposeY() ? 0 : 1), List.of());
      } else if (meaning instanceof Matmul matmul && isFloat32(node.input(0))) {
        rewriter.addOnDevice(node, matmul, products);
      } else {
        rewriter.keep(node);
      }
    }
  }

  private void addConvolution(Node node, Conv2d conv, Tensor weights) {
    Convolution.Filter filter = Convolution.Filter.of(conv.conv(), weights.type());
    int channels = conv.conv().outputChannels(weights.type());
    if (CudaDepthwise.takes(conv.conv(), weights.type())) {
      List<Value> packed = List.of(Value.literal(CudaDepthwise.pack(weights)));
      fuse(node, conv, new CudaDepthwise(conv), channels, packed);
    } else if (filter.isDepthwise()) {
      fuse(node, conv, float32, channels, List.of());
    } else {
      List<Value> packed =
          filter.isPacked() ? List.of() : List.of(Value.literal(filter.pack(weights)));
      boolean shallow = filter.inputs() * filter.taps() < LEAST_ROUNDED_TERMS;
      fuse(node, conv, shallow ? float32 : products, channels, packed);
    }
  }

  private void fuse(
      Node layer, ShapeRule rule, DeviceKernel kernel, int channels, List<Value> packedFilter) {
    Fused fused =
        fusion.epilogue(
            layer,
            channels,
            rule instanceof Conv2d,
            (stage, operand) -> stage == Stage.ADD && isFloat32(operand));
    float[] parameters = fused.chain().pack(channels, 1);
    List<List<Value>> inputs =
        List.of(
            layer.inputs(0),
            layer.inputs(1),
            layer.inputs(2),
            List.of(Value.literal(Tensor.of(parameters, parameters.length))),
            fused.operand().stream().toList(),
            packedFilter);
    rewriter.addOnDevice(
        new Node(
            layer.operator() + fused.chain(),
            inputs,
            List.of(List.of(fused.result())),
            layer.attributes(),
            List.of()),
        new FusedLayer(rule, fused.chain().epilogue()),
        kernel);
  }

  private static boolean isFloat32(Value value) {
    return value.info().dataType().equals(Optional.of(DataType.FLOAT32));
  }
}
