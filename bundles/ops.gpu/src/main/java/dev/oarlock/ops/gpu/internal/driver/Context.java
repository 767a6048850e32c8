package dev.oarlock.ops.gpu.internal.driver;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.oarlock.core.ServiceUnavailableException;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;
import jcuda.driver.CUcontext;
import jcuda.driver.CUdevice;
import jcuda.driver.CUfunction;
import jcuda.driver.CUmodule;
import jcuda.driver.JCudaDriver;

/** A device's primary context and its loaded code, shared by models and freed after the last. */
final class Context {
  private static final Map<Integer, Context> OPEN = new HashMap<>();

  private final int number;
  private final CUdevice device = new CUdevice();
  private final CUcontext handle = new CUcontext();
  private final DeviceProperties properties;

  /** By their PTX: a class as the key would keep its bundle from being unloaded. */
  private final Map<String, CUmodule> modules = new HashMap<>();

  private int users;

  private Context(int number) {
    this.number = number;
    this.properties = DeviceProperties.of(number);
    Driver.check(JCudaDriver.cuDeviceGet(device, number), "open device " + number);
    Driver.check(JCudaDriver.cuDevicePrimaryCtxRetain(handle, device), "open device " + number);
  }

  static Context retain(int number) {
    synchronized (OPEN) {
      Context context = OPEN.computeIfAbsent(number, Context::new);
      context.users++;
      return context;
    }
  }

  DeviceProperties properties() {
    return properties;
  }

  void release() {
    synchronized (OPEN) {
      if (--users == 0) {
        OPEN.remove(number);
        free(() -> modules.values().forEach(JCudaDriver::cuModuleUnload));
        JCudaDriver.cuDevicePrimaryCtxRelease(device);
      }
    }
  }

  /** A context belongs to a system thread, which a virtual one changes whenever it blocks. */
  void enter() {
    Optional<String> fault = Driver.fault();
    if (fault.isPresent()) {
      throw new ServiceUnavailableException("cannot use the GPU: " + fault.get());
    }
    Driver.check(JCudaDriver.cuCtxSetCurrent(handle), "open device " + number);
  }

  /** Makes calls that give something back. What a dead context holds goes when it is released. */
  void free(Runnable calls) {
    if (Driver.fault().isEmpty()) {
      JCudaDriver.cuCtxSetCurrent(handle);
      calls.run();
    }
  }

  synchronized CUfunction function(String ptx, String name) {
    enter();
    CUfunction function = new CUfunction();
    Driver.check(
        JCudaDriver.cuModuleGetFunction(
            function, modules.computeIfAbsent(ptx, Context::load), name),
        "find the function " + name);
    return function;
  }

  private static CUmodule load(String ptx) {
    CUmodule module = new CUmodule();
    // The header names the least driver and device, which is what a refusal is usually about.
    String header =
        ptx.lines()
            .filter(line -> line.matches("\\.(version|target) .*"))
            .collect(Collectors.joining(" "));
    Driver.check(
        JCudaDriver.cuModuleLoadData(module, (ptx + "\0").getBytes(UTF_8)),
        "load a kernel's PTX (" + header + ")");
    return module;
  }
}
