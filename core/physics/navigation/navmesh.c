#include "physics/navigation/navmesh.h"

#include "physics/state/units.h"

enum { MOST_TILES_KEPT = 5000, TILES_LEFT = 4000 };
// Tiles are built ahead of need this many deep round a walker, until the mesh has so many.
enum { RINGS_AHEAD = 5, MOST_TILES_AHEAD = 1000 };
_Static_assert(MOST_TILES_KEPT + TB_MOST_TILES_USED + 1000 < TB_MESH_TILES, "a use never runs out of tiles");

// Sizes are rounded up to this, so that walkers that are nearly alike share a mesh.
#define SIZE_STEP 0.025
#define CELLS_IN_RADIUS 5
#define NARROWEST_CELL 0.05

typedef struct Navmeshes {
  TbNavmeshes all;
  uint64_t clock;
} Navmeshes;

static void destroy(TbNavmesh *mesh) {
  tb_detour_destroy(mesh->detour);
  tb_array_free(&mesh->tiles);
  tb_map_free(&mesh->tile_by_place);
  tb_array_free(&mesh->solids);
  tb_surfaces_release(&mesh->surfaces);
  free(mesh);
}

static void release(void *annex) {
  Navmeshes *meshes = annex;
  tb_array_each (mesh, &meshes->all) destroy(*mesh);
  tb_array_free(&meshes->all);
}

static const TbAnnexType NAVMESHES = {.size = sizeof(Navmeshes), .release = release};

const TbNavmeshes *tb_world_navmeshes(TbWorld *world) {
  return &((Navmeshes *)tb_world_annex(world, &NAVMESHES))->all;
}

// A ramp is a flight of small steps to Recast, so a walker must climb those at least. A step is a whole
// number of voxels, so that one of just that height is never rounded to more.
static TbVoxels voxels_for(TbWalker walker) {
  double width = tb_max(walker.radius / CELLS_IN_RADIUS, NARROWEST_CELL);
  double headroom = tb_max(walker.height, 2 * width), height = tb_max(width / 4, headroom / 120);
  double ramp_step = width * tan(walker.slope_degrees * TB_PI / 180) + height / 2;
  double step = tb_max(tb_min(tb_max(walker.step_height, ramp_step), 0.9 * headroom), height);
  return (TbVoxels){.width = width,
                    .height = step / ceil(step / height),
                    .radius = walker.radius,
                    .headroom = headroom,
                    .step = step};
}

static TbNavmesh *create(TbSpace *space, TbWalker walker) {
  TbNavmesh *mesh = tb_alloc(sizeof *mesh);
  *mesh = (TbNavmesh){.space = space, .walker = walker, .voxels = voxels_for(walker)};
  mesh->detour = tb_expect_memory(tb_detour_create(&mesh->voxels), TB_MESH_TILES * sizeof(TbNavTile));
  mesh->surfaces.tolerance = mesh->voxels.width / 4;
  mesh->surfaces.slope_cosine = cos(walker.slope_degrees * TB_PI / 180) - 1e-7;
  return mesh;
}

static uint64_t place_of(int column, int row) { return (uint64_t)(uint32_t)column << 32 | (uint32_t)row; }

static int latest_first(const void *a, const void *b) {
  return tb_compare(((const TbNavTile *)b)->last_use, ((const TbNavTile *)a)->last_use);
}

static void drop_oldest_tiles(TbNavmesh *mesh) {
  tb_array_sort(&mesh->tiles, latest_first);
  tb_map_free(&mesh->tile_by_place);
  for (int i = 0; i < mesh->tiles.count; i++) {
    const TbNavTile *tile = &mesh->tiles.items[i];
    if (i < TILES_LEFT)
      tb_map_put(&mesh->tile_by_place, place_of(tile->column, tile->row), i);
    else
      tb_detour_remove_tile(mesh->detour, tile->column, tile->row);
  }
  mesh->tiles.count = TILES_LEFT;
}

static double rounded_up(double size) { return ceil(size / SIZE_STEP - 1e-6) * SIZE_STEP; }

static bool are_alike(TbWalker a, TbWalker b) {
  return a.radius == b.radius && a.height == b.height && a.step_height == b.step_height &&
         a.slope_degrees == b.slope_degrees && a.groups == b.groups && a.mask == b.mask;
}

