package dev.oarlock.itests.launcher;

import static java.util.stream.Collectors.toMap;
import static org.assertj.core.api.Assertions.assertThat;

import dev.oarlock.itests.support.Checkout;
import dev.oarlock.itests.support.Shell;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.io.TempDir;

@Timeout(120)
@EnabledOnOs(
    architectures = {"amd64", "x86_64", "aarch64"},
    disabledReason = "skipped: no code is emitted here")
class KernelCacheIT {
  @TempDir Path scratch;

  private static String read(Path cache) throws IOException {
    Path receipt = Checkout.EXAMPLES.resolve("receipt.png");
    ProcessBuilder command =
        Shell.command(Shell.LAUNCHER, "ocr", receipt, "--model", "starter", "--json");
    command.environment().put("OARLOCK_CACHE", cache.toString());
    return Shell.run(command).output();
  }

  private static Map<Path, Long> times(Path folder) {
    return Checkout.list(folder).stream()
        .collect(toMap(file -> file, file -> file.toFile().lastModified()));
  }

  @Test
  void theNextCommandMakesNothingAgainAndMendsWhatIsDamaged() throws IOException {
    Path cache = Files.createDirectory(scratch.resolve("缓存 1"));
    Path kernels = cache.resolve("kernels");
    // The launcher need not make a start-up cache there.
    Files.createFile(cache.resolve("aot"));
    String first = read(cache);
    Map<Path, Long> written = times(kernels);
    assertThat(written).hasSizeGreaterThan(10);

    assertThat(read(cache)).isEqualTo(first);
    assertThat(times(kernels)).isEqualTo(written);

    for (Path file : written.keySet()) {
      byte[] bytes = Files.readAllBytes(file);
      bytes[bytes.length - 1] ^= 1;
      Files.write(file, bytes);
    }
    assertThat(read(cache)).isEqualTo(first);
  }
}
