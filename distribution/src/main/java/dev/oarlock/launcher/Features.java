package dev.oarlock.launcher;

import java.io.IOException;
import java.io.Reader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Properties;
import java.util.Set;
import java.util.TreeMap;

/** The flattened features of an installation. */
public final class Features {
  private static final String DEFAULT = "cli";

  private static final String OPTIONAL = "?";

  private final Path home;
  private final Properties index = new Properties();

  public Features(Path home) throws IOException {
    this.home = home;
    try (Reader in = Files.newBufferedReader(home.resolve("features/index.properties"))) {
      index.load(in);
    }
  }

  public Set<String> names() {
    return withPrefix("bundles.").keySet();
  }

  String forCommand(String command) {
    return index.getProperty("command." + command, DEFAULT);
  }

  /** In the order in which they start. */
  public List<Path> bundles(String feature) {
    List<Path> jars = new ArrayList<>();
    for (String jar : index.getProperty("bundles." + feature).split(" ", -1)) {
      Path path = home.resolve("repository").resolve(jar.replace(OPTIONAL, ""));
      if (!jar.startsWith(OPTIONAL) || Files.exists(path)) {
        jars.add(path);
      }
    }
    return jars;
  }

  public Map<String, String> frameworkProperties(String feature) {
    return withPrefix("property." + feature + ".");
  }

  private Map<String, String> withPrefix(String prefix) {
    Map<String, String> found = new TreeMap<>();
    for (String key : index.stringPropertyNames()) {
      if (key.startsWith(prefix)) {
        found.put(key.substring(prefix.length()), index.getProperty(key));
      }
    }
    return found;
  }
}
