// A line that ends in "found" must be reported, and no other.
#include <stdlib.h>
#include <string.h>

struct pair { char *first, *second; };
struct outer { int tag; struct pair *inner; };
char *cache;

void plain(void) { char *p = malloc(4); p[1] = 0; } // found
void checked(void) { char *p = malloc(4); if (!p) return; p[1] = 0; }
void checked_too_late(void) { char *p = malloc(4); p[0] = 0; if (!p) return; } // found
void only_noted(int *n) { char *p = calloc(4, 1); if (!p) ++*n; p[0] = 0; } // found
void unlikely(void) { char *p = malloc(4); if (__builtin_expect(!p, 0)) abort(); p[0] = 0; }
void both(void) { char *p = malloc(4), *q = malloc(4); if (!p || !q) return; *p = *q = 0; }
void only_freed(void) { free(malloc(4)); }
void library(const char *s) { strcpy(malloc(9), s); } // found

static void fill(char *p) { p[0] = 0; }
static void fill_if_any(char *p) { if (p) p[0] = 0; }
static void require(void *p) { if (!p) abort(); }
void in_callee(void) { fill(malloc(4)); } // found
void callee_checks(void) { fill_if_any(malloc(4)); }
void callee_aborts(struct pair *s) { s->first = malloc(4); require(s->first); s->first[0] = 0; }

static char *wrapper(void) { return malloc(4); } // found
static char *checking_wrapper(void) { char *p = malloc(4); if (!p) abort(); return p; }
static char *trusting_wrapper(void) { return malloc(4); }
void one_of_two(void) { char *a = wrapper(), *b = wrapper(); if (a) *a = *b = 0; }
void wrapped(void) { *checking_wrapper() = 0; char *p = trusting_wrapper(); if (p) *p = 0; }

void fields(struct pair *s) {
  s->first = malloc(4);
  s->second = malloc(4); // found
  if (!s->first) return;
  s->first[0] = s->second[0] = 0;
}
void other_field(struct pair *s) { s->first = malloc(4); s->second[0] = 0; }
void alias_checked(struct pair *s) { char *p = malloc(4); s->first = p; if (p) s->first[0] = 0; }
void nested(struct outer *o) { o->inner->first = malloc(4); o->inner->first[0] = 0; } // found
void global(void) { cache = malloc(4); fill(cache); } // found
static void make(char **out) { *out = malloc(4); } // found
void through_pointer(void) { char *p; make(&p); *p = 0; }
void rows(char **m, int n) { for (int i = 0; i < n; i++) { m[i] = malloc(4); m[i][0] = 0; } } // found
void checked_rows(char **m, int n) { for (int i = 0; i < n; i++) { m[i] = malloc(4); if (!m[i]) return; m[i][0] = 0; } }

void last_turn_was_checked(char *last, int n) {
  while (n--) {
    char *p = malloc(4);
    *last = 0;
    if (!p) return;
    last = p;
  }
}
void only_last_turn_is_checked(char *last, int n) {
  while (n--) {
    char *p = malloc(4); // found
    if (!last) return;
    *p = 0;
    last = p;
  }
}
