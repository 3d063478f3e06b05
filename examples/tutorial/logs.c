#include <stdio.h>

struct logs { FILE *info, *errors; };

static void finish(struct logs *logs) { fclose(logs->info); }

void shut_down(struct logs *logs) {
  finish(logs);
  fputs("closing\n", logs->errors);
  fputs("closed\n", logs->info);
}

void touch_all(char **names, int n) {
  for (int i = 0; i < n; i++) {
    FILE *file = fopen(names[i], "w");
    fputs("\n", file);
    fclose(file);
  }
}
