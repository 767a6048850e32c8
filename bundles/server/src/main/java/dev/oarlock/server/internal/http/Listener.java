package dev.oarlock.server.internal.http;

import dev.oarlock.core.ServiceUnavailableException;
import dev.oarlock.json.Json;
import jakarta.servlet.Servlet;
import java.io.IOException;
import java.net.InetSocketAddress;
import java.nio.channels.ServerSocketChannel;
import java.time.Duration;
import java.util.Arrays;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import javax.net.ssl.SSLContext;
import org.apache.felix.http.jetty.ConnectorFactory;
import org.eclipse.jetty.http.UriCompliance;
import org.eclipse.jetty.io.ArrayByteBufferPool;
import org.eclipse.jetty.io.Content;
import org.eclipse.jetty.server.ConnectionFactory;
import org.eclipse.jetty.server.Connector;
import org.eclipse.jetty.server.HttpConfiguration;
import org.eclipse.jetty.server.HttpConnectionFactory;
import org.eclipse.jetty.server.Request;
import org.eclipse.jetty.server.Response;
import org.eclipse.jetty.server.SecureRequestCustomizer;
import org.eclipse.jetty.server.Server;
import org.eclipse.jetty.server.ServerConnector;
import org.eclipse.jetty.server.SslConnectionFactory;
import org.eclipse.jetty.server.handler.ErrorHandler;
import org.eclipse.jetty.util.Callback;
import org.eclipse.jetty.util.component.LifeCycle;
import org.eclipse.jetty.util.ssl.SslContextFactory;
import org.osgi.framework.BundleContext;
import org.osgi.framework.FrameworkUtil;
import org.osgi.service.cm.ConfigurationAdmin;
import org.osgi.service.servlet.runtime.HttpServiceRuntime;
import org.osgi.service.servlet.whiteboard.HttpWhiteboardConstants;
import org.osgi.service.servlet.whiteboard.Preprocessor;

/**
 * The socket, and Felix's Jetty behind it. The connector is ours, since Felix's own would only log
 * a port that is taken, needs a key store on the disk, and cannot stop accepting.
 */
public final class Listener implements AutoCloseable {
  private static final Duration START = Duration.ofMinutes(2);
  private static final Duration IDLE = Duration.ofSeconds(30);
  private static final int BACKLOG = 1024;
  private static final int BUFFER_BYTES = 1 << 16;

  /** For health checks, the page and refusals, when each place in the queue has its thread. */
  private static final int SPARE_THREADS = 256;

  private final BundleContext context;
  private final InetSocketAddress address;
  private final Optional<SSLContext> tls;
  private final ServerSocketChannel channel;
  private final CompletableFuture<ServerConnector> connector = new CompletableFuture<>();

  /**
   * Takes the port at once, and starts Jetty in the background. Clients wait until {@link #start}.
   */
  public Listener(
      BundleContext context, InetSocketAddress address, Optional<SSLContext> tls, int queue)
      throws IOException {
    this.context = context;
    this.address = address;
    this.tls = tls;
    channel = bind(address);
    context.registerService(ConnectorFactory.class, this::connect, null);
    context
        .getService(context.getServiceReference(ConfigurationAdmin.class))
        .getConfiguration("org.apache.felix.http", "?")
        .update(
            FrameworkUtil.asDictionary(
                Map.of(
                    "org.apache.felix.http.host", "127.0.0.1",
                    "org.osgi.service.http.port", "*",
                    // Lets such paths through to the servlets; our connector decides which.
                    "org.eclipse.jetty.UriComplianceMode", "LEGACY",
                    "org.apache.felix.http.jetty.threadpool.max",
                        queue + Admission.RESERVE + SPARE_THREADS)));
  }

  private static ServerSocketChannel bind(InetSocketAddress address) throws IOException {
    ServerSocketChannel channel = ServerSocketChannel.open();
    try {
      return channel.bind(address, BACKLOG);
    } catch (IOException e) {
      channel.close();
      throw new ServiceUnavailableException(
          "cannot listen on %s: %s; see --port and --host"
              .formatted(authority(address, address.getPort()), e.getMessage()),
          e);
    }
  }

