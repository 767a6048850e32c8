package dev.oarlock.ops.cpu.internal;

import dev.oarlock.core.ServiceUnavailableException;
import dev.oarlock.core.Settings;
import dev.oarlock.core.spi.Backend;
import dev.oarlock.core.spi.Budget;
import dev.oarlock.core.spi.Device;
import dev.oarlock.core.spi.Providers;
import dev.oarlock.core.spi.Provides;
import dev.oarlock.ops.cpu.internal.tuned.Cpu;
import dev.oarlock.ops.cpu.micro.KernelCache;
import dev.oarlock.ops.cpu.micro.MicroKernels;
import java.lang.foreign.Arena;
import java.util.List;
import java.util.Optional;

/** The processor, with the best micro-kernels that are installed and work on it. */
@Provides
public final class CpuDevice implements Device {
  private static final String AUTO = "auto";

  @Override
  public String name() {
    return CPU;
  }

  @Override
  public Backend open(Settings settings, Providers providers, Arena arena) {
    return open(settings, providers, arena, new Budget(settings));
  }

  @Override
  public Backend open(Settings settings, Providers providers, Arena arena, Budget budget) {
    MicroKernels kernels = choose(settings.kernels(), providers);
    return new CpuBackend(
        new Cpu(kernels, settings.precision(), arena, budget, KernelCache.OF_PROCESS));
  }

  /** Loading the assembler takes about as long as reading a model, so the two overlap. */
  @Override
  public void warmUp(Settings settings, Providers providers) {
    if (settings.kernels().equals(AUTO)) {
      Thread.ofPlatform()
          .name("oarlock-warm-up")
          .daemon()
          .start(() -> providers.best(MicroKernels.class));
    }
  }

  private static MicroKernels choose(String name, Providers providers) {
    if (name.equals(AUTO)) {
      MicroKernels best = providers.best(MicroKernels.class).orElseThrow();
      MissingJvmOption.mention(best, providers.all(MicroKernels.class));
      return best;
    }
    List<MicroKernels> installed = providers.all(MicroKernels.class);
    for (MicroKernels kernels : installed) {
      if (kernels.name().equals(name)) {
        Optional<String> reason = kernels.whyUnavailable();
        if (reason.isPresent()) {
          throw new ServiceUnavailableException(
              "the " + name + " kernels are not available: " + reason.get());
        }
        return kernels;
      }
    }
    throw new ServiceUnavailableException(
        "the "
            + name
            + " kernels are not installed; there are "
            + installed.stream().map(MicroKernels::name).toList());
  }
}
