// The paths that scripts ask for: a corridor's corners, laid on the colliders themselves.
#include "physics/navigation/search.h"
#include "physics/queries/query.h"
#include "physics/state/units.h"

typedef struct Routes {
  TbPoints samples; // along one straight stretch
  TbSolids solids;
  TbRoute result;
} Routes;

static void release(void *annex) {
  Routes *routes = annex;
  tb_array_free(&routes->samples);
  tb_array_free(&routes->solids);
  tb_array_free(&routes->result);
}

static const TbAnnexType ROUTES = {.size = sizeof(Routes), .release = release};

static bool check(TbSpace *space, TbVec3 from, TbVec3 to, const TbWalker *walker) {
  TbText *why = tb_world_new_error(space->world);
  double reach = tb_length_out(space, TB_NAVIGATION_REACH), largest = tb_length_out(space, TB_LARGEST_WALKER);
  if (!tb_within(from, reach) || !tb_within(to, reach))
    return tb_text_refuse(why, "both ends must be from %g to %g on each axis", -reach, reach);
  const char *names[] = {"radius", "height", "stepHeight", "maxSlopeDeg"};
  const double values[] = {walker->radius, walker->height, walker->step_height, walker->slope_degrees};
  const double limits[] = {largest, largest, largest, 89};
  for (int i = 0; i < TB_COUNT(names); i++)
    if (!(values[i] >= 0 && values[i] <= limits[i]))
      return tb_text_refuse(why, "%s must be from 0 to %g, not %g", names[i], limits[i], values[i]);
  return true;
}

// Casts a ray straight down. Returns how far it gets, which is infinite if it meets nothing, and -1 if it
// starts in something.
static double cast_down(Routes *routes, TbNavmesh *mesh, TbVec3 from, double length) {
  TbRay ray = {from, {0, -1, 0}, length};
  tb_solids_find(&routes->solids, mesh->space,
                 tb_bounds_sweep((TbBounds){from, from}, tb_vec3(0, -length, 0)), mesh->walker.groups,
                 mesh->walker.mask);
  double nearest = INFINITY;
  tb_array_each (solid, &routes->solids) {
    TbImpact impact;
    TbCastResult result = tb_fixture_raycast(mesh->space, *solid, ray, &impact);
    if (result != TB_CAST_MISSES) nearest = tb_min(nearest, result == TB_CAST_HITS ? impact.distance : -1);
  }
  return nearest;
}

// A point on a floor, or a little in it, is not.
static bool is_buried(Routes *routes, TbNavmesh *mesh, TbVec3 point) {
  return cast_down(routes, mesh, tb_add_scaled(point, tb_axis(1), 1e-3), 0) < 0 &&
         cast_down(routes, mesh, tb_add_scaled(point, tb_axis(1), mesh->voxels.step), 0) < 0;
}

// The mesh knows heights only to within a few voxels.
static void add_point(Routes *routes, TbNavmesh *mesh, TbVec3 point) {
  double reach = mesh->voxels.headroom / 2;
  double drop = cast_down(routes, mesh, tb_add_scaled(point, tb_axis(1), reach), 2 * reach);
  if (drop >= 0 && drop < INFINITY) point.y = round((point.y + reach - drop) * 1e9) / 1e9 + 0.0;
  tb_array_push(&routes->result, tb_vector_out(mesh->space, point));
}

// Samples the ground along a stretch. `place` is that of a polygon in the corridor, and keeps up with it.
static void sample(Routes *routes, const TbNavmesh *mesh, const TbPolyRefs *polygons, int *place, TbVec3 from,
                   TbVec3 to) {
  int count = 1 + (int)(tb_distance_across(from, to) / (4 * mesh->voxels.width));
  routes->samples.count = 0;
  tb_array_push(&routes->samples, from);
  for (int i = 1; i < count; i++) {
    TbVec3 point = tb_lerp(from, to, (double)i / count);
    for (int ahead = *place; ahead < polygons->count; ahead++) {
      TbVec3 spot = tb_detour_nearest(mesh->detour, polygons->items[ahead], point);
      if (tb_distance_across(spot, point) > mesh->voxels.width / 2) continue;
      tb_array_push(&routes->samples, tb_vec3(point.x, spot.y, point.z));
      *place = ahead;
      break;
    }
  }
  tb_array_push(&routes->samples, to);
}

