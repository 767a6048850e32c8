package dev.oarlock.cli.ocr;

import dev.oarlock.cli.Invocation;
import dev.oarlock.cli.Options;
import dev.oarlock.cli.ProgressBar;
import dev.oarlock.cli.ReportedFailure;
import dev.oarlock.cli.Table;
import dev.oarlock.cli.UsageException;
import dev.oarlock.core.BadInputException;
import dev.oarlock.core.CancelledException;
import dev.oarlock.core.LimitExceededException;
import dev.oarlock.core.Settings;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.Iterator;
import java.util.List;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.logging.Level;
import java.util.logging.Logger;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Model.PositionalParamSpec;
import picocli.CommandLine.ParseResult;

/**
 * The files of one command: as many at once as there are trainers, printed in the order given. A
 * bad file is reported, and the rest are read.
 */
public final class FileBatch {
  /** What a command does to one file. A failure's message must name the file. */
  @FunctionalInterface
  public interface Work {
    /** Runs on a thread of the batch's own. */
    void apply(Path file, Report report);
  }

  /** What the work on one file has to say, in the order in which it is to be printed. */
  private sealed interface Event {}

  /** Its share is of the file's work. */
  private record Lines(List<String> lines, double share) implements Event {}

  private record Message(String text, boolean isFailure) implements Event {}

  private record End(@Nullable Throwable failure) implements Event {}

  /** Where the work on one file tells its results. It waits while too many are not yet printed. */
  public static final class Report {
    private final BlockingQueue<Event> events = new LinkedBlockingQueue<>(MOST_UNPRINTED);

    private Report() {}

    /** The lines to print for one of the file's pages. */
    public void page(List<String> lines, int ofPages) {
      tell(new Lines(lines, 1.0 / ofPages));
    }

    /** Lines to print that belong to no page. */
    public void lines(List<String> lines) {
      tell(new Lines(lines, 0));
    }

    /** Names something that was not read. The command goes on, and will end with status 1. */
    public void problem(String message) {
      tell(new Message(message, true));
    }

    /** A message that is no failure. */
    public void remark(String message) {
      tell(new Message(message, false));
    }

    private void tell(Event event) {
      try {
        events.put(event);
      } catch (InterruptedException e) {
        Thread.currentThread().interrupt();
        throw new CancelledException("the command was stopped", e);
      }
    }
  }

  private static final int MOST_UNPRINTED = 512;
  private static final int MOST_AT_ONCE = 4;
  private static final long HEAP_FOR_A_FILE = 512 << 20;

  /** Held, since the level of a logger that nobody holds is forgotten. */
  private static @Nullable Logger pdfLog;

  private final Invocation call;
  private final List<Path> files;
  private int failures;

  /** Adds the files, from that position on, and the flags that every such command has. */
  public static void describe(CommandSpec spec, int position) {
    Options.of(spec)
        .positionals(position, 0, "FILE", "Pictures, PDFs, or folders of them.")
        .add(Options.listed("--input", "FILE", "The same as FILE.").names("-i", "--input"))
        .json()
        .flag("--progress", "Show the progress bar, even if not on a terminal.");
  }

  /** For a process of Oarlock's own: no windows, and no remarks of PDFBox's on standard error. */
  public static synchronized void prepareProcess() {
    System.setProperty("java.awt.headless", "true");
    if (pdfLog == null) {
      pdfLog = Logger.getLogger("dev.oarlock.shaded");
      pdfLog.setLevel(Level.OFF);
    }
  }

  /**
   * Unless the user has divided the processors, reads several files at once with fewer threads
   * each: decoding and small models keep only one thread busy.
   */
  public static Settings spread(Settings chosen, ParseResult arguments) {
    List<String> names = named(arguments);

    long files =
        names.stream().anyMatch(name -> Files.isDirectory(Path.of(name)))
            ? MOST_AT_ONCE
            : names.size();
    long room = Math.min(files, Runtime.getRuntime().maxMemory() / HEAP_FOR_A_FILE);
    return withTrainers(chosen, Math.clamp(room, 1, MOST_AT_ONCE));
  }

  /** Up to so many trainers with equal shares, unless the user has divided the processors. */
  public static Settings withTrainers(Settings chosen, int most) {
    if (chosen.useGpu()
        || !chosen.origin("threads").equals("default")
        || !chosen.origin("trainer_count").equals("default")) {
      return chosen;
    }
    int trainers = most;
    while (chosen.threads() % trainers != 0) {
      trainers--;
    }
    return chosen.withTrainerCount(trainers);
  }

