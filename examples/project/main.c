#include "buffer.h"

int main(void) {
  struct buffer b;
  buffer_open(&b);
  buffer_close(&b);
  return b.bytes[0]; /* Freed in the other file. */
}
