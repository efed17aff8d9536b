//go:build cgo

// Package egl makes an OpenGL context with no display. It loads libEGL when
// asked, so a machine without the library can still run the program.
package egl

/*
#cgo LDFLAGS: -ldl
#include <dlfcn.h>
#include <stdint.h>
#include <stdlib.h>

static void *(*getProcAddress)(const char *);

static int load(void) {
	void *library = dlopen("libEGL.so.1", RTLD_NOW | RTLD_GLOBAL);
	getProcAddress = library ? dlsym(library, "eglGetProcAddress") : NULL;
	return getProcAddress && getProcAddress("eglGetPlatformDisplayEXT");
}

static void *address(const char *name) { return getProcAddress(name); }

#define EGL(result, name, ...) ((result (*)(__VA_ARGS__))getProcAddress(name))

enum {
	NONE = 0x3038, EXTENSIONS = 0x3055, OPENGL_API = 0x30A2, MAJOR_VERSION = 0x3098, MINOR_VERSION = 0x30FB,
	PROFILE_MASK = 0x30FD, CORE_PROFILE = 1, PLATFORM_DEVICE = 0x313F, PLATFORM_SURFACELESS = 0x31DD,
	RESET_STRATEGY = 0x31BD, RESET_STRATEGY_EXT = 0x3138, LOSE_CONTEXT_ON_RESET = 0x31BF, RESET_ON_PURGE = 0x334C,
	DEVICE_FILE = 0x3233, RENDER_FILE = 0x3377,
};

static int32_t listDevices(void **devices, int32_t room) {
	int32_t count = 0;
	if (getProcAddress("eglQueryDevicesEXT")) {
		EGL(unsigned, "eglQueryDevicesEXT", int32_t, void **, int32_t *)(room, devices, &count);
	}
	return count;
}

static const char *deviceText(void *device, int32_t name) {
	return EGL(const char *, "eglQueryDeviceStringEXT", void *, int32_t)(device, name);
}

static void *openDisplay(void *device) {
	void *display = EGL(void *, "eglGetPlatformDisplayEXT", unsigned, void *, const int32_t *)(
		device ? PLATFORM_DEVICE : PLATFORM_SURFACELESS, device, NULL);
	int ready = display && EGL(unsigned, "eglInitialize", void *, int32_t *, int32_t *)(display, NULL, NULL);
	return ready ? display : NULL;
}

static const char *displayExtensions(void *display) {
	return EGL(const char *, "eglQueryString", void *, int32_t)(display, EXTENSIONS);
}

// The list ends at the first NONE, so purge counts only with a strategy.
static void *createContext(void *display, int32_t major, int32_t strategy, int32_t purge) {
	const int32_t attributes[] = {
		MAJOR_VERSION, major, MINOR_VERSION, 3, PROFILE_MASK, CORE_PROFILE,
		strategy, LOSE_CONTEXT_ON_RESET, purge, 1, NONE,
	};
	EGL(unsigned, "eglBindAPI", unsigned)(OPENGL_API);
	return EGL(void *, "eglCreateContext", void *, void *, void *, const int32_t *)(display, NULL, NULL, attributes);
}

static unsigned makeCurrent(void *display, void *context) {
	EGL(unsigned, "eglBindAPI", unsigned)(OPENGL_API);
	return EGL(unsigned, "eglMakeCurrent", void *, void *, void *, void *)(display, NULL, NULL, context);
}

static void destroyContext(void *display, void *context) {
	EGL(unsigned, "eglDestroyContext", void *, void *)(display, context);
}
*/
import "C"

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strings"
	"sync"
	"unsafe"

	"gpulife/internal/platform/gpus"
	"gpulife/internal/platform/memory"
	"gpulife/internal/platform/shaderthreads"
)

var load = sync.OnceValue(func() error {
	if err := memory.CheckRoomForDriver(); err != nil {
		return err
	}
	if C.load() == 0 {
		return errors.New("libEGL.so.1 is not installed (on Debian and Ubuntu: libegl1 and libgl1-mesa-dri)")
	}
	return nil
})

// Context is an OpenGL context with no surface.
type Context struct {
	display, context unsafe.Pointer
}

// Compute shaders need OpenGL 4.3, and drawing needs 3.3.
const (
	computeMajor = 4
	drawingMajor = 3
)

// New makes an OpenGL 4.3 context on the best device that works. Where several
// are as good, ordinal picks among them in turn.
func New(ordinal int) (*Context, error) { return newContext(ordinal, computeMajor) }

