// An OpenGL driver that runs no shader. Buffers are real memory, so what the
// host uploads is what it reads back, and every dispatch signs the ledger.
#include "driver.h"

#include <stdint.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>

Counts counts;
int modelled;

enum {
	VENDOR = 0x1F00, MAJOR_VERSION = 0x821B, MINOR_VERSION = 0x821C, MAX_TEXTURE_SIZE = 0x0D33,
	MAX_SHADER_STORAGE_BLOCK_SIZE = 0x90DE, ALREADY_SIGNALED = 0x911A,
	STORAGE_BUFFER = 0x90D2, COPY_READ_BUFFER = 0x8F36, COPY_WRITE_BUFFER = 0x8F37,
	IMAGE_BARRIER = 0x20, COMMAND_BARRIER = 0x40, TEXTURE_UPDATE_BARRIER = 0x100,
	BUFFER_UPDATE_BARRIER = 0x200, STORAGE_BARRIER = 0x2000,
	QUEUE_BINDING = 2, LEDGER_BINDING = 7,
};

// The model, in nanoseconds. A step's times are fitted to an H200. Every other
// dispatch and copy is given the same fixed cost, and uploads 20 bytes a nanosecond.
enum { COMMAND_TIME = 9000, LEAST_STEP_TIME = 5000, TILE_TIME = 35, COMPARED_TILE_TIME = 62, UPLOAD_RATE = 20 };

typedef enum { OTHER, STEP, SCHEDULE, STITCH, TRANSFER } Kind;

typedef struct {
	Kind kind;
	int compares;
} Program;

typedef struct {
	char *bytes;
	intptr_t size;
	// writtenAt is the number of the fence that will follow the last copy to it.
	uintptr_t writtenAt;
	// bound says that a shader may write to it.
	int bound;
	// listed is the jobs that a schedule shader last had for this queue, in a stage of that number.
	unsigned listed;
	long stage;
} Buffer;

static Buffer *buffers;
static unsigned bufferCount, names, storage, copyRead, copyWrite, other;
// Fences are numbered from 1. dispatchedAt is the one that will follow the last dispatch.
static uintptr_t fences, passed, dispatchedAt;
// unbarred has the kinds of use that may not yet see the last dispatch's writes.
static unsigned unbarred;
// copying has the barriers that a dispatch needs before it may overwrite the source of a copy.
static unsigned copying;

enum { MOST_NAMES = 1 << 16, MOST_FENCES = 16 };
// A shader and its program have the same name.
static Program programs[MOST_NAMES];
static unsigned program, storageAt[8], imageAt[8], arguments[2];
// A stage is the dispatches between two barriers. writtenIn has the last to step into each texture.
static long stage = 1, writtenIn[MOST_NAMES];
static Kind stageKind;

// The device is busy until busyUntil, and starts on the unsent work at the next fence.
static int64_t unsent, busyUntil, fenceTimes[MOST_FENCES];

static int64_t now(void) {
	struct timespec time;
	clock_gettime(CLOCK_MONOTONIC, &time);
	return time.tv_sec * 1000000000LL + time.tv_nsec;
}

static uintptr_t nothing(void) {
	counts.calls++;
	return 0;
}

static void use(unsigned barriers) {
	counts.calls++;
	counts.missingBarriers += (unbarred & barriers) != 0;
}

static unsigned getError(void) {
	counts.requests++;
	return nothing();
}

static const char *getString(unsigned name) { return name == VENDOR ? "gpulife" : "null"; }

static void getIntegerv(unsigned name, int *value) {
	switch (name) {
	case MAJOR_VERSION: *value = 4; break;
	case MINOR_VERSION: *value = 3; break;
	case MAX_TEXTURE_SIZE: *value = 16384; break;
	case MAX_SHADER_STORAGE_BLOCK_SIZE: *value = 1 << 27; break;
	default: *value = 0;
	}
}

