package dev.oarlock.server.internal;

import dev.oarlock.cli.Invocation;
import dev.oarlock.cli.Options;
import dev.oarlock.cli.Tokens;
import dev.oarlock.cli.UsageException;
import dev.oarlock.server.internal.http.Tls;
import dev.oarlock.server.internal.paddlex.FileRoutes;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.UnknownHostException;
import java.nio.file.Path;
import java.util.Optional;
import java.util.OptionalInt;
import javax.net.ssl.SSLContext;
import picocli.CommandLine.Model.CommandSpec;

/**
 * What the flags of {@code serve} say.
 *
 * @param models absent for the examples
 * @param maxPages absent for the limit of each form of answer
 * @param queue how many requests may wait for their turn
 */
record ServerOptions(
    Optional<Path> models,
    InetSocketAddress address,
    Optional<String> token,
    Optional<SSLContext> tls,
    int maxBodyBytes,
    int queue,
    OptionalInt maxPages) {
  private static final String TOKEN_VARIABLE = "OARLOCK_SERVER_TOKEN";
  private static final int PORT = 8000;
  private static final int BODY_MIB = 64;
  private static final int QUEUE = 256;

  static void describe(CommandSpec spec) {
    Options.of(spec)
        .value(
            "--models", "DIR", "A watched folder of NAME/ or NAME/VERSION/. Default: the examples.")
        .value("--port", "N", "0 takes a free one. Default: " + PORT + ".")
        .value("--host", "ADDRESS", "Beyond loopback, a token is required. Default: 127.0.0.1.")
        .value(
            "--token-file",
            "FILE",
            "The token that clients must send; or set " + TOKEN_VARIABLE + ".")
        .value("--tls-cert", "FILE", "Speak TLS, with this PEM certificate chain.")
        .value("--tls-key", "FILE", "Its key.")
        .value("--max-body", "MIB", "Refuse larger requests. Default: " + BODY_MIB + ".")
        .value("--queue", "N", "Refuse requests when so many wait. Default: " + QUEUE + ".")
        .value(
            "--max-pages",
            "N",
            "The pages that a request may have read. Default: %d for JSON, else %d."
                .formatted(FileRoutes.PAGES_IN_JSON, FileRoutes.MOST_PAGES));
  }

  static ServerOptions read(Invocation call) throws IOException {
    InetSocketAddress address = new InetSocketAddress(host(call), port(call));
    Optional<String> token = Tokens.read(call.path("--token-file"), TOKEN_VARIABLE);
    if (token.isEmpty() && !address.getAddress().isLoopbackAddress()) {
      throw new UsageException(
          "--host "
              + call.value("--host")
              + " is beyond loopback, and needs a token: give --token-file, or set "
              + TOKEN_VARIABLE);
    }
    return new ServerOptions(
        call.path("--models"),
        address,
        token,
        tls(call),
        call.count("--max-body", 2047, BODY_MIB) << 20,
        call.count("--queue", 10_000, QUEUE),
        call.optionalCount("--max-pages", FileRoutes.MOST_PAGES));
  }

  private static InetAddress host(Invocation call) {
    try {
      return InetAddress.getAllByName(call.value("--host", "127.0.0.1"))[0];
    } catch (UnknownHostException e) {
      throw new UsageException(
          "--host is '" + call.value("--host") + "', which is no address or known name");
    }
  }

  private static int port(Invocation call) {
    return call.value("--port").equals("0") ? 0 : call.count("--port", 65_535, PORT);
  }

  private static Optional<SSLContext> tls(Invocation call) throws IOException {
    if (call.has("--tls-cert") != call.has("--tls-key")) {
      throw new UsageException("--tls-cert and --tls-key go together");
    }
    return call.has("--tls-cert")
        ? Optional.of(
            Tls.fromPem(Path.of(call.value("--tls-cert")), Path.of(call.value("--tls-key"))))
        : Optional.empty();
  }
}
