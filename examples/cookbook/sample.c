/* The program that the recipes of docs/cookbook.md are tried on, beside ../matrix.ll. */
#include <stdio.h>

static int mode;

static int scale(int value, int factor) { return value * factor; }

int legacy(int value) { return scale(value, 10) + 1; }

static void report(int value) { printf("%d\n", scale(value, 10)); }

static int choose(int count) {
  mode = 1;
  if (count > 1)
    mode = 2;
  int first = mode;
  mode = 3;
  return first * 8 + mode;
}

int main(int count, char **words) {
  if (count > 2)
    remove(words[2]);
  report(choose(count));
  return fclose(stdout) != 0;
}
