package dev.oarlock.program;

import dev.oarlock.core.BadInputException;
import dev.oarlock.core.Engine;
import dev.oarlock.core.Tensor;
import dev.oarlock.program.internal.Formats;
import dev.oarlock.program.internal.StoredModel;
import dev.oarlock.program.spi.StoredProgram;
import java.nio.file.Path;
import java.util.Map;

/** Restores programs and models of every generation. The content decides the format. */
public final class Programs {
  private final Formats formats;

  private Programs(Formats formats) {
    this.formats = formats;
  }

  /** Reads the formats whose bundles the engine has. */
  public static Programs of(Engine engine) {
    return new Programs(new Formats(engine.providers()));
  }

  /**
   * Restores a program from bytes.
   *
   * @param origin where they came from, for the message if they are no program
   */
  public ProgramDesc parse(byte[] bytes, String origin) {
    return formats.parse(bytes, origin);
  }

  /** Puts a program that {@link #parse} has restored together with weights. */
  public PaddleModel assemble(ProgramDesc program, Map<String, Tensor> weights) {
    if (!(program instanceof StoredProgram parsed)) {
      throw new BadInputException("the program was not restored by Programs");
    }
    return StoredModel.inMemory(parsed, weights);
  }

  /** Restores a model from its folder or program file. Its weights are read at first use. */
  public PaddleModel read(Path model) {
    return StoredModel.read(model, formats);
  }
}
