package dev.oarlock.ops.cpu.internal.fusion;

import dev.oarlock.core.Tensor;
import dev.oarlock.core.graph.Attributes;
import dev.oarlock.core.graph.Node;
import dev.oarlock.core.graph.Value;
import dev.oarlock.core.op.Kernel;
import dev.oarlock.core.op.ShapeRule;
import dev.oarlock.core.spi.Rewriter;
import dev.oarlock.ops.cpu.internal.tuned.BlockedPointwise;
import dev.oarlock.ops.cpu.internal.tuned.ChannelJoin;
import dev.oarlock.ops.cpu.internal.tuned.Cpu;
import dev.oarlock.ops.cpu.internal.tuned.FusedLayer;
import dev.oarlock.ops.cpu.internal.tuned.GlobalAverage;
import dev.oarlock.ops.cpu.internal.tuned.Layer;
import dev.oarlock.ops.cpu.internal.tuned.Linear;
import dev.oarlock.ops.cpu.internal.tuned.Reorder;
import dev.oarlock.ops.cpu.internal.tuned.Winners;
import dev.oarlock.ops.cpu.micro.Stage;
import dev.oarlock.ops.cpu.shared.Chain;
import dev.oarlock.ops.cpu.shared.Fusible;
import dev.oarlock.ops.cpu.shared.Site;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.Set;

/**
 * The CPU's one pass. Convolutions move to the blocked layout, what follows them stays there as
 * long as it can, and elementwise nodes join the layer before them. Each blocked result also gets
 * its plain twin under the old name; the engine drops those that nothing reads.
 */
public final class Lowering {
  /** Bounds the size of the emitted code. */
  private static final int MAX_CHAIN = 8;

  private record BlockedValue(Value value, int channels, boolean isPooled) {}

  private final Cpu cpu;
  private final Rewriter rewriter;
  private final Map<Value, Pending> pending = new LinkedHashMap<>();
  private final Map<Value, BlockedValue> blocked = new HashMap<>();

  /** The channels of the images that layers write plain. */
  private final Map<Value, Integer> unfolded = new HashMap<>();

  /** The nodes whose results an earlier node of the new graph gives. */
  private final Set<Node> served = new HashSet<>();

  public Lowering(Cpu cpu, Rewriter rewriter) {
    this.cpu = cpu;
    this.rewriter = rewriter;
  }

  public void run() {
    for (Node node : rewriter.nodes()) {
      Kernel kernel = node.results().size() == 1 ? rewriter.ownKernel(node).orElse(null) : null;
      boolean done =
          served.contains(node)
              || (kernel != null && fuseWinners(node))
              || (kernel instanceof Fusible fusible && fuse(node, fusible))
              || (kernel instanceof Lowerable lowerable && lowerable.lower(node, this));
      if (!done) {
        node.inputs().forEach(slot -> slot.forEach(this::emit));
        if (!node.regions().isEmpty()) {
          emitAll();
        }
        rewriter.keep(node);
      }
    }
    emitAll();
  }

  public Cpu cpu() {
    return cpu;
  }

  public Optional<Tensor> constant(Node node, int slot) {
    return node.inputs(slot).size() == 1 ? rewriter.constant(node.input(slot)) : Optional.empty();
  }

  /** The channels of a slot's one value, if that is at hand in the blocked layout. */
  public OptionalInt blockedChannels(Node node, int slot) {
    return node.inputs(slot).size() == 1 ? blockedChannels(node.input(slot)) : OptionalInt.empty();
  }

  public OptionalInt blockedChannels(Value value) {
    Pending work = pending.get(value);
    if (work != null) {
      return work.form().isBlocked() ? OptionalInt.of(work.channels()) : OptionalInt.empty();
    }
    BlockedValue twin = blocked.get(value);
    return twin == null ? OptionalInt.empty() : OptionalInt.of(twin.channels());
  }

  /** Replaces the node by a layer on its first input, blocked with so many channels. */
  public void replace(Node node, Layer layer, int inputChannels) {
    BlockedValue input = blocked(node.input(0), inputChannels);
    defer(
        node,
        new Pending(
            layer,
            List.of(input.value()),
            Chain.EMPTY,
            layer.channels(),
            Pending.Form.BLOCKED,
            input.isPooled()));
  }

