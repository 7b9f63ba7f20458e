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
  tb_mover_mark(mover);
  *travel = tb_scale(*travel, 1 - share);
  return hit;
}

// A slide bends what was wished for, never what the last surface left of it. So each part of it gains ground,
// and no corner can hand a character back and forth between its sides.
typedef struct Slide {
  TbVec3 wish; // what is left of it
  TbVec3 way;  // the nearest to that which the surfaces allow
  int count;
  TbVec3 normals[MOST_SLIDES]; // of the surfaces that it is against
} Slide;

static bool is_over(const Slide *slide) { return tb_within(slide->way, NOTHING); }

// Takes in that only `rest` is left of its way, and forgets the surfaces that it has moved away from.
static void spend(Slide *slide, TbVec3 rest) {
  TbVec3 gone = tb_sub(slide->way, rest);
  int kept = 0;
  for (int i = 0; i < slide->count; i++)
    if (tb_dot(gone, slide->normals[i]) < 1e-3) slide->normals[kept++] = slide->normals[i];
  slide->count = kept;
  slide->wish = tb_scale(slide->wish, tb_min(tb_length(rest) / tb_length(slide->way), 1));
  slide->way = rest;
}

static void consider(Slide *slide, TbVec3 way) {
  for (int i = 0; i < slide->count; i++)
    if (tb_dot(way, slide->normals[i]) < -1e-10 * tb_length(way)) return;
  if (tb_length_squared(way) > tb_length_squared(slide->way)) slide->way = way;
}

// The best way is straight on, along one surface, along the crease between two, or nowhere.
static void deflect(Slide *slide, TbVec3 normal) {
  slide->normals[slide->count++] = normal;
  slide->way = TB_ZERO;
  consider(slide, slide->wish);
  for (int i = 0; i < slide->count; i++) {
    consider(slide, tb_reject(slide->wish, slide->normals[i]));
    for (int j = 0; j < i; j++) {
      TbVec3 crease = tb_unit_or(tb_cross(slide->normals[i], slide->normals[j]), TB_ZERO);
      consider(slide, tb_scale(crease, tb_dot(slide->wish, crease)));
    }
  }
}

// Goes along its way up to the next surface, and bends it there.
static TbSurfaceHit slide_on(TbMover *mover, Slide *slide) {
  TbVec3 rest = slide->way;
  TbSurfaceHit hit = advance(mover, &rest);
  spend(slide, rest);
  if (hit.fixture) deflect(slide, hit.normal);
  return hit;
}

void tb_mover_glide(TbMover *mover, TbVec3 travel) {
  Slide slide = {.wish = travel, .way = travel};
  for (int i = 0; i < MOST_SLIDES && !is_over(&slide); i++) slide_on(mover, &slide);
}

static void note_push(TbMover *mover, TbSurfaceHit hit) {
  if (tb_body(mover->space, hit.fixture->body)->type != TB_DYNAMIC ||
      mover->pushed_count == TB_COUNT(mover->pushed))
    return;
  for (int i = 0; i < mover->pushed_count; i++)
    if (mover->pushed[i].fixture->body == hit.fixture->body) return;
  mover->pushed[mover->pushed_count++] = hit;
}

static void meet_wall(TbMover *mover, TbSurfaceHit hit) {
  mover->hit_wall = true;
  mover->wall = hit.normal;
  note_push(mover, hit);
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
  *mover = trial;
  tb_mover_shift(mover, mover->up, -landing.distance);
  tb_mover_mark(mover);
  mover->ground = landing;
  *travel = rest;
  return true;
}

// It goes under an overhang if it can, or one could trap it on the edge of a step. A steep slope is an
// upright wall here too, or the crease between the two would be a way up.
static void duck(TbMover *mover, TbVec3 across) {
  Slide slide = {.wish = across, .way = across};
  for (int i = 0; i < MOST_SLIDES && !is_over(&slide); i++) {
    TbVec3 rest = slide.way;
    TbSurfaceHit hit = advance(mover, &rest);
    if (!hit.fixture) return;
    spend(&slide, rest);
    bool is_steep = tb_dot(hit.normal, mover->up) > 0 && !can_climb(mover, hit.normal);
    // It may be sliding down along that slope already, which its upright wall would not stop.
    TbVec3 wall = tb_unit_or(tb_reject(hit.normal, mover->up), TB_ZERO);
    deflect(&slide, is_steep && tb_dot(slide.way, wall) < -NOTHING ? wall : hit.normal);
  }
}