// NewForDrawing is New, but asks only for OpenGL 3.3. It is for where New has failed.
func NewForDrawing(ordinal int) (*Context, error) { return newContext(ordinal, drawingMajor) }

func newContext(ordinal int, major C.int32_t) (*Context, error) {
	if err := load(); err != nil {
		return nil, err
	}
	return firstThatWorks(append(devices(ordinal), nil), major)
}

// Count returns how many devices NewOn can be asked for.
func Count() (int, error) {
	if err := load(); err != nil {
		return 0, err
	}
	return len(numbered()), nil
}

// NewOn makes a context on one device and no other. The best has number 0.
func NewOn(number int) (*Context, error) {
	count, err := Count()
	if err != nil {
		return nil, err
	}
	if number < 0 || number >= count {
		return nil, fmt.Errorf("EGL has no device %d", number)
	}
	return firstThatWorks(numbered()[number:number+1], computeMajor)
}

// numbered falls back to Mesa's own choice where EGL lists no device.
func numbered() []unsafe.Pointer {
	if listed := devices(0); len(listed) > 0 {
		return listed
	}
	return []unsafe.Pointer{nil}
}

// firstThatWorks takes a nil device for Mesa's own choice.
func firstThatWorks(candidates []unsafe.Pointer, major C.int32_t) (*Context, error) {
	failure := errors.New("EGL found no driver (on Debian and Ubuntu, libgl1-mesa-dri has a software one)")
	for _, device := range candidates {
		var c Context
		open := func() {
			// A display is shared by the whole process, so it is never terminated.
			c.display = C.openDisplay(device)
			if c.display != nil {
				c.context = createContext(c.display, major)
			}
		}
		if isSoftware(device) {
			shaderthreads.StartedBy(open).Spread()
		} else {
			open()
		}
		if c.context != nil {
			return &c, nil
		}
		if c.display != nil {
			failure = errors.New("the graphics driver offers only older versions")
		}
	}
	return nil, failure
}

// createContext asks to be told of resets, and of memory erased on suspend, as
// far as the driver allows. Unasked, it would go on with junk for cells.
func createContext(display unsafe.Pointer, major C.int32_t) unsafe.Pointer {
	purges := []C.int32_t{C.NONE}
	extensions := strings.Fields(C.GoString(C.displayExtensions(display)))
	if slices.Contains(extensions, "EGL_NV_robustness_video_memory_purge") {
		purges = []C.int32_t{C.RESET_ON_PURGE, C.NONE}
	}
	for _, purge := range purges {
		for _, strategy := range []C.int32_t{C.RESET_STRATEGY, C.RESET_STRATEGY_EXT} {
			if context := C.createContext(display, major, strategy, purge); context != nil {
				return context
			}
		}
	}
	return C.createContext(display, major, C.NONE, C.NONE)
}

// devices lists them in the order to try, and opens none.
func devices(ordinal int) []unsafe.Pointer {
	var all [64]unsafe.Pointer
	var listed []gpus.Listed
	for _, device := range all[:C.listDevices(&all[0], C.int32_t(len(all)))] {
		listed = append(listed, describe(device))
	}
	var ordered []unsafe.Pointer
	for _, device := range gpus.Spread(gpus.System.Rank(listed), ordinal) {
		ordered = append(ordered, all[device.Place])
	}
	return ordered
}

func describe(device unsafe.Pointer) gpus.Listed {
	text := func(name C.int32_t) string { return C.GoString(C.deviceText(device, name)) }
	listed := gpus.Listed{Extensions: strings.Fields(text(C.EXTENSIONS))}
	if slices.Contains(listed.Extensions, "EGL_EXT_device_drm") && !listed.IsNVIDIA() {
		listed.File = cmp.Or(text(C.DEVICE_FILE), text(C.RENDER_FILE))
	}
	return listed
}

func isSoftware(device unsafe.Pointer) bool { return device != nil && describe(device).IsSoftware() }

// MakeCurrent attaches the context to the calling thread.
func (c *Context) MakeCurrent() error {
	if C.makeCurrent(c.display, c.context) == 0 {
		return errors.New("EGL cannot use a context without a surface")
	}
	return nil
}

// Release detaches the context from the calling thread, and destroys it.
func (c *Context) Release() {
	C.makeCurrent(c.display, nil)
	C.destroyContext(c.display, c.context)
}

// ProcAddress returns the address of a GL function.
func (c *Context) ProcAddress(name string) unsafe.Pointer {
	text := C.CString(name)
	defer C.free(unsafe.Pointer(text))
	return C.address(text)
}
