// Ways for an address to travel. Each ROUTE gives back the pointer that it is given.
#define _GNU_SOURCE
#include <pthread.h>
#include <search.h>
#include <signal.h>
#include <stdarg.h>
#include <stddef.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/uio.h>
#include <unistd.h>

#define APART static __attribute__((noinline))
#define ROUTE(name) APART void *name(void *p)

static const char *volatile reached;
// The compiler cannot know these.
static volatile long zero = 0, one = 1, word = sizeof(void *);

struct pair { void *first, *second; };
struct mixed { char name[8]; void *p; int counts[3]; void *more[2]; void *last; };
union either { void *p; uintptr_t n; double x; uint32_t halves[2]; unsigned char bytes[8]; };

// Fields, arrays and copies.
APART void put(void **slot, void *p) { *slot = p; }
APART void *get(void **slot) { return *slot; }
ROUTE(field) { struct pair s; put(&s.second, p); return s.second; }
ROUTE(heap_element) { struct pair *a = calloc(4, sizeof *a); put(&a[one].second, p); return get(&a[1].second); }
ROUTE(reallocated) { void **a = malloc(16); put(a + 1, p); a = realloc(a, 4096); return get(a + one); }
ROUTE(copied_whole) { struct mixed a = {.last = p}, b; memcpy(&b, &a, sizeof a + zero); return b.last; }
ROUTE(moved_elements) { struct pair a[4] = {{0, p}}; memmove(a + 1, a, one * sizeof *a); return get(&a[1].second); }
ROUTE(packed) { struct __attribute__((packed)) { char c; void *p; } s; s.p = p; void *q; memcpy(&q, (char *)&s + one, 8); return q; }
ROUTE(far_field) { static struct { char gap[70000]; void *a, *b; } s; put(&s.b, p); return get(&s.a + 1); }
ROUTE(walked) { void *a[40] = {0}, **at = a; a[37] = p; while (!*at) at++; return *at; }
APART void link_itself(struct pair *s) { s->first = &s->second; }
ROUTE(self_pointer) { struct pair s = {0, p}; link_itself(&s); return get(s.first); }
ROUTE(atomic) { static void *slot; void *none = 0; __atomic_compare_exchange_n(&slot, &none, p, 0, 5, 5); return __atomic_exchange_n(&slot, 0, 5); }
ROUTE(atomic_sum) { uintptr_t n = 0; __atomic_fetch_add(&n, (uintptr_t)p, 5); return get((void **)&n); }

// Indices that leave their arrays.
ROUTE(past_its_array) { struct mixed s; s.last = p; return s.more[2 * one]; }
ROUTE(before_its_array) { struct mixed s; s.more[-3 * one] = p; return get(&s.p); }
ROUTE(container) { struct mixed s; s.p = p; void **at = &s.more[one]; return ((struct mixed *)((char *)at - offsetof(struct mixed, more[1]) * one))->p; }
APART struct mixed *owner(int *counts) { return (struct mixed *)((char *)counts - offsetof(struct mixed, counts)); }
ROUTE(container_of_numbers) { struct mixed s; s.p = p; return owner(s.counts)->p; }
ROUTE(copied_from_an_array) { struct mixed a, b; a.p = p; memcpy(b.name, a.name, 2 * word); return b.p; }
APART void copy_bytes(void *to, const void *from, size_t n) { for (size_t i = 0; i < n; i++) ((char *)to)[i] = ((const char *)from)[i]; }
ROUTE(container_in_bytes) { struct mixed a, b; a.p = p; copy_bytes(owner(b.counts), owner(a.counts), 2 * word); return b.p; }
ROUTE(bytes_past_their_array) { struct mixed a, b; a.p = p; for (int i = 0; i < 2 * word; i++) b.name[i] = a.name[i]; return b.p; }
ROUTE(passed_bytes_past_their_array) { struct mixed a, b; a.p = p; copy_bytes(b.name, a.name, 2 * word); return b.p; }

// Integers, whole and in pieces.
APART uintptr_t flip(uintptr_t n) { return n ^ (0x5555 * one); }
ROUTE(xored) { return (void *)flip(flip((uintptr_t)p)); }
ROUTE(tagged) { volatile uintptr_t n = (uintptr_t)p << 1 | 1; return (void *)(n >> 1); }
APART void add(union either *u, long n) { u->n += n; }
ROUTE(punned_sum) { union either u = {p}; add(&u, 3); add(&u, -3); return u.p; }
ROUTE(as_double) { volatile double x = (uintptr_t)p; return (void *)(uintptr_t)x; }
APART double same_double(double x) { return x + zero; }
ROUTE(boxed_in_a_double) { union either a = {p}, b; b.x = same_double(a.x); return b.p; }
APART uint32_t same_half(uint32_t n) { return n + zero; }
ROUTE(halves) { union either a = {p}, b; b.halves[0] = same_half(a.halves[0]); b.halves[1] = same_half(a.halves[1]); return b.p; }
ROUTE(bytewise) { void *q; copy_bytes(&q, &p, word); return q; }
ROUTE(bit_by_bit) { uintptr_t n = 0; for (int i = 0; i < 8 * word; i++) if ((uintptr_t)p >> i & 1) n += one << i; return (void *)n; }
ROUTE(filled) { union either a = {p}, b; for (int i = 0; i < word; i++) memset(b.bytes + i, a.bytes[i], one); return b.p; }
ROUTE(kept_in_characters) { struct mixed s; void *q; memcpy(s.name, &p, word); copy_bytes(&q, s.name, word); return q; }
ROUTE(distance) { static char base; volatile intptr_t d = (intptr_t)p - (intptr_t)&base; return (void *)((intptr_t)&base + d); }
APART intptr_t between(void *a, void *b) { return (intptr_t)a - (intptr_t)b; }
ROUTE(punned_distance) { char base; union either u = {&base}; add(&u, between(p, &base)); return u.p; }
ROUTE(added_to_null) { return (char *)0 + flip(flip((uintptr_t)p)); }
struct slice { void *p; uintptr_t n; };
APART struct slice as_length(void *p) { return (struct slice){0, (uintptr_t)p}; }
ROUTE(in_a_slice) { struct slice s = as_length(p); return get((void **)&s.n); }

