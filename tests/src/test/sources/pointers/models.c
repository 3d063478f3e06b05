// What library calls read, write and run, at any depth. A near miss follows each.
// OPTIONS: --whole-program
#define _FILE_OFFSET_BITS 64
#include <pthread.h>
#include <signal.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

static char word[8] = "one", other[8] = "two", buffer[64], line[16] = "a,b";
static int count, handled, finished;
static char *text;

// HOLDS: function_reads("@logs", "@word")
// NEVER: function_writes("@logs", "@word")
static void say(const char *format, ...) { va_list rest; va_start(rest, format); vfprintf(stderr, format, rest); va_end(rest); }
void logs(void) { say("%s", word); }

// HOLDS: function_writes("@counts", "@count")
// NEVER: function_writes("@prints", "@other")
void counts(void) { printf("ab%hn", (short *)&count); }
void prints(void) { printf("%s and %%s\n", other); }

// HOLDS: function_writes("@signals", "@handled")
// NEVER: function_writes("@measures", "@handled")
static void handle(int number) { handled++; }
void signals(void) { kill(getpid(), SIGUSR1); }
size_t measures(void) { return strlen(word); }

// HOLDS: function_writes("@prints", "@buffer")
// HOLDS: function_writes("@quits", "@finished")
static void finish(void) { finished = 1; }
void quits(void) { exit(0); }

// HOLDS: function_reads("@runs", "@other")
void runs(void) { char *words[] = {word, other, 0}; execv("/bin/echo", words); }

// HOLDS: function_writes("@splits", "@line")
// HOLDS: function_writes("@goes_on", "@line")
char *splits(char **rest) { return strsep(rest, ","); }
char *goes_on(void) { return strtok(0, ","); }

// The buffer that `getline` is given may be filled rather than replaced.
// HOLDS: function_writes("@reads_a_line", "@main:%call")
void reads_a_line(void) { size_t size = 8; getline(&text, &size, stdin); }

// HOLDS: direct_call(call, "@pread64"), may_write(call, "@other")
// NEVER: calls_outside(_)
// NEVER: escaped(_)
int main(int argc, char **argv) {
  text = malloc(8);
  struct sigaction action = {.sa_handler = handle};
  sigaction(SIGUSR1, &action, 0);
  setvbuf(stdout, buffer, _IOFBF, sizeof buffer);
  atexit(finish);
  pread(0, other, 4, 0);
  char *rest = line;
  strtok(line, ",");
  logs(), counts(), prints(), signals(), measures(), runs(), splits(&rest), goes_on(), reads_a_line(), quits();
}
