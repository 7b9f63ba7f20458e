// The ground that one kind of walker can stand on, in tiles that are built when they are first needed and
// again when their colliders change. It is a cache: every answer is what the whole mesh would give. Lengths
// are in metres.
#pragma once

#include "physics/navigation/recast/recast.h"
#include "physics/navigation/surfaces.h"
#include "tumble/navigation.h"

// Beyond this size a walker's tiles would be no use to it.
#define TB_LARGEST_WALKER 100.0

typedef struct TbNavTile {
  int column, row;
  uint64_t revision; // of the walls, when its digest was last checked
  uint64_t digest;   // of the colliders that it was built from
  uint64_t last_use;
} TbNavTile;

typedef struct TbNavmesh {
  TbSpace *space;
  TbWalker walker;
  TbVoxels voxels;
  TbDetour *detour;
  TB_ARRAY(TbNavTile) tiles;
  TbMap tile_by_place;
  TbSolids solids;
  TbSurfaces surfaces;
  uint64_t use;   // numbers the calls of tb_navmesh_use, among all of a world's meshes
  int tiles_used; // in this one
} TbNavmesh;

typedef TB_ARRAY(TbNavmesh *) TbNavmeshes;

enum { TB_KEPT_MESHES = 32 };

const TbNavmeshes *tb_world_navmeshes(TbWorld *world);
// Begins a use of the walker's mesh. Its polygons keep their numbers until the next, or until a collider
// changes.
TbNavmesh *tb_navmesh_use(TbSpace *space, TbWalker walker);

// One use may need this many tiles, and a few more.
enum { TB_MOST_TILES_USED = 2048 };

static inline double tb_navmesh_tile_width(const TbNavmesh *mesh) {
  return TB_TILE_CELLS * mesh->voxels.width;
}

// Brings a tile up to date, and returns how many polygons it has.
int tb_navmesh_tile(TbNavmesh *mesh, int column, int row, TbPolyRef *first);
// Builds one tile near a point, the nearest that has never been built.
void tb_navmesh_build_ahead(TbNavmesh *mesh, TbVec3 center);
// Visits the polygons that may come within `reach` of a point across the map, in a fixed order.
typedef void TbPolygonVisitor(void *context, TbPolyRef ref, const TbNavPolygon *polygon);
void tb_navmesh_visit(TbNavmesh *mesh, TbVec3 center, double reach, TbPolygonVisitor *visit, void *context);
// All the ways out of a polygon.
int tb_navmesh_portals(TbNavmesh *mesh, TbPolyRef ref, TbPortal portals[TB_POLYGON_PORTALS]);
// The nearest spot round a solid that stands at a point, and reaches from `inner` to `outer` from that. So it
// is not in the solid, nor on it. Its `ref` is 0 if there is none.
TbWaypoint tb_navmesh_locate_beside(TbNavmesh *mesh, TbVec3 point, double inner, double outer);
// The spot that something at this point stands on, or is nearest to.
static inline TbWaypoint tb_navmesh_locate(TbNavmesh *mesh, TbVec3 point) {
  return tb_navmesh_locate_beside(mesh, point, 0, 0);
}

// Paths are measured across the map, as a character keeps that speed on a slope.
static inline TbVec3 tb_across(TbVec3 v) { return tb_vec3(v.x, 0, v.z); }
static inline double tb_distance_across(TbVec3 a, TbVec3 b) { return tb_length(tb_across(tb_sub(a, b))); }
