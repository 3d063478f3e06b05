/* The cheapest routes from a corner of a map to all its cells, by Dijkstra's algorithm. */
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "terrain.h"

typedef struct {
  int distance, cell;
} Entry;

static Terrain cost;
static int distance[SIDE * SIDE], came_from[SIDE * SIDE];
static Entry queue[4 * SIDE * SIDE];
static int queued;

static int before(Entry a, Entry b) {
  return a.distance != b.distance ? a.distance < b.distance : a.cell < b.cell;
}

static void push(Entry entry) {
  int at = queued++;
  for (; at > 0 && before(entry, queue[(at - 1) / 2]); at = (at - 1) / 2) queue[at] = queue[(at - 1) / 2];
  queue[at] = entry;
}

static Entry pop(void) {
  Entry first = queue[0], last = queue[--queued];
  int at = 0;
  for (int child = 1; child < queued; child = 2 * at + 1) {
    if (child + 1 < queued && before(queue[child + 1], queue[child])) child++;
    if (!before(queue[child], last)) break;
    queue[at] = queue[child];
    at = child;
  }
  queue[at] = last;
  return first;
}

/* Tries one step from a cell. A turn costs one more than going straight on. */
static void relax(int from, int right, int down) {
  int x = from % SIDE + right, y = from / SIDE + down, to = y * SIDE + x;
  if (x < 0 || x >= SIDE || y < 0 || y >= SIDE || cost[to] == WALL) return;
  int total = distance[from] + cost[to] + (from - came_from[from] != to - from);
  if (distance[to] >= 0 && distance[to] <= total) return;
  distance[to] = total;
  came_from[to] = from;
  push((Entry){total, to});
}

static long explore(void) {
  long sum = 0;
  memset(distance, -1, sizeof distance);
  distance[0] = 0;
  push((Entry){0, 0});
  while (queued > 0) {
    Entry next = pop();
    if (next.distance > distance[next.cell]) continue;
    sum += next.distance;
    relax(next.cell, 1, 0);
    relax(next.cell, -1, 0);
    relax(next.cell, 0, 1);
    relax(next.cell, 0, -1);
  }
  return sum;
}

int main(int count, char **words) {
  if (count < 2 || (strcmp(words[1], "hills") != 0 && strcmp(words[1], "maze") != 0)) {
    fputs("usage: route hills|maze [MAPS]\n", stderr);
    return 2;
  }
  long sum = 0;
  for (int maps = count > 2 ? atoi(words[2]) : 1; maps > 0; maps--) {
    (words[1][0] == 'h' ? make_hills : make_maze)(cost);
    sum += explore();
  }
  printf("%ld\n", sum);
}
