package dev.oarlock.ops.gpu.internal.driver;

import java.lang.foreign.Arena;
import java.lang.foreign.SymbolLookup;
import java.util.Optional;
import jcuda.driver.CUresult;
import jcuda.driver.JCudaDriver;

/** Finds out whether a driver and a device answer. */
public final class Probe {
  /** The CUDA release that the committed PTX is of, as the driver numbers it. */
  private static final int LEAST_VERSION = 13_000;

  private Probe() {}

  @SuppressWarnings("restricted")
  public static Optional<String> whyNot(int device) {
    String library =
        System.getProperty("os.name").startsWith("Windows") ? "nvcuda.dll" : "libcuda.so.1";
    // JCuda fails for good once it has missed the driver, so that is looked for first.
    try (Arena arena = Arena.ofConfined()) {
      SymbolLookup.libraryLookup(library, arena);
      return ask(device);
    } catch (IllegalArgumentException e) {
      return Optional.of("no NVIDIA driver is installed (" + library + " cannot be loaded)");
    } catch (IllegalCallerException e) {
      return Optional.of(
          "native access is denied; start Java with --enable-native-access=ALL-UNNAMED");
    } catch (LinkageError e) {
      return Optional.of("JCuda does not load on this system; it needs x86-64 Linux or Windows");
    }
  }

  private static Optional<String> ask(int device) {
    int[] answer = {0};
    JCudaDriver.cuDriverGetVersion(answer);
    if (answer[0] < LEAST_VERSION) {
      return Optional.of(
          "the driver is too old: it has CUDA "
              + release(answer[0])
              + ", and "
              + release(LEAST_VERSION)
              + " is needed");
    }
    int status = JCudaDriver.cuInit(0);
    status = status == CUresult.CUDA_SUCCESS ? JCudaDriver.cuDeviceGetCount(answer) : status;
    if (status == CUresult.CUDA_ERROR_NO_DEVICE
        || (status == CUresult.CUDA_SUCCESS && answer[0] == 0)) {
      return Optional.of("the driver finds no device");
    } else if (status != CUresult.CUDA_SUCCESS) {
      return Optional.of("the driver does not start: " + CUresult.stringFor(status));
    }
    return device < answer[0]
        ? Optional.empty()
        : Optional.of("there is no device " + device + "; gpu_id must be below " + answer[0]);
  }

  private static String release(int version) {
    return version / 1000 + "." + version % 1000 / 10;
  }
}
