// Collide and slide: sideways first, then up or down, then onto the ground.
#include "physics/characters/mover.h"

enum { MOST_SLIDES = 6 };
// Less travel than this is none, in metres.
#define NOTHING 1e-9

// Moves up to the first thing in the way, and leaves what is left of `travel`.
static TbSurfaceHit advance(TbMover *mover, TbVec3 *travel) {
  TbSurfaceHit hit = tb_mover_sweep(mover, *travel);
  double share = hit.fixture ? hit.distance / tb_length(*travel) : 1;
  tb_mover_shift(mover, *travel, share);
  *travel = tb_scale(*travel, 1 - share);
  return hit;
}

// Along a surface; or if that leads back into the one before, along the crease between the two.
static TbVec3 deflect(TbVec3 travel, TbVec3 normal, TbVec3 last_normal) {
  TbVec3 along = tb_reject(travel, normal);
  if (tb_dot(along, last_normal) >= -NOTHING) return along;
  TbVec3 crease = tb_unit_or(tb_cross(normal, last_normal), TB_ZERO);
  return tb_scale(crease, tb_dot(travel, crease));
}

void tb_mover_glide(TbMover *mover, TbVec3 travel) {
  TbVec3 last_normal = TB_ZERO;
  for (int i = 0; i < MOST_SLIDES && !tb_within(travel, NOTHING); i++) {
    TbSurfaceHit hit = advance(mover, &travel);
    travel = deflect(travel, hit.normal, last_normal);
    last_normal = hit.normal;
  }
}

static void note_push(TbMover *mover, TbSurfaceHit hit) {
  if (tb_body(mover->space, hit.fixture->body)->type != TB_DYNAMIC ||
      mover->pushed_count == TB_COUNT(mover->pushed))
    return;
  for (int i = 0; i < mover->pushed_count; i++)
    if (mover->pushed[i].fixture->body == hit.fixture->body) return;
  mover->pushed[mover->pushed_count++] = hit;
}

static bool can_climb(const TbMover *mover, TbVec3 normal) {
  return tb_dot(normal, mover->up) >= mover->climb_cosine;
}

// Up, across and down again. It must come down on ground that it could walk on, no higher than a step above
// where it stood. Returns whether it did, and leaves what is left of `travel`.
static bool step_up(TbMover *mover, TbVec3 *travel, TbVec3 wall) {
  if (!mover->ground.fixture || mover->step_height == 0) return false;
  TbMover trial = *mover;
  double footing = tb_max(tb_mover_height_of(mover, mover->ground.point), 0);
  TbVec3 rise = tb_scale(mover->up, mover->step_height + footing + 1e-6), rest = *travel;
  advance(&trial, &rise);
  double risen = tb_dot(tb_sub(trial.shape.pose.position, mover->shape.pose.position), mover->up);
  if (tb_mover_sweep(&trial, tb_scale(wall, -(mover->step_width + 2 * mover->skin))).fixture) return false;
  advance(&trial, &rest);
  TbSurfaceHit landing = tb_mover_probe(&trial, risen);
  // At a crawl, a square foot would only reach the edge with its skin. It is given enough to stand on.
  if (!landing.fixture && tb_length(*travel) < mover->skin) {
    rest = tb_scale(wall, -mover->skin);
    advance(&trial, &rest);
    landing = tb_mover_probe(&trial, risen);
  }
  if (!landing.fixture || !can_climb(mover, landing.normal) || risen - landing.distance < NOTHING ||
      tb_mover_height_of(mover, landing.point) > footing + mover->step_height + 1e-6)
    return false;
  mover->shape = trial.shape;
  tb_mover_shift(mover, mover->up, -landing.distance);
  mover->ground = landing;
  *travel = rest;
  return true;
}

