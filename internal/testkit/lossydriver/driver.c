// Stands between the program and a real driver, and loses one call.
#include "driver.h"

#include <stdint.h>

Function functions[MOST_FUNCTIONS];

// This suits any function of up to 15 integers and pointers that returns nothing.
// Those that the caller did not give are junk, which the driver does not read.
typedef intptr_t W;
#define PARAMETERS W a, W b, W c, W d, W e, W f, W g, W h, W i, W j, W k, W l, W m, W n, W o
#define WRAPPER(number)                                                                           \
	static void wrapper##number(PARAMETERS) {                                                     \
		Function *function = &functions[number];                                                  \
		if (++function->calls != function->lost) {                                                \
			((void (*)(PARAMETERS))function->real)(a, b, c, d, e, f, g, h, i, j, k, l, m, n, o); \
		}                                                                                         \
	}

WRAPPER(0) WRAPPER(1) WRAPPER(2) WRAPPER(3) WRAPPER(4) WRAPPER(5)
WRAPPER(6) WRAPPER(7) WRAPPER(8) WRAPPER(9) WRAPPER(10) WRAPPER(11)

void *wrap(int number, void *real) {
	void *wrappers[MOST_FUNCTIONS] = {
		wrapper0, wrapper1, wrapper2, wrapper3, wrapper4, wrapper5,
		wrapper6, wrapper7, wrapper8, wrapper9, wrapper10, wrapper11,
	};
	functions[number].real = real;
	return wrappers[number];
}
