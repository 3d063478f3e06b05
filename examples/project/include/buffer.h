struct buffer {
  char *bytes;
  int size;
};

void buffer_open(struct buffer *b);
void buffer_close(struct buffer *b);
