package dev.oarlock.master.internal;

import dev.oarlock.cli.Job;
import dev.oarlock.master.MasterClient;
import java.util.concurrent.CompletionService;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ExecutorCompletionService;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.function.Consumer;

/** Takes tasks on some threads, until the pass is complete or one of them cannot go on. */
final class Worker {
  private final MasterClient master;
  private final Job.Runner runner;
  private final ResultFolder results;
  private final Consumer<String> messages;
  private volatile boolean isStopping;

  Worker(MasterClient master, Job.Runner runner, ResultFolder results, Consumer<String> messages) {
    this.master = master;
    this.runner = runner;
    this.results = results;
    this.messages = messages;
  }

  void work(int pass, int threadCount) throws InterruptedException {
    // On Ctrl-C the tasks go back at once, and not as failures.
    Thread farewell = new Thread(this::stop);
    Runtime.getRuntime().addShutdownHook(farewell);
    try (ExecutorService threads = Executors.newFixedThreadPool(threadCount)) {
      CompletionService<Boolean> ended = new ExecutorCompletionService<>(threads);
      try {
        for (int thread = 0; thread < threadCount; thread++) {
          var _ = ended.submit(() -> takeTasks(pass));
        }
        for (int thread = 0; thread < threadCount; thread++) {
          ended.take().get();
        }
      } finally {
        threads.shutdownNow();
      }
    } catch (ExecutionException e) {
      if (isStopping) {
        // The JVM is ending with the signal's status, and the closed client is no news.
        Thread.sleep(Long.MAX_VALUE);
      }
      throw e.getCause() instanceof RuntimeException known
          ? known
          : new IllegalStateException(e.getCause());
    } finally {
      if (!isStopping) {
        Runtime.getRuntime().removeShutdownHook(farewell);
      }
    }
  }

  private void stop() {
    isStopping = true;
    master.close();
  }

  private boolean takeTasks(int pass) throws InterruptedException {
    for (var task = master.next(pass); task.isPresent(); task = master.next(pass)) {
      new Attempt(master, task.get(), runner, results, messages).run();
    }
    return true;
  }
}
