// Each line that ends in the name of a rule must be reported under that rule, and no other line.
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

struct item { struct item *next; int kind, flags; char *text; };
struct context { int failed; char *scratch; struct item *cached; };
struct buffer { char *data; int owned; char small[8]; };
int step(void);

static void release(void *p) { if (p) free(p); }
void at_the_users_line(char *p) {
  release(p);
  release(p); // double-free
}
static int length(struct item *i) { return strlen(i->text); }
int in_a_callee(struct item *i) {
  release(i->text);
  return length(i); // use-after-free
}
void reported_once(struct item *i) {
  free(i);
  i->kind = 0; // use-after-free
  i->flags = 0;
}
void closed_stream(FILE *f) {
  fclose(f);
  fputs("late", f); // use-after-free
}
void closed_twice(FILE *f) {
  if (step()) fclose(f);
  fclose(f); // double-free
}

void one_kind(struct item *i) { if (i->kind == 17) free(i->text); if (i->kind == 23) free(i->text); }
void noted_in_a_field(struct buffer *b) { if (step()) free(b->data), b->owned = 0; if (b->owned) free(b->data); }
static void drop(struct buffer *b) { if (b->owned) free(b->data); b->owned = 0; }
void noted_by_a_callee(struct buffer *b) { drop(b), drop(b); }
static void discard(struct item *i) { if (!(i->flags & 64)) free(i); }
int tagged(struct item *i) { i->flags |= 64; discard(i); return i->kind; }
static void dispose(void *p, int how) { if (how == 40) free(p); }
static void dispose_too(void *p, int how) { dispose(p, how); }
void other_mode(char *p) { dispose(p, 41), dispose_too(p, 42); *p = 0; }
void that_mode(char *p) {
  dispose(p, 40);
  *p = 0; // use-after-free
}
static void *resize(void *p, size_t n) { if (n == 0) { free(p); return NULL; } return realloc(p, n); }
void *retried(void *p, size_t n) { void *q = resize(p, n); return q ? q : resize(p, n); }

static void *or_die(void *p, size_t n) { void *q = realloc(p, n); if (__builtin_expect(!q && n > 0, 0)) abort(); return q; }
char *never_null(size_t n) { char *p = or_die(NULL, n); *p = 0; return p; }
static void *or_note(struct context *c) { void *p = malloc(4); if (!p) c->failed = 1; return p; }
char *asks_the_context(struct context *c) { char *p = or_note(c); if (!c->failed) *p = 0; return p; }
char *does_not_ask(struct context *c) {
  char *p = or_note(c);
  *p = 0; // null-dereference
  return p;
}
static struct item *cached(struct context *c) { if (c->cached) return c->cached; return c->cached = calloc(1, sizeof *c->cached); }
int made_earlier(struct context *c) { return cached(c)->kind; }
void unopened(const char *path) {
  FILE *f = fopen(path, "w");
  fputs("text", f); // null-dereference
  fclose(f);
}

int only_warns(struct item *i) {
  if (!i) puts("no item");
  return i->kind; // null-dereference
}
int wrong_operator(struct item *i) {
  return i == NULL && i->kind == 0; // null-dereference
}
int right_operator(struct item *i) { return i == NULL || i->kind == 0; }
int empty_then(struct item *i) { int n = i ? i->kind : 0, sum = 0; for (int k = 0; k < n; k++) sum += i->flags; return sum; }

static struct item *find(struct item *i, int kind) { for (; i; i = i->next) if (i->kind == kind) return i; return NULL; }
int careful(struct item *all) { return (find(all, 1) ? 1 : 0) + (find(all, 2) ? step() : 0) + (find(all, 3) ? step() : 0) + (find(all, 4) ? step() : 0); }
int careless(struct item *all) {
  if (find(all, 5)) step();
  return find(all, 6)->flags; // null-dereference
}

struct label { char *shown; };
void set_label(struct label *l) {
  l->shown = strdup("label"); // null-dereference
}
void show_label(struct label *l) { puts(l->shown); }
struct hint { char *optional; };
void set_hint(struct hint *h) { h->optional = strdup("hint"); }
void show_hint(struct hint *h) { if (h->optional) puts(h->optional); }

void runs_its_input(void) {
  char line[80];
  if (fgets(line, sizeof line, stdin)) system(line); // command-injection
}
void runs_a_constant(void) { char line[80]; if (fgets(line, sizeof line, stdin)) system("true"); }

static void *or_else(int fatal) { void *p = malloc(4); if (!p && fatal) abort(); return p; }
char *asks_to_die(void) { char *p = or_else(1); *p = 0; return p; }
char *asks_to_live(void) {
  char *p = or_else(0);
  *p = 0; // null-dereference
  return p;
}
static long make(char **out) { return (*out = malloc(4)) ? 0 : -64; }
static int is_error(long status) { return (unsigned long)status > -100ul; }
char *judged_elsewhere(void) { char *p; if (is_error(make(&p))) return NULL; *p = 0; return p; }
static char *crashes_first(void) {
  char *p = malloc(4);
  *p = 0; // null-dereference
  return p;
}
char *never_gets_it(void) { char *p = crashes_first(); p[1] = 0; return p; }

static char *append(char *s) { *s = 0; return realloc(s, 8); }
char *twice_the_same_slip(char *s) {
  s = append(s);
  s = append(s); // null-dereference
  return append(s);
}

static int complain(const char *format, ...) { return *format; }
int in_a_message(char *key) {
  free(key);
  return complain("bad key %s", key); // use-after-free
}
int as_an_address(char *key) { free(key); return complain("freed %p", key); }
char *returns_it(char *p) {
  free(p);
  return p; // use-after-free
}
char set_to_null(char *p) {
  free(p), p = NULL;
  return *p; // null-dereference
}
char dead_use(void) { char *p = NULL; return p ? *p : 0; }
#define ROTATE(n) do { if (!(n)) puts("none"); *(n) = 0; } while (0)
void within_a_macro(int *n) { ROTATE(n); }

static void by_kind(int kind, char *p) { switch (kind) { case 0: free(p); break; case 1: free(p); break; default: abort(); } }
char every_kind_frees(int kind, char *p) {
  by_kind(kind, p);
  return *p; // use-after-free
}
static void by_owner(int owner, char *p) { switch (owner) { case 0: free(p); break; case 1: free(p); break; } }
char some_kinds_free(int owner, char *p) { by_owner(owner, p); return *p; }

int assigned_on_one_way(struct item *other) {
  struct item *i = NULL;
  if (step()) i = other;
  i->flags = 0; // null-dereference
  return i->kind;
}
int used_on_that_way(struct item *other, int have) {
  struct item *i = NULL;
  if (have) i = other;
  step();
  return have ? i->kind : 0;
}
int past_the_last(struct item *i, int kind) {
  while (i && i->kind != kind) i = i->next;
  return i->flags; // null-dereference
}
int refilled(struct item *i, struct item *spare) {
  for (;;) {
    if (!i) { i = spare; continue; }
    if (step()) break;
    i = i->next;
  }
  return i->flags;
}
