// A line that ends in "found" must be reported, and no other.
#include <map>
#include <memory>
#include <string>
#include <vector>

struct Point { int x, y; };
struct Shape { virtual ~Shape() {} virtual int area() const = 0; };
struct Square : Shape { int side = 2; int area() const override { return side * side; } }; // found
struct Holder {
  int *data = new int[4];
  ~Holder() { delete[] data; }
  void renew() { delete[] data; data = new int[8]; }
};

int plain() {
  Point *p = new Point;
  delete p;
  return p->x; // found
}
void nulled() { Point *p = new Point; delete p; p = nullptr; delete p; }
int virtual_call() {
  Shape *s = new Square;
  delete s;
  return s->area(); // found
}
int each_turn(int n) { int sum = 0; while (n--) { Shape *s = new Square; sum += s->area(); delete s; } return sum; }
int renewed() { Holder h; h.renew(); return h.data[0]; }
int outlives_owner() {
  int *kept;
  { Holder h; kept = h.data; }
  return *kept; // found
}
int owned() { auto p = std::make_unique<Point>(); p.reset(new Point); return p->x; }
int after_reset() {
  auto p = std::make_unique<Point>();
  Point *raw = p.get();
  p.reset();
  return raw->x; // found
}
int shared() { auto a = std::make_shared<Point>(); { auto b = a; b->x = 1; } return a->x; }
int grown(int n) { std::vector<int> v; for (int i = 0; i < n; i++) v.push_back(i); return v[0]; }
void delete_all(std::vector<Point *> &all) { for (Point *p : all) delete p; all.clear(); }
int mapped() { std::map<int, std::string> m; m[1] = "a"; m[2] = m[1] + "b"; m.erase(1); return m[2].size(); }
struct Printer { std::shared_ptr<Shape> shape; explicit Printer(std::shared_ptr<Shape> s) : shape(std::move(s)) {} };
int shares_ownership() { Printer p(std::make_shared<Square>()); return p.shape->area(); }
static Holder made_in_place() { Holder h; h.data[0] = 1; return h; }
int returned_by_value() { Holder h = made_in_place(); return h.data[0]; }
