package dev.oarlock.program.spi;

import dev.oarlock.core.Tensor;
import dev.oarlock.core.TensorInfo;
import dev.oarlock.core.graph.ModelSource;
import dev.oarlock.program.ProgramDesc;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Supplier;

/** What loading and exporting need of a program, besides its description. */
public interface StoredProgram extends ProgramDesc {
  /** Every weight that a combined file holds for it, used or not, in any order. */
  List<TensorInfo> declaredWeights();

  ModelSource translate(Supplier<Map<String, Tensor>> weights);

  String exportName();

  /** The program as today's Paddle reads it, beside a combined file of just these weights. */
  byte[] exportBytes(Set<String> weights);
}
