package dev.oarlock.ops.gpu.internal.driver;

import static java.lang.foreign.ValueLayout.JAVA_FLOAT;
import static java.lang.foreign.ValueLayout.JAVA_INT;
import static java.lang.foreign.ValueLayout.JAVA_LONG;

import dev.oarlock.core.gpu.GpuPlanning;
import dev.oarlock.core.spi.Gpu;
import dev.oarlock.core.spi.GpuCommand;
import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import java.util.List;
import jcuda.driver.CUfunction;
import jcuda.driver.CUstream;
import jcuda.driver.CUstream_flags;
import jcuda.driver.JCudaDriver;
import org.jspecify.annotations.Nullable;

/** A stream, with a pinned workspace on the host and one on the device. */
final class CudaQueue implements Gpu.Queue {
  private static final int PAGE = 4096;

  private final Context context;
  private final CUstream stream = new CUstream();
  private final Replays replays = new Replays(stream);
  private @Nullable Arena arena;
  private MemorySegment pinned = MemorySegment.NULL;
  private long workspace;
  private long workspaceBytes;
  private boolean asynchronous;

  CudaQueue(Context context) {
    this.context = context;
    context.enter();
    Driver.check(
        JCudaDriver.cuStreamCreate(stream, CUstream_flags.CU_STREAM_NON_BLOCKING),
        "create a stream");
  }

  @Override
  public MemorySegment reserve(long hostBytes, long deviceBytes) {
    if (deviceBytes > workspaceBytes) {
      freeWorkspace();
      workspace = Driver.allocate(deviceBytes);
      workspaceBytes = deviceBytes;
    }
    if (hostBytes > pinned.byteSize()) {
      unpin();
      pin(Math.ceilDiv(hostBytes, PAGE) * PAGE);
    }
    return pinned;
  }

  @SuppressWarnings("MustBeClosedChecker") // See unpin().
  private void pin(long bytes) {
    arena = Arena.ofShared();
    MemorySegment memory = arena.allocate(bytes, PAGE);
    context.enter();
    Driver.check(
        JCudaDriver.cuMemHostRegister(Driver.onHost(memory), bytes, 0),
        "pin " + Math.ceilDiv(bytes, 1 << 20) + " MiB of the host's memory");
    pinned = memory;
  }

  @Override
  public void submit(List<GpuCommand> commands) {
    context.enter();
    replays.run(commands, () -> issue(commands));
    if (!asynchronous) {
      await();
    }
  }

  /** Puts the commands into the stream one by one. */
  void issue(List<GpuCommand> commands) {
    context.enter();
    for (GpuCommand command : commands) {
      switch (command) {
        case GpuCommand.Launch launch -> launch(launch);
        case GpuCommand.Copy copy ->
            copy(copy.toDevice(), copy.host().apply(pinned), copy.device().in(workspace));
      }
    }
  }

  private void copy(boolean toDevice, MemorySegment host, long device) {
    if (host.byteSize() > 0) {
      int status =
          toDevice
              ? JCudaDriver.cuMemcpyHtoDAsync(
                  Driver.onDevice(device), Driver.onHost(host), host.byteSize(), stream)
              : JCudaDriver.cuMemcpyDtoHAsync(
                  Driver.onHost(host), Driver.onDevice(device), host.byteSize(), stream);
      Driver.check(status, "copy a tensor");
    }
  }

  private void launch(GpuCommand.Launch launch) {
    try (Arena values = Arena.ofConfined()) {
      MemorySegment table = values.allocate(JAVA_LONG, launch.arguments().size() + 1L);
      for (int at = 0; at < launch.arguments().size(); at++) {
        table.setAtIndex(JAVA_LONG, at, value(values, launch.arguments().get(at)).address());
      }
      GpuPlanning.Extent blocks = launch.blocks();
      GpuPlanning.Extent threads = launch.threads();
      int status =
          JCudaDriver.cuLaunchKernel(
              (CUfunction) launch.function(),
              blocks.x(),
              blocks.y(),
              blocks.z(),
              threads.x(),
              threads.y(),
              threads.z(),
              0,
              stream,
              Driver.onHost(table),
              null);
      Driver.check(status, "launch a kernel");
    }
  }

  private MemorySegment value(Arena values, Object argument) {
    return switch (argument) {
      case Integer number -> values.allocateFrom(JAVA_INT, number);
      case Long number -> values.allocateFrom(JAVA_LONG, number);
      case Float number -> values.allocateFrom(JAVA_FLOAT, number);
      case int[] struct -> values.allocateFrom(JAVA_INT, struct);
      default -> values.allocateFrom(JAVA_LONG, ((GpuCommand.Address) argument).in(workspace));
    };
  }

  void await() {
    context.enter();
    Driver.check(JCudaDriver.cuStreamSynchronize(stream), "finish its work");
  }

  @Override
  public Gpu.Asynchronous asynchronously() {
    boolean earlier = asynchronous;
    asynchronous = true;
    return () -> {
      asynchronous = earlier;
      await();
    };
  }

  /** The recorded graphs hold addresses in both workspaces, so they go with either. */
  private void freeWorkspace() {
    context.enter();
    replays.clear();
    if (workspaceBytes > 0) {
      JCudaDriver.cuMemFree(Driver.onDevice(workspace));
      workspaceBytes = 0;
    }
  }

  private void unpin() {
    context.enter();
    replays.clear();
    if (pinned.byteSize() > 0) {
      JCudaDriver.cuMemHostUnregister(Driver.onHost(pinned));
      pinned = MemorySegment.NULL;
    }
    if (arena != null) {
      arena.close();
      arena = null;
    }
  }

  @Override
  public void close() {
    freeWorkspace();
    JCudaDriver.cuStreamDestroy(stream);
    unpin();
  }
}
