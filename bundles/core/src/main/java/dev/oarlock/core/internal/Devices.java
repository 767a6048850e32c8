package dev.oarlock.core.internal;

import dev.oarlock.core.ServiceUnavailableException;
import dev.oarlock.core.spi.Device;
import dev.oarlock.core.spi.Providers;
import java.util.Locale;
import java.util.Optional;

/** Finds the devices that the settings ask for. */
final class Devices {
  private Devices() {}

  static Optional<Device> find(Providers providers, String name) {
    for (Device device : providers.all(Device.class)) {
      if (device.name().equals(name)) {
        return Optional.of(device);
      }
    }
    return Optional.empty();
  }

  static Device require(Providers providers, String name) {
    return find(providers, name)
        .orElseThrow(
            () ->
                new ServiceUnavailableException(
                    "cannot use the "
                        + name.toUpperCase(Locale.ROOT)
                        + ": dev.oarlock.ops."
                        + name
                        + " is not installed"));
  }
}
