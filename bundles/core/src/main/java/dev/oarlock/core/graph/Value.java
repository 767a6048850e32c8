package dev.oarlock.core.graph;

import dev.oarlock.core.Tensor;
import dev.oarlock.core.TensorInfo;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** An edge of a graph. It is assigned once, and is known by its identity, not by its name. */
public final class Value {
  private final TensorInfo declared;
  private final @Nullable Tensor literal;

  private Value(TensorInfo declared, @Nullable Tensor literal) {
    this.declared = declared;
    this.literal = literal;
  }

  public static Value named(String name) {
    return new Value(TensorInfo.named(name), null);
  }

  public static Value declared(TensorInfo info) {
    return new Value(info, null);
  }

  /** A value that stands in the program itself, and that no node produces. */
  public static Value literal(Tensor tensor) {
    return new Value(TensorInfo.named("literal"), tensor);
  }

  public String name() {
    return declared.name();
  }

  public TensorInfo info() {
    return declared;
  }

  public Optional<Tensor> asLiteral() {
    return Optional.ofNullable(literal);
  }

  @Override
  public String toString() {
    return name();
  }
}
