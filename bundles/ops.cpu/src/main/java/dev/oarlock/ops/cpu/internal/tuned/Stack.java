package dev.oarlock.ops.cpu.internal.tuned;

import dev.oarlock.core.op.Call;
import dev.oarlock.core.op.Planning;
import dev.oarlock.core.op.Step;
import dev.oarlock.ops.cpu.layout.Blocked;
import dev.oarlock.ops.cpu.micro.Grid;
import dev.oarlock.ops.cpu.micro.Job;
import dev.oarlock.ops.shared.Shapes;
import java.lang.foreign.MemorySegment;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/**
 * Layers that pass a large picture on to each other a few rows at a time, so that what lies between
 * them stays in cache. A task takes a stripe of the last output from top to bottom. Each other
 * member has a window of rows in scratch memory; see {@link StackRows}.
 */
final class Stack {
  /** A tensor smaller than this stays in cache by itself. */
  private static final long LEAST_FLOATS = 128 << 10;

  /** With several threads a smaller one gains too, since it would travel between their caches. */
  private static final long LEAST_SHARED_FLOATS = 16 << 10;

  private static final long WINDOW_FLOATS = 256 << 10;
  private static final long MOST_WINDOW_FLOATS = 512 << 10;

  /** More weights than this leave the cache between one step and the next. */
  private static final long CACHED_WEIGHT_BYTES = 768 << 10;

  /** Fewer pixels than this in a step would fetch the weights for too little work. */
  private static final int LEAST_PIXELS = 192;

  /** Stripes compute the rows at their borders twice; this is the most that may cost. */
  private static final int MOST_OVERLAP_PERCENT = 108;

  /**
   * A layer in a stack.
   *
   * @param sources for each input, the member that computes it, or a {@link #slot} of the step
   */
  record Member(Band band, List<Blocked> inputs, List<Integer> sources) {
    /** Turns a slot into a source, and back. */
    static int slot(int number) {
      return -1 - number;
    }

    Member with(Band other) {
      return new Member(other, inputs, sources);
    }

    long floats(int rows) {
      return band.out().rowStride() * band.out().blocks() * rows;
    }
  }

  private final List<Member> members;
  private final Band last;
  private final int step;
  private final int stripes;
  private final int[] capacity;
  private final long[] starts;
  private long computedFloats;

  /** Goes through a picture's steps, to learn how large each window gets. */
  private Stack(List<Member> members, int step, int stripes) {
    this.members = members;
    this.last = members.getLast().band;
    this.step = step;
    this.stripes = stripes;
    this.capacity = new int[members.size()];
    this.starts = new long[members.size()];
    for (int stripe = 0; stripe < stripes; stripe++) {
      StackRows rows = new StackRows(members);
      for (int row = firstRow(stripe); row < firstRow(stripe + 1); row += step) {
        rows.advance(row, Math.min(firstRow(stripe + 1), row + step));
        computedFloats += rows.freshFloats();
        for (int at = 0; at < capacity.length; at++) {
          capacity[at] = Math.max(capacity[at], rows.bottom[at] - rows.top[at]);
        }
      }
    }
    long end = 0;
    for (Member member : members) {
      end = Math.max(end, member.band.scratchFloats());
    }
    for (int at = 0; at < starts.length; at++) {
      starts[at] = Grid.wholeLines(end);
      end = starts[at] + members.get(at).floats(capacity[at]);
    }
  }

  /** Whether an image is too large to pass from one step to the next at no cost. */
  static boolean gainsFromHiding(Blocked image, int threads) {
    return image.type().size() >= (threads == 1 ? LEAST_FLOATS : LEAST_SHARED_FLOATS);
  }

  /** Empty where the layers are better run one after another. */
  static Optional<Step> plan(Planning planning, List<Member> members) {
    Band last = members.getLast().band;
    Blocked out = last.out();
    int units = Math.ceilDiv(out.height(), last.grain());
    int threads = planning.threads();
    // A whole number of tasks for each thread.
    int stripes =
        Math.min(units, out.count() % threads == 0 ? 1 : out.count() > 4 * threads ? 1 : threads);
    long turns = Math.ceilDiv((long) out.count() * stripes, threads);
    boolean keepsThreadsBusy =
        100L * out.count() * units
            >= Tasks.LEAST_BUSY_PERCENT * turns * threads * Math.ceilDiv(units, stripes);
    Optional<List<Member>> arranged = Handover.arrange(members);
    int step = stepFor(arranged.orElse(members));
    if (!keepsThreadsBusy
        || step == 0
        || (stripes > 1 && out.pixels() / stripes < LEAST_PIXELS / 2)) {
      return Optional.empty();
    }
    Stack stack = new Stack(members, step, stripes);
    long hidden = 0;
    long weightBytes = last.weightBytes();
    for (Member member : members.subList(0, members.size() - 1)) {
      hidden += member.floats(member.band.out().height());
      weightBytes += member.band.weightBytes();
    }
    long steps = (long) stripes * Math.ceilDiv(Math.ceilDiv(out.height(), stripes), step);
    boolean refetchesTooMuch =
        weightBytes > CACHED_WEIGHT_BYTES && steps * weightBytes > 2 * Grid.bytes(hidden);
    if (refetchesTooMuch || 100 * stack.computedFloats > MOST_OVERLAP_PERCENT * hidden) {
      return Optional.empty();
    }
    Stack narrow = arranged.map(it -> new Stack(it, step, stripes)).orElse(stack);
    int end = members.size() - 1;
    Tasks.reserveScratch(planning, Math.max(stack.starts[end], narrow.starts[end]));
    return Optional.of(call -> narrow.run(call, stack));
  }

