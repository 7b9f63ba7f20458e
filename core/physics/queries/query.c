#include "physics/queries/query.h"

#include "physics/state/units.h"

static bool check(TbWorld *world, const TbQuery *query, bool has_direction) {
  TbText *why = tb_world_new_error(world);
  if (query->dimensions != 2 && query->dimensions != 3)
    return tb_text_refuse(why, "dimensions must be 2 or 3");
  if (!tb_within(query->origin, TB_MAX_POSITION))
    return tb_text_refuse(why, "the origin must be from %g to %g on each axis", -TB_MAX_POSITION,
                          TB_MAX_POSITION);
  if (!has_direction) return true;
  if (!tb_within(query->direction, 1e100) ||
      tb_within(tb_direction_in(tb_space(world, query->dimensions), query->direction), 1e-100))
    return tb_text_refuse(why, "the direction must be finite and not zero");
  return query->max_distance >= 0 || tb_text_refuse(why, "maxDistance must be 0 or more");
}

bool tb_search_begin(TbSearch *search, TbWorld *world, const TbQuery *query, bool has_direction) {
  if (!check(world, query, has_direction)) return false;
  tb_reconcile(world);
  TbSpace *space = tb_space(world, query->dimensions);
  *search = (TbSearch){space, query, .sweep.origin = tb_vector_in(space, query->origin)};
  if (has_direction) search->sweep.direction = tb_unit_or(tb_direction_in(space, query->direction), TB_ZERO);
  search->sweep.length = tb_length_in(space, tb_min(query->max_distance, 10 * TB_MAX_POSITION));
  world->physics->scratch->hits.count = 0;
  return true;
}

bool tb_search_wants(const TbSearch *search, const TbFixture *fixture) {
  const TbQuery *query = search->query;
  if ((fixture->is_sensor && !query->sensors) ||
      (query->layers != UINT32_MAX && !(fixture->groups & query->layers)))
    return false;
  for (int i = 0; i < query->exclude_count; i++)
    if (query->exclude[i] && (query->exclude[i] == fixture->entity || query->exclude[i] == fixture->owner))
      return false;
  return true;
}

static bool comes_before(const TbWorld *world, const TbHit *a, const TbHit *b) {
  if (a->distance != b->distance) return a->distance < b->distance;
  return tb_record(world, tb_slot_of(a->entity))->serial < tb_record(world, tb_slot_of(b->entity))->serial;
}

void tb_search_add_hit(TbSearch *search, const TbFixture *fixture, const TbImpact *impact) {
  const TbSpace *space = search->space;
  if (impact->distance > search->sweep.length) return;
  double distance = tb_length_out(space, impact->distance);
  TbVec3 position =
      tb_add_scaled(tb_direction_in(space, search->query->origin), search->sweep.direction, distance);
  TbHit hit = {fixture->entity, position, tb_vector_out(space, impact->point), impact->normal, distance};
  // The tree gives hits nearly in order, which suits an insertion sort.
  TbHitList *hits = &space->world->physics->scratch->hits;
  tb_array_push(hits, hit);
  for (TbHit *place = &hits->items[hits->count - 1];
       place > hits->items && comes_before(space->world, &hit, place - 1); place--) {
    place[0] = place[-1];
    place[-1] = hit;
  }
  if (search->all) return;
  hits->count = 1;
  search->sweep.length = impact->distance;
}

const TbHitList *tb_search_sweep(TbSearch *search, TbItemVisitor *visit, void *context) {
  tb_tree_sweep(&search->space->static_tree, &search->sweep, visit, context);
  tb_tree_sweep(&search->space->moving_tree, &search->sweep, visit, context);
  return &search->space->world->physics->scratch->hits;
}
