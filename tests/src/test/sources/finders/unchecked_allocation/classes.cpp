// A line that ends in "found" must be reported, and no other.
#include <cstdlib>
#include <new>

struct Point { int x = 0; int get() const { return x; } };
struct Trusting {
  char *data;
  Trusting() : data(static_cast<char *>(std::malloc(8))) {} // found
  void clear() { data[0] = 0; }
};
struct Throwing {
  char *data;
  Throwing() : data(static_cast<char *>(std::malloc(8))) { if (!data) throw std::bad_alloc(); }
  ~Throwing() { std::free(data); }
  void clear() { data[0] = 0; }
};
struct Asking {
  char *data = static_cast<char *>(std::malloc(8));
  explicit operator bool() const { return data != nullptr; }
};

int throws_instead() { return (new Point)->x; }
int nothrow() { Point *p = new (std::nothrow) Point; return p->get(); } // found
int nothrow_checked() { Point *p = new (std::nothrow) Point; return p ? p->get() : 0; }
void nothrow_array() { int *p = new (std::nothrow) int[4]; p[0] = 0; } // found
void trusting() { Trusting t; t.clear(); }
void throwing() { Throwing t, u; t.clear(); u.clear(); }
void asking() { Asking a; if (a) a.data[0] = 0; }
