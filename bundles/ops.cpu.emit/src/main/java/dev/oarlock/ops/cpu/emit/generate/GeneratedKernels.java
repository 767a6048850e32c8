package dev.oarlock.ops.cpu.emit.generate;

import dev.oarlock.ops.cpu.emit.EmittedKernels;
import dev.oarlock.ops.cpu.emit.OperatingSystem;
import dev.oarlock.ops.cpu.micro.CopyTile;
import dev.oarlock.ops.cpu.micro.KernelCache;
import dev.oarlock.ops.cpu.micro.NarrowProductTile;
import dev.oarlock.ops.cpu.micro.NarrowingTile;
import dev.oarlock.ops.cpu.micro.NormRangeTile;
import dev.oarlock.ops.cpu.micro.PointwiseTile;
import dev.oarlock.ops.cpu.micro.ProductTile;
import dev.oarlock.ops.cpu.micro.RowTile;
import dev.oarlock.ops.cpu.micro.SumTile;
import dev.oarlock.ops.cpu.micro.Tile;
import dev.oarlock.ops.cpu.micro.WindowTile;
import dev.oarlock.ops.cpu.micro.WinogradInputTile;
import dev.oarlock.ops.cpu.micro.WinogradOutputTile;
import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import java.lang.reflect.RecordComponent;

/** Micro-kernels from these generators. An instruction set brings its assembler and products. */
public abstract class GeneratedKernels extends EmittedKernels {
  /** A new one, with nothing written yet. */
  protected abstract VectorCode assembler();

  /** Its inner loop is all choice of instructions. */
  protected abstract Generator product(ProductTile tile);

  /** For an arithmetic whose cost is finite. */
  protected abstract Generator narrowProduct(NarrowProductTile tile);

  /**
   * All that chooses instructions beside the tile and the system, such as a processor's features.
   */
  protected abstract String dialect();

  @Override
  public final Emitted emit(Tile tile) {
    if (!KernelCache.OF_PROCESS.isOn()) {
      return generate(tile);
    }
    String description = dialect() + " " + OperatingSystem.THIS + " " + describe(tile);
    return Emitted.of(KernelCache.OF_PROCESS.bytes(description, () -> generate(tile).toBytes()));
  }

  /** A record's own {@code toString} takes longer to link than its tile takes to emit. */
  private static String describe(Tile tile) {
    StringBuilder text = new StringBuilder(tile.getClass().getSimpleName());
    try {
      for (RecordComponent component : tile.getClass().getRecordComponents()) {
        text.append(' ').append(component.getAccessor().invoke(tile));
      }
    } catch (ReflectiveOperationException impossible) {
      throw new LinkageError("every tile is a public record", impossible);
    }
    return text.toString();
  }

  private Emitted generate(Tile tile) {
    Generator generator =
        switch (tile) {
          case ProductTile product -> product(product);
          case NarrowProductTile product -> narrowProduct(product);
          case NarrowingTile narrowing -> new NarrowingGenerator(assembler(), narrowing);
          case NormRangeTile range -> new NormRangeGenerator(assembler(), range);
          case CopyTile copy -> new CopyGenerator(assembler(), copy);
          case WindowTile window -> new WindowGenerator(assembler(), window);
          case PointwiseTile pointwise -> new PointwiseGenerator(assembler(), pointwise);
          case RowTile row -> new RowGenerator(assembler(), row);
          case SumTile sum -> new SumGenerator(assembler(), sum);
          case WinogradInputTile input -> new WinogradInputGenerator(assembler(), input);
          case WinogradOutputTile output -> new WinogradOutputGenerator(assembler(), output);
        };
    return new Emitted(generator.assemble(), generator.prefetches());
  }

  @Override
  public final MemorySegment constants(Arena arena) {
    return Constant.table(lanes(), arena);
  }
}
