package dev.oarlock.ops.gpu.internal.driver;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.util.HashMap;
import java.util.Map;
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

  /** By their PTX: a class as the key would keep its bundle from being unloaded. */
  private final Map<String, CUmodule> modules = new HashMap<>();

  private int users;

  private Context(int number) {
    this.number = number;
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

  void release() {
    synchronized (OPEN) {
      if (--users == 0) {
        OPEN.remove(number);
        enter();
        modules.values().forEach(JCudaDriver::cuModuleUnload);
        JCudaDriver.cuDevicePrimaryCtxRelease(device);
      }
    }
  }

  /** A context belongs to a system thread, which a virtual one changes whenever it blocks. */
  void enter() {
    JCudaDriver.cuCtxSetCurrent(handle);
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
    Driver.check(
        JCudaDriver.cuModuleLoadData(module, (ptx + "\0").getBytes(UTF_8)), "load a kernel's PTX");
    return module;
  }
}
