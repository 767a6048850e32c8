// Runs CUDA C++ on the host: a block at a time, with a fiber for each thread that meets a barrier.
#pragma once
#include <math.h>
#include <setjmp.h>
#include <ucontext.h>

#include <algorithm>
#include <cstdio>
#include <cstdlib>
#include <cstring>
#include <functional>
#include <vector>

#define __global__
#define __device__
#define __grid_constant__
#define __launch_bounds__(...)
#define __shared__ static
#define __align__(bytes) __attribute__((aligned(bytes)))

using std::max;
using std::min;

struct Extent {
  unsigned x, y, z;
};

inline Extent threadIdx, blockIdx, blockDim, gridDim;

inline unsigned __umulhi(unsigned a, unsigned b) { return (unsigned long long)a * b >> 32; }

template <class Value>
const Value& __ldg(const Value* place) { return *place; }

inline float __fmul_rn(float a, float b) { return a * b; }

[[noreturn]] inline void fail(const char* fault) {
  fprintf(stderr, "stand-in driver: %s\n", fault);
  abort();
}

// A GPU faults on a vector access that is not aligned, so this does too.
struct float4 {
  float x, y, z, w;

  float4(float x, float y, float z, float w) : x(x), y(y), z(z), w(w) {}
  float4(const float4& other) : float4(aligned(other).x, other.y, other.z, other.w) {}
  void operator=(const float4& other) { memcpy((void*)&aligned(*this), &aligned(other), sizeof other); }

  static const float4& aligned(const float4& vector) {
    if ((size_t)&vector % 16) fail("a vector access is not aligned");
    return vector;
  }
};

struct alignas(16) AlignedFloat4 : float4 {};
inline AlignedFloat4 make_float4(float x, float y, float z, float w) { return {{x, y, z, w}}; }

struct float2 {
  float x, y;
};

inline float2 make_float2(float x, float y) { return {x, y}; }

namespace fibers {

enum Stop { END, BARRIER, EXCHANGE };

constexpr unsigned WARP = 32;

// Only a fiber's start uses ucontext, which makes a system call at each switch.
struct Fiber {
  jmp_buf place;
  std::vector<char> stack = std::vector<char>(32 << 10);
  Stop stop = END;
};

inline std::vector<Fiber*> all;
inline Fiber* current;
inline unsigned lane;
inline jmp_buf scheduler;
inline const std::function<void()>* body;

inline void yield() {
  if (!_setjmp(current->place)) _longjmp(scheduler, 1);
}

inline void serve() {
  for (;;) {
    yield();
    (*body)();
  }
}

inline void add() {
  all.push_back(current = new Fiber);
  ucontext_t context;
  getcontext(&context);
  context.uc_stack = {current->stack.data(), 0, current->stack.size()};
  makecontext(&context, serve, 0);
  if (!_setjmp(scheduler)) setcontext(&context);
}

inline void stop_at(Stop stop) {
  current->stop = stop;
  yield();
}

inline Stop advance(unsigned thread) {
  threadIdx = {thread % blockDim.x, thread / blockDim.x % blockDim.y, thread / blockDim.x / blockDim.y};
  lane = thread % WARP;
  current = all[thread];
  current->stop = END;
  if (!_setjmp(scheduler)) _longjmp(current->place, 1);
  return current->stop;
}

// Runs each of so many to its next stop, which must be the same for all.
template <class Advance>
Stop advance_all(unsigned count, bool backwards, Advance advance) {
  Stop stop = advance(backwards ? count - 1 : 0);
  for (unsigned turn = 1; turn < count; turn++) {
    if (advance(backwards ? count - 1 - turn : turn) != stop) fail("only some threads reach a barrier or an exchange");
  }
  return stop;
}

inline Stop advance_warp(unsigned first, unsigned lanes, bool backwards) {
  Stop stop;
  do stop = advance_all(lanes, backwards, [=](unsigned lane) { return advance(first + lane); });
  while (stop == EXCHANGE);
  return stop;
}

inline void run_block(unsigned threads) {
  while (all.size() < threads) add();
  // The order turns round at each barrier, so that a missing one shows.
  for (bool backwards = false;; backwards = !backwards) {
    auto advance = [=](unsigned warp) { return advance_warp(warp * WARP, min(WARP, threads - warp * WARP), backwards); };
    if (advance_all((threads - 1) / WARP + 1, backwards, advance) == END) return;
  }
}

}  // namespace fibers

inline void __syncthreads() { fibers::stop_at(fibers::BARRIER); }

inline void run_grid(Extent blocks, Extent threads, const std::function<void()>& body) {
  gridDim = blocks;
  blockDim = threads;
  fibers::body = &body;
  for (unsigned long block = 0; block < (unsigned long)blocks.x * blocks.y * blocks.z; block++) {
    blockIdx = {unsigned(block % blocks.x), unsigned(block / blocks.x % blocks.y), unsigned(block / blocks.x / blocks.y)};
    fibers::run_block(threads.x * threads.y * threads.z);
  }
}
