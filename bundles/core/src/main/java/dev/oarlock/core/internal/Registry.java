package dev.oarlock.core.internal;

import dev.oarlock.core.spi.Extension;
import dev.oarlock.core.spi.Providers;
import java.util.ArrayList;
import java.util.List;
import java.util.ServiceLoader;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.function.Consumer;

/** The installed extensions. Each change makes a new {@link Providers}. */
public final class Registry {
  private final List<Runnable> listeners = new CopyOnWriteArrayList<>();
  private volatile Providers current = new Providers(List.of());

  public static Registry ofClassPath() {
    Registry registry = new Registry();
    for (Extension extension :
        ServiceLoader.load(Extension.class, Extension.class.getClassLoader())) {
      registry.add(extension);
    }
    return registry;
  }

  public Providers current() {
    return current;
  }

  public void add(Extension extension) {
    change(extensions -> extensions.add(extension));
  }

  public void remove(Extension extension) {
    change(extensions -> extensions.remove(extension));
  }

  void addListener(Runnable listener) {
    listeners.add(listener);
  }

  void removeListener(Runnable listener) {
    listeners.remove(listener);
  }

  private void change(Consumer<List<Extension>> edit) {
    synchronized (this) {
      List<Extension> extensions = new ArrayList<>(current.extensions());
      edit.accept(extensions);
      current = new Providers(extensions);
    }
    listeners.forEach(Runnable::run);
  }
}