  /** As many rows as keep the windows in cache; 0 if even the fewest that pay do not. */
  private static int stepFor(List<Member> members) {
    Band last = members.getLast().band;
    int height = last.out().height();
    int least = 1;
    for (Member member : members) {
      Blocked out = member.band.out();
      // The least that gives each member a whole unit, and enough pixels, in every step.
      long rows =
          Math.max(
              member.band.grain(),
              member.band.weightBytes() > 0 ? Math.ceilDiv(LEAST_PIXELS, out.width()) : 1);
      least =
          (int) Math.max(least, Math.ceilDiv(Math.min(rows, out.height()) * height, out.height()));
    }
    int step = Math.ceilDiv(least, last.grain()) * last.grain();
    if (heldFloats(members, step) > MOST_WINDOW_FLOATS) {
      return 0;
    }
    int growth = step;
    while (step < height && heldFloats(members, step + growth) <= WINDOW_FLOATS) {
      step += growth;
    }
    return step;
  }

  /** In the second step, since the first also computes all that the later ones find waiting. */
  private static long heldFloats(List<Member> members, int step) {
    int height = members.getLast().band.out().height();
    StackRows rows = new StackRows(members);
    rows.advance(0, Math.min(height, step));
    if (2 * step <= height) {
      rows.advance(step, 2 * step);
    }
    return rows.heldFloats();
  }

  private int firstRow(int stripe) {
    int units = Math.ceilDiv(last.out().height(), last.grain());
    return Math.min(last.out().height(), Shapes.cut(units, stripes, stripe) * last.grain());
  }

  private void run(Call call, Stack inFloats) {
    Tasks.Body body =
        (task, job, scratch) -> {
          int reached = run(call, task, job, scratch, 0);
          if (reached < firstRow(task % stripes + 1)) {
            inFloats.run(call, task, job, scratch, reached);
          }
        };
    new Tasks(last.out().count() * stripes, body)
        .run(call, MemorySegment.NULL, call.output(0).memory(), MemorySegment.NULL);
  }

  /**
   * Returns the row that it has reached, which is short of the stripe's end if a {@link Handover}
   * has failed. The output's rows that are done are left alone, since they may replace an operand.
   */
  private int run(Call call, int task, Job given, MemorySegment scratch, int rowsDone) {
    int picture = task / stripes;
    int end = firstRow(task % stripes + 1);
    StackRows rows = new StackRows(members);
    Blocked[] outputs = new Blocked[members.size()];
    outputs[outputs.length - 1] = last.out().picture(picture);
    for (int row = firstRow(task % stripes); row < end; row += step) {
      int[] oldTop = rows.top.clone();
      rows.advance(row, Math.min(end, row + step));
      for (int at = 0; at < outputs.length - (row < rowsDone ? 1 : 0); at++) {
        Job job = new Job(given.arguments);
        job.output.memory = given.output.memory;
        if (at < outputs.length - 1) {
          job.output.memory = scratch;
          outputs[at] = members.get(at).band.out().window(starts[at], rows.top[at], capacity[at]);
          slide(scratch, outputs[at], oldTop[at], rows.top[at], rows.fresh[at]);
        }
        if (rows.fresh[at] < rows.bottom[at]) {
          Band.Images images = images(call, at, picture, outputs, scratch);
          job.input.memory = images.memories().getFirst();
          job.operand.memory = images.memories().getLast();
          try {
            members.get(at).band.body().run(job, scratch, images, rows.fresh[at], rows.bottom[at]);
          } catch (Handover.DoesNotFit _) {
            return row;
          }
        }
      }
    }
    return end;
  }

  private Band.Images images(
      Call call, int at, int picture, Blocked[] outputs, MemorySegment scratch) {
    Member member = members.get(at);
    List<Blocked> inputs = new ArrayList<>(member.sources.size());
    List<MemorySegment> memories = new ArrayList<>(member.sources.size());
    for (int source : member.sources) {
      inputs.add(source >= 0 ? outputs[source] : member.inputs.get(inputs.size()).picture(picture));
      memories.add(source >= 0 ? scratch : call.input(Member.slot(source)).memory());
    }
    return new Band.Images(inputs, memories, outputs[at]);
  }

  /** Moves the rows that are kept to the start of their window. */
  private static void slide(MemorySegment scratch, Blocked window, int oldTop, int top, int fresh) {
    long distance = Grid.bytes((top - oldTop) * window.rowStride());
    long kept = Grid.bytes((fresh - top) * window.rowStride());
    for (int block = 0; block < window.blocks() && kept > 0 && distance > 0; block++) {
      long target = Grid.bytes(window.offset(0, block, top, 0));
      MemorySegment.copy(scratch, target + distance, scratch, target, kept);
    }
  }
}
