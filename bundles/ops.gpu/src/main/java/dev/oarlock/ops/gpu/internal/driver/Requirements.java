package dev.oarlock.ops.gpu.internal.driver;

import static java.util.Objects.requireNonNullElse;

import dev.oarlock.core.OarlockException;
import java.lang.foreign.Arena;
import java.lang.foreign.SymbolLookup;
import java.util.Optional;
import jcuda.driver.CUresult;
import jcuda.driver.JCudaDriver;

/** What the driver and the device must be, and whether they are. */
public final class Requirements {
  private static final boolean WINDOWS = System.getProperty("os.name").startsWith("Windows");

  /**
   * The CUDA release, as the driver numbers it. The newest function that is called here is
   * cuGraphInstantiateWithFlags, of 11.4. Windows binds all that JCuda imports, some of it of 12.0.
   */
  private static final int LEAST_DRIVER = WINDOWS ? 12_000 : 11_040;

  /** The compute capability that the PTX names as its target. */
  private static final int LEAST_CAPABILITY = 6;

  private Requirements() {}

  /** Why the device of this number cannot be used, if so. */
  @SuppressWarnings("restricted")
  public static Optional<String> unmet(int device) {
    String library = WINDOWS ? "nvcuda.dll" : "libcuda.so.1";
    // JCuda fails for good once it has missed the driver, so that is looked for first.
    try (Arena arena = Arena.ofConfined()) {
      SymbolLookup.libraryLookup(library, arena);
      return Driver.fault().or(Requirements::ofDriver).or(() -> ofDevice(device));
    } catch (IllegalArgumentException e) {
      return Optional.of("no NVIDIA driver is installed (" + library + " cannot be loaded)");
    } catch (IllegalCallerException e) {
      String module = requireNonNullElse(Requirements.class.getModule().getName(), "ALL-UNNAMED");
      return Optional.of(
          "native access is denied; start Java with --enable-native-access=" + module);
    } catch (LinkageError e) {
      return Optional.of(
          "JCuda does not load; it needs x86-64 Linux, or Windows with a driver of CUDA 12.0 or later");
    } catch (OarlockException e) {
      return Optional.ofNullable(e.getMessage());
    }
  }

  private static Optional<String> ofDriver() {
    int[] version = {0};
    JCudaDriver.cuDriverGetVersion(version);
    return version[0] >= LEAST_DRIVER
        ? Optional.empty()
        : Optional.of(
            "the driver is too old: it has CUDA %s, and %s is needed"
                .formatted(release(version[0]), release(LEAST_DRIVER)));
  }

  private static Optional<String> ofDevice(int number) {
    int[] count = {0};
    int status = JCudaDriver.cuInit(0);
    status = status == CUresult.CUDA_SUCCESS ? JCudaDriver.cuDeviceGetCount(count) : status;
    if (status != CUresult.CUDA_SUCCESS && status != CUresult.CUDA_ERROR_NO_DEVICE) {
      return Optional.of("the driver does not start: " + CUresult.stringFor(status));
    } else if (count[0] == 0) {
      return Optional.of("the driver finds no device");
    } else if (number >= count[0]) {
      return Optional.of("there is no device " + number + "; gpu_id must be below " + count[0]);
    }
    DeviceProperties device = DeviceProperties.of(number);
    return device.major() >= LEAST_CAPABILITY
        ? Optional.empty()
        : Optional.of(
            "device %s is too old: it has compute capability %s.%s, and %s.0 is needed"
                .formatted(number, device.major(), device.minor(), LEAST_CAPABILITY));
  }

  private static String release(int version) {
    return version / 1000 + "." + version % 1000 / 10;
  }
}
