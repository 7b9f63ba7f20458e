// A search picks polygons before it knows the line, so the line may catch on a corner where polygons meet and
// no wall does. The corridor is then taken round the other side of that corner, and the line pulled again.
#include "physics/navigation/corridor.h"

#include <string.h>

enum { MOST_PASSES = 64, MOST_ROUND_A_CORNER = 32 };

// In metres: a shorter gain is rounding.
#define NO_GAIN 1e-4

static void pull(TbCorridor *corridor, const TbNavmesh *mesh, TbVec3 from, TbVec3 to) {
  tb_array_reserve(&corridor->corners, corridor->polygons.count + 2);
  TbWaypoint *corners = corridor->corners.items;
  corridor->corners.count = tb_detour_pull_string(mesh->detour, corridor->polygons.items,
                                                  corridor->polygons.count, from, to, corners);
  corridor->length = 0;
  for (int i = 1; i < corridor->corners.count; i++)
    corridor->length += tb_distance_across(corners[i - 1].point, corners[i].point);
}

// Corners lie on the grid of cells, but the end of a portal between tiles is rounded by up to 0.4 of one.
static bool ends_at(const TbNavmesh *mesh, const TbPortal *portal, TbVec3 corner) {
  return tb_min(tb_distance_across(portal->ends[0], corner), tb_distance_across(portal->ends[1], corner)) <
         mesh->voxels.width / 2;
}

// The polygon that meets `ref` along an edge from the corner. It is `other`, or with `is_wanted` false any
// but that. 0 if there is none.
static TbPolyRef beside(TbNavmesh *mesh, TbPolyRef ref, TbVec3 corner, TbPolyRef other, bool is_wanted) {
  TbPortal portals[TB_POLYGON_PORTALS];
  for (int i = 0, count = tb_navmesh_portals(mesh, ref, portals); i < count; i++)
    if ((portals[i].to == other) == is_wanted && ends_at(mesh, &portals[i], corner)) return portals[i].to;
  return 0;
}

// `entered` is the place in the corridor of a polygon that the line enters at the corner.
static bool go_round(TbPolyRefs *polygons, TbNavmesh *mesh, TbVec3 corner, int entered) {
  TbPolyRef *refs = polygons->items, fan[MOST_ROUND_A_CORNER];
  int first = entered, last = entered, count = 0;
  while (first > 0 && beside(mesh, refs[first - 1], corner, refs[first], true)) first--;
  while (last + 1 < polygons->count && beside(mesh, refs[last], corner, refs[last + 1], true)) last++;
  if (first == last) return false;
  for (TbPolyRef behind = refs[first + 1], at = refs[first];;) {
    TbPolyRef ahead = beside(mesh, at, corner, behind, false);
    if (ahead == refs[last]) break;
    if (!ahead || count == MOST_ROUND_A_CORNER) return false;
    behind = at;
    at = fan[count++] = ahead;
  }
  int rest = polygons->count - last;
  tb_array_resize(polygons, first + 1 + count + rest);
  memmove(polygons->items + first + 1 + count, polygons->items + last, (size_t)rest * sizeof *fan);
  memcpy(polygons->items + first + 1, fan, (size_t)count * sizeof *fan);
  return true;
}

// Where it steps into a polygon and straight back, both steps go.
static void drop_dead_ends(TbPolyRefs *polygons) {
  int kept = 0;
  tb_array_each (ref, polygons) {
    if (kept >= 2 && polygons->items[kept - 2] == *ref)
      kept--;
    else
      polygons->items[kept++] = *ref;
  }
  polygons->count = kept;
}

// From the end, so that a change leaves the places of the corners before it alone.
static bool free_corners(TbCorridor *corridor, TbNavmesh *mesh) {
  TbPolyRefs *polygons = &corridor->polygons;
  bool has_changed = false;
  for (int i = corridor->corners.count - 2, place = polygons->count - 1; i > 0; i--) {
    const TbWaypoint *corner = &corridor->corners.items[i];
    int entered = place < polygons->count ? place : polygons->count - 1;
    while (entered >= 0 && polygons->items[entered] != corner->ref) entered--;
    if (entered < 0) continue;
    has_changed |= go_round(polygons, mesh, corner->point, place = entered);
  }
  drop_dead_ends(polygons);
  return has_changed;
}

// A line that runs through a corner of the mesh, or along an edge, is given a point there.
static void drop_straight_corners(TbCorridor *corridor) {
  TbWaypoint *corners = corridor->corners.items;
  int kept = 1;
  for (int i = 1; i < corridor->corners.count; i++) {
    bool is_last = i + 1 == corridor->corners.count;
    TbVec3 before = corners[kept - 1].point, after = corners[is_last ? i : i + 1].point;
    TbVec3 way = tb_unit_or(tb_across(tb_sub(after, before)), TB_ZERO);
    if (is_last || tb_length(tb_reject(tb_across(tb_sub(corners[i].point, before)), way)) > 10 * NO_GAIN)
      corners[kept++] = corners[i];
  }
  corridor->corners.count = kept;
}

void tb_corridor_tighten(TbCorridor *corridor, TbNavmesh *mesh, TbVec3 from, TbVec3 to) {
  pull(corridor, mesh, from, to);
  for (int pass = 0;
       pass < MOST_PASSES && mesh->tiles_used < TB_MOST_TILES_USED && free_corners(corridor, mesh); pass++) {
    double before = corridor->length;
    pull(corridor, mesh, from, to);
    if (corridor->length > before - NO_GAIN / 100) break;
  }
  drop_straight_corners(corridor);
}
