#include "physics/focus/parking.h"

#include "physics/focus/focus.h"

void tb_body_list_as_waiting(TbSpace *space, int index) {
  const TbBody *body = tb_body(space, index);
  space->rates.waiting_count++;
  TbTree *tree = &space->rates.waiting;
  TbBox box = tb_box_from(tb_bounds_around(body->sim.center, tb_splat(body->reach)));
  const TbLeaf *leaf = index < tree->leaves.count ? &tree->leaves.items[index] : NULL;
  if (!leaf || !leaf->is_present || !tb_box_contains(&leaf->box, &box)) tb_tree_put(tree, index, box);
}

// Forces are dropped, or a script that pushes it in every tick would wind it up.
static void make_wait(TbSpace *space, int index) {
  TbBody *body = tb_body(space, index);
  body->force = body->torque = body->sim.travel = body->sim.turn = TB_ZERO;
  body->is_forced = false;
  tb_body_list_as_waiting(space, index);
}

static void mark_parked(TbSpace *space, TbBody *body, TbRate rate) {
  body->solver_index = 0;
  body->is_parked = true;
  body->rate = rate;
  space->rates.parked_count++;
}

void tb_body_park(TbSpace *space, int index, TbRate rate) {
  TbBody *body = tb_body(space, index);
  tb_body_deactivate(space, index);
  tb_each_fixture (fixture, space, body) {
    tb_each_edge (edge, space, tb_fixture(space, fixture)) {
      // A stale contact would wake it. All its pairs are looked at when it comes back.
      tb_pair(space, edge / 2)->is_stale = tb_pair(space, edge / 2)->is_sensor;
      if (rate == TB_HALF_RATE) tb_int_set_add(&space->rates.halved_pairs, edge / 2);
    }
  }
  mark_parked(space, body, rate);
  if (rate == TB_WAITING)
    make_wait(space, index);
  else
    tb_pooled_push(space->pools, &space->rates.halved, index);
}

static bool is_parked_at(const TbBody *body, TbRate rate) { return body->is_parked && body->rate == rate; }

// Many bodies come back in every second tick, so their pairs are listed rather than found from each.
static void relist_body(TbSpace *space, int index, TbRate rate) {
  TbBody *body = tb_body(space, index);
  if (!is_parked_at(body, rate)) return;
  body->is_parked = false;
  body->solver_index = space->awake.count;
  tb_pooled_push(space->pools, &space->awake, index);
  space->rates.parked_count--;
}

static void relist_pair(TbSpace *space, int index) {
  const TbPair *pair = tb_pair(space, index);
  if (pair->fixtures[0] != TB_NONE) tb_int_set_add(&space->active[pair->is_sensor], index);
}

void tb_space_resume_halved(TbSpace *space) {
  TbInts *pairs = &space->scratch->rates.found;
  tb_array_each (index, &space->rates.halved) relist_body(space, *index, TB_HALF_RATE);
  space->rates.halved.count = 0;
  tb_int_set_list(&space->rates.halved_pairs, pairs);
  tb_array_each (index, pairs) relist_pair(space, *index);
  tb_int_set_clear(&space->rates.halved_pairs);
}

void tb_space_resume_waiting(TbSpace *space, TbVec3 center, double radius) {
  TbInts *found = &space->scratch->rates.found;
  found->count = 0;
  tb_tree_find_within(&space->rates.waiting, center, radius, found);
  int kept = 0;
  tb_array_each (index, found) {
    const TbBody *body = tb_body(space, *index);
    if (is_parked_at(body, TB_WAITING) && tb_body_distance(body, center) > radius) continue;
    tb_tree_remove(&space->rates.waiting, *index);
    found->items[kept++] = *index;
  }
  found->count = kept;
  // The shape of the tree must not decide the order of the awake bodies.
  tb_array_sort(found, tb_ints_compare);
  tb_array_each (index, found) {
    if (is_parked_at(tb_body(space, *index), TB_WAITING)) tb_body_resume(space, *index);
  }
}

static bool is_idle(const TbSpace *space, int index) {
  const TbPair *pair = tb_pair(space, index);
  return !tb_body(space, pair->bodies[0])->solver_index && !tb_body(space, pair->bodies[1])->solver_index;
}

// The others' pairs are kept as they are, stale or not, for their own step.
static void set_aside(TbSpace *space) {
  TbRatesScratch *scratch = &space->scratch->rates;
  int kept = 1;
  scratch->aside_bodies.count = scratch->aside_pairs.count = 0;
  for (int i = 1; i < space->awake.count; i++) {
    int index = space->awake.items[i];
    TbBody *body = tb_body(space, index);
    if (body->rate == TB_HALF_RATE) {
      body->solver_index = kept;
      space->awake.items[kept++] = index;
    } else {
      mark_parked(space, body, TB_FULL_RATE);
      tb_array_push(&scratch->aside_bodies, index);
    }
  }
  space->awake.count = kept;
  tb_int_set_list(&space->active[0], &scratch->found);
  tb_array_each (index, &scratch->found) {
    if (!is_idle(space, *index)) continue;
    tb_int_set_remove(&space->active[0], *index);
    tb_array_push(&scratch->aside_pairs, *index);
  }
}

static void park_halved_pairs(TbSpace *space) {
  TbInts *pairs = &space->scratch->rates.found;
  tb_int_set_list(&space->active[0], pairs);
  tb_array_each (index, pairs) {
    tb_int_set_add(&space->rates.halved_pairs, *index);
    if (is_idle(space, *index)) tb_int_set_remove(&space->active[0], *index);
  }
  // Sensors are checked at the end of the tick, and must still see this step's moves.
  tb_int_set_list(&space->active[1], pairs);
  tb_array_each (index, pairs) {
    TbPair *pair = tb_pair(space, *index);
    for (int side = 0; side < 2; side++) {
      if (!is_parked_at(tb_body(space, pair->bodies[side]), TB_HALF_RATE)) continue;
      pair->is_stale = true;
      tb_int_set_add(&space->rates.halved_pairs, *index);
    }
  }
}

// With twice the substeps, each is as long as at full rate. So contacts and joints are as stiff, and their
// impulses still fit: a stack neither sinks nor jolts when its rate changes.
void tb_focus_begin_half_rate(TbSpace *space) {
  set_aside(space);
  space->rates.step_rate = TB_HALF_RATE;
  space->settings.substeps *= 2;
}

void tb_focus_end_half_rate(TbSpace *space) {
  const TbRatesScratch *scratch = &space->scratch->rates;
  space->settings.substeps /= 2;
  space->rates.step_rate = TB_FULL_RATE;
  space->rates.is_ahead = true;
  for (int i = 1; i < space->awake.count; i++) {
    mark_parked(space, tb_body(space, space->awake.items[i]), TB_HALF_RATE);
    tb_pooled_push(space->pools, &space->rates.halved, space->awake.items[i]);
  }
  space->awake.count = 1;
  tb_array_each (index, &scratch->aside_bodies) relist_body(space, *index, TB_FULL_RATE);
  park_halved_pairs(space);
  tb_array_each (index, &scratch->aside_pairs) relist_pair(space, *index);
}

void tb_focus_release(TbRatesScratch *scratch) {
  tb_array_free(&scratch->foci);
  tb_array_free(&scratch->rates);
  tb_array_free(&scratch->found);
  tb_array_free(&scratch->raised);
  tb_array_free(&scratch->aside_bodies);
  tb_array_free(&scratch->aside_pairs);
}
