// The second half of continuous collision, after the solver.
//
// Looking ahead (contacts/collide.c) stops a fast body at what lies on its course. But the solver may change
// that course, so the heart of each piece is swept along the travel that results, and the travel is cut short
// where it would enter something. That leaves the body touching, for the next step to resolve. Turning is not
// swept.
#include "physics/bodies/body.h"
#include "physics/contacts/filter.h"
#include "physics/contacts/pair.h"
#include "physics/shapes/meeting.h"

typedef struct Sweep {
  const TbFixture *other;
  TbPlacedPiece inner_ball;
  TbVec3 direction;
  double free; // how far it can go
} Sweep;

// Sleeping bodies keep their last travel.
static TbVec3 travel_of(const TbSpace *space, const TbFixture *fixture) {
  const TbBody *body = tb_body(space, fixture->body);
  return body->solver_index ? body->sim.travel : TB_ZERO;
}

static void sweep_against(void *context, const TbPlacedPiece *piece, int index) {
  (void)index;
  Sweep *sweep = context;
  TbImpact impact;
  TbCastResult result = tb_gjk_cast(&sweep->inner_ball, sweep->direction, sweep->free, 0, piece, &impact);
  // If it is being crushed, its centre at least must not pass.
  TbPlacedPiece center = tb_piece_ball(sweep->inner_ball.pose.position, 0);
  if (result == TB_CAST_STARTS_INSIDE)
    result = tb_gjk_cast(&center, sweep->direction, sweep->free, 1e-4, piece, &impact);
  if (result == TB_CAST_HITS && tb_fixture_faces(sweep->other, impact.normal)) sweep->free = impact.distance;
}

// From where it would enter the other, the body moves with it.
static void stop_at(TbSpace *space, TbSolverBody *sim, const TbFixture *fixture, const TbFixture *other) {
  TbVec3 carried = travel_of(space, other), relative = tb_sub(sim->travel, carried);
  double length = tb_length(relative);
  Sweep sweep = {.other = other, .direction = tb_unit_or(relative, TB_ZERO), .free = length};
  for (int i = 0; length > 1e-6 && i < tb_geometry_piece_count(fixture->placed.geometry); i++) {
    TbPlacedPiece piece = tb_shape_piece(&fixture->placed, i);
    sweep.inner_ball = tb_piece_inner_ball(&piece, space->dimensions);
    tb_shape_visit(&other->placed,
                   tb_bounds_sweep(tb_piece_bounds(&sweep.inner_ball, space->dimensions), relative),
                   sweep_against, &sweep);
  }
  if (sweep.free < length) sim->travel = tb_add_scaled(carried, sweep.direction, sweep.free);
}

static void find_on_course(TbSpace *space, TbTree *tree, const TbFixture *fixture) {
  space->scratch->neighbours.count = 0;
  TbBounds course = tb_bounds_sweep(tb_shape_rough_bounds(&fixture->placed), travel_of(space, fixture));
  tb_tree_find_overlaps(tree, tb_box_from(course), &space->scratch->neighbours);
  tb_array_sort(&space->scratch->neighbours, tb_ints_compare);
}

// Returns whether it has a sensor, or one lies on its course.
static bool guard(TbSpace *space, TbBody *body, TbTree *tree) {
  bool may_sense = false;
  tb_each_fixture (index, space, body) {
    const TbFixture *fixture = tb_fixture(space, index);
    may_sense |= fixture->is_sensor;
    if (fixture->is_sensor) continue;
    find_on_course(space, tree, fixture);
    tb_array_each (neighbour, &space->scratch->neighbours) {
      const TbFixture *other = tb_fixture(space, *neighbour);
      may_sense |= other->is_sensor;
      if (!other->is_sensor && tb_fixtures_collide(space, fixture, other))
        stop_at(space, &body->sim, fixture, other);
    }
  }
  return may_sense;
}

