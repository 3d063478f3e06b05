// Strings that share code keep their own short buffers, and a program's own `operator new` runs inside the library.
// OPTIONS: --whole-program
#include <cstdlib>
#include <string>

static int allocations;
void *operator new(std::size_t size) { allocations++; return std::malloc(size); }

struct Padded { Padded() {} long hash; char name[4]; };

// HOLDS: function_writes("@mark_end", "@main:%first")
// HOLDS: function_writes("@grow", "@_ZL11allocations")
// NEVER: array_member(p, _, _), instruction_function(p, "@letter")
extern "C" void mark_end(std::string &s) { *s.rbegin() = '!'; }
extern "C" void grow(std::string &s) { s.reserve(100); }
extern "C" char letter(Padded *p, int i) { return p->name[i]; }

// NEVER: function_writes("@mark_end", "@main:%second")
int main() {
  std::string first = "a", second = "b";
  mark_end(first);
  grow(second);
}
