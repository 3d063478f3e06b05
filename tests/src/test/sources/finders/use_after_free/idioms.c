// Lists, buffers and clean-up code. A line that ends in "found" must be reported, and no other.
#define _GNU_SOURCE
#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

struct node { struct node *next, *prev; int key; char *name; };
struct list { struct node *head, *tail; int size; };
struct buffer { char *data; size_t length, capacity; };
struct tree { struct tree *left, *right; int key; };
int step(void);

void unlink_all(struct node **link, int key) {
  while (*link) {
    struct node *n = *link;
    if (n->key == key) { *link = n->next; free(n->name); free(n); } else link = &n->next;
  }
}
void remove_all(struct list *l, int key) {
  struct node *before = NULL, *n = l->head;
  while (n) {
    if (n->key != key) { before = n; n = n->next; continue; }
    struct node *dead = n;
    if (before) before->next = n->next; else l->head = n->next;
    n = n->next;
    free(dead);
  }
}
static void remove_node(struct list *l, struct node *n) {
  if (n->prev) n->prev->next = n->next; else l->head = n->next;
  if (n->next) n->next->prev = n->prev; else l->tail = n->prev;
  free(n);
  l->size--;
}
void clear(struct list *l) { while (l->head) remove_node(l, l->head); }
static int pop(struct list *l) { struct node *n = l->head; int key = n->key; l->head = n->next; free(n); return key; }
int drain(struct list *l) { int sum = 0; while (l->head) sum += pop(l); return sum; }
void wrong_order(struct node *n) {
  free(n);
  free(n->name); // found
}
void free_tree(struct tree *t) { if (!t) return; free_tree(t->left); free_tree(t->right); free(t); }
struct tree *erase(struct tree *t, int key) {
  if (!t) return NULL;
  if (key < t->key) t->left = erase(t->left, key);
  else if (key > t->key) t->right = erase(t->right, key);
  else if (!t->left) { struct tree *rest = t->right; free(t); return rest; }
  else { t->key = t->left->key; t->left = erase(t->left, t->key); }
  return t;
}
int erase_two(struct tree *t) { t = erase(t, 1); t = erase(t, 2); return t ? t->key : 0; }

static bool reserve(struct buffer *b, size_t n) {
  if (n <= b->capacity) return true;
  char *bigger = realloc(b->data, n);
  if (!bigger) return false;
  b->data = bigger;
  b->capacity = n;
  return true;
}
void append(struct buffer *b, char c) { if (reserve(b, b->length + 1)) b->data[b->length++] = c; }
void stale_cursor(struct buffer *b) {
  char *end = b->data + b->length;
  if (!reserve(b, b->length + 1)) return;
  *end = 0; // found
}
char *read_all(FILE *in) {
  size_t length = 0, capacity = 8;
  char *text = malloc(capacity);
  for (int c; text && (c = getc(in)) != EOF; text[length++] = c) {
    if (length < capacity) continue;
    char *bigger = realloc(text, capacity *= 2);
    if (!bigger) { free(text); return NULL; }
    text = bigger;
  }
  return text;
}
static void *grow(void *p, size_t n) { return realloc(p, n); }
void wrapped_realloc(char *p) { char *q = grow(p, 9); if (!q) { free(p); return; } *q = 0; }
void not_moved(char *p) { char *q = realloc(p, 9); if (q == p) *p = 0; }

#define RELEASE(p) do { free(p); (p) = NULL; } while (0)
static void release(char **p) { free(*p); *p = NULL; }
static void release_and_keep(char **p) { free(*p); } // found
void nulled(struct buffer *b) { RELEASE(b->data); if (b->data) puts(b->data); RELEASE(b->data); }
void nulled_by_helper(char *p) { release(&p); release(&p); }
void not_nulled(char *p) { release_and_keep(&p); release_and_keep(&p); }
void copy_not_nulled(char *p) {
  char *copy = p;
  release(&p);
  puts(copy); // found
}
void wiped(struct buffer *b) { free(b->data); memset(b, 0, sizeof *b); free(b->data); }
void only_printed(char *p) { free(p); printf("freed %p\n", (void *)p); }
void printed_as_text(char *p) {
  free(p);
  printf("%5d%% of %p: %.*s\n", 1, (void *)p, 3, p); // found
}
void refilled(struct buffer *b, FILE *in) { free(b->data); if (asprintf(&b->data, "%d", 1) > 0) puts(b->data); }
void load(char **out);
void refilled_outside(char *p) { load(&p); free(p); load(&p); puts(p); }
void inner_pointer(char *line) {
  char *colon = strchr(line, ':');
  free(line);
  puts(colon + 1); // found
}
void two_owners(struct buffer *a, struct buffer *b, char *p) {
  a->data = b->data = p;
  free(a->data);
  b->data[0] = 0; // found
}
void shallow_copy(struct buffer *a) {
  struct buffer b = *a;
  free(a->data);
  puts(b.data); // found
}
void copied_late(struct buffer *a) {
  free(a->data);
  struct buffer b = *a;
  puts(b.data); // found
}
void keep_one(char *a, char *b, int first) { char *kept = first ? a : b; free(first ? b : a); puts(kept); }
static void clear_buffer(struct buffer *b) { free(b->data); }
void clear_each(struct buffer *all, int n) { for (int i = 0; i < n; i++) clear_buffer(&all[i]); }
static void renew(struct buffer *b) { b->data = malloc(4); }
void old_one_kept(struct buffer *b) { char *old = b->data; renew(b); free(b->data); puts(old); }
void show(const char *text);
void handed_on(char *p) {
  free(p);
  show(p); // found
}

