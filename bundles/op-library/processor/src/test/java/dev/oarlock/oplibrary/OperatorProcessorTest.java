package dev.oarlock.oplibrary;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.oarlock.core.graph.Attributes;
import dev.oarlock.core.graph.Node;
import dev.oarlock.core.graph.Value;
import dev.oarlock.core.spi.Extension;
import java.io.IOException;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.ServiceLoader;
import java.util.function.BiFunction;
import java.util.stream.Stream;
import javax.tools.DiagnosticCollector;
import javax.tools.JavaCompiler;
import javax.tools.JavaFileObject;
import javax.tools.ToolProvider;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.DisabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;

class OperatorProcessorTest {
  private static final String RULE =
      "public java.util.List<dev.oarlock.core.TensorType> infer(Operands o) { return null; }";
  private static final String CPU = "public Step plan(Planning p) { return null; }";
  private static final String GPU = "public void planLaunches(LaunchPlanning p) {}";

  @TempDir Path sources;
  @TempDir Path classes;
  @TempDir Path tools;

  /** The annotation stands on line 3. */
  private void write(String name, String annotation, String interfaces, String body)
      throws IOException {
    Files.createDirectories(sources.resolve("ops"));
    Files.writeString(
        sources.resolve("ops/" + name + ".java"),
        "package ops;\nimport dev.oarlock.core.op.*;\n%s\npublic class %s implements %s { %s }"
            .formatted(annotation, name, interfaces, body));
  }

  private void writeWithGpu() throws IOException {
    write(
        "Both", "@Operator(name = \"both\")", "ShapeRule, Kernel, DeviceKernel", RULE + CPU + GPU);
    Files.writeString(sources.resolve("ops/Both.cu"), "// first\n");
  }

  private List<String> compile(String nvcc) throws IOException {
    JavaCompiler compiler = ToolProvider.getSystemJavaCompiler();
    DiagnosticCollector<JavaFileObject> diagnostics = new DiagnosticCollector<>();
    try (Stream<Path> tree = Files.walk(sources);
        var files = compiler.getStandardFileManager(null, null, UTF_8)) {
      List<String> options =
          List.of(
              "-d",
              classes.toString(),
              "-Aoarlock.bundle=my.ops",
              "-Aoarlock.sources=" + sources,
              "-Aoarlock.nvcc=" + tools.resolve(nvcc));
      var task =
          compiler.getTask(
              null,
              files,
              diagnostics,
              options,
              null,
              files.getJavaFileObjectsFromPaths(
                  tree.filter(file -> file.toString().endsWith(".java")).sorted().toList()));
      task.setProcessors(List.of(new OperatorProcessor()));
      task.call();
    }
    return diagnostics.getDiagnostics().stream()
        .map(
            found ->
                found.getKind()
                    + " "
                    + found.getLineNumber()
                    + ": "
                    + found.getMessage(Locale.ROOT))
        .toList();
  }

  private String generated() throws IOException {
    return Files.readString(classes.resolve("my/ops/internal/GeneratedExtension.java"));
  }

  @Test
  void writesTheDescriptors() throws IOException {
    write(
        "Good",
        "@Operator(name = {\"one\", \"two\"}, cpuOnly = true)",
        "ShapeRule, Kernel",
        RULE + CPU);
    assertThat(compile("absent")).isEmpty();
    assertThat(classes.resolve("META-INF/services/dev.oarlock.core.spi.Extension"))
        .hasContent("my.ops.internal.GeneratedExtension");
    assertThat(generated())
        .contains("@Component", "namespace = \"dev.oarlock.operator\", name = \"two\"");
  }

  @Test
  void warnsOfADefinitionWithoutAGpuKernelButNotOfAnOverride() throws IOException {
    write("Defined", "@Operator(name = \"mine\")", "ShapeRule, Kernel", RULE + CPU);
    write("Faster", "@KernelFor(name = \"relu\")", "Kernel", CPU);
    assertThat(compile("absent"))
        .singleElement()
        .asString()
        .startsWith("WARNING 3: mine has no GPU kernel");
  }

  static Stream<Arguments> faults() {
    return Stream.of(
        Arguments.of("ShapeRule", RULE, "bad has no CPU kernel"),
        Arguments.of("ShapeRule, DeviceKernel", RULE + GPU, "bad has no CPU kernel"),
        Arguments.of("Kernel", CPU, "bad has no shape rule"),
        Arguments.of(
            "ShapeRule, Kernel", RULE + CPU + "public Bad(int x) {}", "bad has a wrong signature"),
        Arguments.of(
            "ShapeRule, Kernel, DeviceKernel",
            RULE + CPU + GPU,
            "it implements DeviceKernel, so Bad.cu must lie beside it"));
  }

