enum { MOST_FUNCTIONS = 12 };

typedef struct {
	void *real;
	// lost is the number of the call to lose, from 1.
	long calls, lost;
} Function;

extern Function functions[MOST_FUNCTIONS];

void *wrap(int number, void *real);
