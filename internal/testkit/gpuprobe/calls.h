#include <stdint.h>

enum { MOST_CALLS = 1 << 15 };

typedef struct {
	const char *name;
	// size is in work groups, bytes or texels. The times are the host's, in nanoseconds.
	int64_t size, began, ended;
} Call;

extern Call calls[MOST_CALLS];
// Each call has a timestamp query before it and one after it.
extern unsigned queries[2 * MOST_CALLS];
extern int callCount, recording;

int64_t hostTime(void);
// wrap returns what to call in place of a function of the driver.
void *wrap(const char *name, void *function);
