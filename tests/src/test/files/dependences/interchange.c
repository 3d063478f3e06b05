double m[64][64], row[64];
#define NEST for (int i = 1; i < 63; i++) for (int j = 1; j < 63; j++)
void forward(void) { NEST m[i][j] = m[i - 1][j - 1]; }
void sums(void) { NEST row[j] += m[i][j]; }
void skewed(void) { NEST m[i][j] = m[i - 1][j + 1]; }
void sheared(void) { for (int i = 1; i < 63; i++) for (int j = i; j < 63; j++) m[i][j] = m[i - 1][j]; }
void imperfect(void) { for (int i = 0; i < 64; i++) { row[i] = 0; for (int j = 0; j < 64; j++) m[i][j] = 1; } }
void carried(void) { double x = 1; NEST m[i][j] = x = x / 3 + 1; }

// QUERY: interchangeable(outer, _)
// ROW: @forward:%for.cond
// ROW: @sums:%for.cond
// QUERY: dependence_direction("@skewed:%for.cond", _, _, kind, _, direction)
// ROW: flow | >
// QUERY: iteration_dependence(l, _, _, kind), block(l, "@sums")
// ROW: @sums:%for.cond1 | anti
// HOLDS: array_access(_, _, 2, _)
// NEVER: array_access(a, _, 2, _), !subscripts_in_bounds(a)
