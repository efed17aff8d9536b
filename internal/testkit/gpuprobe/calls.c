//go:build cgo && linux

// Wrappers that time the driver's calls, on the host and on the GPU.
#include "calls.h"

#include <string.h>
#include <time.h>

Call calls[MOST_CALLS];
unsigned queries[2 * MOST_CALLS];
int callCount, recording;

enum { TIMESTAMP = 0x8E28 };

static void (*queryCounter)(unsigned, unsigned);

int64_t hostTime(void) {
	struct timespec now;
	clock_gettime(CLOCK_MONOTONIC, &now);
	return now.tv_sec * INT64_C(1000000000) + now.tv_nsec;
}

static void begin(const char *name, int64_t size) {
	if (!recording || callCount == MOST_CALLS) return;
	queryCounter(queries[2 * callCount], TIMESTAMP);
	calls[callCount] = (Call){name, size, hostTime()};
}

static void end(void) {
	if (!recording || callCount == MOST_CALLS) return;
	calls[callCount].ended = hostTime();
	queryCounter(queries[2 * callCount + 1], TIMESTAMP);
	callCount++;
}

// Each entry has a function's name, the size of a call, its parameters and its arguments.
#define WRAPPED(X) \
	X(DispatchCompute, (int64_t)x * y * z, (unsigned x, unsigned y, unsigned z), (x, y, z)) \
	X(DispatchComputeIndirect, 0, (intptr_t at), (at)) \
	X(MemoryBarrier, 0, (unsigned bits), (bits)) \
	X(Flush, 0, (void), ()) \
	X(CompileShader, 0, (unsigned shader), (shader)) \
	X(LinkProgram, 0, (unsigned program), (program)) \
	X(BufferData, n, (unsigned to, intptr_t n, void *data, unsigned use), (to, n, data, use)) \
	X(BufferSubData, n, (unsigned to, intptr_t at, intptr_t n, void *data), (to, at, n, data)) \
	X(GetBufferSubData, n, (unsigned from, intptr_t at, intptr_t n, void *data), (from, at, n, data)) \
	X(CopyBufferSubData, n, (unsigned from, unsigned to, intptr_t a, intptr_t b, intptr_t n), (from, to, a, b, n)) \
	X(TexStorage2D, (int64_t)w * h, (unsigned to, int levels, unsigned format, int w, int h), \
		(to, levels, format, w, h)) \
	X(TexSubImage2D, (int64_t)w * h, \
		(unsigned to, int level, int x, int y, int w, int h, unsigned format, unsigned type, void *data), \
		(to, level, x, y, w, h, format, type, data))

#define DEFINE(name, size, parameters, arguments) \
	static void(*real##name) parameters; \
	static void timed##name parameters { \
		begin(#name, size); \
		real##name arguments; \
		end(); \
	}
WRAPPED(DEFINE)

// This one alone has a result.
static unsigned (*realClientWaitSync)(void *, unsigned, uint64_t);
static unsigned timedClientWaitSync(void *fence, unsigned flags, uint64_t timeout) {
	begin("ClientWaitSync", 0);
	unsigned status = realClientWaitSync(fence, flags, timeout);
	end();
	return status;
}

#define REPLACE(wrapped, ...) \
	if (strcmp(name, "gl" #wrapped) == 0) { \
		real##wrapped = function; \
		return timed##wrapped; \
	}

void *wrap(const char *name, void *function) {
	if (!function) return NULL;
	if (strcmp(name, "glQueryCounter") == 0) queryCounter = function;
	WRAPPED(REPLACE)
	REPLACE(ClientWaitSync)
	return function;
}
