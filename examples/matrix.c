/* The source of matrix.ll, which was made by:
 *   clang-22 -S -emit-llvm -O1 -g -fno-inline -fno-unroll-loops -fno-discard-value-names \
 *     -fdebug-compilation-dir=. matrix.c
 */
int printf(const char *format, ...);

enum { N = 16 };

static long a[N][N], b[N][N], product[N][N];

static void fill(long matrix[N][N], long seed) {
  for (int row = 0; row < N; row++)
    for (int column = 0; column < N; column++)
      matrix[row][column] = (seed * row + column) % 7;
}

void multiply(int n, long out[][N], long left[][N], long right[][N]) {
  for (int i = 0; i < n; i++)
    for (int j = 0; j < n; j++) {
      long total = 0;
      for (int k = 0; k < n; k++)
        total += left[i][k] * right[k][j];
      out[i][j] = total;
    }
}

long power(long base, unsigned exponent) {
  if (exponent == 0)
    return 1;
  long half = power(base, exponent / 2);
  return exponent % 2 ? half * half * base : half * half;
}

int main(void) {
  fill(a, 3);
  fill(b, 5);
  multiply(N, product, a, b);
  for (int i = 0; i < N; i++)
    printf("%ld\n", power(product[i][i], 3));
  return 0;
}
