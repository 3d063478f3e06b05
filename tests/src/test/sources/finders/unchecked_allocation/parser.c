// A whole program that builds tables and trees. A line that ends in "found" must be reported, and no other.
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

struct tree { struct tree *left, *right; int key; };
struct table { char **words; int count; struct { int *cells; } inner; };
struct pool { void *(*get)(size_t); };

static void *xrealloc(void *p, size_t n) { p = realloc(p, n); if (p == NULL) { perror("realloc"); exit(1); } return p; }
static void *xmalloc(size_t n) { return xrealloc(NULL, n); }
static void *second_try(size_t n) { void *p = malloc(n); if (!p) p = malloc(n); if (!p) abort(); return p; }
static void *logged(size_t n) { void *p = malloc(n); if (!p) fputs("memory", stderr); return p; } // found
static void *logged_too(size_t n) { void *p = malloc(n); if (!p) fputs("memory", stderr); return p; }
static void *zeroed(size_t n) { void *p = malloc(n); return p ? memset(p, 0, n) : NULL; }
static struct tree *insert(struct tree *t, int key) {
  if (!t) { t = calloc(1, sizeof *t); if (t) t->key = key; return t; }
  if (key < t->key) t->left = insert(t->left, key); else t->right = insert(t->right, key);
  return t;
}
static int total(struct tree *t) { return t ? t->key + total(t->left) + total(t->right) : 0; }
static int open_table(struct table **out) {
  struct table *t = calloc(1, sizeof *t);
  *out = NULL;
  if (!t) goto fail;
  t->words = calloc(8, sizeof *t->words);
  t->inner.cells = calloc(8, sizeof(int));
  if (!t->words || !t->inner.cells) goto release;
  *out = t;
  return 0;
release:
  free(t->words), free(t->inner.cells), free(t);
fail:
  return -1;
}
static int add_word(struct table *t, const char *word) {
  t->words[t->count] = strdup(word);
  if (t->words[t->count] == NULL) return -1;
  puts(t->words[t->count++]);
  return 0;
}
static void print_words(struct table *t) { for (int i = 0; i < t->count; i++) puts(t->words[i]); }
static void carelessly(struct table *t, const char *word) {
  t->words[t->count] = strdup(word); // found
  t->words[t->count][0] = 'x';
}
static void checked_on_one_path(int careful) { char *p = malloc(4); if (careful && !p) return; *p = 0; } // found
static void on_demand(int wanted) { char *p = NULL; if (wanted) { p = malloc(4); if (!p) return; } if (wanted) *p = 0; }
static void either_size(int large) { char *p = large ? malloc(9) : malloc(4); if (!p) return; *p = 0; }
static void as_integer(void) { char *p = malloc(4); if ((unsigned long)p == 0) return; *p = 0; }
static void offset_first(void) { char *p = malloc(9), *end = p + 8; if (!p) return; *end = 0; }
static void cursor(void) { char *p = malloc(9), *at = p; if (!p) return; while (at < p + 8) *at++ = 0; }
static void copies(int n) { char small[8], *p = small; if (n > 8) p = malloc(n); if (p) *p = 0; }
static int all_there(struct table *t) { return t->words && t->inner.cells; }
static void checked_together(void) {
  struct table t = {malloc(8), 0, {malloc(8)}};
  if (all_there(&t)) t.words[0] = NULL, t.inner.cells[0] = 0;
}
static int fail(const char *why) { fputs(why, stderr); return 0; }
static int make_cells(struct table *t) { if (!(t->inner.cells = malloc(8))) return fail("memory"); return 1; }
static void status_from_helper(void) { struct table t; if (make_cells(&t)) t.inner.cells[0] = 0; }
static void from_pool(struct pool *pool) { char *p = pool->get(4); if (p) *p = 0; }
static void only_kept(struct table *t) { t->inner.cells = malloc(8); free(t->inner.cells); t->inner.cells = NULL; }
static void replaced(void) { struct table t; t.words = malloc(8); free(t.words); t.words = xmalloc(8); t.words[0] = NULL; }

int main(int argc, char **argv) {
  struct tree *root = NULL;
  struct table *table;
  struct pool pool = {malloc};
  char *a = xmalloc(4), *b = second_try(4), *c = logged(4), *d = logged_too(4), *e = zeroed(4);
  if (d && e) *a = *b = *c = *d = *e = 0;
  for (int i = 0; i < argc; i++) root = insert(root, i);
  if (open_table(&table)) return 1;
  for (int i = 0; i < argc; i++) if (add_word(table, argv[i])) return 1;
  print_words(table), carelessly(table, "a"), table->inner.cells[0] = 0;
  checked_on_one_path(argc), on_demand(argc), either_size(argc), as_integer(), offset_first(), cursor(), copies(argc);
  checked_together(), status_from_helper(), from_pool(&pool), only_kept(table), replaced();
  return total(root);
}
