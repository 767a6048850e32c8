package dev.oarlock.itests.gpu;

import static java.lang.foreign.ValueLayout.JAVA_LONG;

import java.lang.foreign.Arena;
import java.lang.foreign.FunctionDescriptor;
import java.lang.foreign.Linker;
import java.lang.foreign.SymbolLookup;
import java.lang.foreign.ValueLayout;
import java.nio.file.Path;
import java.util.concurrent.Callable;
import java.util.concurrent.Future;
import java.util.concurrent.FutureTask;

/** Loads the stand-in driver into this process, where it then answers to {@code libcuda.so.1}. */
@SuppressWarnings("restricted")
public final class StandIn {
  private final SymbolLookup library;

  public StandIn(Path file) {
    library = SymbolLookup.libraryLookup(file, Arena.global());
  }

  /**
   * How often a function was called or a kernel looked up; or the live {@code bytes} and {@code
   * handles}.
   */
  public long get(String name) {
    return (Long)
        call(
            "stand_in_get",
            FunctionDescriptor.of(JAVA_LONG, ValueLayout.ADDRESS),
            Arena.ofAuto().allocateFrom(name));
  }

  public void set(String name, long value) {
    call(
        "stand_in_set",
        FunctionDescriptor.ofVoid(ValueLayout.ADDRESS, JAVA_LONG),
        Arena.ofAuto().allocateFrom(name),
        value);
  }

  /** Starts a run, and returns when it waits for the device. Set {@code stalled} to 0 to go on. */
  public <T> Future<T> stalled(Callable<T> run) throws InterruptedException {
    set("stalled", 1);
    set("cuStreamQuery", 0);
    FutureTask<T> task = new FutureTask<>(run);
    Thread.ofPlatform().daemon().start(task);
    while (get("cuStreamQuery") == 0 && !task.isDone()) {
      Thread.sleep(1);
    }
    return task;
  }

  private Object call(String function, FunctionDescriptor signature, Object... arguments) {
    try {
      return Linker.nativeLinker()
          .downcallHandle(library.findOrThrow(function), signature)
          .invokeWithArguments(arguments);
    } catch (Throwable failure) {
      throw new AssertionError(failure);
    }
  }
}
