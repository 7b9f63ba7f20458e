// Detour's share: the tiles and their links, the funnel, and avoidance.
#include "physics/navigation/recast/tile.h"

#include <recastnavigation/DetourNavMeshQuery.h>
#include <recastnavigation/DetourObstacleAvoidance.h>

#include <vector>

struct TbDetour {
  TbVoxels voxels;
  dtNavMesh mesh;
  dtNavMeshQuery query;
  dtObstacleAvoidanceQuery avoidance;
};

namespace {

struct Floats {
  float xyz[3];
  explicit Floats(TbVec3 v) : xyz{float(v.x), float(v.y), float(v.z)} {}
};

TbVec3 widen(const float *v) { return {v[0], v[1], v[2]}; }

struct Found {
  const dtMeshTile *tile;
  const dtPoly *polygon;
  Found(const TbDetour *detour, TbPolyRef ref) {
    detour->mesh.getTileAndPolyByRefUnsafe(ref, &tile, &polygon);
  }
  TbVec3 corner(int index) const {
    return widen(&tile->verts[3 * polygon->verts[index % polygon->vertCount]]);
  }
};

// A link has its part of an edge in 255ths.
TbVec3 along_edge(TbVec3 from, TbVec3 to, int part) {
  double share = part / 255.0;
  return {from.x + (to.x - from.x) * share, from.y + (to.y - from.y) * share,
          from.z + (to.z - from.z) * share};
}

} // namespace

TbDetour *tb_detour_create(const TbVoxels *voxels) {
  auto *detour = new TbDetour();
  detour->voxels = *voxels;
  auto side = float(TB_TILE_CELLS * voxels->width);
  dtNavMeshParams shape = {{0, 0, 0}, side, side, TB_MESH_TILES, TB_TILE_POLYGONS};
  // Its own search is not used, and so needs hardly any nodes.
  if (dtStatusSucceed(detour->mesh.init(&shape)) && dtStatusSucceed(detour->query.init(&detour->mesh, 16)) &&
      detour->avoidance.init(TB_MOST_DISCS, TB_MOST_WALLS))
    return detour;
  delete detour;
  return nullptr;
}

void tb_detour_destroy(TbDetour *detour) { delete detour; }

bool tb_detour_add_tile(TbDetour *detour, const TbTileSurfaces *surfaces) {
  TbTileData data;
  if (!tb_recast_build_tile(detour->voxels, *surfaces, data)) return false;
  if (!data.bytes ||
      dtStatusSucceed(detour->mesh.addTile(data.bytes, data.size, DT_TILE_FREE_DATA, 0, nullptr)))
    return true;
  dtFree(data.bytes);
  return false;
}

void tb_detour_remove_tile(TbDetour *detour, int column, int row) {
  detour->mesh.removeTile(detour->mesh.getTileRefAt(column, row, 0), nullptr, nullptr);
}

int tb_detour_tile_polygons(const TbDetour *detour, int column, int row, TbPolyRef *first) {
  const dtMeshTile *tile = detour->mesh.getTileAt(column, row, 0);
  *first = detour->mesh.getPolyRefBase(tile);
  return tile ? tile->header->polyCount : 0;
}

void tb_detour_polygon(const TbDetour *detour, TbPolyRef ref, TbNavPolygon *polygon) {
  Found found(detour, ref);
  polygon->column = found.tile->header->x;
  polygon->row = found.tile->header->y;
  polygon->count = found.polygon->vertCount;
  for (int i = 0; i < polygon->count; i++) {
    int across = found.polygon->neis[i];
    polygon->corners[i] = found.corner(i);
    // Detour numbers the sides in eighths of a turn.
    polygon->edges[i] = across & DT_EXT_LINK ? TbEdgeKind((across & 7) / 2)
                        : across             ? TB_EDGE_INNER
                                             : TB_EDGE_WALL;
  }
}

TbVec3 tb_detour_nearest(const TbDetour *detour, TbPolyRef ref, TbVec3 point) {
  Floats nearest(point);
  detour->query.closestPointOnPoly(ref, Floats(point).xyz, nearest.xyz, nullptr);
  return widen(nearest.xyz);
}

// A polygon's links are listed as they were made. Those of one edge are all made at once.
int tb_detour_portals(const TbDetour *detour, TbPolyRef ref, TbPortal portals[TB_POLYGON_PORTALS]) {
  Found found(detour, ref);
  int count = 0;
  for (int edge = 0; edge < found.polygon->vertCount; edge++)
    for (unsigned i = found.polygon->firstLink; i != DT_NULL_LINK; i = found.tile->links[i].next) {
      const dtLink &link = found.tile->links[i];
      if (link.edge != edge) continue;
      TbVec3 from = found.corner(edge), to = found.corner(edge + 1);
      bool is_inner = link.side == 0xff;
      portals[count++] = {
          link.ref, {along_edge(from, to, link.bmin), along_edge(from, to, is_inner ? 255 : link.bmax)}};
    }
  return count;
}

int tb_detour_pull_string(const TbDetour *detour, const TbPolyRef *corridor, int count, TbVec3 from,
                          TbVec3 to, TbWaypoint *waypoints) {
  std::vector<float> points(3 * size_t(count + 2));
  std::vector<dtPolyRef> refs(size_t(count + 2));
  int found = 0;
  detour->query.findStraightPath(Floats(from).xyz, Floats(to).xyz, corridor, count, points.data(), nullptr,
                                 refs.data(), &found, count + 2);
  for (size_t i = 0; i < size_t(found); i++) waypoints[i] = {widen(&points[3 * i]), refs[i]};
  return found;
}

TbVec3 tb_detour_dodge(TbDetour *detour, const TbDodge *dodge) {
  dtObstacleAvoidanceQuery &avoidance = detour->avoidance;
  avoidance.reset();
  for (const TbDisc *other = dodge->others; other < dodge->others + dodge->other_count; other++)
    avoidance.addCircle(Floats(other->center).xyz, float(other->radius), Floats(other->velocity).xyz,
                        Floats(other->wish).xyz);
  for (int i = 0; i < dodge->wall_count; i++)
    avoidance.addSegment(Floats(dodge->walls[i][0]).xyz, Floats(dodge->walls[i][1]).xyz);
  dtObstacleAvoidanceParams weights{};
  weights.velBias = 0.4F;
  weights.weightDesVel = 2;
  weights.weightCurVel = 0.75F;
  weights.weightSide = 0.75F;
  weights.weightToi = 2.5F;
  weights.horizTime = float(dodge->horizon);
  weights.adaptiveDivs = 7;
  weights.adaptiveRings = 2;
  weights.adaptiveDepth = 4;
  const TbDisc &self = dodge->self;
  float chosen[3];
  avoidance.sampleVelocityAdaptive(Floats(self.center).xyz, float(self.radius), float(dodge->speed),
                                   Floats(self.velocity).xyz, Floats(self.wish).xyz, chosen, &weights);
  return widen(chosen);
}
