package dev.oarlock.cli.internal.deploy;

import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.util.Map;
import org.apache.felix.fileinstall.ArtifactInstaller;
import org.osgi.framework.BundleContext;
import org.osgi.framework.FrameworkUtil;
import org.osgi.service.cm.ConfigurationAdmin;

/**
 * Has Felix FileInstall watch the deploy folder. It only tells of changes: its own installer would
 * remove a running bundle whose file is half overwritten.
 */
public final class DeployWatcher implements ArtifactInstaller {
  private static final int POLL_MILLISECONDS = 200;

  private final DeployFolder deploy;

  private DeployWatcher(DeployFolder deploy) {
    this.deploy = deploy;
  }

  public static void start(
      BundleContext context, ConfigurationAdmin configurations, DeployFolder deploy)
      throws IOException {
    if (!Files.isDirectory(deploy.folder())) {
      return;
    }
    deploy.announceChanges();
    context.registerService(
        ArtifactInstaller.class,
        new DeployWatcher(deploy),
        FrameworkUtil.asDictionary(Map.of("service.ranking", 1)));
    // FileInstall would expand ${...} in the path.
    String escaped = deploy.folder().toString().replaceAll("[\\\\{}]", "\\\\$0");
    Map<String, Object> watch =
        Map.of(
            "felix.fileinstall.dir", escaped,
            "felix.fileinstall.filter", "(?i)[^.].*\\.(jar|cfg)",
            "felix.fileinstall.subdir.mode", "skip",
            "felix.fileinstall.poll", Integer.toString(POLL_MILLISECONDS),
            "felix.fileinstall.noInitialDelay", "true");
    configurations
        .createFactoryConfiguration("org.apache.felix.fileinstall", "?")
        .update(FrameworkUtil.asDictionary(watch));
  }

  @Override
  public boolean canHandle(File file) {
    return DeployFolder.accepts(file.getName());
  }

  @Override
  public void install(File file) {
    deploy.refresh(file.getName());
  }

  @Override
  public void update(File file) {
    deploy.refresh(file.getName());
  }

  @Override
  public void uninstall(File file) {
    deploy.refresh(file.getName());
  }
}
