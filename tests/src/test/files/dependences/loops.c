// RULE: .decl parallel(f: Function)
// RULE: parallel(f) :- parallel_loop(l), block(l, f).
double m[64][64];
int total, *kept;
void unknown(void);
static void set(int *p) { *p = 1; }
static void set_two(int *p) { p[0] = p[1] = 1; }
static void count(void) { total++; }
static int square(int x) { int copy[1]; set(copy); return x * copy[0]; }

void fold(double *a, long n) { for (long i = 0; i < n; i++) a[i] += a[i + n]; }
void shift(double *a, long n, long by) { for (long i = 0; i < n; i++) a[i] += a[i + by]; }
void lag(double *a, long n) { for (long i = 0; i < n; i++) a[i + 3] = a[i]; }
void odd(double *a, long n) { for (long i = 0; i < n; i++) a[2 * i] = a[2 * i + 3]; }
void sized(double *a, unsigned long n) { for (unsigned long i = 0; i < n; i++) a[i] = 0; }
void wraps(double *a, int n) { for (int i = 0; i < n; i++) a[(unsigned char)i] = 0; }
void wide(char *a, int n) { for (int i = 0; i < n; i++) *(short *)(a + i) = 0; }
void copy(int *a, int *b, int n) { for (int i = 0; i < n; i++) a[i] = b[i]; }
void copy_apart(int *restrict a, int *b, int n) { for (int i = 0; i < n; i++) a[i] = b[i]; }
void clear_rows(int *a, int n) { for (int i = 0; i < n; i++) __builtin_memset(a + i * n, 0, n * sizeof *a); }
void calls_set(int *a, int n) { for (int i = 0; i < n; i++) set(a + i); }
void calls_set_two(int *a, int n) { for (int i = 0; i < n; i++) set_two(a + i); }
void calls_count(int n) { for (int i = 0; i < n; i++) count(); }
void calls_pure(int *a, int n) { for (int i = 0; i < n; i++) a[i] = square(i); }
void calls_unknown(int n) { for (int i = 0; i < n; i++) unknown(); }
void device(volatile int *a, int n) { for (int i = 0; i < n; i++) a[i] = 0; }
void scratch(int n) { for (int i = 0; i < n; i++) set(__builtin_alloca(4)); }
void chain(int n) { int *last = &n; for (int i = 0; i < 9; i++) { int *p = __builtin_alloca(4); *p = *last; last = p; } }

// QUERY: parallel(f)
// ROW: @fold
// ROW: @odd
// ROW: @sized
// ROW: @copy_apart
// ROW: @clear_rows
// ROW: @calls_set
// ROW: @calls_pure
// ROW: @scratch

// QUERY: dependence_distance(l, _, _, kind, n), block(l, "@lag")
// ROW: @lag:%for.cond | flow | 3
// NEVER: dependence_distance(l, _, _, _, _), block(l, "@shift")
// QUERY: why_not_parallel_at(_, line, _, _, reason), line >= 18
// ROW: 18 | may-alias
// ROW: 22 | output
// ROW: 23 | unknown-extent
// ROW: 25 | call
// ROW: 26 | ordered
// ROW: 28 | may-alias
