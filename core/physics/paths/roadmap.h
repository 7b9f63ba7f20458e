// A graph of the free space, which is made only where a search goes.
//
// A quadtree splits the plane until each cell has few barriers. The nodes are the barriers' corners, and
// gates on the clear stretches of the cells' sides. An edge joins two nodes of one cell that can see each
// other. A cell is convex, so two points are joined in the graph exactly if a disc can get from one to the
// other, however narrow the way.
#pragma once

#include "physics/paths/barriers.h"

typedef struct TbRoad {
  int node;
  double length;
} TbRoad;

typedef TB_ARRAY(TbRoad) TbRoads;

typedef struct TbWaypoint {
  TbVec3 point;
  TbVec3 beside[2]; // the next corners of its barrier; a gate has its own point
  TbSpan roads;     // `first` is TB_NONE until they are known

  // A union-find of those that are known to be joined. A root has a queue of members whose roads are yet to
  // be.
  int root, first_waiting, last_waiting, next_waiting;
} TbWaypoint;

typedef struct TbCellOfMap {
  TbBounds bounds;
  int parent;
  int first_child;        // of four; 0 in a leaf, and TB_NONE until that is known
  TbSpan barriers, nodes; // in `members`; `nodes.first` is TB_NONE until they are known
} TbCellOfMap;

typedef struct TbRoadmap {
  TbBarriers barriers;
  TB_ARRAY(TbCellOfMap) cells;
  TB_ARRAY(TbWaypoint) nodes;
  TbRoads roads;
  TbInts members;
  int last_cell; // that a search ended in; the next is likely to be near
  TbMap gates;   // by their place
} TbRoadmap;

void tb_roadmap_release(TbRoadmap *map);
// Appends the leaves that touch a triangle, which may be flat or a point.
void tb_roadmap_find_cells(TbRoadmap *map, const TbVec3 triangle[3], TbInts *cells);
bool tb_roadmap_is_clear(TbRoadmap *map, TbVec3 a, TbVec3 b);

// Appends the roads from a clear point to the nodes of its cell.
void tb_roadmap_link(TbRoadmap *map, TbVec3 point, TbRoads *roads);
// In `roads`.
TbSpan tb_roadmap_roads_of(TbRoadmap *map, int node);

// Notes that the ends of some roads are joined, and returns one of them, or TB_NONE.
int tb_roadmap_join(TbRoadmap *map, const TbRoads *roads);
// Spreads a little from each of two nodes that are not yet known to be joined. False once either has no room
// left, so that a search for a walled-in place ends after the size of that place, not of the world.
bool tb_roadmap_may_be_joined(TbRoadmap *map, int a, int b);

static inline TbBounds tb_triangle_bounds(const TbVec3 triangle[3]) {
  return (TbBounds){tb_lowest(tb_lowest(triangle[0], triangle[1]), triangle[2]),
                    tb_highest(tb_highest(triangle[0], triangle[1]), triangle[2])};
}
