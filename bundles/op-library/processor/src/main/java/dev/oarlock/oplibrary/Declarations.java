package dev.oarlock.oplibrary;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.regex.Pattern;
import javax.annotation.processing.ProcessingEnvironment;
import javax.lang.model.element.AnnotationMirror;
import javax.lang.model.element.AnnotationValue;
import javax.lang.model.element.Element;
import javax.lang.model.element.ElementKind;
import javax.lang.model.element.ExecutableElement;
import javax.lang.model.element.Modifier;
import javax.lang.model.element.TypeElement;
import javax.lang.model.type.DeclaredType;
import javax.lang.model.util.ElementFilter;
import javax.tools.Diagnostic;
import org.jspecify.annotations.Nullable;

/** Reads the annotated classes of a bundle, and reports each fault at its line. */
final class Declarations {
  private static final Pattern NAME = Pattern.compile("[A-Za-z_][\\w.]*");
  private static final Pattern SLOT = Pattern.compile("[A-Za-z_][\\w.@]*\\??");

  private final ProcessingEnvironment environment;
  private final List<Declaration> operators = new ArrayList<>();
  private final List<TypeElement> providers = new ArrayList<>();
  private final Map<String, TypeElement> declaredBy = new HashMap<>();
  private boolean valid = true;

  /** Of the annotation that is being read. */
  private final List<String> faults = new ArrayList<>();

  Declarations(ProcessingEnvironment environment) {
    this.environment = environment;
  }

  List<Declaration> operators() {
    return operators;
  }

  List<TypeElement> providers() {
    return providers;
  }

  boolean areValid() {
    return valid;
  }

  void add(TypeElement type) {
    for (AnnotationMirror annotation : type.getAnnotationMirrors()) {
      switch (annotation.getAnnotationType().toString()) {
        case Api.OPERATOR -> addOperator(type, annotation, true);
        case Api.KERNEL_FOR -> addOperator(type, annotation, false);
        case Api.PROVIDES -> addProvider(type);
        default -> {}
      }
      for (String fault : faults) {
        environment.getMessager().printMessage(Diagnostic.Kind.ERROR, fault, type, annotation);
      }
      valid &= faults.isEmpty();
      faults.clear();
    }
  }

  private void addProvider(TypeElement type) {
    require(is(type, Api.PROVIDER), type.getSimpleName() + " must implement Provider");
    require(
        canBeMade(type) && hasConstructor(type, List.of()),
        type.getSimpleName()
            + " must be a public class with a public constructor that takes nothing");
    providers.add(type);
  }

  private void addOperator(TypeElement type, AnnotationMirror annotation, boolean defines) {
    Map<String, Object> values = new HashMap<>();
    environment
        .getElementUtils()
        .getElementValuesWithDefaults(annotation)
        .forEach((key, value) -> values.put(key.getSimpleName().toString(), value.getValue()));
    Declaration declared =
        new Declaration(
            type,
            annotation,
            strings(values.get("name")),
            strings(values.get("inputs")),
            strings(values.get("outputs")),
            values.get("rank") instanceof Integer rank ? rank : 0,
            Objects.equals(values.get("cpuOnly"), true),
            defines,
            is(type, Api.KERNEL),
            is(type, Api.GPU_KERNEL),
            factory(type));
    String names = String.join(", ", declared.names());
    require(!declared.names().isEmpty(), "no operator is named");
    require(
        !(declared.cpuOnly() && declared.onGpu()),
        names + " is declared cpuOnly, but implements DeviceKernel");
    require(
        declared.onCpu() || (!defines && declared.onGpu()),
        names + " has no CPU kernel: implement Kernel");
    require(
        !defines || is(type, Api.SHAPE_RULE), names + " has no shape rule: implement ShapeRule");
    require(
        canBeMade(type) && !declared.factory().isEmpty(),
        names
            + " has a wrong signature: it must be a public record of its attributes, or a public class with a public constructor that takes such a record, a Node or nothing, and throws no checked exception");
    for (String name : declared.names()) {
      require(NAME.matcher(name).matches(), "'" + name + "' is no operator name");
      for (String device : declared.devices()) {
        TypeElement earlier = declaredBy.put(name + " " + device, type);
        require(earlier == null, name + " is declared twice in this bundle, also by " + earlier);
      }
    }
    for (List<String> slots : List.of(declared.inputs(), declared.outputs())) {
      for (String slot : slots) {
        require(SLOT.matcher(slot).matches(), "'" + slot + "' is no slot name");
      }
    }
    operators.add(declared);
  }

  /** Empty if there is no way to make it. */
  private String factory(TypeElement type) {
    boolean takesNode = hasConstructor(type, List.of(Api.NODE));
    if (takesNode || hasConstructor(type, List.of())) {
      return "new " + type.getQualifiedName() + (takesNode ? "(node)" : "()");
    }
    try {
      Factories factories = new Factories(environment.getElementUtils());
      if (type.getKind() == ElementKind.RECORD) {
        return factories.of(type);
      }
      TypeElement attributes = recordTakenBy(type);
      return attributes == null
          ? ""
          : "new " + type.getQualifiedName() + "(" + factories.of(attributes) + ")";
    } catch (IllegalArgumentException e) {
      faults.add("cannot read the attribute " + e.getMessage());
      return "";
    }
  }

  /** A class that needs state of its own takes the record of its attributes. */
  private static @Nullable TypeElement recordTakenBy(TypeElement type) {
    for (ExecutableElement constructor : ElementFilter.constructorsIn(type.getEnclosedElements())) {
      if (constructor.getParameters().size() == 1
          && constructor.getParameters().getFirst().asType() instanceof DeclaredType parameter
          && parameter.asElement().getKind() == ElementKind.RECORD
          && hasConstructor(type, List.of(parameter.toString()))) {
        return (TypeElement) parameter.asElement();
      }
    }
    return null;
  }

  static List<String> strings(@Nullable Object value) {
    return value instanceof List<?> list
        ? list.stream().map(element -> ((AnnotationValue) element).getValue().toString()).toList()
        : value instanceof String text ? List.of(text) : List.of();
  }

  private boolean is(TypeElement type, String supertype) {
    return environment
        .getTypeUtils()
        .isAssignable(
            type.asType(), environment.getElementUtils().getTypeElement(supertype).asType());
  }

  private static boolean canBeMade(TypeElement type) {
    boolean reachable = !type.getModifiers().contains(Modifier.ABSTRACT);
    for (Element at = type; at instanceof TypeElement nested; at = nested.getEnclosingElement()) {
      reachable &=
          nested.getModifiers().contains(Modifier.PUBLIC)
              && (!nested.getNestingKind().isNested()
                  || nested.getModifiers().contains(Modifier.STATIC));
    }
    return reachable && !type.getQualifiedName().contentEquals(type.getSimpleName());
  }

  private static boolean hasConstructor(TypeElement type, List<String> parameters) {
    for (ExecutableElement constructor : ElementFilter.constructorsIn(type.getEnclosedElements())) {
      if (constructor.getModifiers().contains(Modifier.PUBLIC)
          && constructor.getThrownTypes().isEmpty()
          && constructor.getParameters().stream()
              .map(parameter -> parameter.asType().toString())
              .toList()
              .equals(parameters)) {
        return true;
      }
    }
    return false;
  }

  private void require(boolean holds, String fault) {
    if (!holds) {
      faults.add(fault);
    }
  }
}
