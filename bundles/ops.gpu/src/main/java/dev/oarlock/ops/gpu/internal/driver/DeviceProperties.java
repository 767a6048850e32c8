package dev.oarlock.ops.gpu.internal.driver;

import static jcuda.driver.CUdevice_attribute.CU_DEVICE_ATTRIBUTE_COMPUTE_CAPABILITY_MAJOR;
import static jcuda.driver.CUdevice_attribute.CU_DEVICE_ATTRIBUTE_COMPUTE_CAPABILITY_MINOR;
import static jcuda.driver.CUdevice_attribute.CU_DEVICE_ATTRIBUTE_MULTIPROCESSOR_COUNT;

import jcuda.driver.CUdevice;
import jcuda.driver.JCudaDriver;

/** A device's compute capability and size. */
record DeviceProperties(int major, int minor, int multiprocessors) {
  static DeviceProperties of(int number) {
    CUdevice device = new CUdevice();
    Driver.check(JCudaDriver.cuDeviceGet(device, number), "open device " + number);
    return new DeviceProperties(
        attribute(device, CU_DEVICE_ATTRIBUTE_COMPUTE_CAPABILITY_MAJOR),
        attribute(device, CU_DEVICE_ATTRIBUTE_COMPUTE_CAPABILITY_MINOR),
        attribute(device, CU_DEVICE_ATTRIBUTE_MULTIPROCESSOR_COUNT));
  }

  private static int attribute(CUdevice device, int which) {
    int[] value = {0};
    Driver.check(JCudaDriver.cuDeviceGetAttribute(value, which, device), "describe itself");
    return value[0];
  }
}