  /** The same for a layer that reads its input plain, and writes a blocked image or plain rows. */
  public void replaceOnPlain(Node node, Layer layer, boolean writesImage) {
    emit(node.input(0));
    defer(
        node,
        new Pending(
            layer,
            List.of(node.input(0)),
            Chain.EMPTY,
            layer.channels(),
            writesImage ? Pending.Form.BLOCKED : Pending.Form.ROWS,
            false));
  }

  /** The same for a layer that writes several output pixels into the channels of one. */
  public void replaceFolded(Node node, Layer layer, int inputChannels, int down, int across) {
    Value input = blocked(node.input(0), inputChannels).value();
    defer(
        node,
        new Pending(
            layer,
            List.of(input),
            Chain.EMPTY,
            layer.channels() / (down * across),
            new Pending.Form(true, down, across),
            false));
  }

  public void replaceByGlobalAverage(Node node) {
    BlockedValue input = blocked(node.input(0));
    define(
        node.results().getFirst(),
        "global_avg_pool",
        List.of(input.value()),
        new GlobalAverage(cpu),
        input.channels(),
        true);
  }

  /** Whether the value is an image of a tuned layer, even if it was written plain. */
  public boolean isTunedImage(Value value) {
    return blockedChannels(value).isPresent() || unfolded.containsKey(value);
  }

  /** Replaces a concatenation of values that are all {@link #isTunedImage tuned images}. */
  public void replaceByJoin(Node node) {
    List<BlockedValue> parts =
        node.inputs(0).stream()
            .map(
                part ->
                    unfolded.containsKey(part) ? blocked(part, unfolded.get(part)) : blocked(part))
            .toList();
    List<Integer> channels = parts.stream().map(BlockedValue::channels).toList();
    int total = channels.stream().mapToInt(Integer::intValue).sum();
    define(
        node.results().getFirst(),
        "concat",
        parts.stream().map(BlockedValue::value).toList(),
        new ChannelJoin(cpu, channels),
        total,
        false);
  }

  /** Replaces an addition or multiplication of two blocked images with the same channels. */
  public void replaceByOperand(Node node, Stage stage) {
    if (stage == Stage.ADD && (joinsOwnGate(node, 0) || joinsOwnGate(node, 1))) {
      return;
    }
    boolean swap = preference(node.input(1)) > preference(node.input(0));
    Value main = node.input(swap ? 1 : 0);
    BlockedValue operand = blocked(node.input(swap ? 0 : 1));
    Pending work = pending.get(main);
    defer(
        node,
        (work != null && !work.chain().readsOperand() ? take(main) : chainOn(main))
            .with(stage, operand.value(), operand.isPooled()));
  }

  /** A residual squeeze-excite, x + x s, becomes x (1 + s): one pass over x in place of two. */
  private boolean joinsOwnGate(Node node, int gatedSlot) {
    Pending gated = pending.get(node.input(gatedSlot));
    BlockedValue image = blocked.get(node.input(1 - gatedSlot));
    if (gated == null || image == null || !gated.onlyMultiplies(image.value())) {
      return false;
    }
    take(node.input(gatedSlot));
    Chain plusOne = Chain.affine(1, 1);
    Value gate = Value.named(node.input(gatedSlot).name());
    add(
        "pointwise" + plusOne,
        List.of(gated.inputs().getLast()),
        gate,
        new BlockedPointwise(cpu, plusOne, image.channels()));
    defer(node, chainOn(node.input(1 - gatedSlot)).with(Stage.MULTIPLY, gate, gated.isPooled()));
    return true;
  }

  /**
   * The side that takes the other as its operand should be the full-sized one, and have a layer.
   */
  private int preference(Value value) {
    Pending work = pending.get(value);
    if (work == null) {
      return blocked(value).isPooled() ? 0 : 2;
    }
    return work.isPooled() ? 0 : work.chain().readsOperand() ? 1 : work.layer() == null ? 3 : 4;
  }

  private boolean fuse(Node node, Fusible fusible) {
    for (int slot = 0; slot < node.inputs().size(); slot++) {
      Value value = node.inputs(slot).size() == 1 ? node.input(slot) : null;
      Pending work = pending.get(value);
      BlockedValue twin = blocked.get(value);
      if (value == null || (work == null && twin == null)) {
        continue;
      }
      int channels = work != null ? work.channels() : Objects.requireNonNull(twin).channels();
      Optional<Chain> chain =
          fusible.asChain(
              new Site(rewriter, node, slot, channels, work == null || work.form().isImage()));
      if (chain.isPresent()) {
        defer(node, (work != null ? take(value) : chainOn(value)).then(chain.get()));
        return true;
      }
    }
    return false;
  }

