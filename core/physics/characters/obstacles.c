// What is around a character, and where that stops it.
#include "physics/characters/mover.h"
#include "physics/contacts/filter.h"

#define BLOCKING_SHARE 0.75
enum { RECOVERY_PASSES = 8 };

typedef struct Gathering {
  TbSpace *space;
  const TbFixture *fixture;
} Gathering;

static void add_obstacle(void *context, const TbPlacedPiece *piece, int index) {
  (void)index;
  const Gathering *gathering = context;
  TbObstacle obstacle = {tb_piece_bounds(piece, gathering->space->dimensions), gathering->fixture, *piece};
  tb_array_push(&gathering->space->scratch->obstacles, obstacle);
}

// Holds all that could come within its skin over `travel`. A kit's mesh has hundreds of triangles within a
// step of a character, so each search tries this box first.
static TbBounds range_of(const TbMover *mover, TbVec3 travel) {
  TbBounds bounds = tb_piece_bounds(&mover->shape, mover->space->dimensions);
  return tb_bounds_grow(tb_bounds_sweep(bounds, travel), 2 * mover->skin);
}

void tb_mover_gather(TbMover *mover, double reach) { tb_mover_gather_tall(mover, reach, 0); }

void tb_mover_gather_tall(TbMover *mover, double reach, double height) {
  TbSpace *space = mover->space;
  TbVec3 rise = tb_scale(mover->up, height);
  TbBounds bounds = tb_bounds_grow(tb_bounds_sweep(range_of(mover, rise), tb_negate(rise)), reach);
  space->scratch->obstacles.count = 0;
  tb_space_find_neighbours(space, bounds);
  tb_array_sort(&space->scratch->neighbours, tb_ints_compare);
  tb_array_each (index, &space->scratch->neighbours) {
    const TbFixture *fixture = tb_fixture(space, *index);
    if (!fixture->is_sensor && tb_fixtures_collide(space, mover->fixture, fixture))
      tb_shape_visit(&fixture->placed, bounds, add_obstacle, &(Gathering){space, fixture});
  }
}

static bool counts(const TbMover *mover, const TbObstacle *obstacle, const TbBounds *range) {
  const TbFixture *fixture = obstacle->fixture;
  return tb_bounds_overlap(obstacle->bounds, *range) && fixture->body != mover->ignored_body &&
         !(mover->ignores_one_way && fixture->is_one_way) && (fixture->is_static || !mover->only_static);
}

static bool is_dynamic(const TbMover *mover, const TbFixture *fixture) {
  return tb_body(mover->space, fixture->body)->type == TB_DYNAMIC;
}

static double lowest_standing_cosine(const TbMover *mover) {
  return tb_min(mover->climb_cosine, mover->slide_cosine);
}

bool tb_mover_measure(const TbMover *mover, const TbObstacle *obstacle, TbGap *gap) {
  TbSimplex simplex;
  if (tb_gjk_separate(&obstacle->piece, &mover->shape, &simplex, gap)) return gap->distance < mover->skin;
  TbRawManifold raw;
  if (!mover->space->provider->collision.collide(mover->space->scratch->backend, &obstacle->piece,
                                                 &mover->shape, 1e-6, NULL, &raw))
    return false;
  *gap = (TbGap){tb_min(tb_raw_manifold_separation(&raw), 0), raw.normal, raw.points[0].position};
  return true;
}

static TbSurfaceHit cast(const TbMover *mover, const TbObstacle *obstacle, TbVec3 direction, double length,
                         double clearance) {
  TbImpact impact;
  TbGap gap;
  const TbFixture *fixture = obstacle->fixture;
  TbCastResult result = tb_gjk_cast(&mover->shape, direction, length, clearance, &obstacle->piece, &impact);
  // What it is already in stops it only from going deeper.
  if (result == TB_CAST_STARTS_INSIDE && !fixture->is_one_way && tb_mover_measure(mover, obstacle, &gap) &&
      tb_dot(gap.normal, direction) < -1e-3)
    return (TbSurfaceHit){fixture, 0, gap.normal, gap.point};
  if (result != TB_CAST_HITS) return (TbSurfaceHit){0};
  bool is_solid_side =
      tb_fixture_faces(fixture, impact.normal) &&
      (tb_mover_is_top_down(mover) || tb_dot(impact.normal, mover->up) > lowest_standing_cosine(mover));
  if (fixture->is_one_way && !is_solid_side) return (TbSurfaceHit){0};
  return (TbSurfaceHit){fixture, impact.distance, impact.normal, impact.point};
}