int cleanup(void) {
  int status = -1;
  char *a = malloc(4), *b = NULL;
  if (!a || step()) goto out;
  free(a);
  a = NULL;
  if (!(b = malloc(4)) || step()) goto out;
  status = 0;
out:
  free(b);
  free(a);
  return status;
}
int careless_cleanup(char *a) {
  if (step()) { free(a); goto out; }
  puts(a);
out:
  free(a); // found
  return 0;
}
static void die(const char *why) { puts(why); exit(1); }
void fatal(char *p) { if (step()) { free(p); die("step"); } *p = 0; }

void flagged(char *p) { bool gone = false; if (step()) { free(p); gone = true; } if (!gone) *p = 0; }
void wrongly_flagged(char *p) {
  int gone = 0;
  if (step()) { free(p); gone = 1; }
  if (gone) *p = 0; // found
}
void same_condition(char *p, int owned) { if (owned) free(p); step(); if (!owned) *p = 0; }
void same_comparison(char *p, int n) { if (n < 0) free(p); step(); if (n >= 0) *p = 0; }
static int consume(char *p) { if (step()) { free(p); return -1; } return 0; }
void heeds_status(char *p) { if (consume(p) < 0) return; *p = 0; }
void ignores_status(char *p) {
  consume(p);
  *p = 0; // found
}
static char *validated(char *p) { if (step()) { free(p); return NULL; } return p; }
void heeds_null(char *p) { if (validated(p)) *p = 0; }
static void finish(char *p, bool drop) { puts("done"); if (drop) free(p); }
void kept(char *p) { finish(p, false); *p = 0; }
void dropped(char *p) {
  finish(p, true);
  *p = 0; // found
}

struct counted { int references, value; };
static void put(struct counted *c) { if (--c->references == 0) free(c); }
int shared(struct counted *c) { c->references++; put(c); int value = c->value; put(c); return value; }

struct table { struct node *buckets[8]; char **rows; int count; };
void free_table(struct table *t) {
  for (int i = 0; i < 8; i++)
    for (struct node *n = t->buckets[i], *next; n; n = next) { next = n->next; free(n); }
  for (int i = 0; i < t->count; i++) free(t->rows[i]);
  free(t->rows);
  free(t);
}
void pop_rows(struct table *t) { while (t->count) free(t->rows[--t->count]); }
static void free_row(struct table *t, int i) { free(t->rows[i]); }
void free_each(struct table *t) { for (int i = 0; i < t->count; i++) free_row(t, i); }
void same_row(struct table *t, int i) {
  free(t->rows[i]);
  puts(t->rows[i]); // found
}
void shift_down(struct table *t, int i) {
  free(t->rows[i]);
  memmove(&t->rows[i], &t->rows[i + 1], (--t->count - i) * sizeof *t->rows);
  puts(t->rows[i]);
}
void free_vector(char **v) { for (char **p = v; *p; p++) free(*p); free(v); }

static char *session;
static void log_out(void) { free(session); }
static void log_in(void) { session = strdup("me"); }
static void greet(void) { puts(session); } // found
static void greet_anew(void) { puts(session); }
void stale_session(void) { log_in(); log_out(); greet(); }
void new_session(void) { log_out(); log_in(); greet_anew(); }

static int eager = 0;
void switched_off(char *p) { int debug = 0; if (debug) free(p); if (eager) free(p); *p = 0; }

static void apply(void (*action)(void *), void *p) { action(p); }
static void print(void *p) { puts(p); }
static void discard(void *p) { free(p); }
void applies_print(char *p) { apply(print, p); *p = 0; }
void applies_discard(char *p) { apply(discard, p); *p = 0; } // found
void applies_free(char *p) { apply(free, p); *p = 0; } // found
