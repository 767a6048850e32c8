package dev.oarlock.ops.gpu.internal.driver;

import dev.oarlock.core.LimitExceededException;
import dev.oarlock.core.ServiceUnavailableException;
import java.lang.foreign.MemorySegment;
import jcuda.Pointer;
import jcuda.driver.CUdeviceptr;
import jcuda.driver.CUresult;
import jcuda.driver.JCudaDriver;

/** JCuda's pointers and status codes, as addresses and exceptions. */
final class Driver {
  private Driver() {}

  static void check(int status, String attempt) {
    if (status == CUresult.CUDA_ERROR_OUT_OF_MEMORY) {
      throw new LimitExceededException("the GPU is out of memory: it cannot " + attempt);
    } else if (status != CUresult.CUDA_SUCCESS) {
      throw new ServiceUnavailableException(
          "the GPU cannot " + attempt + ": " + CUresult.stringFor(status));
    }
  }

  static long allocate(long bytes) {
    Allocated pointer = new Allocated();
    check(
        JCudaDriver.cuMemAlloc(pointer, bytes),
        "allocate " + Math.ceilDiv(bytes, 1 << 20) + " MiB");
    return pointer.address();
  }

  static CUdeviceptr onDevice(long address) {
    return new CUdeviceptr().withByteOffset(address);
  }

  /** By address, since a {@code ByteBuffer} ends at 2 GiB. */
  static Pointer onHost(MemorySegment memory) {
    return new Addressed(memory.address());
  }

  private static final class Allocated extends CUdeviceptr {
    long address() {
      return getNativePointer();
    }
  }

  private static final class Addressed extends Pointer {
    Addressed(long address) {
      super(address);
    }
  }
}
