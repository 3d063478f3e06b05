// A base pointer that the loop loads in each iteration is fixed only if nothing in the loop may write it.
struct vector { int *data; struct vector *next; };
#define EACH for (int i = 0; i < n; i++)
void fill(struct vector *restrict v, int n) { EACH v->data[i] += i; }
void moved(struct vector *restrict v, int n) { EACH { v->data[i] = 0; v->data--; } }
void rows(int **restrict row, int n) { EACH row[i][i] = 0; }
void list(struct vector *restrict v, int n) { EACH { v->data[i] = 0; v = v->next; } }
void overwritten(char **v, int n) { EACH (*v)[i] = 0; }

// QUERY: parallel_loop(l)
// ROW: @fill:%for.cond
// HOLDS: carried_dependence("@moved:%for.cond", a, a, "output"), store(a, "i32 0", _)
// NEVER: carried_dependence("@fill:%for.cond", _, _, _)