static unsigned create(void) { return names = names % (MOST_NAMES - 1) + 1; }
static unsigned createShader(void) { return names; }
static void generate(int count, unsigned *name) { *name = create(); }
static void getProgramiv(unsigned program, unsigned name, int *value) { *value = 1; }

static void shaderSource(unsigned shader, int count, const char **source) {
	Kind kind = OTHER;
	if (strstr(*source, "void advance0(")) kind = STEP;
	if (strstr(*source, "void decide(")) kind = SCHEDULE;
	if (strstr(*source, "void sew(")) kind = STITCH;
	if (strstr(*source, "TO_PAGE")) kind = TRANSFER;
	programs[shader] = (Program){kind, strstr(*source, "difference0") != NULL};
}

static void useProgram(unsigned name) {
	counts.calls++;
	program = name;
}

static void uniform1uiv(int location, int count, const unsigned *words) {
	counts.calls++;
	memcpy(arguments, words, sizeof arguments);
}

static void bindImageTexture(unsigned unit, unsigned texture) {
	counts.calls++;
	imageAt[unit] = texture;
}

static void genBuffers(int count, unsigned *name) {
	*name = ++bufferCount;
	buffers = realloc(buffers, (bufferCount + 1) * sizeof(Buffer));
	buffers[*name] = (Buffer){0};
}

static void deleteBuffers(int count, unsigned *name) { free(buffers[*name].bytes); }

static unsigned *binding(unsigned target) {
	switch (target) {
	case STORAGE_BUFFER: return &storage;
	case COPY_READ_BUFFER: return &copyRead;
	case COPY_WRITE_BUFFER: return &copyWrite;
	}
	return &other;
}

static void bindBuffer(unsigned target, unsigned name) {
	counts.calls++;
	*binding(target) = name;
}

static void bindBufferBase(unsigned target, unsigned index, unsigned name) {
	bindBuffer(target, name);
	buffers[name].bound = 1;
	storageAt[index] = name;
}

// bytesAt returns a part of a bound buffer, or null if the buffer is too short.
static char *bytesAt(unsigned target, intptr_t offset, intptr_t size) {
	Buffer *buffer = &buffers[*binding(target)];
	counts.overruns += offset + size > buffer->size;
	return offset + size > buffer->size ? NULL : buffer->bytes + offset;
}

static void bufferData(unsigned target, intptr_t size, const void *data, unsigned usage) {
	Buffer *buffer = &buffers[*binding(target)];
	free(buffer->bytes);
	buffer->bytes = calloc(size, 1);
	buffer->size = size;
	counts.calls++;
	counts.uploads++;
	unsent += size / UPLOAD_RATE;
	if (data) memcpy(buffer->bytes, data, size);
}

static void copyBufferSubData(unsigned from, unsigned to, intptr_t fromOffset, intptr_t toOffset, intptr_t size) {
	use(BUFFER_UPDATE_BARRIER);
	copying |= STORAGE_BARRIER;
	unsent += COMMAND_TIME;
	buffers[*binding(to)].writtenAt = fences + 1;
	char *source = bytesAt(from, fromOffset, size), *target = bytesAt(to, toOffset, size);
	if (source && target) memcpy(target, source, size);
}

static void getBufferSubData(unsigned target, intptr_t offset, intptr_t size, void *data) {
	use(BUFFER_UPDATE_BARRIER);
	Buffer *buffer = &buffers[*binding(target)];
	counts.readBacks++;
	counts.directReads += buffer->bound;
	counts.stalls += buffer->writtenAt > passed;
	char *bytes = bytesAt(target, offset, size);
	if (bytes) memcpy(data, bytes, size);
}

// isIndependent says whether a dispatch may join the stage of the one before.
static int isIndependent(Kind kind) {
	switch (kind == stageKind ? kind : OTHER) {
	case STEP: return writtenIn[imageAt[0]] != stage;
	case SCHEDULE: return buffers[storageAt[QUEUE_BINDING]].stage != stage;
	case STITCH:
	case TRANSFER: return 1;
	default: return 0;
	}
}

