// Rays: the trees find the candidates, and the provider tests each shape.
#include "physics/physics.h"
#include "physics/units.h"

typedef struct RaySearch {
  TbSpace *space;
  const TbQuery *query;
  TbSweep sweep;
  bool all;
  TbHitList *hits;
} RaySearch;

static bool is_wanted(const TbQuery *query, const TbFixture *fixture) {
  if ((fixture->is_sensor && !query->sensors) ||
      (query->layers != UINT32_MAX && !(fixture->groups & query->layers)))
    return false;
  for (int i = 0; i < query->exclude_count; i++)
    if (query->exclude[i] == fixture->entity || query->exclude[i] == fixture->owner) return false;
  return true;
}

// The way out of a convex shape is the way in from the far side.
static bool find_way_out(const TbSpace *space, const TbFixture *fixture, TbRay ray, TbRayHit *hit) {
  double across = 2 * tb_length(tb_sub(fixture->geometry->bounds.high, fixture->geometry->bounds.low));
  TbRay back = {tb_add_scaled(ray.origin, ray.direction, across), tb_negate(ray.direction), 2 * across};
  if (space->provider->raycast(space->backend, fixture->placed.shape, &back, hit) != TB_RAY_HITS)
    return false;
  *hit = (TbRayHit){tb_max(across - hit->distance, 0), tb_negate(hit->normal)};
  return hit->distance <= ray.length;
}

static bool cast(const RaySearch *search, const TbFixture *fixture, TbRayHit *hit) {
  const TbSpace *space = search->space;
  TbPose pose = fixture->placed.pose;
  TbRay ray = {tb_pose_unapply(pose, search->sweep.origin),
               tb_unrotate(pose.rotation, search->sweep.direction), 0};
  // The libraries lose precision on a ray that is much longer than it needs to be. Its length also must not
  // depend on the hits so far, or their order would reach the last bits.
  TbBounds bounds = fixture->geometry->bounds;
  ray.length = tb_length(ray.origin) + 2 * tb_length(tb_highest(tb_abs(bounds.low), tb_abs(bounds.high)));
  TbRayResult result = space->provider->raycast(space->backend, fixture->placed.shape, &ray, hit);
  if (result == TB_RAY_MISSES) return false;
  if (result == TB_RAY_STARTS_INSIDE && search->query->solid)
    *hit = (TbRayHit){0, tb_negate(ray.direction)};
  else if (result == TB_RAY_STARTS_INSIDE && !find_way_out(space, fixture, ray, hit))
    return false;
  hit->normal = tb_rotate(pose.rotation, hit->normal);
  return hit->distance <= search->sweep.length;
}

static bool comes_before(const TbWorld *world, const TbHit *a, const TbHit *b) {
  if (a->distance != b->distance) return a->distance < b->distance;
  return tb_record(world, tb_slot_of(a->entity))->serial < tb_record(world, tb_slot_of(b->entity))->serial;
}

static void visit(void *context, int index) {
  RaySearch *search = context;
  const TbSpace *space = search->space;
  const TbFixture *fixture = tb_fixture(space, index);
  TbRayHit found;
  if (!is_wanted(search->query, fixture) || !cast(search, fixture, &found)) return;
  double distance = tb_length_out(space, found.distance);
  TbHit hit = {
      fixture->entity,
      tb_add_scaled(tb_direction_in(space, search->query->origin), search->sweep.direction, distance),
      found.normal, distance};
  // The tree gives hits nearly in order, which suits an insertion sort.
  TbHitList *hits = search->hits;
  tb_array_push(hits, hit);
  for (TbHit *place = &hits->items[hits->count - 1];
       place > hits->items && comes_before(space->world, &hit, place - 1); place--) {
    place[0] = place[-1];
    place[-1] = hit;
  }
  if (search->all) return;
  hits->count = 1;
  search->sweep.length = found.distance;
}

static bool check(TbWorld *world, const TbQuery *query) {
  TbText *why = tb_world_new_error(world);
  if (query->dimensions != 2 && query->dimensions != 3)
    return tb_text_refuse(why, "dimensions must be 2 or 3");
  const TbSpace *space = tb_space(world, query->dimensions);
  if (!(space->provider->capabilities & TB_CAN_RAYCAST))
    return tb_text_refuse(why, "needs the capability \"raycast\", which the provider \"%s\" lacks",
                          space->provider->name);
  if (!tb_within(query->origin, TB_MAX_POSITION))
    return tb_text_refuse(why, "the origin must be from %g to %g on each axis", -TB_MAX_POSITION,
                          TB_MAX_POSITION);
  if (!tb_within(query->direction, 1e100) || tb_within(tb_direction_in(space, query->direction), 1e-100))
    return tb_text_refuse(why, "the direction must be finite and not zero");
  return query->max_distance >= 0 || tb_text_refuse(why, "maxDistance must be 0 or more");
}

const TbHitList *tb_query_ray(TbWorld *world, const TbQuery *query, bool all) {
  if (!check(world, query)) return NULL;
  tb_reconcile(world);
  TbSpace *space = tb_space(world, query->dimensions);
  TbSweep sweep = {tb_vector_in(space, query->origin),
                   tb_unit_or(tb_direction_in(space, query->direction), TB_ZERO), TB_ZERO,
                   tb_length_in(space, tb_min(query->max_distance, 10 * TB_MAX_POSITION))};
  RaySearch search = {space, query, sweep, all, &world->physics->hits};
  search.hits->count = 0;
  tb_tree_sweep(&space->static_tree, &search.sweep, visit, &search);
  tb_tree_sweep(&space->moving_tree, &search.sweep, visit, &search);
  return search.hits;
}
