package dev.oarlock.cli.internal.deploy;

import java.io.IOException;
import java.io.StringReader;
import java.io.UncheckedIOException;
import java.nio.charset.CharacterCodingException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import java.util.Properties;
import org.jspecify.annotations.Nullable;
import org.osgi.framework.FrameworkUtil;
import org.osgi.service.cm.Configuration;
import org.osgi.service.cm.ConfigurationAdmin;

/** A properties file {@code PID.cfg}, handed to Configuration Admin. */
final class DeployedConfiguration extends DeployedFile {
  private static final String BYTE_ORDER_MARK = "\uFEFF";

  private final ConfigurationAdmin configurations;
  private final String pid;
  private @Nullable Configuration applied;

  DeployedConfiguration(ConfigurationAdmin configurations, Path path) {
    super(path);
    this.configurations = configurations;
    this.pid = String.valueOf(path.getFileName()).replaceFirst("\\.\\w+$", "");
  }

  @Override
  void load() throws IOException {
    Properties properties = new Properties();
    try {
      properties.load(new StringReader(Files.readString(path).replace(BYTE_ORDER_MARK, "")));
      Map<String, Object> values = new HashMap<>();
      properties
          .stringPropertyNames()
          .forEach(name -> values.put(name, properties.getProperty(name)));
      Configuration configuration = configurations.getConfiguration(pid, "?");
      configuration.update(FrameworkUtil.asDictionary(values));
      applied = configuration;
    } catch (CharacterCodingException e) {
      problem = "it is not UTF-8";
    } catch (IllegalArgumentException e) {
      problem = String.valueOf(e.getMessage());
    }
  }

  @Override
  void remove() {
    try {
      if (applied != null) {
        applied.delete();
      }
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  @Override
  Optional<String> inForce() {
    return Optional.ofNullable(applied).map(configuration -> "configuring " + pid);
  }
}
