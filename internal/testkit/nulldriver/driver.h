typedef struct {
	long calls, dispatches, barriers, uploads, readBacks, waits, stalls, requests, missingBarriers, overruns, directReads;
} Counts;

extern Counts counts;

// modelled makes the driver take as long as an H200 might.
extern int modelled;

void *addressOf(const char *name);
