extern "C" __global__ void snake(const float* x, float* out, int count, float frequency) {
  unsigned at = blockIdx.x * blockDim.x + threadIdx.x;
  if (at < count) {
    float sine = sinf(frequency * x[at]);
    out[at] = x[at] + sine * sine / frequency;
  }
}
