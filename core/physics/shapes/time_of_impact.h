// When two convex pieces that both move and turn first meet.
#pragma once

#include "physics/shapes/gjk.h"

// A body's motion from some time in a tick, which runs from 0 to 1, to its end.
typedef struct TbPath {
  TbVec3 origin; // its centre of mass at time 0
  double start;
  TbPose moved;        // at `start`: its centre, and how it has turned since time 0
  TbVec3 travel, turn; // at this rate, in a whole tick
} TbPath;

static inline TbPose tb_path_at(const TbPath *path, double time) {
  return (TbPose){tb_add_scaled(path->moved.position, path->travel, time - path->start),
                  tb_quat_turn(path->moved.rotation, tb_scale(path->turn, time - path->start))};
}

// Where something that rides on the body, and was at `pose` at time 0, has got to.
static inline TbPose tb_path_carry(const TbPath *path, TbPose pose, double time) {
  return tb_pose_compose(tb_path_at(path, time),
                         (TbPose){tb_sub(pose.position, path->origin), pose.rotation});
}

typedef struct TbSweptPiece {
  TbPlacedPiece placed; // at time 0
  const TbPath *path;
  double radius; // of its core, about the centre of mass
} TbSweptPiece;

// Gives the normal from a to b of two pieces whose cores overlap. False if it finds none.
typedef bool TbWayOut(void *context, const TbPlacedPiece *a, const TbPlacedPiece *b, TbVec3 *normal);

typedef struct TbToiInput {
  TbSweptPiece a, b;
  double from;
  double skin;       // they touch this far apart
  double most_depth; // each call lets them sink a quarter of the way to this
  TbWayOut *way_out;
  void *context;
} TbToiInput;

typedef struct TbToi {
  double time;   // infinity if they do not meet
  TbVec3 normal; // from a to b
  double first_gap;
  bool is_on_surface; // they began apart, and now just touch
} TbToi;

// Pieces that only slide or graze, as the solver leaves them, do not meet.
TbToi tb_time_of_impact(const TbToiInput *input);
