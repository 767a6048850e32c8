#include "layout.cuh"

template <class Element>
__device__ inline void copy_element(const void* from, int source, void* to, int target) {
  ((Element*)to)[target] = ((const Element*)from)[source];
}

extern "C" __global__ void copy_strided(const void* from, int from_offset, void* to, int to_offset, int count, int width,
                                        Layout layout) {
  if (thread_number() >= count) return;
  Positions at = locate(layout, thread_number());
  int source = from_offset + at.first, target = to_offset + at.second;
  switch (width) {
    case 1: return copy_element<char>(from, source, to, target);
    case 2: return copy_element<short>(from, source, to, target);
    case 4: return copy_element<int>(from, source, to, target);
    default: return copy_element<long long>(from, source, to, target);
  }
}
