// Each line that ends in the name of a rule must be reported under that rule, and no other line.
#include <cstring>
#include <memory>
#include <stdexcept>
#include <string>
#include <vector>

struct Point { int x = 0; };
struct Shape { virtual ~Shape() {} virtual int area() const = 0; };
struct Square : Shape { int area() const override { return 4; } };
bool step() noexcept;

int early_return() {
  Point *p = new Point;
  if (step()) return 0; // memory-leak
  delete p;
  return 1;
}
void thrown() {
  int *p = new int[4];
  if (step()) throw 1; // memory-leak
  delete[] p;
}
int owned() { std::unique_ptr<Point> p(new Point); if (step()) return 0; return p->x; }
void collected(std::vector<Point *> &all) { all.push_back(new Point); }
int virtual_delete() { Shape *s = new Square; int area = s->area(); delete s; return area; }
void deleted_twice(Shape *s) {
  delete s;
  delete s; // double-free
}
int strings(const char *name) { std::string a = name, b = a + "x"; a = b; b.clear(); return a.size(); }

class Array {
  int small[4], *items = small, size = 4;

 public:
  ~Array() { if (items != small) delete[] items; }
  int *grow() {
    int *bigger = new int[2 * size];
    std::memcpy(bigger, items, size * sizeof(int));
    if (items != small) delete[] items;
    items = bigger, size *= 2;
    return items + 1;
  }
};
int grows_twice() { Array a; a.grow(); return *a.grow(); }

class Document {
  char *text = nullptr;

 public:
  void clear() { delete[] text; }
  void load() { clear(); if (step()) text = new char[4]; }
};
void cleared_twice(Document &d) {
  d.clear();
  d.load(); // double-free
}

class Cache {
  char *keys, *values;

 public:
  Cache();
  ~Cache();
};
Cache::Cache() : keys(new char[4]), values(new char[4]) {}
Cache::~Cache() {
  delete[] keys;
} // memory-leak

struct Part { virtual ~Part() {} virtual Part *copy() const = 0; virtual bool read() = 0; };
struct Word : Part { Part *copy() const override { return new Word; } bool read() override { return true; } };
struct Gap : Part { Part *copy() const override { return new Gap; } bool read() override { return false; } };
Part *word() { return new Word; }
Part *gap() { return new Gap; }
Part *copyOfAnyClass(const Part &part) {
  Part *p = part.copy();
  if (!p->read()) return nullptr; // memory-leak
  return p;
}

struct Named { std::string name = "none"; int size = 0; };
Named *withAString(int size) {
  Named *n = new Named;
  if (size < 0) return nullptr; // memory-leak
  return n;
}

struct Status { Status(int); ~Status(); bool ok() const; };
static Status make(Point **out) { if (step()) return 1; *out = new Point; return 0; }
void statusAsAnObject() { Point *p; if (make(&p).ok()) delete p; }

int beforeADestructor(const char *name) {
  std::string copy(name);
  Point *p = new Point;
  if (step()) return 1; // memory-leak
  delete p;
  return 0;
}
void withoutAResult() {
  Point *p = new Point;
  if (step()) return; // memory-leak
  delete p;
}
