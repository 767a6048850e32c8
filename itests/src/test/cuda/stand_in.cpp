// A libcuda.so.1 for tests, which runs the project's own .cu sources on the host.
//
// Work waits in its stream until that is asked after, fresh memory holds NaNs, and asynchronous
// copies must be pinned and in bounds. It says nothing of the PTX, of speed, or of true races.
#include <cstring>
#include <map>
#include <mutex>
#include <string>
#include <tuple>

#include "warps.h"

// Written by the tests: the includes of all kernels, and KERNELS, which calls KERNEL for each.
#include "kernels.inc"

namespace stand_in {

enum { SUCCESS = 0, INVALID_VALUE = 1, OUT_OF_MEMORY = 2, NO_DEVICE = 100, INVALID_CONTEXT = 201, INVALID_PTX = 218, NOT_FOUND = 500, NOT_READY = 600 };

enum { MULTIPROCESSORS = 16, MAJOR = 75 };

constexpr std::align_val_t ALIGNMENT{256};

using Work = std::vector<std::function<void()>>;
using Function = std::function<std::function<void()>(void**)>;
using Spans = std::map<char*, size_t>;

struct Stream {
  Work waiting, captured;
  bool capturing = false;
};

template <class... Parameters>
Function binder(void (*kernel)(Parameters...)) {
  return [kernel](void** next) {
    std::tuple<Parameters...> arguments{*static_cast<Parameters*>(*next++)...};
    return [kernel, arguments] { std::apply(kernel, arguments); };
  };
}

#define KERNEL(name) {#name, binder(name)},
std::map<std::string, Function> functions = {KERNELS};

long from_environment(const char* name, long fallback) { return getenv(name) ? atol(getenv(name)) : fallback; }

std::mutex lock;
Spans allocated, pinned;
Stream default_stream;
thread_local void* context;

// Calls by name, and what tests set and read. "failing" is the status of each launch, "stalled"
// keeps streams busy, and "crashing" is the sticky error that the next work ends in.
std::map<std::string, long> numbers = {{"version", from_environment("STAND_IN_VERSION", 13000)},
                                       {"devices", from_environment("STAND_IN_DEVICES", 1)},
                                       {"capability", from_environment("STAND_IN_CAPABILITY", 90)},
                                       {"multiprocessors", 4},
                                       {"capacity", 1 << 30}};

void record(const char* event) {
  numbers[event]++;
  if (FILE* log = getenv("STAND_IN_LOG") ? fopen(getenv("STAND_IN_LOG"), "a") : nullptr) {
    fprintf(log, "%s\n", event);
    fclose(log);
  }
}

[[maybe_unused]] bool loaded = (record("loaded"), true);

bool holds(const Spans& spans, const char* start, size_t bytes) {
  auto after = spans.upper_bound(const_cast<char*>(start));
  return after != spans.begin() && start + bytes <= std::prev(after)->first + std::prev(after)->second;
}

int enqueue(Stream* stream, std::function<void()> work) {
  (stream->capturing ? stream->captured : stream->waiting).push_back(work);
  return SUCCESS;
}

int copy(char* to, char* from, bool to_device, size_t bytes, Stream* stream) {
  if (!holds(allocated, to_device ? to : from, bytes) || !holds(pinned, to_device ? from : to, bytes)) return INVALID_VALUE;
  return enqueue(stream, [=] { memcpy(to, from, bytes); });
}

int finish(Stream* stream) {
  if (stream->capturing) fail("a stream is waited for while it captures");
  if (!stream->waiting.empty() && numbers["crashing"]) return numbers["dead"] = numbers["crashing"];
  for (auto& work : stream->waiting) work();
  stream->waiting.clear();
  return SUCCESS;
}

int gain(const char* what, long change) {
  numbers[what] += change;
  return SUCCESS;
}

template <class Handle>
int create(Handle** target, Handle* made) {
  *target = made;
  return gain("handles", 1);
}

template <class Handle>
int destroy(Handle* handle) {
  delete handle;
  return gain("handles", -1);
}

#define ENTER std::lock_guard<std::mutex> guard(lock); record(__func__)
#define IN_CONTEXT ENTER; if (!context) return INVALID_CONTEXT; if (numbers["dead"]) return gain("calls_when_dead", 1), numbers["dead"]

extern "C" {

long stand_in_get(const char* name) { std::lock_guard<std::mutex> guard(lock); return numbers[name]; }
void stand_in_set(const char* name, long value) { std::lock_guard<std::mutex> guard(lock); numbers[name] = value; }

int cuDriverGetVersion(int* version) { ENTER; *version = numbers["version"]; return SUCCESS; }
int cuInit(unsigned) { ENTER; return numbers["devices"] ? SUCCESS : NO_DEVICE; }
int cuDeviceGetCount(int* count) { ENTER; *count = numbers["devices"]; return SUCCESS; }
int cuDeviceGet(int* device, int number) { ENTER; *device = number; return SUCCESS; }
int cuDeviceGetAttribute(int* value, int which, int) {
  ENTER;
  *value = which == MULTIPROCESSORS ? numbers["multiprocessors"] : which == MAJOR ? numbers["capability"] / 10 : numbers["capability"] % 10;
  return SUCCESS;
}
int cuDevicePrimaryCtxRetain(void** handle, int) { ENTER; *handle = &lock; return gain("handles", 1); }
int cuDevicePrimaryCtxRelease_v2(int) { ENTER; return gain("handles", -1); }
int cuCtxSetCurrent(void* handle) { context = handle; return SUCCESS; }

int cuModuleLoadData(std::string** module, const char* ptx) {
  IN_CONTEXT;
  if (atol(strstr(ptx, ".target sm_") + strlen(".target sm_")) > numbers["capability"]) return INVALID_PTX;
  return create(module, new std::string(ptx));
}
int cuModuleUnload(std::string* module) { IN_CONTEXT; return destroy(module); }

int cuModuleGetFunction(Function** function, std::string* module, const char* name) {
  IN_CONTEXT;
  if (module->find(".entry " + std::string(name) + "(") == std::string::npos || !functions.count(name)) return NOT_FOUND;
  *function = &functions[name];
  record(name);
  return SUCCESS;
}

int cuMemAlloc_v2(char** address, size_t bytes) {
  IN_CONTEXT;
  if (bytes == 0) return INVALID_VALUE;
  if (numbers["bytes"] + (long)bytes > numbers["capacity"]) return OUT_OF_MEMORY;
  *address = static_cast<char*>(memset(operator new(bytes, ALIGNMENT), 0xff, bytes));
  allocated[*address] = bytes;
  return gain("bytes", bytes);
}

int cuMemFree_v2(char* address) {
  IN_CONTEXT;
  if (!allocated.count(address)) fail("memory is freed twice");
  gain("bytes", -allocated.extract(address).mapped());
  operator delete(address, ALIGNMENT);
  return SUCCESS;
}

int cuMemHostRegister_v2(char* address, size_t bytes, unsigned) { IN_CONTEXT; pinned[address] = bytes; return gain("handles", 1); }
int cuMemHostUnregister(char* address) { IN_CONTEXT; return gain("handles", -pinned.erase(address)); }
int cuMemcpyHtoD_v2(char* to, char* from, size_t bytes) {
  IN_CONTEXT;
  if (!holds(allocated, to, bytes)) return INVALID_VALUE;
  return enqueue(&default_stream, [to, staged = std::string(from, bytes)] { staged.copy(to, staged.size()); });
}
int cuMemcpyHtoDAsync_v2(char* to, char* from, size_t bytes, Stream* stream) { IN_CONTEXT; return copy(to, from, true, bytes, stream); }
int cuMemcpyDtoHAsync_v2(char* to, char* from, size_t bytes, Stream* stream) { IN_CONTEXT; return copy(to, from, false, bytes, stream); }

int cuStreamCreate(Stream** stream, unsigned) { IN_CONTEXT; return create(stream, new Stream); }
int cuStreamDestroy_v2(Stream* stream) {
  IN_CONTEXT;
  if (!stream->waiting.empty()) fail("a stream and its memory are freed with work outstanding");
  return destroy(stream);
}
int cuStreamSynchronize(Stream* stream) { IN_CONTEXT; return finish(stream ? stream : &default_stream); }
int cuStreamQuery(Stream* stream) { IN_CONTEXT; return numbers["stalled"] ? NOT_READY : finish(stream); }

int cuLaunchKernel(Function* function, unsigned bx, unsigned by, unsigned bz, unsigned tx, unsigned ty, unsigned tz,
                   unsigned, Stream* stream, void** arguments, void**) {
  IN_CONTEXT;
  if (numbers["failing"]) return numbers["failing"];
  if (!bx || !by || !bz || !tx || !ty || !tz || tx * ty * tz > 1024) return INVALID_VALUE;
  return enqueue(stream, [=, body = (*function)(arguments)] { run_grid({bx, by, bz}, {tx, ty, tz}, body); });
}

int cuStreamBeginCapture_v2(Stream* stream, int) { IN_CONTEXT; stream->capturing = true; return SUCCESS; }

int cuStreamEndCapture(Stream* stream, Work** graph) {
  IN_CONTEXT;
  stream->capturing = false;
  return create(graph, new Work(std::move(stream->captured)));
}

int cuGraphInstantiateWithFlags(Work** executable, Work* graph, unsigned long long) { IN_CONTEXT; return create(executable, new Work(*graph)); }
int cuGraphDestroy(Work* graph) { IN_CONTEXT; return destroy(graph); }
int cuGraphExecDestroy(Work* executable) { IN_CONTEXT; return destroy(executable); }

int cuGraphLaunch(Work* executable, Stream* stream) {
  IN_CONTEXT;
  for (auto& work : *executable) enqueue(stream, work);
  return SUCCESS;
}

}  // extern "C"
}  // namespace stand_in
