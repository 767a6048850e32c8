package dev.oarlock.cli.internal.deploy;

import dev.oarlock.cli.Deployment;
import java.io.IOException;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.Locale;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.Consumer;
import org.osgi.framework.BundleContext;
import org.osgi.service.cm.ConfigurationAdmin;

/** Keeps the framework in step with a folder of bundles and configuration files. */
public final class DeployFolder implements Deployment {
  private final BundleContext context;
  private final ConfigurationAdmin configurations;
  private final Path folder;
  private final Consumer<String> report;
  private final Map<String, DeployedFile> files = new TreeMap<>();
  private final Map<String, String> reported = new HashMap<>();
  private boolean announces;

  /** The report hears of each file that cannot be used, once. */
  public DeployFolder(
      BundleContext context,
      ConfigurationAdmin configurations,
      Path folder,
      Consumer<String> report) {
    this.context = context;
    this.configurations = configurations;
    this.folder = folder.toAbsolutePath().normalize();
    this.report = report;
  }

  @Override
  public Path folder() {
    return folder;
  }

  /** Hidden files include the drafts of copying tools, and macOS's "._" twins. */
  static boolean accepts(String name) {
    return !name.startsWith(".") && (hasSuffix(name, ".jar") || hasSuffix(name, ".cfg"));
  }

  private static boolean hasSuffix(String name, String suffix) {
    return name.toLowerCase(Locale.ROOT).endsWith(suffix);
  }

  public synchronized void installAll() throws IOException {
    if (Files.isDirectory(folder)) {
      try (DirectoryStream<Path> entries = Files.newDirectoryStream(folder)) {
        for (Path entry : entries) {
          read(String.valueOf(entry.getFileName()));
        }
      }
      settle();
    }
  }

  /** From now on good news is reported too. */
  synchronized void announceChanges() {
    announces = true;
  }

  /** Takes note of a file that has arrived, changed or gone. */
  synchronized void refresh(String name) {
    read(name);
    settle();
  }

  @Override
  public synchronized Map<String, String> states() {
    Map<String, String> states = new TreeMap<>();
    files.forEach((name, file) -> states.put(name, file.state()));
    return states;
  }

  private void read(String name) {
    Path path = folder.resolve(name);
    if (accepts(name) && Files.isRegularFile(path)) {
      files
          .computeIfAbsent(
              name,
              key ->
                  hasSuffix(name, ".jar")
                      ? new DeployedBundle(context, path)
                      : new DeployedConfiguration(configurations, path))
          .read();
    } else if (files.containsKey(name)) {
      files.remove(name).remove();
      reported.remove(name);
      report.accept(name + ": removed");
    }
  }

  /** One bundle may have been waiting for another, so all try until none gets further. */
  private void settle() {
    boolean progress = true;
    while (progress) {
      progress = false;
      for (DeployedFile file : files.values()) {
        progress |= file.advance();
      }
    }
    files.forEach(
        (name, file) -> {
          String state = file.state();
          if (!state.equals(reported.put(name, state)) && (announces || file.hasProblem())) {
            report.accept(name + ": " + state);
          }
        });
  }
}