// Douglas and Peucker's simplification, of heights: adds the samples between two that the line needs to stay
// near the ground.
static void add_rises(Routes *routes, TbNavmesh *mesh, const TbVec3 *first, const TbVec3 *last) {
  const TbVec3 *farthest = NULL;
  double most = tb_max(0.6 * mesh->voxels.step, 2 * mesh->voxels.width);
  for (const TbVec3 *point = first + 1; point < last; point++) {
    double share = tb_distance_across(*first, *point) / tb_distance_across(*first, *last);
    double off = fabs(tb_lerp(*first, *last, share).y - point->y);
    if (off <= most) continue;
    most = off;
    farthest = point;
  }
  if (!farthest) return;
  add_rises(routes, mesh, first, farthest);
  add_point(routes, mesh, *farthest);
  add_rises(routes, mesh, farthest, last);
}

static void add_corridor(Routes *routes, TbNavmesh *mesh, const TbCorridor *corridor) {
  const TbWaypoint *corners = corridor->corners.items;
  add_point(routes, mesh, corners->point);
  for (int i = 1, place = 0; i < corridor->corners.count; i++) {
    sample(routes, mesh, &corridor->polygons, &place, corners[i - 1].point, corners[i].point);
    add_rises(routes, mesh, routes->samples.items, routes->samples.items + routes->samples.count - 1);
    add_point(routes, mesh, corners[i].point);
  }
  if (corridor->corners.count == 1) add_point(routes, mesh, corners->point);
}

void tb_walker_default(TbWorld *world, TbWalker *walker) {
  tb_reconcile(world);
  const TbSpace *space = tb_space(world, 3);
  *walker = (TbWalker){.height = tb_length_out(space, 1.8),
                       .step_height = tb_length_out(space, 0.5),
                       .slope_degrees = 46,
                       .groups = UINT32_MAX,
                       .mask = UINT32_MAX};
}

const TbRoute *tb_navigation_find(TbWorld *world, const TbVec3 *from, const TbVec3 *to,
                                  const TbWalker *walker) {
  tb_reconcile(world);
  TbSpace *space = tb_space(world, 3);
  if (!check(space, *from, *to, walker)) return NULL;
  TbWalker in_metres = *walker;
  in_metres.radius = tb_length_in(space, walker->radius);
  in_metres.height = tb_length_in(space, walker->height);
  in_metres.step_height = tb_length_in(space, walker->step_height);
  TbNavmesh *mesh = tb_navmesh_use(space, in_metres);
  Routes *routes = tb_world_annex(world, &ROUTES);
  TbRoute *route = &routes->result;
  route->count = 0;
  route->length = 0;

  TbVec3 here = tb_vector_in(space, *from), there = tb_vector_in(space, *to);
  if (is_buried(routes, mesh, here) || is_buried(routes, mesh, there)) return route;
  TbWaypoint start = tb_navmesh_locate(mesh, here), end = tb_navmesh_locate(mesh, there);
  bool is_whole = false;
  const TbCorridor *corridor = start.ref && end.ref ? tb_navmesh_search(mesh, start, end, &is_whole) : NULL;
  if (!is_whole) return route;

  // A start that is too near a wall steps away from it first. The ends are given back as they came, not after
  // a round trip through floats.
  if (tb_distance_across(start.point, here) > 1e-3)
    add_point(routes, mesh, tb_vec3(here.x, start.point.y, here.z));
  add_corridor(routes, mesh, corridor);
  TbVec3 *first = route->items, *last = route->items + route->count - 1;
  *first = tb_vec3(from->x, first->y, from->z);
  if (tb_distance_across(end.point, there) <= 1e-3) *last = tb_vec3(to->x, last->y, to->z);
  for (const TbVec3 *point = first; point < last; point++)
    route->length += tb_length(tb_sub(point[1], *point));
  return route;
}