TbNavmesh *tb_navmesh_use(TbSpace *space, TbWalker walker) {
  Navmeshes *meshes = tb_world_annex(space->world, &NAVMESHES);
  walker.radius = rounded_up(walker.radius);
  walker.height = rounded_up(walker.height);
  TbNavmesh *mesh = NULL, **oldest = meshes->all.items;
  tb_array_each (kept, &meshes->all) {
    if (are_alike((*kept)->walker, walker)) mesh = *kept;
    if ((*kept)->use < (*oldest)->use) oldest = kept;
  }
  if (!mesh && meshes->all.count == TB_KEPT_MESHES) {
    destroy(*oldest);
    mesh = *oldest = create(space, walker);
  } else if (!mesh) {
    tb_array_push(&meshes->all, mesh = create(space, walker));
  }
  if (mesh->tiles.count > MOST_TILES_KEPT) drop_oldest_tiles(mesh);
  mesh->use = ++meshes->clock;
  mesh->tiles_used = 0;
  return mesh;
}

static TbBounds bounds_of(const TbNavmesh *mesh, const TbNavTile *tile) {
  double side = tb_navmesh_tile_width(mesh),
         reach = side / 2 + tb_voxels_border(&mesh->voxels) * mesh->voxels.width;
  return tb_bounds_around(tb_vec3((tile->column + 0.5) * side, 0, (tile->row + 0.5) * side),
                          tb_vec3(reach, TB_NAVIGATION_REACH, reach));
}

static void build(TbNavmesh *mesh, const TbNavTile *tile) {
  TbSurfaces *surfaces = &mesh->surfaces;
  tb_surfaces_gather(surfaces, &mesh->solids);
  tb_detour_remove_tile(mesh->detour, tile->column, tile->row);
  TbTileSurfaces input = {.column = tile->column,
                          .row = tile->row,
                          .points = surfaces->points.items,
                          .is_ground = surfaces->is_ground.items,
                          .count = surfaces->is_ground.count,
                          .lowest = surfaces->lowest,
                          .highest = surfaces->highest};
  if (tb_detour_add_tile(mesh->detour, &input)) return;
  TbVec3 middle = tb_vector_out(mesh->space, tb_lerp(surfaces->bounds.low, surfaces->bounds.high, 0.5));
  tb_world_warn(mesh->space->world, TB_NONE,
                "no path crosses the ground round x = %.0f, z = %.0f, which comes to over %d polygons or %d "
                "storeys; give it simpler colliders",
                middle.x, middle.z, TB_TILE_POLYGONS, TB_TILE_STOREYS);
}

// An empty list of colliders has a digest of 0, as a new tile has.
static void refresh(TbNavmesh *mesh, TbNavTile *tile) {
  TbBounds bounds = mesh->surfaces.bounds = bounds_of(mesh, tile);
  tb_solids_find(&mesh->solids, mesh->space, bounds, mesh->walker.groups, mesh->walker.mask);
  if (!tb_bounds_overlap(bounds, tb_bounds_around(TB_ZERO, tb_splat(TB_NAVIGATION_REACH))))
    mesh->solids.count = 0;
  uint64_t digest = tb_solids_digest(&mesh->solids);
  if (digest != tile->digest) build(mesh, tile);
  tile->digest = digest;
  tile->revision = mesh->space->walls_revision;
}

static void need_tile(TbNavmesh *mesh, int column, int row) {
  int index = tb_map_get(&mesh->tile_by_place, place_of(column, row));
  if (index == TB_NONE) {
    tb_map_put(&mesh->tile_by_place, place_of(column, row), index = mesh->tiles.count);
    tb_array_push(&mesh->tiles, (TbNavTile){.column = column, .row = row, .revision = UINT64_MAX});
  }
  TbNavTile *tile = &mesh->tiles.items[index];
  mesh->tiles_used += tile->last_use != mesh->use;
  tile->last_use = mesh->use;
  if (tile->revision != mesh->space->walls_revision) refresh(mesh, tile);
}

int tb_navmesh_tile(TbNavmesh *mesh, int column, int row, TbPolyRef *first) {
  need_tile(mesh, column, row);
  return tb_detour_tile_polygons(mesh->detour, column, row, first);
}

