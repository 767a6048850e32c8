package dev.oarlock.hub.internal;

import java.io.IOException;
import java.net.URI;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** Reads a hub's list of files without a socket, so that Jazzer may object to any connection. */
public final class Listings {
  private static final String HUB = "http://localhost";

  private Listings() {}

  /** As each hub that sends lists would have it read. */
  public static void read(byte[] listing) {
    Http http =
        new Http(new HubSettings(Map.of()), URI.create(HUB), Optional.empty()) {
          @Override
          byte[] read(URI address, int most) {
            return listing;
          }
        };
    for (Source source : List.of(Source.HUGGING_FACE, Source.MODELSCOPE)) {
      try {
        source.list(new ModelName("owner", "model"), HUB, http);
      } catch (IOException _) {
        // A download reports it as the hub's failure.
      }
    }
  }
}
