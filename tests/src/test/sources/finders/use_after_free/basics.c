// A line that ends in "found" must be reported, and no other.
#include <stdlib.h>
#include <string.h>

struct node { struct node *next; int value; };
struct pair { char *first, *second; };
struct outer { int tag; struct pair *inner; };
struct node *head;

int plain(struct node *n) {
  free(n);
  return n->value; // found
}
int before(struct node *n) { int value = n->value; free(n); return value; }
int other_branch(struct node *n, int drop) { if (drop) { free(n); return 0; } return n->value; }
void twice(char *p) {
  free(p);
  free(p); // found
}
size_t library(char *p) {
  free(p);
  return strlen(p); // found
}

static void release(void *p) { free(p); }
static int peek(struct node *n) { return n->value; } // found
static int peek_early(struct node *n) { return n->value; }
int callees(struct node *n) { int value = peek_early(n); release(n); return value + peek(n); }
int another_object(struct node *a, struct node *b) { release(a); return b->value; }
int by_pointer(struct node *n) {
  void (*volatile drop)(void *) = free;
  drop(n);
  return n->value; // found
}

static void drop_first(struct pair *s) { free(s->first); }
static void renew_first(struct pair *s) { free(s->first); s->first = malloc(4); }
static void reset(struct pair *s) { s->first = malloc(4); }
char same_field(struct pair *s) { drop_first(s); return s->first[0]; } // found
char other_field(struct pair *s) { drop_first(s); return s->second[0]; }
char renewed(struct pair *s) { renew_first(s); return s->first[0]; }
char reset_later(struct pair *s) { free(s->first); reset(s); return s->first[0]; }
char old_copy(struct pair *s) { char *p = s->first; drop_first(s); return *p; } // found
char nested(struct outer *o) { free(o->inner->first); return o->inner->first[0]; } // found
char nested_renewed(struct outer *o) { free(o->inner->first); o->inner->first = malloc(4); return o->inner->first[0]; }
void whole_struct(struct pair *s) { free(s->first); free(s->second); free(s); }

void each_turn(int n) { while (n--) { char *p = malloc(4); *p = 0; free(p); } }
void replace(char *old, int n) { while (n--) { char *p = malloc(4); free(old); *p = 0; old = p; } }
void free_list(struct node *n) { while (n) { struct node *next = n->next; free(n); n = next; } }
void free_rows(char **m, int n) { for (int i = 0; i < n; i++) free(m[i]); free(m); }
int pop(void) { struct node *n = head; head = n->next; free(n); return head->value; }
void careless_list(struct node *n) {
  for (; n; n = n->next) // found
    free(n);
}
void last_turn(char *last, int n) {
  while (n--) {
    char *p = malloc(4);
    *last = 0; // found
    free(p);
    last = p;
  }
}

void grown(char *p) { char *q = realloc(p, 9); if (!q) { free(p); return; } *q = 0; }
void moved(char *p) { char *q = realloc(p, 9); if (q) *p = 0; } // found