// On a slope that it can climb it keeps its speed across the map. A steeper one is an upright wall to it.
static void walk_across(TbMover *mover, TbVec3 across) {
  TbVec3 slope = mover->up;
  Slide slide = {.wish = across, .way = across};
  for (int i = 0; i < MOST_SLIDES && !is_over(&slide); i++) {
    TbVec3 travel =
        tb_add_scaled(slide.way, mover->up, tb_max(-tb_dot(slide.way, slope) / tb_dot(slope, mover->up), 0));
    TbSurfaceHit hit = advance(mover, &travel);
    if (!hit.fixture) return;
    spend(&slide, tb_reject(travel, mover->up));
    TbVec3 wall = tb_unit_or(tb_reject(hit.normal, mover->up), TB_ZERO), rest = slide.way;
    if (can_climb(mover, hit.normal)) {
      slope = hit.normal;
    } else if (tb_dot(hit.normal, mover->up) < -0.05 &&
               tb_body(mover->space, hit.fixture->body)->type != TB_DYNAMIC) {
      hit.normal = wall;
      meet_wall(mover, hit);
      duck(mover, slide.wish);
      return;
    } else if (!is_over(&slide) && step_up(mover, &rest, wall)) {
      spend(&slide, rest);
      slope = mover->up;
    } else {
      hit.normal = wall;
      meet_wall(mover, hit);
      if (tb_is_zero(wall)) return;
      deflect(&slide, wall);
    }
  }
}

static void rise(TbMover *mover, double height) {
  Slide slide = {.wish = tb_scale(mover->up, height), .way = tb_scale(mover->up, height)};
  for (int i = 0; i < MOST_SLIDES && !is_over(&slide) && !mover->hit_ceiling; i++) {
    TbSurfaceHit hit = slide_on(mover, &slide);
    if (!hit.fixture) return;
    note_push(mover, hit);
    mover->hit_ceiling = tb_dot(hit.normal, mover->up) < -0.7 || tb_dot(slide.way, mover->up) < NOTHING;
  }
}

static bool slips_on(const TbMover *mover, TbVec3 normal) {
  return tb_dot(normal, mover->up) < mover->slide_cosine;
}

// Returns what it is wedged on, if steep slopes hold it between them. That is ground too, or it could never
// jump out.
static TbSurfaceHit fall(TbMover *mover, double depth) {
  Slide slide = {.wish = tb_scale(mover->up, -depth), .way = tb_scale(mover->up, -depth)};
  TbVec3 start = mover->shape.pose.position;
  TbSurfaceHit hit = {0};
  for (int i = 0; i < MOST_SLIDES && !is_over(&slide); i++) {
    hit = slide_on(mover, &slide);
    if (!hit.fixture) return hit;
    TbSurfaceHit under = tb_mover_probe(mover, 1e-6);
    if (under.fixture && !slips_on(mover, under.normal)) return (TbSurfaceHit){0};
  }
  bool is_wedged = tb_dot(tb_sub(start, mover->shape.pose.position), mover->up) < 0.01 * depth;
  return is_wedged ? (TbSurfaceHit){hit.fixture, 0, mover->up, hit.point} : (TbSurfaceHit){0};
}

// Recovery can undo more than a move gained, and the next move would gain it again. Such a move is not made.
static bool stay_unless_gaining(TbMover *mover, int start, TbVec3 wish) {
  TbVec3 gone = tb_sub(mover->shape.pose.position, mover->waypoints[start]);
  if (!mover->hit_wall || tb_dot(gone, wish) > 1e-6 * tb_length_squared(wish)) return false;
  mover->shape.pose.position = mover->waypoints[start];
  mover->waypoint_count = start + 1;
  return true;
}

static void walk_top_down(TbMover *mover, TbVec3 travel) {
  int start = mover->waypoint_count - 1;
  tb_mover_gather(mover, tb_length(travel) + 3 * mover->skin);
  Slide slide = {.wish = travel, .way = travel};
  for (int i = 0; i < MOST_SLIDES && !is_over(&slide); i++) {
    TbSurfaceHit hit = slide_on(mover, &slide);
    if (hit.fixture) meet_wall(mover, hit);
  }
  tb_mover_recover(mover, false);
  stay_unless_gaining(mover, start, travel);
}

// The same for one that stood, if it can rest where it was.
static void keep_footing(TbMover *mover, int start, TbVec3 wish) {
  TbMover stayed = *mover;
  if (!stay_unless_gaining(&stayed, start, wish)) return;
  if (!mover->is_wedged) {
    stayed.ground = tb_mover_probe(&stayed, 1e-4);
    stayed.slips = false;
    if (!stayed.ground.fixture || slips_on(mover, stayed.ground.normal)) return;
  }
  *mover = stayed;
}

static void walk_upright(TbMover *mover, TbVec3 travel) {
  int start = mover->waypoint_count - 1;
  double height = tb_dot(travel, mover->up);
  bool stood = mover->ground.fixture != NULL, rising = height > NOTHING;
  TbVec3 across = tb_reject(travel, mover->up);
  // A slope can add as much again as the sideways travel, and far more if it is steep.
  double around =
      fabs(height) + tb_length(across) / mover->climb_cosine + mover->step_width + 3 * mover->skin;
  tb_mover_gather_tall(mover, around, 2 * mover->step_height + mover->snap_distance);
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
  if (stood && !rising && mover->hit_wall) keep_footing(mover, start, across);
}

void tb_mover_walk(TbMover *mover, TbVec3 travel) {
  tb_mover_mark(mover);
  if (tb_mover_is_top_down(mover))
    walk_top_down(mover, travel);
  else
    walk_upright(mover, travel);
}
