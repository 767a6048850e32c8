package dev.oarlock.cli.master;

import dev.oarlock.cli.Invocation;
import dev.oarlock.cli.Options;
import dev.oarlock.cli.Tokens;
import dev.oarlock.cli.UsageException;
import dev.oarlock.core.Engine;
import dev.oarlock.core.ServiceUnavailableException;
import dev.oarlock.core.spi.Providers;
import dev.oarlock.master.Connection;
import dev.oarlock.master.Connection.Certificates;
import dev.oarlock.master.MasterClient;
import dev.oarlock.master.TaskMaster;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;
import picocli.CommandLine.Model.CommandSpec;

/** The flags that make a {@link Connection}. */
public final class ConnectionFlags {
  /** Where a master listens, and is looked for, unless a flag says otherwise. */
  public static final String DEFAULT_ADDRESS = "127.0.0.1:7164";

  /** A master that has never answered is more likely mistyped than restarting. */
  public static final Duration FIRST_PATIENCE = Duration.ofSeconds(30);

  private static final String TOKEN_VARIABLE = "OARLOCK_MASTER_TOKEN";

  private ConnectionFlags() {}

  /** Those that a master has as well. */
  public static void describeShared(CommandSpec spec) {
    Options.of(spec)
        .value("--etcd", "ENDPOINTS", "An etcd cluster, with commas between.")
        .value("--name", "NAME", "Tells apart the datasets in one etcd cluster.")
        .value("--etcd-ca", "FILE", "The authority that signed etcd's certificates.")
        .value("--etcd-cert", "FILE", "The certificate to show to etcd.")
        .value("--etcd-key", "FILE", "Its key.")
        .value("--token-file", "FILE", "The master's token; or set " + TOKEN_VARIABLE + ".");
  }

  /** Those of clients alone. */
  public static void describeClient(CommandSpec spec) {
    Options.of(spec)
        .value(
            "--master",
            "HOST:PORT",
            "One master or several, with commas between; " + DEFAULT_ADDRESS + " by default.")
        .flag("--tls", "Speak TLS to the master.")
        .value("--tls-ca", "FILE", "The same, trusting this authority alone.")
        .value("--patience", "TIME", "How long to look for a master that is away.");
  }

  /** A client of the master that the flags name. */
  public static MasterClient connect(Invocation call, Duration defaultPatience) {
    Connection connection = read(call, defaultPatience);
    return taskMaster(call.engine()).connect(connection);
  }

  /** The connection that the flags describe. */
  public static Connection read(Invocation call, Duration defaultPatience) {
    List<String> masters =
        call.has("--master") || call.has("--etcd")
            ? list(call, "--master")
            : List.of(DEFAULT_ADDRESS);
    String name = call.value("--name", Connection.DEFAULT_NAME);
    if (!name.matches("[^/\\p{Cc}]{1,100}")) {
      throw new UsageException(
          "--name is '" + name + "', but must have 1 to 100 characters and no /");
    }
    Certificates trusted =
        call.path("--tls-ca").map(Certificates::trusting).orElse(Certificates.NONE);
    return new Connection(
        masters,
        list(call, "--etcd"),
        name,
        Tokens.read(call.path("--token-file"), TOKEN_VARIABLE).orElse(""),
        call.has("--tls") || call.has("--tls-ca") ? Optional.of(trusted) : Optional.empty(),
        certificates(call, "--etcd"),
        Durations.read(call, "--patience", defaultPatience));
  }

  /** Reads PREFIX-ca, PREFIX-cert and PREFIX-key. */
  public static Certificates certificates(Invocation call, String prefix) {
    if (call.has(prefix + "-cert") != call.has(prefix + "-key")) {
      throw new UsageException(prefix + "-cert and " + prefix + "-key go together");
    }
    return new Certificates(
        call.path(prefix + "-ca"), call.path(prefix + "-cert"), call.path(prefix + "-key"));
  }

  /** The master's provider, or an exception that says why there is none. */
  public static TaskMaster taskMaster(Engine engine) {
    Providers providers = engine.providers();
    Optional<TaskMaster> master = providers.best(TaskMaster.class);
    if (master.isEmpty()) {
      String reason =
          providers
              .whyAbsent("master", engine.settings())
              .orElse("dev.oarlock.master.go is not installed");
      throw new ServiceUnavailableException("the master is not available: " + reason);
    }
    return master.get();
  }

  private static List<String> list(Invocation call, String option) {
    List<String> words =
        Pattern.compile("[,\\s]+")
            .splitAsStream(call.value(option))
            .filter(word -> !word.isEmpty())
            .toList();
    if (call.has(option) && words.isEmpty()) {
      throw new UsageException(option + " names no address");
    }
    return words;
  }
}
