#include "terrain.h"

static unsigned next_random(void) {
  static unsigned state = 1;
  state = state * 1664525 + 1013904223;
  return state >> 16;
}

void make_hills(Terrain cost) {
  for (int cell = 0; cell < SIDE * SIDE; cell++) cost[cell] = 1 + next_random() % 9;
}

void make_maze(Terrain cost) {
  for (int cell = 0; cell < SIDE * SIDE; cell++) cost[cell] = cell > 2 && next_random() % 10 < 3 ? WALL : 1;
}
