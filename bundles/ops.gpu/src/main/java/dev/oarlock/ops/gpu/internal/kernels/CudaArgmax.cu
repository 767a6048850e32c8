#include "row_groups.cuh"

ROWS_FUNCTION argmax(Rows rows, const float* x, void* out, int width) {
  int length = rows.length, inner = rows.step;
  const float* values = x + row_start(rows);
  int best = threadIdx.x;
  float largest = values[best * inner];
#pragma unroll 4
  for (unsigned at = best + blockDim.x; at < length; at += blockDim.x) {
    float value = values[at * inner];
    if (value > largest) best = at, largest = value;
  }
  // Groups reduce floats, which hold only 24 bits exactly, so the position is found in two halves.
  bool wins = !(largest < reduce_group(MAXIMUM, largest));
  int high = reduce_group(MINIMUM, wins ? best >> 16 : INFINITY);
  int low = reduce_group(MINIMUM, wins && best >> 16 == high ? best & 0xffff : INFINITY);
  if (row_number() < rows.count && threadIdx.x == 0) {
    if (width == 4) {
      ((int*)out)[row_number()] = high << 16 | low;
    } else {
      ((long long*)out)[row_number()] = high << 16 | low;
    }
  }
}
