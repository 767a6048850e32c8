package dev.oarlock.program.internal.binary;

import dev.oarlock.core.spi.Provides;
import dev.oarlock.program.spi.ProgramFormat;
import dev.oarlock.program.spi.StoredProgram;

/** Protobuf programs, bare or in the pickle of 2017. */
@Provides
public final class BinaryFormat implements ProgramFormat {
  private static final byte BLOCKS_TAG = 0x0a;

  @Override
  public String name() {
    return "pdmodel";
  }

  @Override
  public boolean recognises(byte[] start) {
    return start.length > 0 && (start[0] == BLOCKS_TAG || PickledWrapper.recognises(start));
  }

  @Override
  public StoredProgram parse(byte[] bytes) {
    if (PickledWrapper.recognises(bytes)) {
      PickledWrapper wrapper = new PickledWrapper(bytes);
      return new BinaryProgram(wrapper.program(), wrapper);
    }
    return new BinaryProgram(bytes, null);
  }
}
