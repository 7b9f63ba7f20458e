// Recast and Detour, for C. This folder is the only code that includes them. Lengths are in metres.
#pragma once

#include "tumble/types.h"

#ifdef __cplusplus
extern "C" {
#endif

// A polygon of a mesh, or 0. Its number depends on the order in which tiles were built, so nothing may be
// sorted by it or keep it.
typedef uint32_t TbPolyRef;

enum {
  TB_TILE_CELLS = 96, // along a side
  TB_MESH_TILES = 8192,
  TB_TILE_POLYGONS = 512,
  TB_TILE_STOREYS = 62, // above one spot
  TB_POLYGON_CORNERS = 6,
  TB_POLYGON_PORTALS = 4 * TB_POLYGON_CORNERS,
};

// How a walker's world is cut into voxels.
typedef struct TbVoxels {
  double width, height;  // of one
  double radius;         // to keep clear
  double headroom, step; // the walker's
} TbVoxels;

// A tile also sees this many cells of its neighbours, so that they agree where they meet.
static inline int tb_voxels_border(const TbVoxels *voxels) {
  return (int)(voxels->radius / voxels->width) + 5;
}

// Triangles, cut to a tile and its border.
typedef struct TbTileSurfaces {
  int column, row;
  const float *points;      // nine numbers for each
  const uint8_t *is_ground; // for each, whether it can be walked on
  int count;
  double lowest, highest; // of those that can
} TbTileSurfaces;

// A mesh of tiles, with what its queries need.
typedef struct TbDetour TbDetour;

TbDetour *tb_detour_create(const TbVoxels *voxels);
void tb_detour_destroy(TbDetour *detour);

// Builds a tile that is absent, and links it to its neighbours. False if it is too intricate.
bool tb_detour_add_tile(TbDetour *detour, const TbTileSurfaces *surfaces);
// Does nothing if it is absent.
void tb_detour_remove_tile(TbDetour *detour, int column, int row);
// Returns how many polygons it has. They are numbered in a run.
int tb_detour_tile_polygons(const TbDetour *detour, int column, int row, TbPolyRef *first);

// What lies across an edge. The first four are the sides of its tile.
typedef enum TbEdgeKind {
  TB_EDGE_PLUS_X,
  TB_EDGE_PLUS_Z,
  TB_EDGE_MINUS_X,
  TB_EDGE_MINUS_Z,
  TB_EDGE_INNER,
  TB_EDGE_WALL,
} TbEdgeKind;

typedef struct TbNavPolygon {
  int column, row; // of its tile
  int count;
  TbVec3 corners[TB_POLYGON_CORNERS];
  TbEdgeKind edges[TB_POLYGON_CORNERS]; // each from its corner to the next
} TbNavPolygon;

void tb_detour_polygon(const TbDetour *detour, TbPolyRef ref, TbNavPolygon *polygon);
// Its point that is above or below `point`, or else nearest to it.
TbVec3 tb_detour_nearest(const TbDetour *detour, TbPolyRef ref, TbVec3 point);

// The part of an edge that leads to another polygon.
typedef struct TbPortal {
  TbPolyRef to;
  TbVec3 ends[2];
} TbPortal;

// Those into the tiles that are built, in an order that does not depend on when they were.
int tb_detour_portals(const TbDetour *detour, TbPolyRef ref, TbPortal portals[TB_POLYGON_PORTALS]);

typedef struct TbWaypoint {
  TbVec3 point;
  TbPolyRef ref; // the polygon that the path goes on in, or 0 at its end
} TbWaypoint;

// The shortest line through a run of polygons. `waypoints` needs room for two more than there are of those.
int tb_detour_pull_string(const TbDetour *detour, const TbPolyRef *corridor, int count, TbVec3 from,
                          TbVec3 to, TbWaypoint *waypoints);

enum { TB_MOST_DISCS = 6, TB_MOST_WALLS = 8 };

// Something to keep clear of, seen from above.
typedef struct TbDisc {
  TbVec3 center, velocity, wish;
  double radius;
} TbDisc;

// What is round an agent that stands at the origin.
typedef struct TbDodge {
  TbDisc self, others[TB_MOST_DISCS];
  TbVec3 walls[TB_MOST_WALLS][2]; // edges of the mesh
  int other_count, wall_count;
  double speed, horizon; // its greatest, and how many seconds it looks ahead
} TbDodge;

// The best of the velocities that it samples, by reciprocal velocity obstacles.
TbVec3 tb_detour_dodge(TbDetour *detour, const TbDodge *dodge);

#ifdef __cplusplus
}
#endif
