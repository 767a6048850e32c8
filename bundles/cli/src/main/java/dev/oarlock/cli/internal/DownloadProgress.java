package dev.oarlock.cli.internal;

import dev.oarlock.cli.ProgressBar;
import dev.oarlock.hub.DownloadListener;
import dev.oarlock.hub.Hub;
import java.io.PrintStream;
import java.util.HashSet;
import java.util.Locale;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Says which model is being fetched, and draws a bar for each of its files. */
public final class DownloadProgress implements DownloadListener {
  private final PrintStream err;
  private final Set<String> announced = new HashSet<>();
  private @Nullable ProgressBar bar;

  private DownloadProgress(PrintStream err) {
    this.err = err;
  }

  public static Hub hub(PrintStream err) {
    return Hub.fromEnvironment().withListener(new DownloadProgress(err));
  }

  @Override
  public synchronized void progressed(String model, String file, long done, long total) {
    if (bar == null) {
      bar = new ProgressBar(err, false);
    }
    if (announced.add(model)) {
      err.println("oarlock: downloading " + model);
    }
    if (done == total) {
      bar.erase();
    } else {
      String megabytes = String.format(Locale.ROOT, "%.1f MB", done / 1e6);
      bar.show(total > 0 ? (double) done / total : 0, file + " " + megabytes);
    }
  }
}
