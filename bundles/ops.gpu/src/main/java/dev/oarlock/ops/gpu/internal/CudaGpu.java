package dev.oarlock.ops.gpu.internal;

import dev.oarlock.core.ServiceUnavailableException;
import dev.oarlock.core.Settings;
import dev.oarlock.core.spi.Device;
import dev.oarlock.core.spi.Gpu;
import dev.oarlock.core.spi.Provides;
import dev.oarlock.ops.gpu.internal.driver.CudaBackend;
import dev.oarlock.ops.gpu.internal.driver.Probe;
import java.util.Optional;

/** NVIDIA GPUs, through the driver alone. */
@Provides
public final class CudaGpu implements Gpu {
  @Override
  public String name() {
    return Device.GPU;
  }

  @Override
  public Optional<String> whyUnavailable() {
    return Optional.of("use_gpu is false");
  }

  @Override
  public Optional<String> whyUnavailable(Settings settings) {
    return settings.useGpu() ? Probe.whyNot(settings.gpuId()) : whyUnavailable();
  }

  @Override
  public Gpu.Backend open(Settings settings) {
    Optional<String> obstacle = whyUnavailable(settings);
    if (obstacle.isPresent()) {
      throw new ServiceUnavailableException("cannot use the GPU: " + obstacle.get());
    }
    return new CudaBackend(settings.gpuId());
  }
}
