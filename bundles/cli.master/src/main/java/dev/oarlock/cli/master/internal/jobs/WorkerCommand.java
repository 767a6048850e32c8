package dev.oarlock.cli.master.internal.jobs;

import dev.oarlock.cli.Command;
import dev.oarlock.cli.Invocation;
import dev.oarlock.cli.Job;
import dev.oarlock.cli.Options;
import dev.oarlock.cli.UsageException;
import dev.oarlock.cli.master.ConnectionFlags;
import dev.oarlock.master.Connection;
import dev.oarlock.master.MasterClient;
import dev.oarlock.master.Status;
import dev.oarlock.master.TaskMaster;
import dev.oarlock.master.worker.Worker;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.OptionalInt;
import java.util.concurrent.CopyOnWriteArrayList;
import org.osgi.service.component.annotations.Component;
import org.osgi.service.component.annotations.Reference;
import org.osgi.service.component.annotations.ReferenceCardinality;
import org.osgi.service.component.annotations.ReferencePolicy;
import picocli.CommandLine;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.ParseResult;

/** Applies a job to the tasks of one pass. */
@Component(service = Command.class)
public final class WorkerCommand extends Command {
  private final List<Job> jobs = new CopyOnWriteArrayList<>(List.of(new RunJob()));

  @Reference(cardinality = ReferenceCardinality.MULTIPLE, policy = ReferencePolicy.DYNAMIC)
  void addJob(Job job) {
    jobs.add(job);
  }

  void removeJob(Job job) {
    jobs.remove(job);
  }

  public WorkerCommand() {
    super("worker", "Apply a job to the tasks of a master, until the pass is complete.");
  }

  @Override
  public boolean isLongRunning() {
    return true;
  }

  @Override
  public void describe(CommandSpec spec) {
    Options.of(spec)
        .required("--output", "DIR", "Where the results go, one for each input.")
        .value("--pass", "N", "The pass to work on; the current one by default.");
    ConnectionFlags.describeClient(spec);
    ConnectionFlags.describeShared(spec);
    // What the worker does not know is the job's, so flags may stand on either side of its name.
    spec.parser()
        .unmatchedOptionsArePositionalParams(true)
        .posixClusteredShortOptionsAllowed(false);
    Options.of(spec).positionals(0, 1, "JOB", "A job and its parameters; see below.");
    spec.usageMessage()
        .footer(
            jobs.stream()
                .map(job -> "%n" + parser(job).getUsageMessage().replace("%", "%%"))
                .toArray(String[]::new));
  }

  private static CommandLine parser(Job job) {
    CommandSpec spec = CommandSpec.create().name("oarlock worker ... " + job.name());
    spec.usageMessage().description(job.summary()).sortOptions(false).sortSynopsis(false);
    spec.interpolateVariables(false).parser().expandAtFiles(false).overwrittenOptionsAllowed(true);
    job.describe(spec);
    return new CommandLine(spec);
  }

  private Job job(String name) {
    for (Job job : jobs) {
      if (job.name().equals(name)) {
        return job;
      }
    }
    List<String> known = jobs.stream().map(Job::name).sorted().toList();
    throw new UsageException("'" + name + "' is none of the jobs " + known);
  }

  @Override
  public void run(Invocation call) throws IOException, InterruptedException {
    List<String> words = call.arguments().matchedPositionalValue(0, List.of());
    Job job = job(words.getFirst());
    ParseResult arguments = parser(job).parseArgs(words.stream().skip(1).toArray(String[]::new));
    Invocation jobCall = call.inner(arguments, call.out(), call.err());
    Connection connection = ConnectionFlags.read(call, Connection.DEFAULT_PATIENCE);
    OptionalInt wantedPass = call.optionalCount("--pass", 1_000_000);
    TaskMaster masters = ConnectionFlags.taskMaster(call.engine());

    try (Job.Runner runner = job.open(jobCall);
        MasterClient master = masters.connect(connection)) {
      Status status;
      try (MasterClient first =
          masters.connect(ConnectionFlags.read(call, ConnectionFlags.FIRST_PATIENCE))) {
        status = first.status();
      }
      int pass = wantedPass.orElse(status.pass());
      Worker worker =
          new Worker(
              master,
              (name, bytes, result) -> runner.apply(new Job.Input(name, bytes), result),
              Path.of(call.value("--output")),
              job.resultSuffix(arguments),
              call::warn);
      worker.work(pass, call.engine().settings().trainerCount());
      if (status.isComplete() && pass <= status.pass() && !worker.hasResults()) {
        call.warn(
            "pass %s was already complete; --pass %s goes over the dataset again"
                .formatted(pass, status.pass() + 1));
      }
    }
  }
}
