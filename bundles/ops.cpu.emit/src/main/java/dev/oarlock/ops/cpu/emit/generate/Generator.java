package dev.oarlock.ops.cpu.emit.generate;

import static dev.oarlock.ops.cpu.emit.generate.GeneralRegister.ARGUMENTS;
import static dev.oarlock.ops.cpu.emit.generate.GeneralRegister.CONSTANTS;
import static dev.oarlock.ops.cpu.emit.generate.GeneralRegister.COUNTER;
import static dev.oarlock.ops.cpu.emit.generate.GeneralRegister.CURSOR;
import static dev.oarlock.ops.cpu.emit.generate.GeneralRegister.INPUT;
import static dev.oarlock.ops.cpu.emit.generate.GeneralRegister.OPERAND;
import static dev.oarlock.ops.cpu.emit.generate.GeneralRegister.OUTPUT;
import static dev.oarlock.ops.cpu.emit.generate.GeneralRegister.PARAMETERS;
import static dev.oarlock.ops.cpu.emit.generate.GeneralRegister.PREFETCH;
import static dev.oarlock.ops.cpu.emit.generate.GeneralRegister.SECOND_COUNTER;
import static dev.oarlock.ops.cpu.emit.generate.GeneralRegister.SECOND_CURSOR;
import static dev.oarlock.ops.cpu.emit.generate.GeneralRegister.STACK;
import static dev.oarlock.ops.cpu.emit.generate.GeneralRegister.THIRD_COUNTER;
import static dev.oarlock.ops.cpu.emit.generate.GeneralRegister.TILES_LEFT;
import static dev.oarlock.ops.cpu.emit.generate.GeneralRegister.WEIGHTS;

import dev.oarlock.ops.cpu.emit.Argument;
import dev.oarlock.ops.cpu.emit.Argument.Role;
import dev.oarlock.ops.cpu.emit.Argument.Word;
import dev.oarlock.ops.cpu.emit.EmittedKernels;
import dev.oarlock.ops.cpu.micro.Grid;
import dev.oarlock.ops.cpu.micro.NarrowProductTile;
import dev.oarlock.ops.cpu.micro.ProductTile;
import dev.oarlock.ops.cpu.micro.Tile;
import dev.oarlock.ops.epilogue.Stage;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.function.IntConsumer;

/**
 * The frame of every routine: the prologue, the job's three loops, and a line's way through the
 * epilogue into memory. A subclass adds the arithmetic of one tile.
 */
public abstract class Generator {
  /**
   * Rows so far apart come from memory. Their next panel is fetched, which has a whole pass to
   * arrive.
   */
  private static final int FAR_ROWS = 4096;

  // Words of the argument block, before those of a subclass.
  private static final int GROUPS_LEFT = 0;
  private static final int ROWS_LEFT = 1;
  private static final int LOCALS = 2;

  protected final VectorCode code;
  protected final int lanes;
  private final Tile tile;
  final Activations activations;
  private final Map<Role, GeneralRegister> pointers = new EnumMap<>(Role.class);

  protected Generator(VectorCode code, Tile tile, boolean hasWeights) {
    this(code, tile, hasWeights, Activations.REGISTERS);
  }

  /** With more of the last registers left to the epilogue, which can then do more at once. */
  protected Generator(VectorCode code, Tile tile, boolean hasWeights, int spareRegisters) {
    this.code = code;
    this.lanes = code.lanes();
    this.tile = tile;
    this.activations = new Activations(code, spareRegisters);
    pointers.put(Role.INPUT, INPUT);
    pointers.put(Role.OUTPUT, OUTPUT);
    if (hasWeights) {
      pointers.put(Role.WEIGHTS, WEIGHTS);
    }
    if (tile.epilogue().parameters() > 0) {
      pointers.put(Role.PARAMETERS, PARAMETERS);
    }
    if (tile.epilogue().readsOperand()) {
      pointers.put(Role.OPERAND, OPERAND);
    }
  }

  /** Whether the tile can be computed at all. */
  protected boolean fitsRegisters() {
    return (long) tile.pixels() * tile.blocks() <= code.accumulators();
  }

  /** How often it calls {@link #prefetchWeights}; see {@link EmittedKernels.Emitted}. */
  protected int prefetches() {
    return 0;
  }

