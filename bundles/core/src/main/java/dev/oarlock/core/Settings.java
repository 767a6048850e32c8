package dev.oarlock.core;

/** How an engine runs. Immutable. */
public final class Settings {
  private static final int MAX_THREADS = 1024;

  private final int threads;
  private final String kernels;
  private final boolean optimize;

  private Settings(int threads, String kernels, boolean optimize) {
    this.threads = threads;
    this.kernels = kernels;
    this.optimize = optimize;
  }

  public static Settings defaults() {
    return new Settings(Runtime.getRuntime().availableProcessors(), "auto", true);
  }

  public int threads() {
    return threads;
  }

  public String kernels() {
    return kernels;
  }

  public boolean optimize() {
    return optimize;
  }

  public Settings withThreads(int count) {
    if (count < 1 || count > MAX_THREADS) {
      throw new BadInputException("threads must be from 1 to " + MAX_THREADS + ", but is " + count);
    }
    return new Settings(count, kernels, optimize);
  }

  public Settings withKernels(String name) {
    return new Settings(threads, name, optimize);
  }

  public Settings withOptimize(boolean on) {
    return new Settings(threads, kernels, on);
  }
}