TbSurfaceHit tb_mover_sweep(const TbMover *mover, TbVec3 travel) {
  double length = tb_length(travel);
  TbSurfaceHit first = {.distance = length};
  TbVec3 direction = tb_unit_or(travel, TB_ZERO);
  TbBounds range = range_of(mover, tb_add_scaled(travel, direction, 2 * mover->skin));
  tb_array_each (obstacle, &mover->space->scratch->obstacles) {
    if (length == 0 || !counts(mover, obstacle, &range)) continue;
    // Looking a little farther lets a slow character meet a wall that it would not reach in one move.
    TbSurfaceHit blocking =
        cast(mover, obstacle, direction, length + 2 * mover->skin, BLOCKING_SHARE * mover->skin);
    // A crate on its head goes along or falls off.
    bool is_borne = tb_dot(blocking.normal, mover->up) < -0.7 && tb_dot(direction, mover->up) < 0.7;
    if (!blocking.fixture || (is_borne && is_dynamic(mover, obstacle->fixture))) continue;
    TbSurfaceHit hit = cast(mover, obstacle, direction, length, mover->skin);
    if (!hit.fixture && blocking.distance < length) hit = blocking;
    if (hit.fixture && (!first.fixture || hit.distance < first.distance)) first = hit;
  }
  return first;
}

double tb_mover_height_of(const TbMover *mover, TbVec3 point) {
  TbVec3 sole = tb_piece_support(&mover->shape, tb_negate(mover->up));
  return tb_dot(tb_sub(point, sole), mover->up) + tb_piece_padding(&mover->shape.piece) + mover->skin;
}

TbVec3 tb_mover_surface(const TbMover *mover, const TbSurfaceHit *hit) {
  const double inset = 1e-3;
  if (tb_dot(hit->normal, mover->up) > 1 - 1e-9) return hit->normal;
  TbVec3 inward = tb_unit_or(tb_reject(tb_negate(hit->normal), mover->up), TB_ZERO);
  TbPlacedPiece ray =
      tb_piece_ball(tb_add_scaled(tb_add_scaled(hit->point, inward, inset), mover->up, 10 * inset), 0);
  TbImpact first = {20 * inset, hit->normal, TB_ZERO}, impact;
  TbBounds range = tb_bounds_around(hit->point, tb_splat(12 * inset));
  tb_array_each (obstacle, &mover->space->scratch->obstacles) {
    if (!counts(mover, obstacle, &range)) continue;
    TbCastResult result =
        tb_gjk_cast(&ray, tb_negate(mover->up), first.distance, 0, &obstacle->piece, &impact);
    if (result == TB_CAST_STARTS_INSIDE && !obstacle->fixture->is_one_way) return hit->normal;
    if (result == TB_CAST_HITS) first = impact;
  }
  return first.normal;
}

// A round foot on the edge of a step meets it steeply, and still stands.
static bool stands_on(const TbMover *mover, TbSurfaceHit *hit) {
  double least = lowest_standing_cosine(mover), lean = tb_dot(hit->normal, mover->up);
  bool is_step =
      lean > 0.05 && tb_mover_height_of(mover, hit->point) + hit->distance <= mover->step_height + 1e-6;
  if (lean < least && !is_step) return false;
  TbVec3 surface = tb_mover_surface(mover, hit);
  if (tb_dot(surface, mover->up) >= least) hit->normal = surface;
  return tb_dot(hit->normal, mover->up) >= least;
}

// At the foot of a steep slope both it and the floor are a skin away, and the floor counts.
TbSurfaceHit tb_mover_probe(const TbMover *mover, double reach) {
  TbSurfaceHit ground = {.distance = INFINITY};
  double blocked = INFINITY;
  if (tb_mover_is_top_down(mover)) return (TbSurfaceHit){0};
  TbBounds range = range_of(mover, tb_scale(mover->up, -reach));
  tb_array_each (obstacle, &mover->space->scratch->obstacles) {
    if (!counts(mover, obstacle, &range)) continue;
    TbSurfaceHit hit = cast(mover, obstacle, tb_negate(mover->up), reach, mover->skin);
    if (!hit.fixture || hit.distance >= ground.distance + 1e-7) continue;
    if (!stands_on(mover, &hit)) {
      hit = cast(mover, obstacle, tb_negate(mover->up), reach, BLOCKING_SHARE * mover->skin);
      if (hit.fixture) blocked = tb_min(blocked, hit.distance);
    } else if (hit.distance < ground.distance - 1e-7 || hit.fixture == mover->ground.fixture) {
      // Of two that are level with each other, it stays on the one that it was on.
      ground = hit;
    }
  }
  return ground.fixture && ground.distance <= blocked ? ground : (TbSurfaceHit){0};
}

