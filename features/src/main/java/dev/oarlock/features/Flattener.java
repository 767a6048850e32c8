package dev.oarlock.features;

import java.io.IOException;
import java.io.Reader;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.felix.feature.impl.FeatureServiceImpl;
import org.osgi.service.feature.Feature;
import org.osgi.service.feature.FeatureBundle;
import org.osgi.service.feature.FeatureExtension;
import org.osgi.service.feature.ID;

/**
 * Turns the Feature JSON into {@code index.properties} at build time, which spares each start a
 * JSON parser. For each feature it lists the bundles and framework properties, with those of the
 * features that it requires; for each command, its feature.
 */
public final class Flattener {
  private final Map<String, Feature> features = new TreeMap<>();

  private Flattener() {}

  public static void main(String[] arguments) throws IOException {
    Path folder = Path.of(arguments[0]);
    Flattener flattener = new Flattener();
    try (DirectoryStream<Path> files = Files.newDirectoryStream(folder, "*.json")) {
      for (Path file : files) {
        try (Reader json = Files.newBufferedReader(file)) {
          Feature feature = new FeatureServiceImpl().readFeature(json);
          flattener.features.put(feature.getID().getArtifactId(), feature);
        }
      }
    }
    Files.write(folder.resolve("index.properties"), flattener.index());
  }

  private List<String> index() {
    List<String> lines = new ArrayList<>();
    features.forEach(
        (name, feature) -> {
          List<Feature> parts = withRequired(name).distinct().map(features::get).toList();
          lines.add(
              "bundles."
                  + name
                  + "="
                  + parts.stream()
                      .flatMap(part -> part.getBundles().stream())
                      .map(Flattener::path)
                      .distinct()
                      .collect(Collectors.joining(" ")));
          parts.forEach(
              part ->
                  text(part, "framework-launching-properties")
                      .forEach(property -> lines.add("property." + name + "." + property)));
          text(feature, "commands")
              .forEach(command -> lines.add("command." + command + "=" + name));
        });
    return lines;
  }

  private Stream<String> withRequired(String name) {
    Feature feature = Objects.requireNonNull(features.get(name), "there is no feature " + name);
    return Stream.concat(
        text(feature, "requires").stream().flatMap(this::withRequired), Stream.of(name));
  }

  private static List<String> text(Feature feature, String extension) {
    return Optional.ofNullable(feature.getExtensions().get(extension))
        .map(FeatureExtension::getText)
        .orElse(List.of());
  }

  /** The bundle's place in a Maven repository; after a question mark if it may be missing. */
  private static String path(FeatureBundle bundle) {
    ID id = bundle.getID();
    return (Boolean.parseBoolean(String.valueOf(bundle.getMetadata().get("optional"))) ? "?" : "")
        + String.join(
            "/",
            id.getGroupId().replace('.', '/'),
            id.getArtifactId(),
            id.getVersion(),
            id.getArtifactId() + "-" + id.getVersion() + ".jar");
  }
}
