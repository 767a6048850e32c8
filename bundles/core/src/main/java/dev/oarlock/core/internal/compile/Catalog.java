package dev.oarlock.core.internal.compile;

/** The definition and the CPU kernel of the highest rank for each operator. */
final class Catalog {
  /** An entry of an extension's index. */
  record Entry<T>(Extension extension, T description, int rank) {}

  private final Map<String, Entry<Extension.Definition>> definitions = new HashMap<>();
  private final Map<String, Entry<Extension.Implementation>> kernels = new HashMap<>();
  private final Set<Extension> withDevice = new HashSet<>();

  Catalog(Providers providers) {
    for (Extension extension : providers.extensions()) {
      for (Provider provider : extension.providers()) {
        if (provider instanceof Device) {
          withDevice.add(extension);
        }
      }
      for (Extension.Definition definition : extension.definitions()) {
        offer(definitions, definition.name(), new Entry<>(extension, definition, definition.rank()));
      }
      for (Extension.Implementation kernel : extension.kernels()) {
        if (kernel.device().equals(Device.CPU)) {
          offer(kernels, kernel.name(), new Entry<>(extension, kernel, kernel.rank()));
        }
      }
    }
  }

  /** On a tie the device's own entry stays: an override has to say that it is one. */
  private <T> void offer(Map<String, Entry<T>> entries, String name, Entry<T> entry) {
    Entry<T> best = entries.get(name);
    if (best == null || entry.rank() > best.rank() || (entry.rank() == best.rank() && isOwn(entry))) {
      entries.put(name, entry);
    }
  }

  @Nullable Entry<Extension.Definition> definition(String operator) {
    return definitions.get(operator);
  }

  @Nullable Entry<Extension.Implementation> kernel(String operator) {
    return kernels.get(operator);
  }

  boolean isOwn(Entry<?> entry) {
    return withDevice.contains(entry.extension());
  }
}
