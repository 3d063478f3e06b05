// Constructors, status codes and checks in helpers. A line that ends in "found" must be reported, and no other.
#include <assert.h>
#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

struct buffer { char *data; size_t length, capacity; };
struct node { struct node *next; char *name; };
struct grid { int **rows; int height; };

static void die(const char *why) { fputs(why, stderr); exit(1); }
static void out_of_memory(void) { die("memory"); }
static void warn(const char *why) { fputs(why, stderr); }
void dies(void) { char *p = malloc(4); if (!p) out_of_memory(); *p = 0; }
void warns(void) { char *p = malloc(4); if (!p) warn("memory"); *p = 0; } // found
void asserted(void) { char *p = malloc(4); assert(p != NULL); *p = 0; }
static void need(void *p) { if (!p) die("memory"); }
static void need_too(void *p) { need(p); }
static void *checked(void *p) { if (!p) die("memory"); return p; }
static void ensure(int holds, const char *why) { if (!holds) die(why); }
static bool missing(const void *p) { return p == NULL; }
static int present(const void *p) { if (!p) { warn("memory"); return 0; } return 1; }
void needed(void) { char *p = malloc(4); need_too(p); *p = 0; }
void passed_through(void) { char *p = checked(malloc(4)); *p = 0; }
void ensured(void) { char *p = malloc(4); ensure(p != NULL, "memory"); *p = 0; }
void predicate(void) { char *p = malloc(4); if (missing(p)) return; *p = 0; }
void predicate_backwards(void) { char *p = malloc(4); if (missing(p)) *p = 0; } // found
void verdict(void) { char *p = malloc(4); if (present(p)) *p = 0; }
void verdict_ignored(void) { char *p = malloc(4); present(p); *p = 0; } // found
void flag(void) { char *p = malloc(4); bool ok = p != NULL; warn("trying"); if (ok) *p = 0; }
void status(void) { int error = 0; char *p = malloc(4); if (!p) error = -1; if (error == 0) *p = 0; }
void conjunction(void) { char *p = malloc(4), *q = malloc(4); int ok = p && q; if (ok) *p = *q = 0; }
void fallback(char *spare) { char *p = malloc(4); if (!p) p = spare; *p = 0; }
void retried(void) { char *p; while (!(p = malloc(4))) warn("again"); *p = 0; }
void zero_is_fine(size_t n) { char *p = malloc(n); if (!p && n != 0) return; for (size_t i = 0; i < n; i++) p[i] = 0; }
void wrong_one(void) {
  char *p = malloc(4);
  if (!p) return;
  char *q = malloc(4); // found
  if (!p) return;
  *q = 0;
}

static int init(struct buffer *b) { b->data = malloc(8); if (!b->data) return -1; b->capacity = 8; return 0; }
void heeds_status(void) { struct buffer b; if (init(&b) != 0) return; b.data[0] = 0; }
static bool init_flag(struct buffer *b) { b->data = malloc(8); return b->data != NULL; }
void heeds_flag(struct buffer *b) { if (!init_flag(b)) return; b->data[0] = 0; }
static int init_choice(struct buffer *b) { b->data = malloc(8); return b->data ? 0 : -1; }
static int init_outer(struct buffer *b) { int error = init_choice(b); if (error) return error; b->length = 0; return 0; }
void heeds_outer(struct buffer *b) { if (init_outer(b) < 0) return; b->data[0] = 0; }
static int init_ignored(struct buffer *b) { b->data = malloc(8); return b->data ? 0 : -1; } // found
void ignores_status(struct buffer *b) { init_ignored(b); b->data[0] = 0; }

static struct node *make_node(const char *name) {
  struct node *n = malloc(sizeof *n);
  if (!n) return NULL;
  n->name = strdup(name);
  if (!n->name) { free(n); return NULL; }
  return n;
}
void push(struct node **head) { struct node *n = make_node("a"); if (!n) return; n->next = *head; *head = n; puts(n->name); }
static struct node *make_or_null(void) {
  struct node *n = malloc(sizeof *n); // found
  if (!n) return NULL;
  n->next = NULL;
  return n;
}
void trusts_constructor(void) { make_or_null()->name = "a"; }
static struct node *make_unnamed(const char *name) {
  struct node *n = malloc(sizeof *n);
  if (n) n->name = strdup(name); // found
  return n;
}
size_t name_length(void) { struct node *n = make_unnamed("a"); return n ? strlen(n->name) : 0; }
void printed(const char *s) { char *copy = strdup(s); printf("%s\n", copy); } // found
void address_printed(void) { printf("%p\n", malloc(4)); }
void formatted(void) { char *p = malloc(9); snprintf(p, 9, "%d", 1); } // found
void tokens(const char *s) { char *copy = strdup(s); strtok(copy, " "); } // found

void add(struct buffer *b, char c) {
  if (b->length == b->capacity) b->data = realloc(b->data, b->capacity *= 2); // found
  b->data[b->length++] = c;
}
int add_safely(struct buffer *b, char c) {
  if (b->length == b->capacity) {
    char *bigger = realloc(b->data, b->capacity * 2);
    if (bigger == NULL) return -1;
    b->data = bigger;
  }
  b->data[b->length++] = c;
  return 0;
}
int cleanup(void) {
  int result = -1;
  char *a = malloc(4), *b = malloc(4);
  if (!a || !b) goto out;
  *a = *b = result = 0;
out:
  free(a);
  free(b);
  return result;
}
void careless_cleanup(void) {
  struct node *n = calloc(1, sizeof *n); // found
  if (!n) goto out;
  n->name = NULL;
out:
  free(n->name);
}
void filled_later(int n) {
  int *m[n];
  for (int i = 0; i < n; i++) m[i] = malloc(4); // found
  for (int i = 0; i < n; i++) m[i][0] = 0;
}
void checked_then_filled(struct grid *g) {
  for (int i = 0; i < g->height; i++) if (!(g->rows[i] = malloc(4))) return;
  for (int i = 0; i < g->height; i++) g->rows[i][0] = 0;
}
void checked_in_own_loop(int **m, int n) {
  for (int i = 0; i < n; i++) m[i] = malloc(4);
  for (int i = 0; i < n; i++) if (!m[i]) return;
  for (int i = 0; i < n; i++) m[i][0] = 0;
}
static struct buffer by_value(void) { struct buffer b = {malloc(8), 0, 8}; return b; } // found
void uses_value(void) { struct buffer b = by_value(); b.data[0] = 0; }
struct slice { char *data; size_t length; };
static struct slice in_registers(void) { struct slice s = {malloc(8), 8}; return s; } // found
void uses_registers(void) { struct slice s = in_registers(); s.data[0] = 0; }

static int careful = 1;
void always_careful(void) { char *p = malloc(4); if (careful && !p) return; *p = 0; }

static void *(*allocate)(size_t) = malloc;
void through_hook(void) { char *p = allocate(4); *p = 0; } // found
static char *table;
static void set_up(void) { if (!table) table = calloc(8, 1); if (!table) die("memory"); }
void lazily(void) { set_up(); table[0] = 0; }
