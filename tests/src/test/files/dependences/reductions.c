#define EACH for (int i = 0; i < n; i++)
int sum(int *a, int n) { int s = 0; EACH s += a[i]; return s; }
int some(int *a, int n) { int s = 0; EACH if (a[i] > 0) s -= a[i]; return s; }
int bits(int *a, int n) { int s = 0; EACH s ^= a[i]; return s; }
int most(int *a, int n) { int s = 0; EACH s = __builtin_elementwise_max(s, a[i]); return s; }
double dot(double *a, int n) { double s = 0; EACH s += a[i] * a[i]; return s; }
int prefix(int *a, int n) { int s = 0; EACH a[i] = s += a[i]; return s; }
int hash(int *a, int n) { int s = 0; EACH s = s * 31 + a[i]; return s; }
int doubled(int *a, int n) { int s = 0; EACH s = s + a[i] + s; return s; }
int reset(int *a, int n) { int s = 0; EACH if (a[i]) s += a[i]; else s = 0; return s; }
int flipped(int *a, int n) { int s = 0; EACH s = a[i] - s; return s; }
int capped(int *a, int n) { int s = 0; EACH if (s < 9) s += a[i]; return s; }

// QUERY: loop_reduction(l, _, operation)
// ROW: @sum:%for.cond  | add
// ROW: @some:%for.cond | add
// ROW: @bits:%for.cond | xor
// ROW: @most:%for.cond | smax
// ROW: @dot:%for.cond  | fadd
// QUERY: loop_phi("@hash:%for.cond", _, role)
// ROW: induction
// ROW: other
// QUERY: loop_location("@sum:%for.cond", _, line, _)
// ROW: 2
