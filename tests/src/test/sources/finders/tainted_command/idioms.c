// A line that ends in "found" must be reported, and no other.
#define _GNU_SOURCE
#include <ctype.h>
#include <getopt.h>
#include <spawn.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/socket.h>
#include <unistd.h>

static void chain(const char *name) {
  char path[64], line[128] = "ls ";
  sprintf(path, "/tmp/%s", name);
  strncat(line, path, 64);
  system(line); // found
}
static void allocated(const char *name) {
  char *line;
  if (asprintf(&line, "ls %s", name) > 0) system(line); // found
}
static void sized_by_input(const char *name) {
  char *line = malloc(strlen(name) + 9);
  strcpy(line, "ls");
  system(line);
}
static void overwritten(void) {
  char line[64];
  fgets(line, sizeof line, stdin);
  strcpy(line, "ls");
  system(line);
}
static void sometimes_overwritten(int safe) {
  char line[64];
  fgets(line, sizeof line, stdin);
  if (safe) strcpy(line, "ls");
  system(line); // found
}
static void reused(const char *name) {
  char line[64] = "date";
  system(line);
  snprintf(line, sizeof line, "ls %s", name);
  system(line); // found
  snprintf(line, sizeof line, "sleep %d", 1);
  system(line);
  strcat(line, name);
  system(line); // found
  line[0] = 0;
  strcat(line, "ls");
  system(line);
}
static void next_turn(void) {
  char line[64] = "ls";
  do system(line); // found
  while (fgets(line, sizeof line, stdin));
}
static void run_clean(const char *line) { system(line); }
static void overwritten_for_callee(void) { char line[64]; fgets(line, 64, stdin); strcpy(line, "ls"); run_clean(line); }
struct options { const char *command, *file; };
static void field_replaced(struct options *o) { o->command = getenv("A"); o->command = "ls"; system(o->command); }

static void scanned_number(void) { int n; char line[64]; scanf("%d", &n); sprintf(line, "sleep %d", n); system(line); }
static void parsed(const char *text) {
  int n;
  char word[32], line[64], other[64];
  sscanf(text, "%d %31s", &n, word);
  sprintf(line, "sleep %d", n);
  system(line);
  sprintf(other, "ls %s", word);
  system(other); // found
}
static void own_number(const char *text) {
  int n = 0;
  char line[64];
  while (isdigit(*text)) n = n * 10 + *text++ - '0';
  sprintf(line, "sleep %d", n);
  system(line);
}
static void chosen(const char *text) {
  static const char *const commands[] = {"ls", "date"};
  system(commands[text[0] & 1]);
  system(strcmp(text, "list") ? "date" : "ls");
}
static void listed(const char *text) { if (strcmp(text, "ls") == 0 || !strcmp(text, "date")) system(text); }
static void unlisted(const char *text) { if (strcmp(text, "reboot") != 0) system(text); } // found

static void whole_line(void) {
  char *line = NULL;
  size_t size = 0;
  if (getline(&line, &size, stdin) > 0) system(line); // found
}
static void by_character(void) {
  char line[64];
  int n = 0;
  for (int c; (c = getchar()) != '\n';) line[n++] = c;
  line[n] = 0;
  system(line); // found
}
static void from_socket(int socket) {
  char request[64], line[64], fixed[64] = "ls";
  ssize_t n = recvfrom(socket, request, 63, 0, NULL, NULL);
  request[n] = 0;
  memcpy(line, request + 4, n - 3);
  popen(line, "r"); // found
  system(fixed);
}
static void tokens(int file) {
  char line[64], *words[8];
  read(file, line, sizeof line);
  strtok(line, " ");
  words[0] = strtok(NULL, " ");
  words[1] = NULL;
  execvp(words[0], words); // found
}
static void separated(void) {
  char line[64], *rest = line;
  fgets(line, sizeof line, stdin);
  system(strsep(&rest, ";")); // found
}
static void shell(char *text) {
  char *words[] = {"sh", "-c", text, NULL};
  pid_t child;
  execl("/bin/sh", "sh", "-c", text, NULL); // found
  execv("/bin/sh", words); // found
  posix_spawn(&child, "/bin/sh", NULL, NULL, words, NULL); // found
}
static void buffer_as_word(void) {
  char line[64], *words[] = {"sh", "-c", line, NULL};
  fgets(line, sizeof line, stdin);
  execv("/bin/sh", words); // found
}
static void only_environment(char **environment) { char *words[] = {"ls", NULL}; execve("/bin/ls", words, environment); }
static void options(int argc, char **argv) {
  while (getopt(argc, argv, "c:") == 'c') system(optarg); // found
}
static void home(void) { char line[64]; snprintf(line, 64, "ls %s", getenv("HOME")); puts(line); system("ls"); }
static char *join(const char *a, const char *b) { char *s = malloc(strlen(a) + strlen(b) + 1); return strcat(strcpy(s, a), b); }
static void joined(const char *name) {
  system(join("ls ", name)); // found
  system(join("ls ", "/"));
}
static char saved[64];
static void save(const char *text) { strncpy(saved, text, 63); }
static void run_saved(void) { system(saved); } // found
static void filled_by_callee(const char *text) { strcpy(saved, "ls"); save(text); system(saved); } // found

int main(int argc, char **argv, char **environment) {
  struct options o;
  char *text = argv[1];
  chain(text), allocated(text), sized_by_input(text), overwritten(), sometimes_overwritten(argc), reused(text), next_turn();
  overwritten_for_callee(), field_replaced(&o), scanned_number(), parsed(text), own_number(text), chosen(text), listed(text);
  unlisted(text), whole_line(), by_character(), from_socket(3), tokens(0), separated(), shell(text), only_environment(environment);
  options(argc, argv), home(), buffer_as_word(), joined(text), save(text), run_saved(), filled_by_callee(text);
}
