// Each line that ends in the name of a rule must be reported under that rule, and no other line.
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>

static int run(const char *command) { return system(command); }
static void must_run(const char *command) { if (run(command)) abort(); }
static void run_format(const char *format, ...) {
  char command[200];
  va_list arguments;
  va_start(arguments, format);
  vsnprintf(command, sizeof command, format, arguments);
  va_end(arguments);
  system(command);
}
static void list(const char *folder) {
  char command[200];
  snprintf(command, sizeof command, "ls %s", folder);
  system(command); // command-injection
}

int main(int count, char **words) {
  char line[80];
  must_run("true");
  must_run(words[1]); // command-injection
  run_format("sleep %d", atoi(words[2]));
  run_format("rm %s", words[3]); // command-injection
  if (fgets(line, sizeof line, stdin)) run(line); // command-injection
  list(words[4]);
}
