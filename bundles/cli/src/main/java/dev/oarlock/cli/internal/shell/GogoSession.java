package dev.oarlock.cli.internal.shell;

import static org.apache.felix.service.command.CommandProcessor.COMMAND_FUNCTION;
import static org.apache.felix.service.command.CommandProcessor.COMMAND_SCOPE;

import dev.oarlock.cli.Command;
import dev.oarlock.cli.Invocation;
import dev.oarlock.cli.internal.Dispatcher;
import dev.oarlock.cli.internal.Platform;
import dev.oarlock.core.ServiceUnavailableException;
import java.io.FileDescriptor;
import java.io.FileInputStream;
import java.io.FileOutputStream;
import java.io.PrintStream;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.apache.felix.service.command.CommandProcessor;
import org.apache.felix.service.command.CommandSession;
import org.osgi.framework.BundleContext;
import org.osgi.framework.FrameworkUtil;
import picocli.CommandLine.ParseResult;

/** A Gogo session on the standard streams, with Oarlock's commands in the scope {@code oarlock}. */
public final class GogoSession {
  private final Invocation shell;
  private final LoadedModels models;
  private final List<Command> commands = ShellCommand.commands();

  private GogoSession(Invocation shell) {
    this.shell = shell;
    this.models = new LoadedModels(shell);
  }

  static void run(Invocation call) {
    BundleContext context = call.context();
    GogoSession session = new GogoSession(call);
    register(context, session, session.commands.stream().map(Command::name).toArray(String[]::new));
    register(context, session, "exit");
    register(context, session.models, "load", "await", "models", "unload");
    CommandProcessor processor =
        context.getService(
            Objects.requireNonNull(context.getServiceReference(CommandProcessor.class)));
    // Not System.in and its like: Gogo has replaced those by streams that lead back to the session.
    try (CommandSession gogo =
        processor.createSession(
            new FileInputStream(FileDescriptor.in),
            new FileOutputStream(FileDescriptor.out),
            new FileOutputStream(FileDescriptor.err))) {

      gogo.put("SCOPE", "oarlock:gogo:*");
      gogo.execute("gogo:gosh --noshutdown");
    } catch (Exception e) {
      throw new ServiceUnavailableException("the shell has failed: " + e, e);
    }
  }

  private static void register(BundleContext context, Object target, String... functions) {
    Map<String, Object> properties = Map.of(COMMAND_SCOPE, "oarlock", COMMAND_FUNCTION, functions);
    context.registerService(Object.class, target, FrameworkUtil.asDictionary(properties));
  }

  /** Gogo's own way out is the end of the input. */
  @SuppressWarnings("SystemExitOutsideMain")
  public void exit() {
    System.exit(0);
  }

  /** Gogo calls a method of this name for any function, with the function's name first. */
  public void _main(Object[] words) {
    // The standard streams are Gogo's here, and lead into its pipes.
    new Dispatcher(commands, System.out, System.err)
        .execute(Arrays.stream(words).map(String::valueOf).toList(), this::open);
  }

  private Invocation open(
      Command command, ParseResult arguments, PrintStream out, PrintStream err) {
    Platform.refuseSettings(arguments);
    return shell.inner(arguments, out, err);
  }
}