  private Connector connect(Server server) {
    // Felix starts only with a connector of its own. That goes before any servlet has come.
    for (Connector own : server.getConnectors()) {
      LifeCycle.stop(own);
      server.removeConnector(own);
    }
    server.setErrorHandler(Listener::answerMalformed);
    ServerConnector ours =
        new ServerConnector(server, null, null, new ArrayByteBufferPool(), 1, -1, protocols());
    ours.setIdleTimeout(IDLE.toMillis());
    try {
      ours.open(channel);
      ours.setAccepting(false);
      connector.complete(ours);
    } catch (IOException e) {
      connector.completeExceptionally(e);
    }
    return ours;
  }

  private ConnectionFactory[] protocols() {
    HttpConfiguration configuration = new HttpConfiguration();
    configuration.setSendServerVersion(false);
    configuration.setInputBufferSize(BUFFER_BYTES);
    // A model's name may hold a % or a backslash, and never becomes a path.
    configuration.setUriCompliance(
        UriCompliance.DEFAULT.with(
            "names",
            UriCompliance.Violation.AMBIGUOUS_PATH_ENCODING,
            UriCompliance.Violation.SUSPICIOUS_PATH_CHARACTERS));
    configuration.addCustomizer(Peer::attach);
    HttpConnectionFactory http = new HttpConnectionFactory(configuration);
    if (tls.isEmpty()) {
      return new ConnectionFactory[] {http};
    }
    // With one certificate, whether it names the host is the client's question.
    configuration.addCustomizer(new SecureRequestCustomizer(false));
    SslContextFactory.Server keys = new SslContextFactory.Server();
    keys.setSslContext(tls.get());
    return new ConnectionFactory[] {new SslConnectionFactory(keys, http.getProtocol()), http};
  }

  /** For what Jetty refuses before any servlet sees it. */
  private static boolean answerMalformed(Request request, Response response, Callback done) {
    response.getHeaders().put("Content-Type", Exchange.JSON);
    String reason = String.valueOf(request.getAttribute(ErrorHandler.ERROR_MESSAGE));
    Content.Sink.write(response, true, Json.of(Map.of("error", reason)), done);
    return true;
  }

  /** Puts them on the whiteboard, and accepts clients when it has taken them up. */
  public void start(AccessFilter filter, Router router) throws InterruptedException {
    context.registerService(Preprocessor.class, filter, null);
    context.registerService(
        Servlet.class,
        router,
        FrameworkUtil.asDictionary(
            Map.of(HttpWhiteboardConstants.HTTP_WHITEBOARD_SERVLET_PATTERN, "/*")));
    for (long end = System.nanoTime() + START.toNanos(); !isUp(); Thread.sleep(10)) {
      if (System.nanoTime() > end) {
        throw new ServiceUnavailableException("Jetty has not started");
      }
    }
    connector.join().setAccepting(true);
  }

  private boolean isUp() {
    return Optional.ofNullable(context.getServiceReference(HttpServiceRuntime.class))
        .map(context::getService)
        .map(HttpServiceRuntime::getRuntimeDTO)
        .filter(whiteboard -> whiteboard.preprocessorDTOs.length > 0)
        .stream()
        .flatMap(whiteboard -> Arrays.stream(whiteboard.servletContextDTOs))
        .anyMatch(servlets -> servlets.servletDTOs.length > 0);
  }

  public String url() {
    return (tls.isPresent() ? "https://" : "http://")
        + authority(address, channel.socket().getLocalPort());
  }

  private static String authority(InetSocketAddress address, int port) {
    String host = address.getHostString();
    return (host.contains(":") ? "[" + host + "]" : host) + ":" + port;
  }

  /** The connections that are open go on. */
  public void stopAccepting() {
    connector.join().close();
  }

  @Override
  public void close() throws IOException {
    channel.close();
  }
}
