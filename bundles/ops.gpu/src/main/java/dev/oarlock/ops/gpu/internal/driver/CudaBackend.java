package dev.oarlock.ops.gpu.internal.driver;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.oarlock.core.ServiceUnavailableException;
import dev.oarlock.core.Tensor;
import dev.oarlock.core.spi.Gpu;
import dev.oarlock.core.spi.GpuCommand;
import dev.oarlock.core.spi.Rewriter;
import dev.oarlock.ops.gpu.internal.kernels.FusionPass;
import java.io.FileNotFoundException;
import java.io.IOException;
import java.io.InputStream;
import java.lang.foreign.MemorySegment;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import jcuda.driver.JCudaDriver;
import org.jspecify.annotations.Nullable;

/** The weights and functions of one compiled model. */
public final class CudaBackend implements Gpu.Backend {
  private static final long FIRST_CHUNK = 1 << 20;
  private static final long LARGEST_CHUNK = 32 << 20;
  private static final long PIECE = 4 << 20;
  private static final int ALIGNMENT = 256;

  private final Context context;
  private final Map<List<Object>, Object> functions = new ConcurrentHashMap<>();
  private final List<Long> chunks = new ArrayList<>();
  private @Nullable CudaQueue staging;
  private long next;
  private long left;

  public CudaBackend(int device) {
    context = Context.retain(device);
  }

  @Override
  public void optimize(Rewriter rewriter) {
    new FusionPass(rewriter).run();
  }

  @Override
  public synchronized long keep(Tensor constant) {
    staging = staging != null ? staging : new CudaQueue(context);
    long bytes = constant.type().byteSize();
    long address = take(Math.ceilDiv(bytes, ALIGNMENT) * ALIGNMENT);
    for (long done = 0; done < bytes; done += PIECE) {
      long target = address + done;
      MemorySegment piece = constant.memory().asSlice(done, Math.min(PIECE, bytes - done));
      MemorySegment pinned = staging.reserve(PIECE, 0).asSlice(0, piece.byteSize()).copyFrom(piece);
      staging.issue(List.of(new GpuCommand.Copy(true, _ -> pinned, _ -> target)));
      staging.await();
    }
    return address;
  }

  /** Weights are many and small, and the driver's allocations slow and coarse. */
  private long take(long bytes) {
    if (bytes > left) {
      long size =
          Math.max(bytes, Math.min(LARGEST_CHUNK, FIRST_CHUNK << Math.min(chunks.size(), 8)));
      context.enter();
      next = Driver.allocate(size);
      left = size;
      chunks.add(next);
    }
    left -= bytes;
    next += bytes;
    return next - bytes;
  }

  @Override
  public Object function(Class<?> kernel, String name) {
    return functions.computeIfAbsent(
        List.of(kernel, name), _ -> context.function(ptx(kernel), name));
  }

  private static String ptx(Class<?> kernel) {
    try (InputStream in = kernel.getResourceAsStream(kernel.getSimpleName() + ".ptx")) {
      if (in == null) {
        throw new FileNotFoundException("its bundle has none");
      }
      return new String(in.readAllBytes(), UTF_8);
    } catch (IOException e) {
      throw new ServiceUnavailableException(
          "cannot read the PTX of " + kernel.getName() + ": " + e.getMessage(), e);
    }
  }

  @Override
  public Gpu.Queue newQueue() {
    return new CudaQueue(context);
  }

  @Override
  public synchronized void close() {
    if (staging != null) {
      staging.close();
    }
    context.enter();
    chunks.forEach(chunk -> JCudaDriver.cuMemFree(Driver.onDevice(chunk)));
    context.release();
  }
}
