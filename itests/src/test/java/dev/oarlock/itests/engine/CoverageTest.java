package dev.oarlock.itests.engine;

import static org.assertj.core.api.Assertions.assertThat;

import dev.oarlock.core.Engine;
import dev.oarlock.core.Settings;
import dev.oarlock.core.spi.InstalledKernel;
import dev.oarlock.itests.support.Cases;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Collectors;
import org.junit.jupiter.api.Test;

class CoverageTest {

  @Test
  void everyOperatorHasACase() {
    try (Engine engine = Engine.open(Settings.defaults())) {
      Set<String> lacking =
          engine.providers().kernels().stream()
              // Those of training are checked with the gradients.
              .filter(kernel -> !kernel.bundle().equals("dev.oarlock.train"))
              .map(InstalledKernel::operator)
              .collect(Collectors.toCollection(TreeSet::new));
      Cases.ALL.forEach(folder -> lacking.removeAll(engine.inspect(folder).operators().keySet()));
      assertThat(lacking).isEmpty();
    }
  }
}