  /** Emits what comes once, before the job's loops. */
  protected void emitStart() {}

  /** Emits the work at one place. */
  protected abstract void emitTile();

  /** Emits what comes once, after the job's loops. */
  protected void emitEnd() {}

  /** How many vectors of the stack the tile uses; see {@link #spill}. */
  protected int spills() {
    return 0;
  }

  final byte[] assemble() {
    if (tile.pixels() < 1
        || !fitsRegisters()
        || tile.lastLanes(lanes) < 1
        || tile.lastLanes(lanes) > lanes) {
      throw new IllegalArgumentException(tile + " does not fit the registers");
    }
    code.enterFunction();
    if (spills() > 0) {
      code.enterFrame(frameBytes());
    }
    code.move(CONSTANTS, argument(Argument.CONSTANTS));
    pointers.forEach((role, pointer) -> code.move(pointer, word(role, Word.ADDRESS)));
    code.prepareMask(tile.lastLanes(lanes));
    code.move(PREFETCH, argument(Argument.PREFETCH));
    emitStart();
    Runnable tiles =
        () -> repeat(TILES_LEFT, Argument.TILES, () -> advance(this::emitTile, Word.TILE_STEP));
    Runnable rows = () -> outerLoop(ROWS_LEFT, Argument.ROWS, Word.ROW_STEP, tiles);
    outerLoop(GROUPS_LEFT, Argument.GROUPS, Word.GROUP_STEP, rows);
    emitEnd();
    if (spills() > 0) {
      code.leaveFrame(frameBytes());
    }
    return code.leaveFunction();
  }

  private int frameBytes() {
    return (int) Grid.bytes((long) spills() * lanes);
  }

  private void outerLoop(int counter, Argument count, Word step, Runnable body) {
    code.move(CURSOR, argument(count));
    code.repeatInMemory(
        Address.bytes(ARGUMENTS, Argument.localOffset(counter)), CURSOR, () -> advance(body, step));
  }

  private void advance(Runnable body, Word step) {
    body.run();
    pointers.forEach((role, pointer) -> code.add(pointer, word(role, step)));
  }

  /** Takes the cursor from the input through the job's taps; see {@link #forEachBlock}. */
  protected final void forEachTapAndBlock(int tailDepth, IntConsumer body) {
    code.move(CURSOR, INPUT);
    Runnable tap =
        () -> {
          forEachBlock(tailDepth, body);
          code.add(CURSOR, argument(Argument.INNER_STEP));
        };
    repeat(
        THIRD_COUNTER,
        Argument.OUTER_TAPS,
        () -> {
          repeat(SECOND_COUNTER, Argument.INNER_TAPS, tap);
          code.add(CURSOR, argument(Argument.OUTER_STEP));
        });
  }

  /** Takes the cursor through the job's blocks and the tail. The body is told the used lanes. */
  final void forEachBlock(int tailDepth, IntConsumer body) {
    repeat(
        COUNTER,
        Argument.DEPTH_BLOCKS,
        () -> {
          body.accept(lanes);
          code.add(CURSOR, word(Role.INPUT, Word.INNER_STRIDE));
        });
    if (tailDepth > 0) {
      body.accept(tailDepth);
    }
  }

  /** Weights come from far away, so the next panel is fetched little by little during this one. */
  protected final void prefetchWeights() {
    code.prefetchFar(Address.bytes(PREFETCH, 0));
    code.add(PREFETCH, argument(Argument.PREFETCH_STEP));
  }

  /** A word that a subclass may keep in the argument block. */
  protected static Address local(int index) {
    return Address.bytes(ARGUMENTS, Argument.localOffset(LOCALS + index));
  }

  final void repeat(GeneralRegister counter, Argument count, Runnable body) {
    code.repeat(counter, argument(count), body);
  }

  static Address argument(Argument argument) {
    return Address.bytes(ARGUMENTS, argument.offset());
  }

  static Address word(Role role, Word word) {
    return Address.bytes(ARGUMENTS, Argument.offset(role, word));
  }

  /** So many vectors after where a register points. */
  protected final Address vectors(GeneralRegister base, long count) {
    return Address.floats(base, count * lanes);
  }

  /** A vector of the stack; see {@link #spills}. */
  protected final Address spill(int index) {
    return vectors(STACK, index);
  }

