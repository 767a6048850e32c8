package dev.oarlock.ops.gpu.internal.kernels;

import dev.oarlock.core.op.LaunchPlanning;
import dev.oarlock.ops.linalg.Matmul;
import dev.oarlock.ops.window.Conv2d;

/** Launches convolutions and matrix products by tiles, on a device of that size. */
record TiledProducts(Arithmetic arithmetic, int multiprocessors) {
  void launch(LaunchPlanning planning) {
    FusedLayer fused = FusedLayer.of(planning);
    if (fused.layer() instanceof Conv2d conv2d) {
      Convolution conv = Convolution.of(conv2d, planning);
      conv.launch(planning, sums(conv.asProduct(planning.has(FusedLayer.PACKED_FILTER))));
    } else {
      Matmul matmul = (Matmul) fused.layer();
      Product product = MatrixProduct.of(matmul, planning.type(0), planning.type(1));
      fused.launch(planning, planning.input(0), planning.input(1), -1, sums(product));
    }
  }

  private FusedLayer.Sums sums(Product product) {
    return Tiling.fastest(product, arithmetic, multiprocessors).sums();
  }
}
