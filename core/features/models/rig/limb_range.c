// A joint's limits come from how the artist has moved it: a knee that only ever bends one way is a hinge.
#include "features/models/rig/limbs.h"
#include "features/models/rig/sample.h"

enum { SAMPLES_A_CLIP = 8, MOST_CLIPS = 128 };

// In radians.
#define LEAST_BEND 0.5 // that shows a hinge
#define HINGE_BEND 1.6 // that a hinge has at least
#define MOST_BEND 2.4
#define LEAST_SWING 0.45
#define UNKNOWN_SWING 0.8 // of a joint that no clip moves
#define MOST_SWING 1.5
#define TWIST 0.35
#define PLAY 0.05
// The share of all its turning that must be about one axis.
#define HINGE_PURITY 0.85

typedef TB_ARRAY(TbVec3) Turns;

// From its rest, in its own axes.
static Turns sample_turns(const TbRig *rig, int node) {
  const TbModelData *model = rig->model;
  Turns turns = {0};
  TbQuat rest = model->nodes.items[node].local.rotation;
  for (int i = 0; i < model->clips.count && i < MOST_CLIPS; i++) {
    const TbModelChannel *channel = tb_clip_channel(&model->clips.items[i], node, TB_CHANNEL_ROTATION);
    for (int k = 0; channel && k <= SAMPLES_A_CLIP; k++) {
      TbQuat turned = tb_sample_rotation(channel, model->clips.items[i].duration * k / SAMPLES_A_CLIP);
      tb_array_push(&turns, tb_unrotate(rest, tb_quat_turn_between(rest, turned)));
    }
  }
  return turns;
}

// The first principal axis, by power iteration from the largest turn.
static TbVec3 main_axis(const Turns *turns) {
  TbMat3 spread = {0};
  TbVec3 axis = TB_ZERO;
  tb_array_each (turn, turns) {
    spread = tb_mat3_add(spread, tb_mat3_outer(*turn, *turn));
    if (tb_length_squared(*turn) > tb_length_squared(axis)) axis = *turn;
  }
  for (int i = 0; i < 8; i++) axis = tb_unit_or(tb_mat3_apply(spread, axis), TB_ZERO);
  return axis;
}

static double twist_of(TbQuat q, TbVec3 axis) {
  return remainder(2 * atan2(tb_dot(tb_quat_axis(q), axis), q.w), 2 * TB_PI);
}

static double swing_of(TbQuat q, TbVec3 axis) {
  return acos(tb_clamp(tb_dot(tb_rotate(q, axis), axis), -1, 1));
}

static bool find_hinge(const Turns *turns, TbVec3 bone, TbLimbRange *range) {
  TbVec3 axis = main_axis(turns);
  double all = 0, along = 0, low = 0, high = 0;
  tb_array_each (turn, turns) {
    double angle = tb_dot(*turn, axis);
    all += tb_length_squared(*turn);
    along += angle * angle;
    low = tb_min(low, angle);
    high = tb_max(high, angle);
  }
  double far = tb_max(high, -low), back = tb_min(high, -low);
  // A hip that only walks also turns about one axis, but both ways.
  if (far < LEAST_BEND || back > far / 3 || along < HINGE_PURITY * all || fabs(tb_dot(axis, bone)) > 0.7)
    return false;
  *range = (TbLimbRange){true, high > -low ? axis : tb_negate(axis), .low = -back,
                         .high = tb_clamp(far, HINGE_BEND, MOST_BEND)};
  return true;
}

static TbLimbRange find_cone(const Turns *turns, TbVec3 bone) {
  double squares = 0;
  tb_array_each (turn, turns) squares += tb_length_squared(tb_reject(*turn, bone));
  double swing =
      squares > 1e-6 ? tb_clamp(1.5 * sqrt(squares / turns->count), LEAST_SWING, MOST_SWING) : UNKNOWN_SWING;
  return (TbLimbRange){false, bone, swing, -TWIST, TWIST};
}

// From the joint to the middle of the limb, in its own axes.
static TbVec3 bone_of(const TbRig *rig, const TbLimb *limb) {
  TbVec3 middle = tb_lerp(limb->bounds.low, limb->bounds.high, 0.5);
  return tb_unit_or(tb_pose_unapply(tb_limb_rest(rig, limb->node), middle), tb_axis(1));
}

TbLimbRange tb_limb_range(const TbRig *rig, const TbLimb *limb, TbQuat now) {
  Turns turns = sample_turns(rig, limb->node);
  TbVec3 bone = bone_of(rig, limb);
  TbLimbRange range;
  // A hinge that began out of line would jerk.
  if (!find_hinge(&turns, bone, &range) || swing_of(now, range.axis) > 4 * PLAY)
    range = find_cone(&turns, bone);
  tb_array_free(&turns);
  double twist = twist_of(now, range.axis);
  range.swing = tb_max(range.swing, swing_of(now, range.axis) + PLAY);
  range.low = tb_min(range.low, twist - PLAY);
  range.high = tb_max(range.high, twist + PLAY);
  return range;
}
