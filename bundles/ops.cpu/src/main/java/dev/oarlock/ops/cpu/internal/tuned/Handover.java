package dev.oarlock.ops.cpu.internal.tuned;

import dev.oarlock.ops.cpu.layout.Blocked;
import dev.oarlock.ops.cpu.micro.Grid;
import dev.oarlock.ops.cpu.micro.Job;
import java.lang.foreign.MemorySegment;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Optional;

/**
 * A member of a {@link Stack} that ends by narrowing its pixels for the one product that reads
 * them. A pixel's scale needs all of its channels, so a few rows at a time wait as floats in the
 * cache, and only the narrow rows reach the member's window.
 */
final class Handover implements Band.Body {
  /** A layer's way to take narrow rows, as an image with one block of as many lanes as words. */
  record Receiver(Product product, Band.Body body) {}

  /** Some pixel or weight does not fit the narrow arithmetic, and its floats are gone. */
  static final class DoesNotFit extends RuntimeException {
    private static final long serialVersionUID = 1;

    DoesNotFit() {
      super(null, null, false, false);
    }
  }

  /** Fewer take more calls than their nearness saves. */
  private static final int PIXELS_AT_ONCE = 384;

  private final Band producer;
  private final Product product;
  private final int rowsAtOnce;

  /** In scratch memory, after the producer's own: a line for the summary, and then the floats. */
  private final long summaryAt;

  private Handover(Band producer, Product product) {
    this.producer = producer;
    this.product = product;
    int rows = Math.ceilDiv(PIXELS_AT_ONCE, producer.out().width());
    this.rowsAtOnce = Math.ceilDiv(rows, producer.grain()) * producer.grain();
    this.summaryAt = Grid.wholeLines(producer.scratchFloats());
  }

  /** The same members, which pass narrow rows wherever they can; empty if none can. */
  static Optional<List<Stack.Member>> arrange(List<Stack.Member> members) {
    List<Stack.Member> arranged = new ArrayList<>(members);
    List<Integer> sources = members.stream().flatMap(it -> it.sources().stream()).toList();
    boolean any = false;
    for (int at = 0; at < members.size(); at++) {
      Stack.Member reader = members.get(at);
      Receiver receiver = reader.band().receiver();
      int source = reader.sources().getFirst();
      if (receiver != null && source >= 0 && Collections.frequency(sources, source) == 1) {
        Band narrowing = new Handover(arranged.get(source).band(), receiver.product).band();
        arranged.set(source, arranged.get(source).with(narrowing));
        arranged.set(at, reader.with(reader.band().with(reader.band().out(), 0, receiver.body)));
        any = true;
      }
    }
    return any ? Optional.of(arranged) : Optional.empty();
  }

  private Band band() {
    Blocked out = producer.out();
    return producer.with(
        new Blocked(out.count(), 1, out.height(), out.width(), product.rowWords()),
        summaryAt + Grid.LINE_WORDS + out.rowStride() * out.blocks() * rowsAtOnce,
        this);
  }

  @Override
  public void run(Job job, MemorySegment scratch, Band.Images images, int firstRow, int endRow) {
    for (int row = firstRow; row < endRow; row += rowsAtOnce) {
      int rows = Math.min(rowsAtOnce, endRow - row);
      Blocked floats = producer.out().window(summaryAt + Grid.LINE_WORDS, row, rows);
      Band.Images staged = new Band.Images(images.inputs(), images.memories(), floats);
      producer.body().run(job.copy(), scratch, staged, row, row + rows);
      Job narrowing = new Job(job.arguments);
      narrowing.input.at(scratch, floats.offset(0, 0, row, 0)).inner(floats.blockStride());
      narrowing.output.at(scratch, images.out().offset(0, 0, row, 0));
      narrowing.operand.at(scratch, summaryAt);
      narrowing.depthBlocks = product.depth() / floats.lanes();
      if (!product.narrow(narrowing, rows * floats.width())) {
        throw new DoesNotFit();
      }
    }
  }
}
