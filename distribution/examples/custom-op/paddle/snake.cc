// The operator as Paddle's users write it. Oarlock needs only the model that is exported with it.
#include <cmath>
#include <vector>

#include "paddle/extension.h"

std::vector<paddle::Tensor> Snake(const paddle::Tensor& x, float frequency) {
  paddle::Tensor out = paddle::empty_like(x);
  const float* from = x.data<float>();
  float* to = out.data<float>();
  for (int64_t at = 0; at < x.numel(); at++) {
    float sine = std::sin(frequency * from[at]);
    to[at] = from[at] + sine * sine / frequency;
  }
  return {out};
}

PD_BUILD_OP(snake)
    .Inputs({"X"})
    .Outputs({"Out"})
    .Attrs({"frequency: float"})
    .SetKernelFn(PD_KERNEL(Snake));
