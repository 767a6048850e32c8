package dev.oarlock.launcher;

import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.ToIntFunction;
import java.util.zip.CRC32C;
import org.apache.felix.framework.Felix;
import org.osgi.framework.Bundle;
import org.osgi.framework.BundleContext;
import org.osgi.framework.BundleException;
import org.osgi.framework.Constants;
import org.osgi.framework.InvalidSyntaxException;
import org.osgi.framework.ServiceReference;

/** Starts Felix with the feature that a command needs, and hands the command line to it. */
public final class Launcher {
  private Launcher() {}

  public static void main(String[] given) {
    int status;
    try {
      String[] arguments = given;
      if (System.getProperty("os.name").startsWith("Windows")) {
        StandardStreams.onWindows();
        arguments = WindowsCommandLine.restore(given);
        startCacheWriter();
      } else {
        StandardStreams.onUnix();
      }
      status =
          run(
              Path.of(System.getProperty("oarlock.home", ".")).toAbsolutePath().normalize(),
              arguments);
    } catch (IOException | BundleException | InvalidSyntaxException e) {
      String reason = e.getClass() == IOException.class ? e.getMessage() : e.toString();
      System.err.println("oarlock: cannot start: " + Storage.whyFull().orElse(reason));
      status = 1;
    }
    System.exit(status);
  }

  /** See oarlock.cmd. */
  private static void startCacheWriter() throws IOException {
    if (System.getenv("OARLOCK_WRITE_CACHE") != null) {
      Process writer =
          new ProcessBuilder("cmd.exe", "/d", "/c", "call", "%OARLOCK_WRITE_CACHE%")
              .directory(new File(System.getenv("CACHES")))
              .redirectOutput(ProcessBuilder.Redirect.DISCARD)
              .redirectError(ProcessBuilder.Redirect.DISCARD)
              .start();
      if (System.getenv("OARLOCK_AWAIT_CACHE") != null) {
        writer.onExit().join();
      }
    }
  }

  private static int run(Path home, String[] arguments)
      throws IOException, BundleException, InvalidSyntaxException {
    Features features = new Features(home);
    String feature = features.forCommand(arguments.length == 0 ? "" : arguments[0]);
    Map<String, String> properties = new HashMap<>(features.frameworkProperties(feature));
    properties.put("oarlock.home", home.toString());
    properties.put(
        "oarlock.deploy", System.getProperty("oarlock.deploy", home.resolve("deploy").toString()));
    Storage storage = new Storage();
    properties.put(Constants.FRAMEWORK_STORAGE, storage.folder().toString());
    // A new version of a deployed bundle starts beside the old one.
    properties.put(Constants.FRAMEWORK_BSNVERSION, Constants.FRAMEWORK_BSNVERSION_MULTIPLE);
    properties.put("felix.service.urlhandlers", "false");
    properties.put("felix.cache.locking", "false");
    properties.put("felix.log.level", "0");
    properties.put("felix.resolver.parallelism", "1");
    Felix felix = new Felix(properties);
    storage.heldBy(felix);
    felix.start();
    BundleContext context = felix.getBundleContext();
    List<Path> jars = features.bundles(feature);
    System.setProperty("oarlock.kernels.build", checksumOfKernels(jars));
    List<Bundle> bundles = new ArrayList<>();
    for (Path jar : jars) {
      // A Path's URI would have a share's server as its host, which Felix does not read.
      bundles.add(context.installBundle("reference:file:" + jar.toFile().toURI().getRawPath()));
    }
    // Components activate on the thread that starts their bundle, so they have settled after this.
    for (Bundle bundle : bundles) {
      bundle.start();
    }
    return commandLine(context).applyAsInt(arguments);
  }

  /** The cache of kernels holds for the very bundles that have filled it. */
  private static String checksumOfKernels(List<Path> jars) throws IOException {
    CRC32C checksum = new CRC32C();
    for (Path jar : jars) {
      if (jar.getFileName().toString().startsWith("dev.oarlock.ops.cpu")) {
        checksum.update(Files.readAllBytes(jar));
      }
    }
    return Long.toHexString(checksum.getValue());
  }

  @SuppressWarnings("unchecked") // The property says which function it is.
  private static ToIntFunction<String[]> commandLine(BundleContext context)
      throws InvalidSyntaxException, BundleException {
    for (ServiceReference<?> main :
        context.getServiceReferences(ToIntFunction.class, "(dev.oarlock.main=true)")) {
      if (context.getService(main) instanceof ToIntFunction<?> function) {
        return (ToIntFunction<String[]>) function;
      }
    }
    throw new BundleException("dev.oarlock.cli has not come up");
  }
}
