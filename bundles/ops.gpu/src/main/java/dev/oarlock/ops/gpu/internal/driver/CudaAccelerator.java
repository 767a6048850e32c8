package dev.oarlock.ops.gpu.internal.driver;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.oarlock.core.LimitExceededException;
import dev.oarlock.core.Precision;
import dev.oarlock.core.ServiceUnavailableException;
import dev.oarlock.core.Tensor;
import dev.oarlock.core.op.LaunchPlanning.Extent;
import dev.oarlock.core.spi.Accelerator;
import dev.oarlock.core.spi.Budget;
import dev.oarlock.core.spi.DeviceCommand;
import dev.oarlock.core.spi.DeviceStream;
import dev.oarlock.core.spi.Rewriter;
import dev.oarlock.ops.gpu.internal.kernels.FusionPass;
import java.io.FileNotFoundException;
import java.io.IOException;
import java.io.InputStream;
import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import jcuda.driver.CUstream;
import jcuda.driver.JCudaDriver;

/** The weights and functions of one compiled model. */
public final class CudaAccelerator implements Accelerator {
  private static final long FIRST_CHUNK = 1 << 20;
  private static final long LARGEST_CHUNK = 32 << 20;
  private static final long PIECE = 4 << 20;
  private static final int ALIGNMENT = 256;
  private static final int MAX_THREADS = 1024;
  private static final int MAX_BLOCKS_ACROSS = 65_535;

  /** The compute capability that the PTX for tensor cores names as its target. */
  private static final int TF32_CAPABILITY = 8;

  private final Context context;
  private final boolean tensorCores;
  private final Budget budget;
  private final Map<List<Object>, Object> functions = new ConcurrentHashMap<>();
  private final List<Long> chunks = new ArrayList<>();
  private long next;
  private long left;

  public CudaAccelerator(int device, Precision precision, Budget budget) {
    this.context = Context.retain(device);
    this.tensorCores =
        precision == Precision.FAST && context.properties().major() >= TF32_CAPABILITY;
    this.budget = budget;
  }

  @Override
  public String kernels() {
    return "gpu";
  }

  @Override
  public void optimize(Rewriter rewriter) {
    new FusionPass(rewriter, context.properties().multiprocessors(), tensorCores).run();
  }

  @Override
  public synchronized long upload(Tensor constant) {
    long bytes = constant.type().byteSize();
    long address = take(Math.ceilDiv(bytes, ALIGNMENT) * ALIGNMENT);
    try (Arena arena = Arena.ofConfined()) {
      MemorySegment piece = arena.allocate(Math.min(PIECE, bytes));
      for (long done = 0; done < bytes; done += PIECE) {
        long size = Math.min(PIECE, bytes - done);
        MemorySegment.copy(constant.memory(), done, piece, 0, size);
        context.enter();
        Driver.check(
            JCudaDriver.cuMemcpyHtoD(Driver.onDevice(address + done), Driver.onHost(piece), size),
            "copy a weight");
      }
    }
    // A copy from pageable memory may return before it has arrived, and no stream waits for it.
    context.enter();
    Driver.check(JCudaDriver.cuStreamSynchronize(new CUstream()), "copy a weight");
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
  public DeviceCommand launch(
      Class<?> kernel, String function, Extent blocks, Extent threads, List<Object> arguments) {
    if (Math.max(blocks.y(), blocks.z()) > MAX_BLOCKS_ACROSS
        || (long) threads.x() * threads.y() * threads.z() > MAX_THREADS) {
      throw new LimitExceededException(
          "%s needs %s blocks of %s threads, which is past the GPU's limits"
              .formatted(function, blocks, threads));
    }
    return new DeviceCommand.Launch(function(kernel, function), blocks, threads, arguments);
  }

  /** Finds a function of the PTX that lies beside a kernel's class. */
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
  public DeviceStream newStream() {
    return new CudaStream(context, budget);
  }

  @Override
  public synchronized void close() {
    context.free(() -> chunks.forEach(chunk -> JCudaDriver.cuMemFree(Driver.onDevice(chunk))));
    context.release();
  }
}
