package dev.oarlock.itests.support;

import static org.assertj.core.api.Assertions.assertThat;

import aQute.bnd.osgi.Builder;
import aQute.bnd.osgi.Jar;
import dev.oarlock.core.Engine;
import java.nio.file.Files;
import java.nio.file.Path;
import javax.tools.ToolProvider;

/** Builds bundles as op-library does, without starting Maven. */
public final class OperatorBundles {
  @SuppressWarnings("InlineFormatString") // Too long to stand inside a method.
  private static final String SOURCE =
      """
      package ops;
      import dev.oarlock.core.*;
      import dev.oarlock.core.op.*;
      %s
      public class Made implements ShapeRule, Kernel {
        public java.util.List<TensorType> infer(Operands operands) { return operands.types(0); }
        public Step plan(Planning planning) {
          return call -> {
            for (int at = 0; at < call.input(0).size(); at++) {
              double x = call.input(0).getDouble(at);
              call.output(0).setDouble(at, %s);
            }
          };
        }
      }
      """;

  private OperatorBundles() {}

  /** A bundle with one elementwise operator, given by its annotation and an expression of x. */
  public static Path build(
      String name, int version, String annotation, String expression, String... instructions)
      throws Exception {
    Path work = Files.createTempDirectory(Path.of("target"), "bundle").toAbsolutePath();
    Path source =
        Files.writeString(work.resolve("Made.java"), SOURCE.formatted(annotation, expression));
    Path classes = work.resolve("classes");
    String[] options = {
      "-d",
      classes.toString(),
      "-processor",
      "dev.oarlock.oplibrary.OperatorProcessor",
      "-Aoarlock.bundle=" + name,
      source.toString()
    };
    assertThat(ToolProvider.getSystemJavaCompiler().run(null, null, null, options)).isZero();
    try (Builder bnd = new Builder()) {
      bnd.addClasspath(classes.toFile());
      bnd.addClasspath(
          Path.of(Engine.class.getProtectionDomain().getCodeSource().getLocation().toURI())
              .toFile());
      bnd.setBundleSymbolicName(name);
      bnd.setBundleVersion(version + ".0.0");
      bnd.setPrivatePackage("ops," + name + ".internal");
      for (int at = 0; at < instructions.length; at += 2) {
        bnd.setProperty(instructions[at], instructions[at + 1]);
      }
      Jar jar = bnd.build();
      jar.write(work.resolve(name + ".jar").toFile());
    }
    return work.resolve(name + ".jar");
  }
}