// On a slope that it can climb it keeps its speed across the map. A steeper one is an upright wall to it.
static void walk_across(TbMover *mover, TbVec3 across) {
  TbVec3 slope = mover->up, last_wall = TB_ZERO;
  for (int i = 0; i < MOST_SLIDES && !tb_within(across, NOTHING); i++) {
    TbVec3 travel =
        tb_add_scaled(across, mover->up, tb_max(-tb_dot(across, slope) / tb_dot(slope, mover->up), 0));
    TbSurfaceHit hit = advance(mover, &travel);
    across = tb_reject(travel, mover->up);
    if (!hit.fixture) return;
    TbVec3 wall = tb_unit_or(tb_reject(hit.normal, mover->up), TB_ZERO);
    if (can_climb(mover, hit.normal)) {
      slope = hit.normal;
    } else if (tb_dot(hit.normal, mover->up) < -0.05 &&
               tb_body(mover->space, hit.fixture->body)->type != TB_DYNAMIC) {
      // It ducks under an overhang if it can, or one could trap it on the edge of a step.
      mover->hit_wall = true;
      tb_mover_glide(mover, across);
      return;
    } else if (step_up(mover, &across, wall)) {
      slope = mover->up;
    } else {
      mover->hit_wall = true;
      hit.normal = wall;
      note_push(mover, hit);
      across = tb_is_zero(wall) ? TB_ZERO : tb_reject(deflect(across, wall, last_wall), mover->up);
      if (tb_dot(across, wall) < -NOTHING) return;
      last_wall = wall;
    }
  }
}

static void rise(TbMover *mover, double height) {
  TbVec3 travel = tb_scale(mover->up, height), last_normal = TB_ZERO;
  for (int i = 0; i < MOST_SLIDES && !tb_within(travel, NOTHING) && !mover->hit_ceiling; i++) {
    TbSurfaceHit hit = advance(mover, &travel);
    if (!hit.fixture) return;
    note_push(mover, hit);
    travel = deflect(travel, hit.normal, last_normal);
    last_normal = hit.normal;
    mover->hit_ceiling = tb_dot(hit.normal, mover->up) < -0.7 || tb_dot(travel, mover->up) < NOTHING;
  }
}

static bool slips_on(const TbMover *mover, TbVec3 normal) {
  return tb_dot(normal, mover->up) < mover->slide_cosine;
}

// Returns what it is wedged on, if steep slopes hold it between them. That is ground too, or it could never
// jump out.
static TbSurfaceHit fall(TbMover *mover, double depth) {
  TbVec3 travel = tb_scale(mover->up, -depth), last_normal = TB_ZERO, start = mover->shape.pose.position;
  TbSurfaceHit hit = {0};
  for (int i = 0; i < MOST_SLIDES && !tb_within(travel, NOTHING); i++) {
    hit = advance(mover, &travel);
    if (!hit.fixture) return hit;
    TbSurfaceHit under = tb_mover_probe(mover, 1e-6);
    if (under.fixture && !slips_on(mover, under.normal)) return (TbSurfaceHit){0};
    travel = deflect(travel, hit.normal, last_normal);
    last_normal = hit.normal;
    if (tb_dot(travel, mover->up) > 0) break;
  }
  bool is_wedged = tb_dot(tb_sub(start, mover->shape.pose.position), mover->up) < 0.01 * depth;
  return is_wedged ? (TbSurfaceHit){hit.fixture, 0, mover->up, hit.point} : (TbSurfaceHit){0};
}

void tb_mover_walk(TbMover *mover, TbVec3 travel) {
  double height = tb_dot(travel, mover->up);
  bool stood = mover->ground.fixture != NULL, rising = height > NOTHING;
  TbVec3 across = tb_reject(travel, mover->up);
  // A slope can add as much again as the sideways travel, and far more if it is steep.
  tb_mover_gather(mover, fabs(height) + tb_length(across) / mover->climb_cosine + 2 * mover->step_height +
                             mover->step_width + mover->snap_distance + 3 * mover->skin);
  if (rising) mover->ground.fixture = NULL;
  walk_across(mover, across);
  TbSurfaceHit wedge = {0};
  if (rising)
    rise(mover, height);
  else if (height < -NOTHING)
    wedge = fall(mover, -height);
  tb_mover_recover(mover, rising);

  double reach = stood ? tb_max(mover->snap_distance, mover->skin) : 1e-4;
  mover->ground = rising ? (TbSurfaceHit){0} : tb_mover_probe(mover, reach);
  if (mover->ground.fixture) tb_mover_shift(mover, mover->up, -mover->ground.distance);
  mover->slips = mover->ground.fixture ? slips_on(mover, mover->ground.normal) : wedge.fixture != NULL;
  if (!mover->ground.fixture) mover->ground = wedge;
  mover->is_wedged = wedge.fixture && mover->ground.fixture == wedge.fixture && mover->slips;
}
