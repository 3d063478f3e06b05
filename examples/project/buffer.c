#include <stdlib.h>

#include "buffer.h"

void buffer_open(struct buffer *b) {
  b->size = CAPACITY;
  b->bytes = malloc(CAPACITY);
  if (!b->bytes)
    abort();
  for (int i = 0; i < CAPACITY; i++)
    b->bytes[i] = 0;
}

void buffer_close(struct buffer *b) { free(b->bytes); }
