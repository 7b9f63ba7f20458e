// One move of one character, in metres: the same code for 2D and 3D. It only reads the space.
//
// The character keeps a gap, its skin, from everything. A sweep ignores what would not come within three
// quarters of that, so it never catches on the floor that it is level with; recovery then restores the gap.
#pragma once

#include "physics/state/state.h"

typedef struct TbSurfaceHit {
  const TbFixture *fixture; // NULL for none
  double distance;
  TbVec3 normal; // of the contact, toward the character
  TbVec3 point;
} TbSurfaceHit;

enum { TB_MOST_WAYPOINTS = 24 };

typedef struct TbMover {
  TbSpace *space;
  const TbFixture *fixture;
  TbPlacedPiece shape; // where it has got to
  TbVec3 up;           // zero for a top-down one, to which everything is a wall
  double skin, step_height, step_width, snap_distance;
  double climb_cosine, slide_cosine;

  bool ignores_one_way;
  int ignored_body; // or TB_NONE
  bool only_static;

  TbSurfaceHit ground; // its normal is the surface's own, even at an edge
  bool slips;          // it must keep falling to stay on that ground
  bool is_wedged;      // between slopes that are too steep to stand on
  bool hit_ceiling, hit_wall;
  TbSurfaceHit pushed[4]; // dynamic bodies that were in the way
  int pushed_count;
  TbVec3 wall;     // the normal of the last one that it met
  bool is_pinched; // the last recovery may have left it in something
  TbVec3 turn;     // with its ground
  int waypoint_count;
  TbVec3 waypoints[TB_MOST_WAYPOINTS]; // where it has been since it rode
} TbMover;

static inline bool tb_mover_is_top_down(const TbMover *mover) { return tb_is_zero(mover->up); }

// Notes where it is, if it has moved.
static inline void tb_mover_mark(TbMover *mover) {
  int count = mover->waypoint_count;
  if (count > 0 && tb_within(tb_sub(mover->shape.pose.position, mover->waypoints[count - 1]), 1e-9)) return;
  mover->waypoint_count += count < TB_MOST_WAYPOINTS;
  mover->waypoints[mover->waypoint_count - 1] = mover->shape.pose.position;
}

// ---- obstacles.c

// Lists the pieces within `reach` of where it is, for the rest to look at.
void tb_mover_gather(TbMover *mover, double reach);
// The same, and within `height` more above and below it.
void tb_mover_gather_tall(TbMover *mover, double reach, double height);
// False if it is over a skin away. The normal is toward the character.
bool tb_mover_measure(const TbMover *mover, const TbObstacle *obstacle, TbGap *gap);
// Whether it is in something static. This gathers anew.
bool tb_mover_is_buried(TbMover *mover);
// The first thing in the way of `travel`. Its distance is how far the character can go.
TbSurfaceHit tb_mover_sweep(const TbMover *mover, TbVec3 travel);
// What it would land on within `reach`, if that can be stood on.
TbSurfaceHit tb_mover_probe(const TbMover *mover, double reach);
// The normal of the surface at a hit. At an edge, that of the side beyond it.
TbVec3 tb_mover_surface(const TbMover *mover, const TbSurfaceHit *hit);
// How high a point is above its feet, which are a skin below its shape.
double tb_mover_height_of(const TbMover *mover, TbVec3 point);
// Restores its skin, and gets it out of whatever it is in. A rising character is not lifted onto one-way
// platforms.
void tb_mover_recover(TbMover *mover, bool rising);

static inline void tb_mover_shift(TbMover *mover, TbVec3 direction, double distance) {
  mover->shape.pose.position = tb_add_scaled(mover->shape.pose.position, direction, distance);
}

// ---- slide.c

// Goes as far along `travel` as it can, sliding on everything alike.
void tb_mover_glide(TbMover *mover, TbVec3 travel);
// Walks, steps, rises or falls, and then finds the ground. `mover->ground` is where it stood before.
void tb_mover_walk(TbMover *mover, TbVec3 travel);