// Dynamic bodies and other characters may come right up to it, and the solver moves the former out.
static bool repels(const TbMover *mover, const TbFixture *fixture, const TbGap *gap, bool rising) {
  const TbBody *body = tb_body(mover->space, fixture->body);
  bool is_under = tb_dot(gap->normal, mover->up) >= lowest_standing_cosine(mover);
  if (fixture->is_one_way) {
    double risen = body->solver_index ? tb_max(tb_dot(body->sim.travel, mover->up), 0) : 0;
    return !rising && is_under && tb_fixture_faces(fixture, gap->normal) && gap->distance > -risen - 1e-6;
  }
  if (body->type == TB_DYNAMIC) return is_under;
  return body->character == TB_NONE || is_under || gap->distance < 0;
}

// Returns whether it was in something static. Ground lifts it straight up, so that it does not creep down
// slopes.
static bool push_out(TbMover *mover, bool rising, bool *moved) {
  bool was_inside = false;
  *moved = mover->is_pinched = false;
  TbBounds range = range_of(mover, TB_ZERO);
  tb_array_each (obstacle, &mover->space->scratch->obstacles) {
    TbGap gap;
    const TbFixture *fixture = obstacle->fixture;
    if (!counts(mover, obstacle, &range) || !tb_mover_measure(mover, obstacle, &gap)) continue;
    mover->is_pinched |= gap.distance < 0 && !fixture->is_one_way;
    if (gap.distance > mover->skin - 1e-7 || !repels(mover, fixture, &gap, rising)) continue;
    double lean = tb_dot(gap.normal, mover->up), depth = mover->skin - gap.distance;
    TbVec3 push = tb_scale(gap.normal, depth);
    if (lean >= lowest_standing_cosine(mover) && gap.distance > -mover->skin)
      push = tb_scale(mover->up, depth / lean);
    // A steep slope must not lift it, or it would climb.
    else if (lean > 0 && lean < lowest_standing_cosine(mover) && gap.distance > 0)
      push = tb_scale(tb_reject(gap.normal, mover->up), depth / (1 - lean * lean));
    *moved = true;
    if (fixture->is_static && gap.distance <= 0 && !fixture->is_one_way) {
      was_inside = true;
      tb_mover_shift(mover, push, 1);
    } else {
      // Nothing may push it into the level.
      TbMover pushed = *mover;
      pushed.only_static = true;
      pushed.skin = fixture->is_static ? mover->skin / 2 : mover->skin;
      tb_mover_glide(&pushed, push);
      mover->shape = pushed.shape;
    }
    range = range_of(mover, TB_ZERO);
  }
  return was_inside;
}

bool tb_mover_is_buried(TbMover *mover) {
  tb_mover_gather(mover, 0);
  tb_array_each (obstacle, &mover->space->scratch->obstacles) {
    if (obstacle->fixture->is_static && !obstacle->fixture->is_one_way &&
        tb_gjk_distance(&obstacle->piece, &mover->shape) <= 0)
      return true;
  }
  return false;
}

// In a wall of many pieces, each one's way out leads into the next. So look for a free spot that is nearer
// than where they led.
static void dig_out(TbMover *mover, TbPlacedPiece start) {
  TbPlacedPiece led = mover->shape;
  double farthest = tb_mover_is_buried(mover)
                        ? INFINITY
                        : tb_length(tb_sub(led.pose.position, start.pose.position)) - 2 * mover->skin;
  TbVec3 up = tb_unit_or(mover->up, tb_axis(1)), side = tb_perpendicular(up), other_side = tb_cross(up, side);
  TbVec3 ways[] = {up, side, tb_negate(side), tb_negate(up), other_side, tb_negate(other_side)};
  for (int step = 0; step < 40 && 0.02 * pow(1.2, step) < farthest; step++) {
    for (int way = 0; way < 2 * mover->space->dimensions; way++) {
      mover->shape = start;
      tb_mover_shift(mover, ways[way], 0.02 * pow(1.2, step));
      if (!tb_mover_is_buried(mover)) return;
    }
  }
  mover->shape = farthest == INFINITY ? start : led;
}

void tb_mover_recover(TbMover *mover, bool rising) {
  TbPlacedPiece start = mover->shape;
  bool moved = true, was_inside = false;
  for (int pass = 0; pass < RECOVERY_PASSES && moved; pass++) {
    TbVec3 before = mover->shape.pose.position;
    was_inside |= push_out(mover, rising, &moved);
    double pushed = tb_length(tb_sub(mover->shape.pose.position, before));
    if (pushed > mover->skin) tb_mover_gather(mover, pushed + mover->step_height + mover->snap_distance);
  }
  if (was_inside) {
    dig_out(mover, start);
    tb_mover_gather(mover, mover->step_height + mover->snap_distance);
  }
  tb_mover_mark(mover);
}
