package dev.oarlock.cli.internal.deploy;

import dev.oarlock.core.spi.Extension;
import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicLong;
import java.util.jar.JarEntry;
import java.util.jar.JarFile;
import java.util.jar.Manifest;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.zip.CRC32;
import java.util.zip.CheckedInputStream;
import java.util.zip.ZipException;
import org.jspecify.annotations.Nullable;
import org.osgi.framework.Bundle;
import org.osgi.framework.BundleContext;
import org.osgi.framework.BundleException;
import org.osgi.framework.Constants;
import org.osgi.framework.ServiceReference;
import org.osgi.framework.wiring.FrameworkWiring;

/**
 * A jar of the deploy folder. A new version is started beside the old one, which is removed only
 * then, so that no run finds its operator missing and a bad jar takes nothing away.
 */
final class DeployedBundle extends DeployedFile {
  private static final long MAX_BYTES = 1L << 30;
  private static final AtomicLong INSTALLED = new AtomicLong();
  private static final Pattern UNMET =
      Pattern.compile("missing requirement \\[.*?\\)\\] (\\S+); (\\S+)");

  private final BundleContext context;
  private @Nullable Bundle active;
  private @Nullable Bundle candidate;

  DeployedBundle(BundleContext context, Path path) {
    super(path);
    this.context = context;
  }

  @Override
  void load() throws IOException {
    uninstall(candidate);
    candidate = null;
    requireWholeBundle();
    // From a stream, the framework keeps a copy, so the file may change under a running bundle.
    try (InputStream in = Files.newInputStream(path)) {
      candidate = context.installBundle(path.toUri() + "#" + INSTALLED.incrementAndGet(), in);
    } catch (BundleException e) {
      problem = rootCause(e);
    }
  }

  private void requireWholeBundle() throws IOException {
    try (JarFile jar = new JarFile(path.toFile())) {
      long bytes = 0;
      for (JarEntry entry : Collections.list(jar.entries())) {
        bytes += entry.getSize();
        if (bytes > MAX_BYTES) {
          throw new IOException(
              "it unpacks to more than the limit of " + (MAX_BYTES >> 20) + " MiB");
        }
        try (CheckedInputStream in =
            new CheckedInputStream(jar.getInputStream(entry), new CRC32())) {
          in.skipNBytes(entry.getSize());
          if (in.getChecksum().getValue() != entry.getCrc()) {
            throw new ZipException(entry + " has a wrong checksum");
          }
        }
      }
      Manifest manifest = jar.getManifest();
      if (manifest == null
          || manifest.getMainAttributes().getValue(Constants.BUNDLE_SYMBOLICNAME) == null) {
        throw new IOException(
            "it is a jar, but no OSGi bundle: its manifest has no "
                + Constants.BUNDLE_SYMBOLICNAME);
      }
    } catch (ZipException | EOFException e) {
      throw new IOException("it is damaged, or not yet copied whole (" + e.getMessage() + ")", e);
    }
  }

  @Override
  boolean advance() {
    Bundle next = candidate;
    if (next == null) {
      return false;
    }
    try {
      next.start();
      requireWorkingExtension(next);
    } catch (BundleException | IllegalStateException e) {
      Matcher unmet = UNMET.matcher(String.valueOf(e.getMessage()));
      problem =
          unmet.find() ? "it needs " + unmet.group(2) + ", which no bundle provides" : rootCause(e);
      return false;
    }
    uninstall(active);
    active = next;
    candidate = null;
    problem = null;
    return true;
  }

  private void requireWorkingExtension(Bundle bundle) throws BundleException {
    ServiceReference<?>[] services = bundle.getRegisteredServices();
    for (ServiceReference<?> service :
        services == null ? List.<ServiceReference<?>>of() : List.of(services)) {
      if (List.of((String[]) service.getProperty(Constants.OBJECTCLASS))
          .contains(Extension.class.getName())) {
        boolean works = context.getService(service) instanceof Extension;
        context.ungetService(service);
        if (!works) {
          bundle.stop();
          throw new BundleException(
              "its operators cannot be loaded; build it for this Oarlock and this Java");
        }
      }
    }
  }

  private static String rootCause(Throwable failure) {
    return failure.getCause() != null
        ? rootCause(failure.getCause())
        : String.valueOf(failure.getMessage());
  }

  @Override
  void remove() {
    uninstall(candidate);
    uninstall(active);
  }

  private void uninstall(@Nullable Bundle bundle) {
    if (bundle == null || bundle.getState() == Bundle.UNINSTALLED) {
      return;
    }
    try {
      bundle.uninstall();
      context
          .getBundle(Constants.SYSTEM_BUNDLE_ID)
          .adapt(FrameworkWiring.class)
          .refreshBundles(List.of(bundle));
    } catch (BundleException e) {
      throw new IllegalStateException("cannot uninstall " + bundle, e);
    }
  }

  @Override
  Optional<String> inForce() {
    return Optional.ofNullable(active)
        .map(
            bundle ->
                "running "
                    + bundle.getSymbolicName()
                    + " "
                    + bundle.getVersion()
                    + " as bundle "
                    + bundle.getBundleId());
  }
}
