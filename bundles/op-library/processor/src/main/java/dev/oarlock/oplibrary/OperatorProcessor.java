package dev.oarlock.oplibrary;

import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import javax.annotation.processing.AbstractProcessor;
import javax.annotation.processing.Messager;
import javax.annotation.processing.RoundEnvironment;
import javax.annotation.processing.SupportedAnnotationTypes;
import javax.annotation.processing.SupportedOptions;
import javax.lang.model.SourceVersion;
import javax.lang.model.element.Element;
import javax.lang.model.element.TypeElement;
import javax.tools.Diagnostic;

/**
 * Checks a bundle's sources, builds its CUDA half, and generates the extension that lists it all.
 */
// Of all, or javac would warn of unused options wherever there is no operator, as in tests.
@SupportedAnnotationTypes("*")
@SupportedOptions({
  OperatorProcessor.BUNDLE,
  OperatorProcessor.SOURCES,
  OperatorProcessor.NVCC,
  OperatorProcessor.GPU_WARNINGS
})
public final class OperatorProcessor extends AbstractProcessor {
  static final String BUNDLE = "oarlock.bundle";
  static final String SOURCES = "oarlock.sources";
  static final String NVCC = "oarlock.nvcc";
  static final String GPU_WARNINGS = "oarlock.gpuWarnings";

  @Override
  public SourceVersion getSupportedSourceVersion() {
    return SourceVersion.latestSupported();
  }

  @Override
  public boolean process(Set<? extends TypeElement> annotations, RoundEnvironment round) {
    TypeElement[] ours =
        annotations.stream()
            .filter(annotation -> Api.ANNOTATIONS.contains(annotation.toString()))
            .toArray(TypeElement[]::new);
    if (ours.length == 0) {
      return false;
    }
    Declarations declarations = new Declarations(processingEnv);
    for (Element element : round.getElementsAnnotatedWithAny(ours)) {
      declarations.add((TypeElement) element);
    }
    try {
      build(declarations);
    } catch (IOException e) {
      processingEnv.getMessager().printError("cannot build the operator bundle: " + e);
    }
    return false;
  }

  private void build(Declarations declarations) throws IOException {
    Sources sources =
        option(SOURCES, "").isEmpty() ? Sources.NONE : Sources.sort(Path.of(option(SOURCES, "")));
    Messager messager = processingEnv.getMessager();
    for (Path file : sources.unknown()) {
      messager.printError(
          file + ":1: a source of unknown kind; only " + Sources.KINDS + " may stand here");
    }
    if (!declarations.areValid() || !sources.unknown().isEmpty()) {
      return;
    }
    CudaHalf cuda = new CudaHalf(processingEnv, sources, new Nvcc(option(NVCC, "nvcc")));
    Set<Declaration> built = cuda.build(declarations.operators());
    if (Boolean.parseBoolean(option(GPU_WARNINGS, "true"))) {
      warnOfMissingGpuKernels(declarations.operators());
    }
    new ExtensionWriter(option(BUNDLE, "operators"), declarations, built::contains)
        .write(processingEnv.getFiler());
  }

  private void warnOfMissingGpuKernels(List<Declaration> operators) {
    List<String> onGpu =
        operators.stream()
            .filter(Declaration::onGpu)
            .flatMap(declared -> declared.names().stream())
            .toList();
    for (Declaration declared : operators) {
      List<String> lacking =
          declared.names().stream().filter(name -> !onGpu.contains(name)).toList();
      if (declared.defines() && !declared.cpuOnly() && !lacking.isEmpty()) {
        String message =
            String.join(", ", lacking)
                + " has no GPU kernel: implement DeviceKernel, or declare cpuOnly = true";
        processingEnv
            .getMessager()
            .printMessage(Diagnostic.Kind.WARNING, message, declared.type(), declared.annotation());
      }
    }
  }

  private String option(String name, String fallback) {
    return Objects.requireNonNullElse(processingEnv.getOptions().get(name), fallback);
  }
}
