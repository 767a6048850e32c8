package dev.oarlock.oplibrary;

import java.io.IOException;
import java.util.Set;
import javax.annotation.processing.AbstractProcessor;
import javax.annotation.processing.RoundEnvironment;
import javax.annotation.processing.SupportedAnnotationTypes;
import javax.annotation.processing.SupportedOptions;
import javax.lang.model.SourceVersion;
import javax.lang.model.element.Element;
import javax.lang.model.element.TypeElement;
import javax.tools.Diagnostic;

/** Checks a bundle's operators and providers, and generates the extension that lists them. */
@SupportedAnnotationTypes({Api.OPERATOR, Api.KERNEL_FOR, Api.PROVIDES})
@SupportedOptions(OperatorProcessor.BUNDLE_OPTION)
public final class OperatorProcessor extends AbstractProcessor {
  static final String BUNDLE_OPTION = "oarlock.bundle";

  @Override
  public SourceVersion getSupportedSourceVersion() {
    return SourceVersion.latestSupported();
  }

  @Override
  public boolean process(Set<? extends TypeElement> annotations, RoundEnvironment round) {
    if (annotations.isEmpty()) {
      return false;
    }
    Declarations declarations = new Declarations(processingEnv);
    for (Element element :
        round.getElementsAnnotatedWithAny(annotations.toArray(TypeElement[]::new))) {
      declarations.add((TypeElement) element);
    }
    if (declarations.areValid()) {
      String bundle = processingEnv.getOptions().getOrDefault(BUNDLE_OPTION, "operators");
      try {
        new ExtensionWriter(bundle, declarations).write(processingEnv.getFiler());
      } catch (IOException e) {
        processingEnv
            .getMessager()
            .printMessage(Diagnostic.Kind.ERROR, "cannot write the bundle's descriptors: " + e);
      }
    }
    return true;
  }
}
