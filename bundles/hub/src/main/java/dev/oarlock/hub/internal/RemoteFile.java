package dev.oarlock.hub.internal;

import java.net.URI;
import java.util.Optional;

/**
 * One file of a model on a hub.
 *
 * @param size -1 if the hub does not say
 * @param version changes when the content does; empty if the hub has no such mark
 */
record RemoteFile(
    String name, URI address, long size, String version, Optional<Checksum> checksum) {
  RemoteFile(String name, URI address, long size, Checksum checksum) {
    this(name, address, size, checksum.hex(), Optional.of(checksum));
  }

  /** Names come from the server, so this also keeps them inside the folder. */
  static boolean belongsToModel(String name) {
    return name.matches("\\w[\\w.+-]*\\.(json|pdmodel|pdiparams|ya?ml|txt)|__model__|__params__");
  }
}
