int printf(const char *format, ...);

int mean(unsigned char a, unsigned char b) { return (a + b) / 2; }

int parent(unsigned char child) { return (child - 1) / 2; }

int levels[256];

int main(void) {
  for (int node = 1; node < 256; node++)
    levels[node] = levels[parent(node)] + 1;
  printf("%d %d\n", levels[255], mean(200, 100));
  return 0;
}
