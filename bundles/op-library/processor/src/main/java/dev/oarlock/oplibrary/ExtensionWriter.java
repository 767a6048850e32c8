package dev.oarlock.oplibrary;

import java.io.IOException;
import java.io.Writer;
import java.util.List;
import java.util.StringJoiner;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import javax.annotation.processing.Filer;
import javax.lang.model.element.TypeElement;
import javax.tools.StandardLocation;

/**
 * Writes a bundle's extension class and its {@code ServiceLoader} entry. From the annotations on
 * that class, bnd writes the Declarative Services descriptor and the capabilities.
 */
record ExtensionWriter(String bundle, Declarations declarations, Predicate<Declaration> hasPtx) {
  private static final String CLASS_NAME = "GeneratedExtension";

  @SuppressWarnings("InlineFormatString") // Too long to stand inside a method.
  private static final String SOURCE =
      """
      package %s;

      import dev.oarlock.core.graph.Node;
      import dev.oarlock.core.spi.Extension;
      import dev.oarlock.core.spi.Provider;
      import java.util.List;
      import org.osgi.annotation.bundle.Capability;
      import org.osgi.service.component.annotations.Component;

      @javax.annotation.processing.Generated("op-library")
      @Component(service = Extension.class)
      %s
      public final class GeneratedExtension implements Extension {
        private final List<Provider> providers = List.of(%s);

        public GeneratedExtension() {}

        @Override
        public String name() {
          return "%s";
        }

        @Override
        public List<Provider> providers() {
          return providers;
        }

        @Override
        public List<Definition> definitions() {
          return List.of(%s);
        }

        @Override
        public List<Implementation> kernels() {
          return List.of(%s);
        }

        @Override
        public Object create(int factory, Node node) {
          var attributes = node.attributes();
          switch (factory) {
      %s
            default: throw new IllegalArgumentException("no factory " + factory);
          }
        }
      }
      """;

  void write(Filer filer) throws IOException {
    String name = packageName() + "." + CLASS_NAME;
    try (Writer out = filer.createSourceFile(name).openWriter()) {
      out.write(source());
    }
    try (Writer out =
        filer
            .createResource(StandardLocation.CLASS_OUTPUT, "", "META-INF/services/" + Api.EXTENSION)
            .openWriter()) {
      out.write(name + "\n");
    }
  }

  /** Named after the bundle, so that two bundles on one class path never collide. */
  private String packageName() {
    return Pattern.compile("\\.")
            .splitAsStream(bundle)
            .map(ExtensionWriter::identifier)
            .collect(Collectors.joining("."))
        + ".internal";
  }

  private static String identifier(String part) {
    String word = part.replaceAll("\\W", "_");
    return javax.lang.model.SourceVersion.isName(word) ? word : "_" + word;
  }

  private String source() {
    StringJoiner capabilities = new StringJoiner("\n");
    StringJoiner definitions = new StringJoiner(",\n        ");
    StringJoiner kernels = new StringJoiner(",\n        ");
    StringJoiner factories = new StringJoiner("\n");
    int factory = 0;
    for (Declaration declared : declarations.operators()) {
      for (String name : declared.names()) {
        for (String device : declared.devices()) {
          if (device.equals("cpu") || hasPtx.test(declared)) {
            capabilities.add(capability(name, device, declared));
            kernels.add(
                "new Implementation(\"%s\", \"%s\", %s, %s)"
                    .formatted(name, device, declared.rank(), factory));
          }
        }
        if (declared.defines()) {
          definitions.add(
              "new Definition(\"%s\", %s, %s, %s, %s, %s)"
                  .formatted(
                      name,
                      list(declared.inputs()),
                      list(declared.outputs()),
                      declared.rank(),
                      declared.cpuOnly(),
                      factory));
        }
      }
      factories.add("      case " + factory++ + ": return " + declared.factory() + ";");
    }
    String providers =
        declarations.providers().stream()
            .map(TypeElement::getQualifiedName)
            .map(name -> "new " + name + "()")
            .collect(Collectors.joining(", "));
    return SOURCE.formatted(
        packageName(), capabilities, providers, bundle, definitions, kernels, factories);
  }

  private static String capability(String name, String device, Declaration declared) {
    String attributes =
        "\"device=%s\", \"rank:Long=%s\", \"cpu-only=%s\""
            .formatted(device, declared.rank(), declared.cpuOnly());
    return "@Capability(namespace = \"dev.oarlock.operator\", name = \"%s\", attribute = {%s})"
        .formatted(name, attributes);
  }

  private static String list(List<String> words) {
    return words.stream()
        .map(word -> "\"" + word + "\"")
        .collect(Collectors.joining(", ", "List.of(", ")"));
  }
}
