package dev.oarlock.cli.internal;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.oarlock.cli.Command;
import dev.oarlock.cli.Invocation;
import dev.oarlock.cli.Options;
import dev.oarlock.cli.ReportedFailure;
import dev.oarlock.core.BadInputException;
import java.io.ByteArrayOutputStream;
import java.io.PrintStream;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import picocli.CommandLine.Model.CommandSpec;

class DispatcherTest {
  private final ByteArrayOutputStream out = new ByteArrayOutputStream();
  private final ByteArrayOutputStream err = new ByteArrayOutputStream();

  private static final class Count extends Command {
    private final Consumer<Invocation> action;

    Count(Consumer<Invocation> action) {
      super("count", "Count to a number.");
      this.action = action;
    }

    @Override
    public void describe(CommandSpec spec) {
      Options.of(spec).positional("FILE", "A file.").value("--to", "N", "The last.");
    }

    @Override
    public void run(Invocation call) {
      action.accept(call);
    }
  }

  private int execute(Consumer<Invocation> action, String... words) {
    return new Dispatcher(
            List.of(new Count(action)),
            new PrintStream(out, true, UTF_8),
            new PrintStream(err, true, UTF_8))
        .execute(
            List.of(words),
            (_, arguments, to, errors) ->
                new Invocation(arguments, to, errors, null, null, null, false));
  }

  @Test
  void aFileNameIsTakenAsItStands() {
    int status =
        execute(
            call -> call.printJson(Map.of("file", call.positional())), "count", "@票 ${user.home}");
    assertThat(status).isZero();
    assertThat(out.toString(UTF_8)).isEqualToIgnoringNewLines("{\"file\":\"@票 ${user.home}\"}");
    assertThat(err.size()).isZero();
  }

  @ParameterizedTest
  @ValueSource(strings = {"0", "11", "1.5", "ten", "99999999999"})
  void aNumberOutOfRangeIsAWrongCall(String number) {
    assertThat(execute(call -> call.count("--to", 10, 1), "count", "x", "--to", number))
        .isEqualTo(2);
    assertThat(err.toString(UTF_8))
        .contains("--to is '" + number + "'", "from 1 to 10", "oarlock count --help");
  }

  @Test
  void aFailureIsOneLineThatCannotSteerTheTerminal() {
    Consumer<Invocation> failing =
        _ -> {
          throw new BadInputException("a\u001b[2Jb\nc is damaged");
        };
    assertThat(execute(failing, "count", "x")).isEqualTo(1);
    assertThat(err.toString(UTF_8).lines())
        .containsExactly("oarlock: a\uFFFD[2Jb\uFFFDc is damaged");
  }

  @Test
  void theHelpListsTheCommandsAndRunsNone() {
    Consumer<Invocation> failing =
        _ -> {
          throw new ReportedFailure();
        };
    assertThat(execute(failing, "--help")).isZero();
    assertThat(execute(failing, "count", "--help")).isZero();
    assertThat(execute(failing, "cuont")).isEqualTo(2);
    assertThat(out.toString(UTF_8)).contains("count  Count to a number.", "--to=N", "--threads=N");
  }
}
