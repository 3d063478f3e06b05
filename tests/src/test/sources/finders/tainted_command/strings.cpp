// A line that ends in "found" must be reported, and no other.
#include <cstdlib>
#include <iostream>
#include <sstream>
#include <string>
#include <vector>

struct Action { virtual void run(const char *text) = 0; };
struct Shell : Action { void run(const char *text) override { std::system(text); } }; // found
struct Fixed : Action { void run(const char *) override { std::system("ls"); } };

static void joined(const char *name) {
  std::string line = std::string("ls ") + name;
  std::system(line.c_str()); // found
}
static void copied(const char *name) { std::string line = name; std::system(line.c_str()); } // found
static void constant() { std::string line = "ls"; line += " -l"; std::system(line.c_str()); }
static void number(const char *text) { std::system(("sleep " + std::to_string(std::atoi(text))).c_str()); }
static void typed() {
  std::string line, word;
  std::getline(std::cin, line);
  std::system(line.c_str()); // found
  std::cin >> word;
  std::system(word.c_str()); // found
}
static void streamed(const char *name) {
  std::ostringstream line;
  line << "ls " << 1 << name;
  std::system(line.str().c_str()); // found
}
static void collected(int argc, char **argv) {
  std::vector<std::string> words(argv + 1, argv + argc);
  std::system(words[0].c_str()); // found
}

int main(int argc, char **argv) {
  joined(argv[1]), copied(argv[1]), constant(), number(argv[1]), typed(), streamed(argv[1]), collected(argc, argv);
  Action *action = argc > 2 ? static_cast<Action *>(new Shell) : new Fixed;
  action->run(argv[1]);
}
