// Each line that ends in the name of a rule must be reported under that rule, and no other line.
#include <dirent.h>
#include <fcntl.h>
#include <setjmp.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

struct text { char *data; size_t length; };
struct pair { char *first, *second; };
struct node { struct node *next; char *name; };
struct hooks { void *(*get)(size_t); void (*put)(void *); };
int step(void);
void hand_over(void *p);
char *cache;

int early_return(void) {
  char *p = malloc(4);
  if (!p) return -1;
  if (step()) return -2; // memory-leak
  free(p);
  return 0;
}
int one_exit(void) {
  int status = -1;
  char *a = malloc(4), *b = NULL;
  if (!a || step() || !(b = malloc(4))) goto out;
  status = 0;
out:
  free(a), free(b);
  return status;
}
int second_fails(struct pair *out) {
  char *a = malloc(4), *b = malloc(4);
  if (!a) { free(b); return -1; }
  if (!b) return -1; // memory-leak
  out->first = a, out->second = b;
  return 0;
}
char *returned(void) { char *p = malloc(4); if (step()) { free(p); return NULL; } return p; }
void cached(void) { cache = malloc(4); }
void given_away(void) { hand_over(malloc(4)); }
void same_flag(int copy, char *text) { char *p = copy ? strdup(text) : text; step(); if (copy) free(p); }
void inline_buffer(size_t n) { char small[16], *p = n > 16 ? malloc(n) : small; step(); if (p != small) free(p); }
void same_bits(int flags) { char *p = NULL; if (flags & 8) p = malloc(4); step(); if (flags & 8) free(p); }
void flag_in_a_field(struct text *t) { char *p = NULL; t->length = 0; if (step()) p = malloc(4), t->length = 1; if (t->length) free(p); }
void each_iteration(int n) {
  while (n--) {
    char *p = malloc(4);
    if (step()) continue;
    free(p);
  }
} // memory-leak
int grown(void) {
  char *p = malloc(4), *bigger = realloc(p, 8);
  if (!bigger) return -1; // memory-leak
  free(bigger);
  return 0;
}
static int compare(const void *a, const void *b) { return a < b; }
void sorted(void) {
  int *all = calloc(4, sizeof *all);
  if (all) qsort(all, 4, sizeof *all, compare);
} // memory-leak

struct pair *half_built(void) {
  struct pair *p = malloc(sizeof *p);
  if (!p) return NULL;
  if (!(p->first = malloc(4))) { free(p); return NULL; }
  if (!(p->second = malloc(4))) {
    free(p);
    return NULL; // memory-leak
  }
  return p;
}
static void destroy(struct pair *p) { free(p->first), free(p->second), free(p); }
struct pair *unwound(void) {
  struct pair *p = calloc(1, sizeof *p);
  if (!p) return NULL;
  if (!(p->first = malloc(4)) || !(p->second = malloc(4))) { destroy(p); return NULL; }
  return p;
}

static int open_text(struct text *t) { t->data = malloc(8); if (!t->data) return -1; t->length = 0; return 0; }
static void close_text(struct text *t) { free(t->data); }
int closes_text(void) { struct text t; if (open_text(&t)) return -1; step(); close_text(&t); return 0; }
int forgets_text(void) {
  struct text t;
  if (open_text(&t)) return -1;
  if (step()) return -1; // memory-leak
  close_text(&t);
  return 0;
}
static int add(struct node **list, char *name) {
  struct node *n = malloc(sizeof *n);
  if (!n) return -1;
  n->name = name, n->next = *list, *list = n;
  return 0;
}
int refused(struct node **list) {
  char *name = malloc(4);
  if (add(list, name)) return -1; // memory-leak
  return 0;
}
int taken_back(struct node **list) { char *name = malloc(4); if (add(list, name)) { free(name); return -1; } return 0; }

void use_defaults(struct hooks *h) { h->get = malloc, h->put = free; }
int hooked(struct hooks *h) {
  char *p = h->get(4);
  if (step()) return -1; // memory-leak
  h->put(p);
  return 0;
}
static void *resize(void *p, size_t n) { if (n == 0) { free(p); return NULL; } return realloc(p, n); }
void by_size(size_t n) { char *p = resize(NULL, n); step(); resize(p, 0); }
static void *lock(int kind) { static int shared; return kind == 0 ? malloc(4) : &shared; }
static void *any_lock(int kind) { return lock(kind); }
void shared_lock(void) { lock(1), any_lock(1); }

static jmp_buf handler;
static void fail(void) { longjmp(handler, 1); }
void jumps_out(void) {
  char *p = malloc(4);
  if (step()) fail(); // memory-leak
  free(p);
}
void ends_the_program(void) { char *p = malloc(4); if (step()) exit(1); free(p); }

struct account { char *user, *password, *borrowed; };
int fill(struct account *a, char *borrowed) {
  a->user = strdup("a"), a->password = strdup("b"), a->borrowed = borrowed;
  return a->user && a->password;
}
void close_account(struct account *a) {
  free(a->user);
  free(a); // memory-leak
}
struct table { int *cells; size_t size; };
void grow_table(struct table *t) {
  int *bigger = malloc(2 * t->size);
  if (!bigger) return;
  memcpy(bigger, t->cells, t->size);
  t->cells = bigger; // memory-leak
}
void clear_table(struct table *t) { free(t->cells); }

int stream(const char *path) {
  FILE *f = fopen(path, "r");
  if (!f) return -1;
  if (getc(f) == EOF) return -1; // resource-leak
  return fclose(f);
}
int standard_input(const char *path) { FILE *f = path ? fopen(path, "r") : stdin; if (!f) return -1; getc(f); if (f != stdin) fclose(f); return 0; }
int descriptor(const char *path) {
  char c;
  int fd = open(path, O_RDONLY);
  if (fd < 0) return -1;
  if (read(fd, &c, 1) != 1) return -1; // resource-leak
  return close(fd);
}
int minus_one(const char *path) { int fd = open(path, O_RDONLY); if (fd != -1) close(fd); return 0; }
FILE *adopted(const char *path) {
  int fd = open(path, O_RDONLY);
  if (fd < 0) return NULL;
  FILE *f = fdopen(fd, "r");
  if (!f) return NULL; // resource-leak
  return f;
}
int folder(const char *path) {
  DIR *d = opendir(path);
  if (!d) return 0;
  if (readdir(d)) return 1; // resource-leak
  return closedir(d);
}
static FILE *output(const char *path) { return strcmp(path, "-") ? fopen(path, "w") : stdout; }
void maybe_standard(const char *path) { FILE *f = output(path); if (!f) return; putc(0, f); if (strcmp(path, "-")) fclose(f); }
static long parse(const char *text, char **word) { if (!*text) return 0; *word = strdup(text); return strlen(text); }
void parsed(const char *text) { char *word; if (parse(text, &word)) free(word); }

int counts_lines(FILE *in) {
  char *line = NULL;
  size_t room = 0;
  int lines = 0;
  while (getline(&line, &room, in) > 0) lines++;
  return lines; // memory-leak
}
int frees_its_line(FILE *in) {
  char *line = NULL;
  size_t room = 0;
  int lines = 0;
  while (getline(&line, &room, in) > 0) lines++;
  free(line);
  return lines;
}
