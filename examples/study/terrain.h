enum { SIDE = 192, WALL = 0 };

/* What it costs to enter each cell, from 1 to 9, or WALL. */
typedef unsigned char Terrain[SIDE * SIDE];

void make_hills(Terrain cost);
void make_maze(Terrain cost);
