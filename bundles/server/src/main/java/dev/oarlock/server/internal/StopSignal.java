package dev.oarlock.server.internal;

import dev.oarlock.core.ServiceUnavailableException;
import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodHandleProxies;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.MethodType;
import java.lang.reflect.Method;
import java.util.List;
import java.util.concurrent.CountDownLatch;

/**
 * SIGTERM and Ctrl-C. A shutdown hook would not do: it runs beside the one that deletes the
 * framework's files, and cannot end with status 0.
 */
final class StopSignal {
  private StopSignal() {}

  /** The first signal opens the latch, and a second ends the process at once. */
  static CountDownLatch install() {
    CountDownLatch stop = new CountDownLatch(1);
    Runnable onSignal =
        () -> {
          if (stop.getCount() == 0) {
            System.exit(1);
          }
          stop.countDown();
        };
    try {
      // By reflection, since nothing silences javac's warning about this supported class.
      Class<?> signal = ClassLoader.getPlatformClassLoader().loadClass("sun.misc.Signal");
      Class<?> handlerType =
          ClassLoader.getPlatformClassLoader().loadClass("sun.misc.SignalHandler");
      MethodHandle run =
          MethodHandles.publicLookup()
              .findVirtual(Runnable.class, "run", MethodType.methodType(void.class));
      Object handler =
          MethodHandleProxies.asInterfaceInstance(
              handlerType, MethodHandles.dropArguments(run.bindTo(onSignal), 0, signal));
      Method handle = signal.getMethod("handle", signal, handlerType);
      for (String name : List.of("TERM", "INT")) {
        handle.invoke(null, signal.getConstructor(String.class).newInstance(name), handler);
      }
    } catch (ReflectiveOperationException e) {
      throw new ServiceUnavailableException("this Java cannot handle signals: " + e, e);
    }
    return stop;
  }
}
