package dev.oarlock.master.go.internal;

import static java.lang.foreign.ValueLayout.ADDRESS;
import static java.nio.charset.StandardCharsets.UTF_8;

import dev.oarlock.core.BadInputException;
import dev.oarlock.core.ServiceUnavailableException;
import dev.oarlock.json.JsonValue;
import java.lang.foreign.Arena;
import java.lang.foreign.FunctionDescriptor;
import java.lang.foreign.Linker;
import java.lang.foreign.MemorySegment;
import java.lang.foreign.SymbolLookup;
import java.lang.invoke.MethodHandle;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * The Go client's C library. A Go runtime cannot be unloaded, and a process should hold only one,
 * so the first copy that is loaded serves every later version of this bundle.
 */
@SuppressWarnings("restricted")
final class GoLibrary {
  /** System properties outlive class loaders. Children may inherit them, hence the process id. */
  private static final String LOADED =
      "dev.oarlock.master.go.library." + ProcessHandle.current().pid();

  private static @Nullable GoLibrary instance;

  private final MethodHandle call;
  private final MethodHandle free;

  private GoLibrary(SymbolLookup symbols) {
    call = function(symbols, "oarlock_master_call_v1", FunctionDescriptor.of(ADDRESS, ADDRESS));
    free = function(symbols, "oarlock_master_free_v1", FunctionDescriptor.ofVoid(ADDRESS));
  }

  static synchronized GoLibrary get() {
    if (instance == null) {
      try {
        Object path = System.getProperties().computeIfAbsent(LOADED, _ -> load());
        // The system's loader finds a loaded library by its name, though the file is gone.
        instance = new GoLibrary(SymbolLookup.libraryLookup(path.toString(), Arena.global()));
      } catch (IllegalArgumentException | IllegalCallerException e) {
        throw Binaries.unusable(Binaries.LIBRARY, e);
      }
    }
    return instance;
  }

  private static String load() {
    try (Binaries.Unpacked library = Binaries.unpack(Binaries.LIBRARY)) {
      String path = library.file().toAbsolutePath().toString();
      SymbolLookup.libraryLookup(path, Arena.global());
      return path;
    }
  }

  private static MethodHandle function(
      SymbolLookup symbols, String name, FunctionDescriptor signature) {
    Optional<MemorySegment> address = symbols.find(name);
    if (address.isEmpty()) {
      throw new ServiceUnavailableException(
          "this process has loaded another version of the master's client; restart it");
    }
    return Linker.nativeLinker().downcallHandle(address.get(), signature);
  }

  /** Blocks, and cannot be interrupted. */
  JsonValue call(long client, String method, Object argument) {
    try (Arena arena = Arena.ofConfined()) {
      return call(
          arena.allocateFrom(
              Messages.write(Map.of("client", client, "method", method, "argument", argument))));
    }
  }

  JsonValue call(MemorySegment request) {
    JsonValue reply;
    try {
      MemorySegment answer = (MemorySegment) call.invokeExact(request);
      try {
        reply = JsonValue.parse(answer.reinterpret(Integer.MAX_VALUE).getString(0).getBytes(UTF_8));
      } finally {
        free.invokeExact(answer);
      }
    } catch (Throwable e) {
      throw new ServiceUnavailableException("a fault in the master's client: " + e, e);
    }
    if (reply.get("error").isNull()) {
      return reply.get("value");
    }
    String error = reply.get("error").text();
    throw reply.get("refused").isTrue()
        ? new BadInputException(error)
        : new ServiceUnavailableException(error);
  }
}
