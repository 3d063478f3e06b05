// A part of a program, with callers and callees elsewhere. A line that ends in "found" must be reported, and no other.
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

void note(const char *text);
void append(char *to, const char *from);
char *trimmed(const char *text);
char shared[64];

void noted(void) { char line[64] = "ls"; note(getenv("HOME")); note(line); system(line); }
void appended(void) { char line[64] = "ls "; append(line, getenv("HOME")); system(line); } // found
void appended_to_global(void) { append(shared, getenv("HOME")); system(shared); } // found
void returned(void) { char line[64]; fgets(line, 64, stdin); system(trimmed(line)); } // found
void returned_constant(void) { system(trimmed(" ls")); }
void for_any_caller(const char *line) { system(line); }
void into_callers_buffer(char *line) { fgets(line, 64, stdin); system(line); } // found
struct request { char *line; const char *user, *fixed; };
void into_callers_struct(struct request *r) {
  fgets(r->line, 64, stdin);
  r->user = getenv("USER");
  system(r->line); // found
  system(r->user); // found
  system(r->fixed);
}
