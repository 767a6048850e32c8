package dev.oarlock.ops.gpu.internal;

import dev.oarlock.core.ServiceUnavailableException;
import dev.oarlock.core.Settings;
import dev.oarlock.core.spi.Budget;
import dev.oarlock.core.spi.Device;
import dev.oarlock.core.spi.Gpu;
import dev.oarlock.core.spi.Probe;
import dev.oarlock.core.spi.Provider;
import dev.oarlock.core.spi.Providers;
import dev.oarlock.ops.gpu.internal.driver.CudaAccelerator;
import java.lang.foreign.Arena;
import java.util.Optional;
import org.osgi.service.component.annotations.Component;
import org.osgi.service.component.annotations.Reference;
import org.osgi.service.condition.Condition;

/** NVIDIA GPUs, through the driver alone. It is registered while {@link CudaProbe} passes. */
@Component(
    service = {Device.class, Provider.class},
    property = "name=" + CudaProbe.NAME,
    reference =
        @Reference(
            name = "probe",
            service = Condition.class,
            target = "(osgi.condition.id=" + Probe.CONDITION + CudaProbe.NAME + ")"))
@SuppressWarnings("deprecation") // Older programs find it as a Gpu.
public final class CudaDevice implements Device, Gpu {
  @Override
  public String name() {
    return CudaProbe.NAME;
  }

  @Override
  public String kind() {
    return CudaProbe.NAME;
  }

  /** Whoever asks for any device means the host. */
  @Override
  public int rank() {
    return -1;
  }

  @Override
  public Optional<String> whyUnavailable(Settings settings) {
    return new CudaProbe().whyUnavailable(settings);
  }

  @Override
  public CudaAccelerator open(Settings settings, Providers providers, Arena arena) {
    return open(settings, new Budget(settings));
  }

  @Override
  public CudaAccelerator open(Settings settings, Providers providers, Arena arena, Budget budget) {
    return open(settings, budget);
  }

  @Override
  public Gpu.Backend open(Settings settings) {
    return new BackendAdapter(open(settings, new Budget(settings)));
  }

  private CudaAccelerator open(Settings settings, Budget budget) {
    Optional<String> obstacle = whyUnavailable(settings);
    if (obstacle.isPresent()) {
      throw new ServiceUnavailableException("cannot use the GPU: " + obstacle.get());
    }
    return new CudaAccelerator(settings.gpuId(), settings.precision(), budget);
  }
}