static void dispatch(void) {
	Program running = programs[program];
	Buffer *queue = &buffers[storageAt[QUEUE_BINDING]];
	unsigned receipt = arguments[0], items = arguments[1];
	use(isIndependent(running.kind) ? 0 : IMAGE_BARRIER | STORAGE_BARRIER);
	counts.missingBarriers += copying != 0;
	counts.dispatches++;
	*(unsigned *)buffers[storageAt[LEDGER_BINDING]].bytes += receipt * items;
	unsent += COMMAND_TIME;
	if (running.kind == SCHEDULE) {
		queue->listed = items;
		queue->stage = stage;
	}
	if (running.kind == STEP) {
		int64_t time = (int64_t)(items ? items : queue->listed) * (running.compares ? COMPARED_TILE_TIME : TILE_TIME);
		unsent += time > LEAST_STEP_TIME ? time : LEAST_STEP_TIME;
		writtenIn[imageAt[1]] = stage;
	}
	stageKind = running.kind;
	dispatchedAt = fences + 1;
	unbarred = ~0u;
}

static void dispatchIndirect(void) {
	counts.missingBarriers += !isIndependent(programs[program].kind) && (unbarred & COMMAND_BARRIER) != 0;
	dispatch();
}

static void memoryBarrier(unsigned bits) {
	counts.calls++;
	counts.barriers++;
	unbarred &= ~bits;
	copying &= ~bits;
	stage++;
}

static void updateTexture(void) { use(TEXTURE_UPDATE_BARRIER); }

static void copyImage(void) {
	updateTexture();
	copying |= IMAGE_BARRIER;
}

static uintptr_t fenceSync(void) {
	counts.calls++;
	if (modelled) {
		int64_t time = now();
		busyUntil = (busyUntil > time ? busyUntil : time) + unsent;
	}
	unsent = 0;
	fenceTimes[++fences % MOST_FENCES] = busyUntil;
	return fences;
}

static unsigned clientWaitSync(uintptr_t fence) {
	counts.calls++;
	counts.waits++;
	counts.stalls += fence >= dispatchedAt && passed < dispatchedAt;
	passed = fence > passed ? fence : passed;
	while (modelled && now() < fenceTimes[fence % MOST_FENCES]) continue;
	return ALREADY_SIGNALED;
}

static const struct {
	const char *name;
	void *function;
} functions[] = {
	{"glGetError", getError}, {"glGetString", getString}, {"glGetIntegerv", getIntegerv},
	{"glCreateProgram", create}, {"glGetProgramiv", getProgramiv},
	{"glCreateShader", createShader}, {"glShaderSource", shaderSource}, {"glUseProgram", useProgram},
	{"glUniform1uiv", uniform1uiv}, {"glBindImageTexture", bindImageTexture},
	{"glGenTextures", generate}, {"glGenFramebuffers", generate}, {"glGenQueries", generate},
	{"glGenBuffers", genBuffers}, {"glDeleteBuffers", deleteBuffers},
	{"glBindBuffer", bindBuffer}, {"glBindBufferBase", bindBufferBase},
	{"glBufferData", bufferData}, {"glGetBufferSubData", getBufferSubData},
	{"glCopyBufferSubData", copyBufferSubData},
	{"glDispatchCompute", dispatch}, {"glDispatchComputeIndirect", dispatchIndirect}, {"glMemoryBarrier", memoryBarrier},
	{"glTexSubImage2D", updateTexture}, {"glCopyImageSubData", copyImage},
	{"glFenceSync", fenceSync}, {"glClientWaitSync", clientWaitSync},
};

void *addressOf(const char *name) {
	for (size_t i = 0; i < sizeof functions / sizeof functions[0]; i++) {
		if (strcmp(functions[i].name, name) == 0) return functions[i].function;
	}
	return nothing;
}
