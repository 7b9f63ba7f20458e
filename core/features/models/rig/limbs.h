// Cuts a model into the limbs of a ragdoll, by which node moves each vertex most. A bone that moves none, as
// those for IK and controls do not, is no limb.
#pragma once

#include "features/models/rig/rig.h"

enum { TB_LIMB_CORNERS = 26, TB_MAX_LIMBS = 16 };

typedef struct TbLimb {
  int node;
  int parent; // an earlier limb, or TB_NONE for the first
  // Its farthest vertex in each of a set of directions, at rest, in the model's axes.
  TbVec3 corners[TB_LIMB_CORNERS];
  TbBounds bounds;
} TbLimb;

typedef TB_ARRAY(TbLimb) TbLimbs;

// `hidden` has a flag for each node. The caller frees the list, which is empty if more nodes have
// vertices than a skin can have joints.
TbLimbs tb_limbs_find(const TbRig *rig, const bool *hidden);
// Of unit length.
TbVec3 tb_limb_direction(int corner);

// How a limb may turn against its parent, from its rest, in its own axes.
typedef struct TbLimbRange {
  bool is_hinge;
  TbVec3 axis;
  double swing;     // of a ball joint, away from the axis
  double low, high; // about the axis
} TbLimbRange;

// As the model's clips show it. `now` is how it is turned already, which the range takes in.
TbLimbRange tb_limb_range(const TbRig *rig, const TbLimb *limb, TbQuat now);
// A node's frame at rest, as an entity that stands for it has it.
TbPose tb_limb_rest(const TbRig *rig, int node);
