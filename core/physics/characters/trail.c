// The way that a character went in a tick, and the sensors that lay across it.
//
// Its ground and the sensors move evenly through the tick, while it goes along its legs at a steady pace. So
// a sensor that travels with it is never crossed, however fast the two go.
#include "physics/characters/character.h"
#include "physics/contacts/filter.h"
#include "physics/contacts/pair.h"
#include "physics/shapes/meeting.h"

void tb_character_extend_trail(const TbMover *mover, TbCharacterSim *character, TbVec3 offset) {
  for (int i = 1; i < mover->waypoint_count; i++) {
    TbLeg leg = {tb_sub(mover->waypoints[i - 1], tb_add(offset, character->ridden)),
                 tb_sub(mover->waypoints[i], mover->waypoints[i - 1])};
    tb_pooled_push(mover->space->pools, &character->trail, leg);
  }
}

// How far the spot of a fixture's body that is now at `point` moved in this step.
static TbVec3 travel_at(const TbSpace *space, const TbFixture *fixture, TbVec3 point) {
  const TbBody *body = tb_body(space, fixture->body);
  if (body->character != TB_NONE)
    return tb_sub(body->origin, space->characters.items[body->character].last_origin);
  if (body->solver_index == 0) return TB_ZERO;
  TbVec3 arm = tb_sub(point, body->sim.center);
  return tb_add(body->sim.travel,
                tb_sub(arm, tb_unrotate(tb_quat_turn(TB_NO_ROTATION, body->sim.turn), arm)));
}

// The first place where `own` entered `other` from outside, as the latter sees it from where it is now.
static bool find_entry(const TbSpace *space, const TbCharacterSim *character, const TbFixture *own,
                       const TbFixture *other, TbImpact *impact) {
  TbVec3 offset = tb_sub(own->placed.pose.position, tb_body(space, own->body)->origin);
  TbVec3 shift = travel_at(space, other, own->placed.pose.position), drift = tb_sub(character->ridden, shift);
  double total = 0, time = 0;
  tb_array_each (leg, &character->trail) total += tb_length(leg->travel);
  tb_array_each (leg, &character->trail) {
    double share = total > 0 ? tb_length(leg->travel) / total : 1;
    TbPlacedShape shape = own->placed;
    shape.pose.position = tb_add_scaled(tb_add(leg->from, tb_add(offset, shift)), drift, time);
    TbVec3 travel = tb_add_scaled(leg->travel, drift, share);
    time += share;
    if (tb_within(travel, 1e-9)) continue;
    TbCastResult result =
        tb_shapes_cast(&shape, tb_unit_or(travel, TB_ZERO), tb_length(travel), &other->placed, impact);
    if (result == TB_CAST_HITS) return true;
    // It began inside, so the sensor knows of it.
    if (result == TB_CAST_STARTS_INSIDE && leg == character->trail.items) return false;
  }
  return false;
}

static void trip(TbSpace *space, int own, int other, const TbImpact *impact) {
  TbPair *pair = tb_pair(space, tb_pair_between(space, own, other));
  if (pair->was_crossed || (pair->is_touching && impact->distance < 1e-6)) return;
  // It may still be touching from a crossing in the tick before.
  tb_pair_set_touching(space, pair, false, false);
  TbRawManifold raw = {.normal = pair->fixtures[0] == own ? tb_negate(impact->normal) : impact->normal,
                       .count = 1,
                       .points = {{impact->point, 0}}};
  space->scratch->workers->raw_manifolds.count = 0;
  tb_array_push(&space->scratch->workers->raw_manifolds, raw);
  tb_pair_update_manifolds(space, pair);
  tb_pair_set_touching(space, pair, true, false);
  pair->was_crossed = true;
}

static void follow(TbSpace *space, const TbCharacterSim *character, int index) {
  const TbFixture *own = tb_fixture(space, index);
  TbVec3 origin = tb_body(space, own->body)->origin;
  TbBounds here = tb_shape_rough_bounds(&own->placed), bounds = here;
  tb_array_each (leg, &character->trail) {
    TbVec3 back = tb_sub(leg->from, origin);
    TbBounds start = {tb_add(here.low, back), tb_add(here.high, back)};
    bounds = tb_bounds_union(bounds, tb_bounds_sweep(tb_bounds_sweep(start, leg->travel), character->ridden));
  }
  tb_space_find_neighbours(space, bounds);
  tb_array_sort(&space->scratch->neighbours, tb_ints_compare);
  tb_array_each (neighbour, &space->scratch->neighbours) {
    const TbFixture *other = tb_fixture(space, *neighbour);
    TbImpact impact;
    // One that it is still in is found as any overlap is.
    if ((own->is_sensor || other->is_sensor) && tb_fixtures_collide(space, own, other) &&
        find_entry(space, character, own, other, &impact) && !tb_shapes_overlap(&own->placed, &other->placed))
      trip(space, index, *neighbour, &impact);
  }
}

void tb_space_follow_trails(TbSpace *space) {
  tb_array_each (character, &space->characters) {
    const TbBody *body = tb_body(space, character->body);
    if (character->trail.count == 0) {
      // One that rode and was then teleported has not come here by riding.
      if (tb_is_zero(character->carried)) continue;
      tb_pooled_push(space->pools, &character->trail,
                     (TbLeg){tb_sub(body->origin, character->ridden), TB_ZERO});
    }
    tb_each_fixture (fixture, space, body) {
      if (tb_fixture(space, fixture)->placed.geometry->kind != TB_SHAPE_PLANE)
        follow(space, character, fixture);
    }
  }
}