  /** Starts a line of sums, and returns how many stages of the epilogue that has done already. */
  protected final int startSums(int line, int firstRegister) {
    boolean biased = leadingBiases() > 0;
    for (int pixel = 0; pixel < tile.pixels(); pixel++) {
      if (biased) {
        code.load(firstRegister + pixel, vectors(PARAMETERS, firstParameter(line)));
      } else {
        code.zero(firstRegister + pixel);
      }
    }
    return leadingBiases();
  }

  /** 1 if the epilogue starts with a bias, which an instruction that is needed anyway can add. */
  protected final int leadingBiases() {
    List<Stage> stages = tile.epilogue().stages();
    return !stages.isEmpty() && stages.getFirst() == Stage.BIAS ? 1 : 0;
  }

  /** Multiplies a line of sums by a register, and does the {@link #leadingBiases}. */
  protected final void scaleSums(int line, int firstRegister, int pixels, int factor, int spare) {
    if (leadingBiases() > 0) {
      code.load(spare, vectors(PARAMETERS, firstParameter(line)));
    } else {
      code.zero(spare);
    }
    for (int pixel = 0; pixel < pixels; pixel++) {
      code.op(Op.SCALE_THEN_ADD, firstRegister + pixel, factor, spare);
    }
  }

  private int firstParameter(int line) {
    return (tile.blocks() > 1 ? line : 0) * tile.epilogue().parameters();
  }

  /** Finishes and stores a line from consecutive registers. Lines must come in order. */
  protected final void finishLine(int line, int firstRegister, int stagesDone) {
    finishPixels(line, firstRegister, 0, tile.pixels(), stagesDone);
  }

  /** The same, for some pixels, counted from where the pointers are. */
  protected final void finishPixels(
      int line, int firstRegister, int firstPixel, int pixels, int stagesDone) {
    moveToLine(line, CURSOR, OUTPUT, Role.OUTPUT);
    if (tile.epilogue().readsOperand()) {
      moveToLine(line, SECOND_CURSOR, OPERAND, Role.OPERAND);
    }
    int used = line == tile.lines() - 1 ? tile.lastLanes(lanes) : lanes;
    long step = tile.outputStep(lanes);
    int parameter = firstParameter(line);
    List<Stage> stages = tile.epilogue().stages();
    for (int index = 0; index < stages.size(); index++) {
      Stage stage = stages.get(index);
      if (stage.readsOperand()) {
        for (int pixel = 0; pixel < pixels; pixel++) {
          activations.combine(
              stage,
              firstRegister + pixel,
              Address.floats(
                  SECOND_CURSOR, stage.readsFixedOperand() ? 0 : (firstPixel + pixel) * step),
              used);
        }
      } else if (index >= stagesDone) {
        activations.apply(
            stage,
            firstRegister,
            pixels,
            vectors(PARAMETERS, parameter),
            vectors(PARAMETERS, parameter + 1L));
      }
      parameter += stage.parameters();
    }
    for (int pixel = firstPixel, sum = firstRegister; pixel < firstPixel + pixels; pixel++, sum++) {
      code.store(Address.floats(CURSOR, pixel * step), sum, used, code.registers() - 1);
      if (prefetchesNextTile() && step >= FAR_ROWS) {
        code.prefetchFar(Address.floats(CURSOR, pixel * step + (long) tile.blocks() * lanes));
      } else if (prefetchesNextTile() && (pixel * step % Grid.LINE_WORDS == 0 || step != lanes)) {
        code.prefetch(Address.floats(CURSOR, (tile.pixels() + pixel) * step));
        if (tile.epilogue().readsOperand()) {
          code.prefetch(Address.floats(SECOND_CURSOR, (tile.pixels() + pixel) * step));
        }
      }
    }
  }

  /** With a short stream for each block, the processor's own prefetcher loses track. */
  private boolean prefetchesNextTile() {
    return tile instanceof ProductTile || tile instanceof NarrowProductTile;
  }

  private void moveToLine(int line, GeneralRegister cursor, GeneralRegister start, Role role) {
    if (line == 0) {
      code.move(cursor, start);
    } else {
      code.add(cursor, word(role, Word.INNER_STRIDE));
    }
  }
}
