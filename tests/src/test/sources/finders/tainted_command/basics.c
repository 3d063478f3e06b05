// A line that ends in "found" must be reported, and no other.
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

struct job { char input[32], fixed[32]; const char *user, *system; };

static void environment(void) { system(getenv("EDITOR")); } // found
static void constant(void) { puts(getenv("HOME")); system("ls"); }
static void formatted(const char *name) {
  char line[64];
  snprintf(line, sizeof line, "cat %s", name);
  popen(line, "r"); // found
}
static void number(const char *text) {
  char line[64];
  snprintf(line, sizeof line, "sleep %d", atoi(text));
  system(line);
}
static void read_line(void) {
  char line[64], other[64] = "ls";
  fgets(line, sizeof line, stdin);
  system(line); // found
  system(other);
}
static void fields(void) {
  struct job *job = malloc(sizeof *job);
  fgets(job->input, sizeof job->input, stdin);
  strcpy(job->fixed, "ls");
  job->user = getenv("USER");
  job->system = "date";
  system(job->input); // found
  system(job->fixed);
  system(job->user); // found
  system(job->system);
}
static void copy(char *to, const char *from) { while ((*to++ = *from++)) {} }
static void shared_helper(const char *text) {
  char a[64], b[64];
  copy(a, text);
  copy(b, "ls");
  system(a); // found
  system(b);
}
static void run(const char *line) { system(line); } // found
static void run_fixed(const char *line) { system(line); }
static const struct { void (*given)(const char *), (*fixed)(const char *); } handlers = {run, run_fixed};
static void run_formatted(const char *format, ...) {
  char line[64];
  va_list list;
  va_start(list, format);
  vsnprintf(line, sizeof line, format, list);
  va_end(list);
  system(line); // found
}

int main(int argc, char **argv) {
  environment(), constant(), formatted(argv[1]), number(argv[1]), read_line(), fields(), shared_helper(argv[1]);
  __typeof__(handlers) *volatile table = &handlers;
  table->given(strdup(argv[1]));
  table->fixed("ls");
  run_formatted("rm %s", argv[1]);
}