// A bounce comes at the end of the tick. Left alone, the body would slide along the wall until then.
static void stop_at_bounce(TbSpace *space, TbBody *body) {
  double first = 1;
  TbVec3 course = tb_scale(body->velocity_before, space->step_seconds);
  tb_each_fixture (fixture, space, body) {
    tb_each_edge (edge, space, tb_fixture(space, fixture)) {
      TbPair *pair = tb_pair(space, edge / 2);
      if (pair->is_sensor || pair->restitution == 0 ||
          tb_body(space, pair->bodies[1 - edge % 2])->type != TB_STATIC)
        continue;
      for (int i = 0; i < pair->manifold_count; i++) {
        const TbManifold *manifold = tb_pair_manifold(pair, i);
        double closing = tb_dot(course, tb_widen(manifold->normal)) * (edge % 2 ? -1 : 1), gap = INFINITY;
        for (int p = 0; p < manifold->count; p++) gap = tb_min(gap, manifold->points[p].separation);
        if (manifold->total_impulse > 0 && closing > 10 * TB_CONTACT_MARGIN)
          first = tb_min(first, tb_max(gap, 0) / closing);
      }
    }
  }
  if (first < 1) body->sim.travel = tb_scale(course, first);
}

static void cross_sensors(TbSpace *space, int index, TbTree *tree) {
  const TbFixture *fixture = tb_fixture(space, index);
  find_on_course(space, tree, fixture);
  tb_array_each (neighbour, &space->scratch->neighbours) {
    const TbFixture *other = tb_fixture(space, *neighbour);
    if (!(fixture->is_sensor || other->is_sensor) || !tb_fixtures_collide(space, fixture, other)) continue;
    TbVec3 relative = tb_sub(travel_of(space, fixture), travel_of(space, other)),
           direction = tb_unit_or(relative, TB_ZERO);
    TbImpact impact;
    if (tb_is_zero(direction) || tb_shapes_cast(&fixture->placed, direction, tb_length(relative),
                                                &other->placed, &impact) != TB_CAST_HITS)
      continue;
    TbPair *pair = tb_pair(space, tb_pair_between(space, index, *neighbour));
    if (pair->is_touching) continue;
    // The raw manifold is of the first fixture where it is now, and the second where it is from there at the
    // impact.
    bool mover_first = pair->fixtures[0] == index;
    TbVec3 advance = tb_scale(direction, impact.distance);
    TbRawManifold raw = {.normal = mover_first ? tb_negate(impact.normal) : impact.normal,
                         .count = 1,
                         .points = {{mover_first ? tb_sub(impact.point, advance) : impact.point, 0}},
                         .lead = mover_first ? tb_negate(advance) : advance};
    space->scratch->raw_manifolds.count = 0;
    tb_array_push(&space->scratch->raw_manifolds, raw);
    tb_pair_update_manifolds(space, pair);
    tb_pair_set_touching(space, pair, true, false);
    pair->was_crossed = true;
  }
}

// Static things come last, as nothing may carry a body through them. False if it is sure to cross no sensor.
static bool hold_back(TbSpace *space, TbBody *body) {
  if (body->type != TB_DYNAMIC) return true;
  stop_at_bounce(space, body);
  TbVec3 course = body->sim.travel;
  bool may_sense = guard(space, body, &space->moving_tree);
  may_sense |= guard(space, body, &space->static_tree);
  return may_sense || !tb_equal(course, body->sim.travel);
}

// A body leads to its fixture, and that to a pair, so they are fetched in stages.
TB_INLINE void prefetch_after(const TbSpace *space, const TbInts *fast, int position) {
  if (position + 3 >= fast->count) return;
  tb_prefetch(tb_body(space, fast->items[position + 3]), offsetof(TbBody, spin_before));
  int later = tb_body(space, fast->items[position + 2])->first_fixture;
  if (later != TB_NONE) tb_prefetch(tb_fixture(space, later), offsetof(TbFixture, local));
  int next = tb_body(space, fast->items[position + 1])->first_fixture;
  int edge = next == TB_NONE ? TB_NONE : tb_fixture(space, next)->first_edge;
  if (edge != TB_NONE) tb_prefetch(tb_pair(space, edge / 2), offsetof(TbPair, manifold.points[1]));
}

void tb_space_sweep_fast_bodies(TbSpace *space) {
  TbInts *fast = &space->scratch->fast_bodies;
  int kept = 0;
  for (int i = 0; i < fast->count; i++) {
    prefetch_after(space, fast, i);
    if (hold_back(space, tb_body(space, fast->items[i]))) fast->items[kept++] = fast->items[i];
  }
  fast->count = kept;
  tb_array_each (index, &space->scratch->fast_bodies) {
    tb_each_fixture (fixture, space, tb_body(space, *index)) {
      if (tb_fixture(space, fixture)->placed.geometry->kind == TB_SHAPE_PLANE) continue;
      cross_sensors(space, fixture, &space->moving_tree);
      cross_sensors(space, fixture, &space->static_tree);
    }
  }
}