  private static List<String> named(ParseResult arguments) {
    List<String> names =
        new ArrayList<>(arguments.matchedOptionValue("--input", List.<String>of()));
    for (PositionalParamSpec positional : arguments.matchedPositionalsSet()) {
      if (positional.paramLabel().equals("FILE")) {
        names.addAll(positional.<List<String>>getValue());
      }
    }
    return names;
  }

  /**
   * Finds the files that the call names.
   *
   * @throws UsageException if it names none
   */
  public FileBatch(Invocation call) {
    this.call = call;
    prepareProcess();
    List<String> names = named(call.arguments());
    if (names.isEmpty()) {
      throw new UsageException("name at least one FILE");
    }
    files = InputFiles.of(names, this::fail);
  }

  /** In the order in which they are printed. */
  public List<Path> files() {
    return files;
  }

  /** The line that stands above a page's text, unless it is the only page. */
  public List<String> heading(Path file, int page, int pages) {
    String place = pages > 1 ? file + ", page " + (page + 1) : file.toString();
    return files.size() > 1 || pages > 1
        ? List.of("==> " + Table.printable(place) + " <==")
        : List.of();
  }

  /**
   * Does the work on every file, and prints each page when those before it are printed.
   *
   * @throws ReportedFailure if anything could not be read
   */
  public void run(Work work) throws InterruptedException {
    run(work, () -> {});
  }

  /**
   * The same, but prints nothing until {@code prepare} has returned. The first files do not wait.
   */
  public void run(Work work, Runnable prepare) throws InterruptedException {
    int atOnce = call.engine().settings().trainerCount();
    Deque<Report> running = new ArrayDeque<>();
    Iterator<Path> waiting = files.iterator();
    try (Workers workers = new Workers(atOnce);
        ProgressBar bar = new ProgressBar(call.err(), call.has("--progress"))) {
      for (int done = 0; done < files.size() && isWanted(workers); done++) {
        while (running.size() < 4 * atOnce && waiting.hasNext()) {
          running.add(start(workers, work, waiting.next()));
        }
        if (done == 0) {
          prepare.run();
        }
        print(running.remove(), done, bar, workers);
      }
    }
    if (failures > 0) {
      throw new ReportedFailure();
    }
  }

  /** When nobody reads the results any more, as after {@code | head}, the rest is not worth it. */
  private boolean isWanted(Workers workers) {
    return !call.out().checkError() && !workers.areStopped();
  }

  private static Report start(Workers workers, Work work, Path file) {
    Report report = new Report();
    workers.start(
        () -> {
          Throwable failure = null;
          try {
            work.apply(file, report);
          } catch (OutOfMemoryError e) {
            failure =
                new LimitExceededException(
                    file + ": the Java heap has no room for it; raise -Xmx", e);
          } catch (RuntimeException | Error e) {
            failure = e;
          }
          try {
            report.tell(new End(failure));
          } catch (CancelledException _) {
            // Nobody waits for it.
          }
        });
    return report;
  }

  private void print(Report report, int done, ProgressBar bar, Workers workers)
      throws InterruptedException {
    double share = 0;
    Event event;
    do {
      event = report.events.take();
      if (workers.areStopped()) {
        return;
      }
      bar.erase();
      switch (event) {
        case Lines(List<String> lines, double part) -> {
          lines.forEach(call.out()::println);
          share += part;
        }
        case Message(String text, boolean isFailure) -> {
          failures += isFailure ? 1 : 0;
          call.warn(text);
        }
        case End(Throwable failure) -> {
          share = 1;
          end(failure);
        }
      }
      if (files.size() > 1 || share < 1) {
        bar.show(
            (done + share) / files.size(), (done + (int) share) + " of " + files.size() + " files");
      }
    } while (!(event instanceof End) && isWanted(workers));
  }

  /** A failure that is not the file's own ends the command. */
  private void end(@Nullable Throwable failure) {
    switch (failure) {
      case null -> {}
      case BadInputException e -> fail(String.valueOf(e.getMessage()));
      case LimitExceededException e -> fail(String.valueOf(e.getMessage()));
      case RuntimeException e -> throw e;
      default -> throw (Error) failure;
    }
  }

  private void fail(String message) {
    failures++;
    call.warn(message);
  }
}
