package dev.oarlock.program.spi;

/** What loading and exporting need of a program, besides its description. */
public interface StoredProgram extends ProgramDesc {
  /** Every weight that a combined file holds for it, used or not, in any order. */
  List<TensorInfo> declaredWeights();

  ModelSource translate(Supplier<Map<String, Tensor>> weights);

  String exportName();

  /** The program as today's Paddle reads it, beside a combined file of just these weights. */
  byte[] exportBytes(Set<String> weights);
}
