package dev.oarlock.core.internal.compile;

import dev.oarlock.core.CancelledException;
import dev.oarlock.core.OarlockException;
import dev.oarlock.core.Tensor;
import dev.oarlock.core.gpu.GpuKernel;
import dev.oarlock.core.graph.Node;
import dev.oarlock.core.graph.Value;
import dev.oarlock.core.internal.plan.Evaluation;
import dev.oarlock.core.internal.plan.Facts;
import dev.oarlock.core.internal.plan.NodePlan;
import dev.oarlock.core.op.Kernel;
import dev.oarlock.core.op.ShapeRule;
import dev.oarlock.core.spi.Rewriter;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;

/** Folds constants, then lets the device rewrite a block and each of its regions. */
public final class Optimizer implements Rewriter {
  /** A larger result is cheaper to compute in each run than to keep. */
  private static final int MAX_FOLDED_ELEMENTS = 1 << 26;

  private final Compilation compilation;
  private final Map<Node, BoundNode> before = new LinkedHashMap<>();
  private final Map<Value, Integer> uses = new HashMap<>();
  private final List<BoundNode> after = new ArrayList<>();

  private Optimizer(Block block, Compilation compilation) {
    this.compilation = compilation;
    for (BoundNode node : block.nodes()) {
      if (!fold(node)) {
        List<Block> regions = new ArrayList<>();
        for (Block region : node.regions()) {
          regions.add(optimize(region, compilation));
        }
        before.put(
            node.node(),
            new BoundNode(
                node.node(), node.rule(), node.kernel(), node.gpuKernel(), node.own(), regions));
        count(node.reads());
      }
    }
    count(block.outputs());
  }

  public static Block optimize(Block block, Compilation compilation) {
    Optimizer optimizer = new Optimizer(block, compilation);
    if (compilation.gpu() != null) {
      compilation.gpu().optimize(optimizer);
    } else {
      compilation.backend().optimize(optimizer);
    }
    return new Block(block.inputs(), optimizer.after, block.outputs());
  }

  private void count(List<Value> reads) {
    for (Value value : reads) {
      uses.put(value, uses(value) + 1);
    }
  }

  private boolean fold(BoundNode node) {
    if (!node.followsFrom(value -> compilation.constants().get(value) != null)) {
      return false;
    }
    try {
      NodePlan plan = new NodePlan(node, compilation, Facts.of(compilation.constants()::get));
      if (plan.isDynamic()
          || plan.largestOutput() > MAX_FOLDED_ELEMENTS
          || !compilation.constants().hasRoomFor(plan.outputBytes())) {
        return false;
      }
      List<Tensor> folded = Evaluation.compute(plan);
      for (int at = 0; at < folded.size(); at++) {
        compilation.constants().put(node.node().results().get(at), folded.get(at));
      }
      return true;
    } catch (CancelledException e) {
      throw e;
    } catch (OarlockException e) {
      // The node may lie on a branch that is never taken; a run that reaches it reports this.
      return false;
    }
  }

  @Override
  public List<Node> nodes() {
    return List.copyOf(before.keySet());
  }

  @Override
  public Optional<Kernel> ownKernel(Node node) {
    BoundNode bound = before.get(node);
    return bound != null && bound.own() ? Optional.of(bound.kernel()) : Optional.empty();
  }

  @Override
  public Optional<Tensor> constant(Value value) {
    return Optional.ofNullable(compilation.constants().get(value));
  }

  @Override
  public int uses(Value value) {
    return uses.getOrDefault(value, 0);
  }

  @Override
  public void keep(Node node) {
    after.add(Objects.requireNonNull(before.get(node)));
  }

  @Override
  public void add(Node node, ShapeRule rule, Kernel kernel) {
    after.add(new BoundNode(node, rule, kernel, null, true, List.of()));
  }

  @Override
  public boolean isOwnOnGpu(Node node) {
    BoundNode bound = before.get(node);
    return bound != null && bound.own() && bound.gpuKernel() != null;
  }

  @Override
  public void addOnGpu(Node node, ShapeRule rule, GpuKernel kernel) {
    Kernel none =
        _ -> {
          throw new IllegalStateException("only the GPU can run it");
        };
    after.add(new BoundNode(node, rule, none, kernel, false, List.of()));
  }
}
