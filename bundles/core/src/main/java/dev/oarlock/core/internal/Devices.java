package dev.oarlock.core.internal;

import dev.oarlock.core.ServiceUnavailableException;
import dev.oarlock.core.spi.Device;
import dev.oarlock.core.spi.Gpu;
import dev.oarlock.core.spi.Providers;
import java.util.List;

/** Finds the devices that the settings ask for. */
final class Devices {
  private Devices() {}

  static Device cpu(Providers providers) {
    return providers
        .best(Device.class)
        .orElseThrow(
            () ->
                new ServiceUnavailableException(
                    "nothing runs operators: dev.oarlock.ops.cpu is not installed"));
  }

  static Gpu gpu(Providers providers) {
    List<Gpu> installed = providers.all(Gpu.class);
    if (installed.isEmpty()) {
      throw new ServiceUnavailableException(
          "cannot use the GPU: dev.oarlock.ops.gpu is not installed");
    }
    return installed.getFirst();
  }
}