void tb_navmesh_build_ahead(TbNavmesh *mesh, TbVec3 center) {
  if (mesh->tiles.count >= MOST_TILES_AHEAD || !tb_within(center, TB_NAVIGATION_REACH)) return;
  double side = tb_navmesh_tile_width(mesh);
  int column = (int)floor(center.x / side), row = (int)floor(center.z / side);
  for (int ring = 0; ring <= RINGS_AHEAD; ring++)
    for (int z = -ring; z <= ring; z++)
      for (int x = -ring; x <= ring; x += abs(z) == ring ? 1 : 2 * ring) {
        if (tb_map_get(&mesh->tile_by_place, place_of(column + x, row + z)) != TB_NONE) continue;
        need_tile(mesh, column + x, row + z);
        if (mesh->solids.count > 0) return;
      }
}

static bool comes_within(const TbNavPolygon *polygon, TbVec3 center, double reach) {
  TbBounds bounds = TB_NO_BOUNDS;
  for (int i = 0; i < polygon->count; i++)
    bounds = tb_bounds_union(bounds, (TbBounds){polygon->corners[i], polygon->corners[i]});
  return tb_bounds_overlap(bounds, tb_bounds_around(center, tb_vec3(reach, 4 * TB_NAVIGATION_REACH, reach)));
}

void tb_navmesh_visit(TbNavmesh *mesh, TbVec3 center, double reach, TbPolygonVisitor *visit, void *context) {
  if (!tb_within(center, TB_NAVIGATION_REACH)) return;
  double side = tb_navmesh_tile_width(mesh);
  for (int row = (int)floor((center.z - reach) / side); row * side <= center.z + reach; row++)
    for (int column = (int)floor((center.x - reach) / side); column * side <= center.x + reach; column++) {
      TbPolyRef first;
      int count = tb_navmesh_tile(mesh, column, row, &first);
      for (TbPolyRef ref = first; ref < first + (TbPolyRef)count; ref++) {
        TbNavPolygon polygon;
        tb_detour_polygon(mesh->detour, ref, &polygon);
        if (comes_within(&polygon, center, reach)) visit(context, ref, &polygon);
      }
    }
}

int tb_navmesh_portals(TbNavmesh *mesh, TbPolyRef ref, TbPortal portals[TB_POLYGON_PORTALS]) {
  static const int STEPS[4][2] = {{1, 0}, {0, 1}, {-1, 0}, {0, -1}};
  TbNavPolygon polygon;
  tb_detour_polygon(mesh->detour, ref, &polygon);
  for (int i = 0; i < polygon.count; i++) {
    TbEdgeKind side = polygon.edges[i];
    if (side < TB_EDGE_INNER) need_tile(mesh, polygon.column + STEPS[side][0], polygon.row + STEPS[side][1]);
  }
  return tb_detour_portals(mesh->detour, ref, portals);
}

typedef struct Locating {
  const TbNavmesh *mesh;
  TbVec3 point;
  double least_aside, reach, least_cost;
  TbWaypoint best;
} Locating;

// A point may be at a walker's feet or at its middle, so ground that is a little below it costs next to
// nothing.
static void weigh(void *context, TbPolyRef ref, const TbNavPolygon *polygon) {
  (void)polygon;
  Locating *locating = context;
  double headroom = locating->mesh->voxels.headroom;
  TbVec3 spot = tb_detour_nearest(locating->mesh->detour, ref, locating->point);
  double aside = tb_distance_across(spot, locating->point), drop = locating->point.y - spot.y;
  double off =
      0.2 * fabs(drop) + tb_max(-drop - locating->mesh->voxels.step, 0) + tb_max(drop - 0.6 * headroom, 0);
  double cost = aside * aside + off * off;
  if (aside < locating->least_aside || aside > locating->reach || fabs(drop) > 4 * headroom ||
      cost >= locating->least_cost)
    return;
  locating->least_cost = cost;
  locating->best = (TbWaypoint){spot, ref};
}

// From a room's corner, the mesh is over √2 radii away.
TbWaypoint tb_navmesh_locate_beside(TbNavmesh *mesh, TbVec3 point, double inner, double outer) {
  double reach =
      tb_min(outer, tb_navmesh_tile_width(mesh)) + 2 * mesh->voxels.radius + 4 * mesh->voxels.width;
  Locating locating = {mesh, point, inner, reach, INFINITY, {point, 0}};
  tb_navmesh_visit(mesh, point, reach, weigh, &locating);
  return locating.best;
}