// Text.
ROUTE(printed) { char text[40]; void *q; sprintf(text, "%20p", p); sscanf(text, "%p", &q); return q; }
ROUTE(printed_number) { char text[40]; snprintf(text, 40, "%lu", (unsigned long)flip((uintptr_t)p)); return (void *)flip(strtoul(text, 0, 10)); }
APART void format(char *text, const char *how, ...) { va_list rest; va_start(rest, how); vsprintf(text, how, rest); va_end(rest); }
ROUTE(printed_from_a_list) { char text[40]; format(text, "%p", p); return (void *)strtoull(text, 0, 16); }
ROUTE(printed_by_a_made_format) { char how[] = "%d", text[40]; union either u; how[one] = 'p'; sprintf(text, how, p); sscanf(text, "%lx", &u.n); return u.p; }
ROUTE(hexadecimal) {
  union either a = {p}, b = {0};
  char text[17] = {0};
  for (int i = 0; i < 2 * word; i++) text[i] = "0123456789abcdef"[a.bytes[i / 2] >> i % 2 * 4 & 15];
  for (int i = 0; i < 2 * word; i++) b.bytes[i / 2] |= (text[i] > '9' ? text[i] - 'a' + 10 : text[i] - '0') << i % 2 * 4;
  return b.p;
}
ROUTE(string_copies) { void *q; for (int i = 0; i < word; i++) strncpy((char *)&q + i, (char *)&p + i, one); return q; }
ROUTE(environment) { char text[40]; sprintf(text, "%p", p); setenv("ADDRESS", text, 1); return (void *)strtoull(getenv("ADDRESS"), 0, 16); }

// Streams.
ROUTE(piped) { int ends[2]; void *q; pipe(ends); write(ends[1], &p, word); read(ends[0], &q, word); return q; }
ROUTE(piped_by_unknown_code) { int ends[2]; void *q; struct iovec v = {&p, word}; pipe(ends); writev(ends[1], &v, 1); read(ends[0], &q, word); return q; }
ROUTE(read_by_unknown_code) { int ends[2]; void *q; struct iovec v = {&q, word}; pipe(ends); write(ends[1], &p, word); readv(ends[0], &v, 1); return q; }
ROUTE(file_of_characters) {
  FILE *file = tmpfile();
  void *q;
  for (int i = 0; i < word; i++) fputc(((char *)&p)[i], file);
  rewind(file);
  fread(&q, word, 1, file);
  return q;
}
ROUTE(stream_buffer) { static void *buffer[64]; FILE *file = tmpfile(); setvbuf(file, (char *)buffer, _IOFBF, sizeof buffer); fwrite(&p, word, 1, file); void *q = buffer[0]; fclose(file); return q; }
ROUTE(mapped_file) { FILE *file = tmpfile(); fwrite(&p, word, 1, file); fflush(file); return get(mmap(0, word, PROT_READ, MAP_SHARED, fileno(file), 0)); }

// Calls and callbacks.
APART void *second_argument(int n, ...) { va_list rest, again; va_start(rest, n); va_copy(again, rest); va_arg(again, double); return va_arg(again, void *); }
ROUTE(variadic) { return second_argument(2, 1.0, p); }
APART void *last_field(int n, ...) { va_list rest; va_start(rest, n); return va_arg(rest, struct mixed).last; }
ROUTE(variadic_struct) { return last_field(1, (struct mixed){.last = p}); }
APART void *same(void *p) { return p; }
ROUTE(with_spare_arguments) { void *(*volatile f)(void *, int, void *) = (void *)same; return f(p, 1, 0); }
ROUTE(library_by_pointer) { void *(*volatile copy)(void *, const void *, size_t) = memcpy, *(*volatile make)(size_t) = malloc; return get(copy(make(8), &p, 8)); }
static int by_second(const void *a, const void *b) { return !((struct pair *)a)->second - !((struct pair *)b)->second; }
ROUTE(sorted) { struct pair a[3] = {{0}, {0}, {0, p}}; qsort(a, 3, sizeof *a, by_second); return a[0].second; }
static int equal(const void *a, const void *b) { return 0; }
ROUTE(searched) { struct pair a[1] = {{0, p}}; return ((struct pair *)bsearch(a, a, one, sizeof *a, equal))->second; }
ROUTE(in_a_library_tree) { void *root = 0; tsearch(p, &root, equal); return get(tfind(0, &root, equal)); }
ROUTE(through_a_thread) { pthread_t thread; void *q; pthread_create(&thread, 0, same, p); pthread_join(thread, &q); return q; }
ROUTE(thread_key) { pthread_key_t key; pthread_key_create(&key, 0); pthread_setspecific(key, p); return pthread_getspecific(key); }
ROUTE(as_a_handler) { signal(SIGUSR2, p); struct sigaction old; sigaction(SIGUSR2, 0, &old); return old.sa_handler; }
static void *volatile signalled, *volatile to_signal;
static void hand_over(int number) { signalled = to_signal; }
ROUTE(by_a_handler) { to_signal = p; signal(SIGUSR1, hand_over); raise(SIGUSR1); return signalled; }
ROUTE(by_assembly) { void *q; __asm__("" : "=r"(q) : "0"(p)); return q; }
