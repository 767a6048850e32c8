package dev.oarlock.oplibrary;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import javax.annotation.processing.ProcessingEnvironment;
import javax.lang.model.element.AnnotationMirror;
import javax.lang.model.element.TypeElement;
import javax.lang.model.util.Elements;
import javax.tools.Diagnostic;
import javax.tools.StandardLocation;
import org.jspecify.annotations.Nullable;

/**
 * Puts each GPU kernel's PTX into the bundle. The PTX is also kept beside its source, to be
 * committed, with a first line that says which source it is from.
 */
record CudaHalf(ProcessingEnvironment environment, Sources sources, Nvcc nvcc) {
  private static final String STAMP = "// Compiled from sources with SHA-256 ";

  /** Returns the declarations whose PTX is now in the bundle. */
  Set<Declaration> build(List<Declaration> operators) throws IOException {
    Set<Declaration> built = new HashSet<>();
    Set<Path> unclaimed = new TreeSet<>(sources.kernels());
    for (Declaration declared : operators.stream().filter(Declaration::onGpu).toList()) {
      Optional<Path> source = sources.kernelOf(declared.type().getQualifiedName().toString());
      if (source.isEmpty()) {
        environment
            .getMessager()
            .printMessage(
                Diagnostic.Kind.ERROR,
                "it implements DeviceKernel, so "
                    + declared.type().getSimpleName()
                    + ".cu must lie beside it",
                declared.type(),
                declared.annotation());
      } else if (unclaimed.remove(source.get())
          && embed(source.get(), declared.type(), declared.annotation())) {
        built.add(declared);
      }
    }
    for (Path source : unclaimed) {
      embedForPass(source);
    }
    return built;
  }

  /** A kernel that only a device's pass adds to a graph is declared for no operator. */
  private void embedForPass(Path source) throws IOException {
    Elements elements = environment.getElementUtils();
    TypeElement type = elements.getTypeElement(sources.classOf(source));
    if (type != null
        && environment
            .getTypeUtils()
            .isAssignable(type.asType(), elements.getTypeElement(Api.GPU_KERNEL).asType())) {
      embed(source, type, null);
    } else {
      environment
          .getMessager()
          .printError(
              "%s:1: no operator class named %s beside it implements DeviceKernel"
                  .formatted(source, Sources.stem(source)));
    }
  }

  /** Whether there was PTX to put beside the class. */
  private boolean embed(Path source, TypeElement type, @Nullable AnnotationMirror annotation)
      throws IOException {
    Optional<String> ptx = ptx(source, type, annotation);
    if (ptx.isPresent()) {
      String name = type.getQualifiedName().toString().replace('.', '/') + ".ptx";
      try (OutputStream out =
          environment
              .getFiler()
              .createResource(StandardLocation.CLASS_OUTPUT, "", name)
              .openOutputStream()) {
        out.write(ptx.get().getBytes(UTF_8));
      }
    }
    return ptx.isPresent();
  }

  private Optional<String> ptx(Path source, TypeElement type, @Nullable AnnotationMirror annotation)
      throws IOException {
    Path committed = source.resolveSibling(Sources.stem(source) + ".ptx");
    String stamp = STAMP + sources.fingerprint(source);
    if (Files.exists(committed) && Files.readString(committed).startsWith(stamp)) {
      return Optional.of(Files.readString(committed));
    }
    try {
      Optional<String> ptx = nvcc.compile(source).map(code -> stamp + "\n" + code);
      if (ptx.isPresent()) {
        Path draft =
            Files.writeString(source.resolveSibling("." + committed.getFileName()), ptx.get());
        Files.move(draft, committed, StandardCopyOption.ATOMIC_MOVE);
      } else {
        String message =
            "only the CPU half is built: %s is not installed, and no %s matches %s"
                .formatted(nvcc.command(), committed.getFileName(), source.getFileName());
        environment.getMessager().printMessage(Diagnostic.Kind.WARNING, message, type, annotation);
      }
      return ptx;
    } catch (Nvcc.Refusal e) {
      environment.getMessager().printError(e.getMessage());
      return Optional.empty();
    }
  }
}
