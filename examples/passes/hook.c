#include <stdio.h>

static long stores, written;
static const char *last;

void on_store(void *address, long bytes, const char *place) {
  stores++;
  written += bytes;
  last = place;
}

__attribute__((destructor)) static void report(void) {
  printf("%ld stores of %ld bytes, the last at %s\n", stores, written, last);
}