  @ParameterizedTest
  @MethodSource("faults")
  void failsAtTheOffendingLine(String interfaces, String body, String message) throws IOException {
    write("Bad", "@Operator(name = \"bad\")", interfaces, body);
    assertThat(compile("absent")).first().asString().startsWith("ERROR 3: " + message);
  }

  private void writeRecord(String components) throws IOException {
    Files.createDirectories(sources.resolve("ops"));
    Files.writeString(
        sources.resolve("ops/Typed.java"),
        """
        package ops;
        import dev.oarlock.core.op.*; import dev.oarlock.core.op.Attribute.*;
        @Operator(name = {"one", "two"}, cpuOnly = true)
        public record Typed(%s) implements ShapeRule, Kernel { %s
          public record Group(@Positive int groups) {} }
        """
            .formatted(components, RULE + CPU));
  }

  @Test
  void givesAClassTheRecordThatItsConstructorTakes() throws Exception {
    Files.createDirectories(sources.resolve("ops"));
    Files.writeString(
        sources.resolve("ops/Holder.java"),
        """
        package ops;
        import dev.oarlock.core.op.*;
        @Operator(name = "holder", cpuOnly = true)
        public final class Holder implements ShapeRule, Kernel { %s
          public record Given(int hiddenSize) {}
          private final Given given;
          public Holder(Given given) { this.given = given; }
          @Override public String toString() { return given.toString(); } }
        """
            .formatted(RULE + CPU));
    assertThat(compile("absent")).isEmpty();
    try (var loader =
        new URLClassLoader(new URL[] {classes.toUri().toURL()}, getClass().getClassLoader())) {
      Extension extension = ServiceLoader.load(Extension.class, loader).findFirst().orElseThrow();
      Attributes attributes = Attributes.NONE.with("hidden_size", 3);
      assertThat(extension.create(0, Node.of("holder", List.of(), Value.named("out"), attributes)))
          .hasToString("Given[hiddenSize=3]");
    }
  }

