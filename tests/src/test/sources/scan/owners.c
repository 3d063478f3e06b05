// Who owns a thing. Each line that ends in the name of a rule must be reported under that rule, and no other line.
#define _GNU_SOURCE
#include <fcntl.h>
#include <setjmp.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/ioctl.h>
#include <unistd.h>

int step(void);
int consume(void *p);

struct reader { FILE *stream; int line; };
static void attach(struct reader *r, FILE *f) { r->stream = f; }
static int parse(FILE *f) { struct reader r; attach(&r, f); return fgetc(r.stream); }
int lent_to_a_reader(const char *path) {
  FILE *f = fopen(path, "r");
  if (!f) return -1;
  return parse(f); // resource-leak
}
struct writer { FILE *stream; };
static void adopt(struct writer *w, FILE *f) { w->stream = f; }
void finish(struct writer *w) { fclose(w->stream); }
void given_to_a_writer(struct writer *w) { FILE *f = fopen("log", "w"); if (f) adopt(w, f); }

int only_passing(void) {
  char *p = malloc(4);
  if (!p) return -1;
  if (consume(p)) return -1; // memory-leak
  free(p);
  return 0;
}
int taken_unless_refused(void) {
  char *p = malloc(4);
  if (consume(p)) { free(p); return -1; }
  if (step()) return -1;
  return 0;
}
int formatted(const char *name) {
  char *text;
  if (asprintf(&text, "%s.c", name) < 0) return -1;
  if (step()) return -1; // memory-leak
  free(text);
  return 0;
}
static jmp_buf handler;
void before_its_handler(void) {
  char *p = malloc(4);
  if (step()) longjmp(handler, 1); // memory-leak
  if (setjmp(handler)) step();
  free(p);
}

struct list { char **items; int size; };
int append(struct list *list, char *item) {
  if (!list) return -1;
  if (list->size < 0) { free(item); return -1; }
  if (list->size > 9) return -1; // memory-leak
  list->items[list->size++] = item;
  return 0;
}

struct settings { char *title; FILE *log; int width, height; };
void settings_init(struct settings *s) { s->title = strdup(""); if (!s->title) abort(); }
void settings_open(struct settings *s) { s->log = fopen("log", "w"); if (!s->log) abort(); }
void settings_set_title(struct settings *s, const char *title) {
  s->title = strdup(title); // memory-leak
  if (!s->title) abort();
}
void settings_set_default(struct settings *s) { free(s->title); s->title = strdup(""); if (!s->title) abort(); }
void settings_free(struct settings *s) {
  free(s->title);
  free(s); // resource-leak
}

struct stack { char *cells; char *name; int size, room; };
static void clear(char **slot) { free(*slot); *slot = NULL; }
int stack_fill(struct stack *s) { s->cells = malloc(4), s->name = strdup(""); return s->cells && s->name; }
void stack_free(struct stack *s) { clear(&s->cells); free(s->name); free(s); }

struct context { void (*release)(struct context *, void *); char *row; };
static void put(struct context *c, void *p) { if (c->release) c->release(c, p); else free(p); }
void through_a_hook(struct context *c) {
  put(c, c->row);
  put(c, c->row); // double-free
}

static char *given_up(void) { char *p = malloc(4); if (step()) { consume(p); return NULL; } return p; }
void from_a_careful_maker(void) {
  given_up();
} // memory-leak
int configured(void) {
  int fd = open("device", O_RDONLY);
  if (fd < 0) return -1;
  if (ioctl(fd, 1)) return 1; // resource-leak
  return close(fd);
}
