// A whole program with handlers, a cache and a queue. A line that ends in "found" must be reported, and no other.
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

struct link { struct link *next, *prev; };
struct client { int id; char *name; struct link link; void (*close)(struct client *); int references; };
struct server { struct link clients; struct client *current; char *banner; int owns_banner; };
struct entry { char *key, *value; struct entry *next; };
struct map { struct entry **buckets; size_t size; };
struct queue { struct entry *front, *back; };
#define CLIENT(l) ((struct client *)((char *)(l) - __builtin_offsetof(struct client, link)))

static void *xmalloc(size_t n) { void *p = malloc(n); if (!p) abort(); return p; }
static void xfree(void *p) { if (p) free(p); }
static void unlink_client(struct link *l) { l->prev->next = l->next; l->next->prev = l->prev; }
static void destroy(struct client *c) { xfree(c->name); xfree(c); }
static struct client *admit(struct server *s, int id) {
  struct client *c = xmalloc(sizeof *c);
  *c = (struct client){id, strdup("guest"), {s->clients.next, &s->clients}, destroy, 0};
  s->clients.next = s->clients.next->prev = &c->link;
  return c;
}
static void shut_down(struct server *s) {
  while (s->clients.next != &s->clients) {
    struct client *c = CLIENT(s->clients.next);
    unlink_client(&c->link);
    destroy(c);
  }
}
static void kick(struct server *s) {
  struct client *c = admit(s, 1);
  c->close(c);
  printf("%d left\n", c->id); // found
}
static void replace_current(struct server *s) { destroy(s->current); s->current = admit(s, 2); puts(s->current->name); }
static void rename_client(struct client *c, const char *name) { xfree(c->name); c->name = strdup(name); }
static void rename_twice(struct client *c) { rename_client(c, "a"); rename_client(c, "b"); puts(c->name); }
static void old_name(struct client *c) {
  const char *old = c->name;
  rename_client(c, "a");
  puts(old); // found
}
static void banner(struct server *s) { if (s->owns_banner) free(s->banner); puts("bye"); if (!s->owns_banner) puts(s->banner); }

static void put(struct map *m, const char *key, const char *value) {
  struct entry **bucket = &m->buckets[strlen(key) % m->size], *e = *bucket;
  for (; e; e = e->next)
    if (!strcmp(e->key, key)) { free(e->value); e->value = strdup(value); return; }
  *bucket = memcpy(xmalloc(sizeof *e), &(struct entry){strdup(key), strdup(value), *bucket}, sizeof *e);
}
static void erase(struct map *m, const char *key) {
  size_t slot = strlen(key) % m->size;
  for (struct entry *e = m->buckets[slot], *before = NULL; e; before = e, e = e->next) {
    if (strcmp(e->key, key)) continue;
    if (before) before->next = e->next; else m->buckets[slot] = e->next;
    free(e->key), free(e->value), free(e);
    break;
  }
}
static void rehash(struct map *m) {
  struct entry **old = m->buckets;
  m->buckets = calloc(m->size * 2, sizeof *old);
  memcpy(m->buckets, old, m->size * sizeof *old);
  free(old);
}
static char *take(struct queue *q) {
  struct entry *e = q->front;
  char *value = e->value;
  q->front = e->next;
  if (!q->front) q->back = NULL;
  free(e);
  return value;
}
static void take_last(struct queue *q) {
  struct entry *e = q->front;
  if (q->back == e) q->back = NULL;
  q->front = e->next;
  free(e);
  if (q->back) puts(q->back->key);
}
static void swap_buffers(int n) {
  char *a = xmalloc(4), *b = xmalloc(4);
  while (n--) { char *t = a; a = b; b = t; free(b); b = xmalloc(4); *a = *b = 0; }
  free(a), free(b);
}
static void small_or_large(size_t n) { char small[16], *p = n > 16 ? xmalloc(n) : small; *p = 0; if (p != small) free(p); small[0] = 0; }
static void lines(void) {
  char *line = NULL;
  size_t size = 0;
  while (getline(&line, &size, stdin) > 0) { puts(line); free(line); line = NULL; }
  free(line);
}
static void menu(void) {
  char *note = xmalloc(4);
  for (int c; (c = getchar()) != EOF;)
    switch (c) {
    case 'd': free(note); return;
    case 'r': free(note); note = xmalloc(4); break;
    default: *note = c;
    }
}
static void careless_menu(void) {
  char *note = xmalloc(4);
  for (int c; (c = getchar()) != EOF;)
    if (c == 'd') free(note); // found
    else *note = c; // found
}
static void until_done(char *p) { for (int done = 0; !done;) { *p = getchar(); if (!*p) { free(p); done = 1; } } }
static char *freed_result(void) { char *p = xmalloc(4); free(p); return p; }
static void array_of_two(void) {
  char *pair[2] = {xmalloc(4), xmalloc(4)};
  free(pair[0]);
  *pair[1] = 0;
  *pair[0] = 0; // found
}
static void stored_before(struct server *s) {
  struct client *c = admit(s, 3);
  s->current = c;
  free(c);
  s->current->id = 0; // found
}
static void set_current(struct server *s, struct client *c) { s->current = c; }
static void stored_by_callee(struct server *s) {
  struct client *c = admit(s, 3);
  set_current(s, c);
  free(c);
  s->current->id = 0; // found
}
static struct client *wrap(char *name) { struct client *c = xmalloc(sizeof *c); c->name = name; return c; }
static void stored_by_constructor(void) {
  char *name = xmalloc(4);
  struct client *c = wrap(name);
  free(name);
  puts(c->name); // found
}
static void release(struct client *c) { c->references -= 1; if (c->references <= 0) destroy(c); }
static void borrowed(struct client *c) { c->references++; release(c); puts(c->name); }

int main(int argc, char **argv) {
  struct server s = {{&s.clients, &s.clients}};
  struct map m = {calloc(8, sizeof *m.buckets), 8};
  struct queue q = {0};
  s.current = admit(&s, 0);
  if (argc == 1) kick(&s), replace_current(&s), rename_twice(s.current), old_name(s.current);
  if (argc == 2) banner(&s);
  if (argc == 3) borrowed(s.current);
  for (int i = 0; i < argc; i++) put(&m, argv[i], "x"), rehash(&m), erase(&m, argv[0]);
  while (q.front) { char *value = take(&q); puts(value); free(value); take_last(&q); }
  swap_buffers(argc), small_or_large(argc), lines(), menu(), careless_menu(), array_of_two(), stored_by_constructor();
  until_done(xmalloc(4));
  puts(freed_result()); // found
  if (argc == 4) stored_before(&s);
  else if (argc == 5) stored_by_callee(&s);
  shut_down(&s);
}
