package dev.oarlock.itests.serve;

import static org.assertj.core.api.Assertions.assertThat;

import dev.oarlock.itests.support.Shell;
import dev.oarlock.itests.support.Tools;
import java.io.IOException;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;

/** Runs the tests in {@code itests/serve}, which are in Python because the real clients are. */
@Timeout(900)
class ServerIT {
  @Test
  void answersItsClientsAndItsPageWorks() throws IOException {
    Tools.require("chromium");
    Tools.require("openssl");
    Tools.requirePythonFor(
        List.of(
            "import openapi_spec_validator, playwright, prometheus_client, pytest, tritonclient"));

    Shell tests =
        Shell.run(
            Shell.command(
                "python3", "-m", "pytest", "-q", "-rs", "-p", "no:cacheprovider", "serve"));
    System.out.print(tests.out());
    assertThat(tests.output()).contains(" passed");
  }
}
