package dev.oarlock.cli.internal.main;

import dev.oarlock.cli.Command;
import dev.oarlock.cli.internal.Dispatcher;
import dev.oarlock.cli.internal.Platform;
import dev.oarlock.cli.internal.commands.NewOpCommand;
import dev.oarlock.cli.internal.shell.ShellCommand;
import dev.oarlock.core.EngineFactory;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.function.ToIntFunction;
import org.osgi.framework.BundleContext;
import org.osgi.service.cm.ConfigurationAdmin;
import org.osgi.service.component.annotations.Activate;
import org.osgi.service.component.annotations.Component;
import org.osgi.service.component.annotations.Reference;
import org.osgi.service.component.annotations.ReferenceCardinality;
import org.osgi.service.component.annotations.ReferencePolicy;

/** The command line, as a service of a JDK type, so that the launcher needs none of our classes. */
@Component(property = "dev.oarlock.main=true")
public final class Main implements ToIntFunction<String[]> {
  private final Platform platform;
  private final List<Command> contributed = new CopyOnWriteArrayList<>();

  @Activate
  public Main(
      BundleContext context,
      @Reference EngineFactory engines,
      @Reference ConfigurationAdmin configurations) {
    platform = new Platform(context, engines, configurations);
  }

  @Reference(cardinality = ReferenceCardinality.MULTIPLE, policy = ReferencePolicy.DYNAMIC)
  void addCommand(Command command) {
    contributed.add(command);
  }

  void removeCommand(Command command) {
    contributed.remove(command);
  }

  @Override
  public int applyAsInt(String[] arguments) {
    List<Command> commands = new ArrayList<>(ShellCommand.commands());
    commands.addAll(List.of(new ShellCommand(), new NewOpCommand()));
    commands.addAll(contributed);
    return new Dispatcher(commands, System.out, System.err)
        .execute(List.of(arguments), platform::open);
  }
}