  @Test
  void readsARecordsComponentsFromTheAttributes() throws Exception {
    writeRecord(
        """
        String operator, @IfOperator("two") boolean second, @Default("1e-10") double epsilon,
        @Default("-1") int beginNormAxis, @Named({"keepdim", "keep_dim"}) boolean keeps,
        @OneOf({"max", "avg"}) String mode, @Default("int64") dev.oarlock.core.DataType dtype,
        Typed.Group group\
        """);
    assertThat(compile("absent")).isEmpty();
    try (var loader =
        new URLClassLoader(new URL[] {classes.toUri().toURL()}, getClass().getClassLoader())) {
      Extension extension = ServiceLoader.load(Extension.class, loader).findFirst().orElseThrow();
      BiFunction<String, Map<String, ?>, Object> make =
          (name, attributes) ->
              extension.create(
                  0, Node.of(name, List.of(), Value.named("out"), Attributes.of(attributes)));
      assertThat(make.apply("one", Map.of()))
          .hasToString(
              "Typed[operator=one, second=false, epsilon=1.0E-10, beginNormAxis=-1, keeps=false,"
                  + " mode=max, dtype=int64, group=Group[groups=1]]");
      assertThat(make.apply("two", Map.of("begin_norm_axis", 2L, "keep_dim", true, "groups", 3L)))
          .asString()
          .contains("second=true", "beginNormAxis=2", "keeps=true", "groups=3");
      assertThatThrownBy(() -> make.apply("one", Map.of("mode", "lp")))
          .hasMessage("mode is 'lp', but only max, avg can be run");
      assertThatThrownBy(() -> make.apply("one", Map.of("groups", 0L)))
          .hasMessage("groups is 0, but must be at least 1");
    }
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          Thread x                          | x: no attribute has the type java.lang.Thread
          @Default("yes") boolean x         | x: 'yes' is neither true nor false
          @Default("1.5") int x             | x: For input string
          @OneOf("a") int x                 | x: @OneOf needs the type java.lang.String
          @Positive @Default("2") int x     | x: it can have no @Default
          Typed x                           | x: ops.Typed must be public, and not hold itself
          """)
  void failsOnAnAttributeThatCannotBeRead(String component, String message) throws IOException {
    writeRecord(component);
    assertThat(compile("absent"))
        .first()
        .asString()
        .startsWith("ERROR 3: cannot read the attribute " + message);
  }

  @Test
  void failsOnANameTwice() throws IOException {
    write("First", "@Operator(name = \"same\")", "ShapeRule, Kernel", RULE + CPU);
    write("Second", "@KernelFor(name = \"same\")", "Kernel", CPU);
    assertThat(compile("absent"))
        .containsExactly("ERROR 3: same is declared twice in this bundle, also by ops.First");
  }

  @ParameterizedTest
  @CsvSource({"helper.cpp, a source of unknown kind", "Stray.cu, no operator class named Stray"})
  void failsOnAStraySource(String file, String message) throws IOException {
    write("Good", "@Operator(name = \"one\", cpuOnly = true)", "ShapeRule, Kernel", RULE + CPU);
    Files.writeString(sources.resolve("ops").resolve(file), "");
    assertThat(compile("absent"))
        .singleElement()
        .asString()
        .startsWith("ERROR")
        .contains(file + ":1: " + message);
  }

  @Test
  @DisabledOnOs(OS.WINDOWS)
  void withoutNvccUsesOnlyPtxThatMatchesTheSource() throws IOException {
    writeWithGpu();
    standIn("echo compiled > \"$6\"");
    assertThat(compile("nvcc")).isEmpty();

    Files.delete(classes.resolve("ops/Both.ptx"));
    Files.writeString(sources.resolve("ops/Both.cu"), "\uFEFF// first\r\n");
    assertThat(compile("absent")).isEmpty();
    assertThat(classes.resolve("ops/Both.ptx")).content().endsWith("compiled\n");
    assertThat(generated()).contains("\"gpu\"");

    Files.writeString(sources.resolve("ops/Both.cu"), "// second\n");
    assertThat(compile("absent"))
        .singleElement()
        .asString()
        .startsWith("WARNING 3: only the CPU half is built");
    assertThat(generated()).contains("\"cpu\"").doesNotContain("\"gpu\"");
  }

  @Test
  @DisabledOnOs(OS.WINDOWS)
  void compilesAKernelThatIsDeclaredForNoOperator() throws IOException {
    writeWithGpu();
    write("Fused", "", "DeviceKernel", GPU);
    Files.writeString(sources.resolve("ops/Fused.cu"), "");
    standIn("echo compiled > \"$6\"");
    assertThat(compile("nvcc")).isEmpty();
    assertThat(classes.resolve("ops/Fused.ptx")).content().endsWith("compiled\n");
    assertThat(generated()).doesNotContain("Fused");
  }

  @Test
  @DisabledOnOs(OS.WINDOWS)
  void failsWithNvccsOwnWords() throws IOException {
    writeWithGpu();
    standIn("echo 'Both.cu(7): error: expected a ;'; exit 1");
    assertThat(compile("nvcc")).containsExactly("ERROR -1: Both.cu(7): error: expected a ;");
  }

  @Test
  @DisabledOnOs(OS.WINDOWS)
  void asksForAnOldPtxVersionOnlyIfTheAssemblerAcceptsIt() throws IOException {
    writeWithGpu();
    String compiler = "[ $1 = -cubin ] || printf '.version 9.0\\n.target sm_75\\n' > \"$6\"";
    standIn(compiler);
    assertThat(compile("nvcc")).isEmpty();
    assertThat(classes.resolve("ops/Both.ptx")).content().endsWith(".version 7.0\n.target sm_60\n");

    Files.writeString(sources.resolve("ops/Both.cu"), "// needs tensor cores\n");
    standIn(compiler + "; [ $2 != -arch=sm_75 ]");
    assertThat(compile("nvcc")).isEmpty();
    assertThat(classes.resolve("ops/Both.ptx")).content().endsWith(".version 7.0\n.target sm_80\n");

    Files.writeString(sources.resolve("ops/Both.cu"), "// needs more\n");
    standIn(compiler + "; [ $1 != -cubin ]");
    assertThat(compile("nvcc")).isEmpty();
    assertThat(classes.resolve("ops/Both.ptx")).content().endsWith(".version 9.0\n.target sm_75\n");
  }

  private void standIn(String script) throws IOException {
    assertThat(
            Files.writeString(tools.resolve("nvcc"), "#!/bin/sh\n" + script + "\n")
                .toFile()
                .setExecutable(true))
        .isTrue();
  }
}
