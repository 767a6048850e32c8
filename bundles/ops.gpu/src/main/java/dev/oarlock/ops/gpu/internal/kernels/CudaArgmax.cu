#include "teams.cuh"

extern "C" __global__ void find_largest(const float* x, void* out, int rows, int length, int inner, int width) {
  int row = min(team_number(), rows - 1u);
  const float* values = x + row / inner * length * inner + row % inner;
  int best = threadIdx.x;
  for (unsigned at = best + blockDim.x; at < length; at += blockDim.x) {
    if (values[at * inner] > values[best * inner]) best = at;
  }
  // Teams reduce floats, which hold only 24 bits exactly, so the position is found in two halves.
  bool wins = !(values[best * inner] < across_team(MAXIMUM, values[best * inner]));
  int high = across_team(MINIMUM, wins ? best >> 16 : INFINITY);
  int low = across_team(MINIMUM, wins && best >> 16 == high ? best & 0xffff : INFINITY);
  if (team_number() < rows && threadIdx.x == 0) {
    if (width == 4) {
      ((int*)out)[row] = high << 16 | low;
    } else {
      ((long long*)out)[row] = high << 16 | low;
    }
  }
}
