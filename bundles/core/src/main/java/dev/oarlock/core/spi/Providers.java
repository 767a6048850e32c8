package dev.oarlock.core.spi;

import dev.oarlock.core.internal.compile.Catalog;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;

/** The extensions that were installed at one moment. Immutable. */
public final class Providers {
  private final List<Extension> extensions;

  public Providers(List<Extension> extensions) {
    List<Extension> sorted = new ArrayList<>(extensions);
    // Equal ranks are decided by name, so that the order of installation never matters.
    sorted.sort(Comparator.comparing(Extension::name));
    this.extensions = List.copyOf(sorted);
  }

  public List<Extension> extensions() {
    return extensions;
  }

  /** Every kernel, by operator and device; of those, the one that serves comes first. */
  public List<InstalledKernel> kernels() {
    return new Catalog(this).list();
  }

  /** The providers of one kind, available or not, highest rank first. */
  public <T extends Provider> List<T> all(Class<T> kind) {
    List<T> found = new ArrayList<>();
    for (Extension extension : extensions) {
      for (Provider provider : extension.providers()) {
        if (kind.isInstance(provider)) {
          found.add(kind.cast(provider));
        }
      }
    }
    found.sort((left, right) -> Integer.compare(right.rank(), left.rank()));
    return found;
  }

  /** The available provider of the highest rank. */
  public <T extends Provider> Optional<T> best(Class<T> kind) {
    for (T provider : all(kind)) {
      if (provider.whyUnavailable().isEmpty()) {
        return Optional.of(provider);
      }
    }
    return Optional.empty();
  }
}
