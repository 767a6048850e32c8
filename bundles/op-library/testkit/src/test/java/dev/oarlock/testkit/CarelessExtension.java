package dev.oarlock.testkit;

import dev.oarlock.core.graph.Node;
import dev.oarlock.core.op.Kernel;
import dev.oarlock.core.op.Planning;
import dev.oarlock.core.op.ShapeRule;
import dev.oarlock.core.spi.Extension;
import dev.oarlock.core.spi.Provider;
import java.util.List;

/**
 * Holds a copying operator that ignores its axis, and takes for granted that there is a first one.
 */
public final class CarelessExtension implements Extension {
  @Override
  public String name() {
    return "careless";
  }

  @Override
  public List<Provider> providers() {
    return List.of();
  }

  @Override
  public List<Definition> definitions() {
    return List.of(new Definition("careless", List.of("x"), List.of("out"), 0, true, 0));
  }

  @Override
  public List<Implementation> kernels() {
    return List.of(new Implementation("careless", "cpu", 0, 1));
  }

  @Override
  public Object create(int factory, Node node) {
    ShapeRule rule = operands -> List.of(operands.type(0).withShape(operands.type(0).shape()[0]));
    Kernel kernel = Planning::view;
    return factory == 0 ? rule : kernel;
  }
}