  private boolean fuseWinners(Node node) {
    Pending scores =
        node.operator().equals("softmax") && node.inputs(0).size() == 1
            ? pending.get(node.input(0))
            : null;
    if (scores == null || !(scores.layer() instanceof Linear linear)) {
      return false;
    }
    Optional<WinnerReaders> readers = WinnerReaders.of(rewriter, node);
    readers.ifPresent(
        found -> {
          Winners winners = new Winners(linear, take(node.input(0)).chain(), found.axis());
          rewriter.add(
              new Node(
                  "linear+softmax+argmax",
                  List.of(scores.inputs()),
                  found.results(),
                  Attributes.NONE,
                  List.of()),
              winners,
              winners);
          served.addAll(found.byOperator().values());
        });
    return readers.isPresent();
  }

  private Pending take(Value value) {
    return Objects.requireNonNull(pending.remove(value));
  }

  private Pending chainOn(Value value) {
    BlockedValue input = blocked(value);
    return new Pending(
        null,
        List.of(input.value()),
        Chain.EMPTY,
        input.channels(),
        Pending.Form.BLOCKED,
        input.isPooled());
  }

  private void defer(Node node, Pending work) {
    Value result = node.results().getFirst();
    pending.put(result, work);
    if (work.form().isImage() && !work.form().isBlocked()) {
      unfolded.put(result, work.channels());
    }
    if (rewriter.uses(result) != 1 || work.chain().length() >= MAX_CHAIN) {
      emit(result);
    }
  }

  private BlockedValue blocked(Value value) {
    emit(value);
    return Objects.requireNonNull(blocked.get(value));
  }

  /**
   * An image with other channels than expected goes by way of its plain twin, and is refused there.
   */
  private BlockedValue blocked(Value value, int channels) {
    emit(value);
    BlockedValue twin = blocked.get(value);
    if (twin == null || twin.channels() != channels) {
      twin = new BlockedValue(Value.named(value.name()), channels, false);
      add("to_blocked", List.of(value), twin.value(), new Reorder.ToBlocked(cpu, channels));
      blocked.putIfAbsent(value, twin);
    }
    return twin;
  }

  private void emitAll() {
    List.copyOf(pending.keySet()).forEach(this::emit);
  }

  private void emit(Value result) {
    Pending work = pending.remove(result);
    if (work == null) {
      return;
    }
    Layer layer = work.layer();
    if (layer == null && work.chain().length() == 0) {
      publish(result, new BlockedValue(work.inputs().getFirst(), work.channels(), work.isPooled()));
    } else if (layer == null) {
      define(
          result,
          "pointwise" + work.chain(),
          work.inputs(),
          new BlockedPointwise(cpu, work.chain(), work.channels()),
          work.channels(),
          work.isPooled());
    } else {
      FusedLayer fused = new FusedLayer(layer, work.chain());
      if (work.form().isBlocked()) {
        define(result, fused.toString(), work.inputs(), fused, work.channels(), work.isPooled());
      } else if (work.form().isImage()) {
        Value folded = Value.named(result.name());
        add(fused.toString(), work.inputs(), folded, fused);
        add(
            "to_plain",
            List.of(folded),
            result,
            new Reorder.ToPlain(cpu, work.channels(), work.form().down(), work.form().across()));
      } else {
        add(fused.toString(), work.inputs(), result, fused);
      }
    }
  }

  private <K extends ShapeRule & Kernel> void define(
      Value result, String name, List<Value> inputs, K kernel, int channels, boolean isPooled) {
    BlockedValue twin = new BlockedValue(Value.named(result.name()), channels, isPooled);
    add(name, inputs, twin.value(), kernel);
    publish(result, twin);
  }

  private void publish(Value result, BlockedValue twin) {
    blocked.put(result, twin);
    add("to_plain", List.of(twin.value()), result, new Reorder.ToPlain(cpu, twin.channels(), 1, 1));
  }

  private <K extends ShapeRule & Kernel> void add(
      String name, List<Value> inputs, Value output, K kernel) {
    rewriter.add(Node.of(name, inputs, output, Attributes.NONE), kernel, kernel);
  }
}
