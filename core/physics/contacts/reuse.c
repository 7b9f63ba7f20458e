// The cache is in the axes of one body, the base, so it lasts while a pile moves or turns as a whole. With
// the rider's shift and small turn since then, a point's separation is, to first order,
//
//   separation + normal · (shift + turn × arm)
//
// The arm does not turn with the rider, so a ball or a capsule that rolls stays right above its point.
// Besides saving time, this keeps a resting face on the same points, where clipping would pick new ones.
#include "physics/contacts/reuse.h"

#include "physics/contacts/pair.h"

#include <string.h>

// Manifolds last until some point of the rider could have moved by this part of its inner radius. The limits
// are in metres; the upper keeps what was beyond the margin from touching unseen.
#define DRIFT 0.05
#define LEAST_DRIFT 1e-3
#define MOST_DRIFT (TB_CONTACT_MARGIN / 2)
#define MOST_TURN 0.05
// Bodies that travel less than this in a tick have come to rest. They get the least drift, as an error would
// stay.
#define REST 1e-5

// The rider in the base's axes.
typedef struct Relative {
  const TbBody *rider;
  TbMat3 axes;    // the base's
  TbVec3 between; // from the base's centre to the rider's, in the world
  TbPose pose;
} Relative;

// 2D needs a fraction of the work of these, and `is_flat` is a constant wherever they are inlined.
TB_INLINE TbVec3 to_world(const TbMat3 *axes, TbVec3 v, bool is_flat) {
  if (!is_flat) return tb_mat3_apply(*axes, v);
  return tb_vec3(axes->x.x * v.x - axes->x.y * v.y, axes->x.y * v.x + axes->x.x * v.y, 0);
}

TB_INLINE double dot(TbVec3 a, TbVec3 b, bool is_flat) {
  return is_flat ? a.x * b.x + a.y * b.y : tb_dot(a, b);
}

TB_INLINE TbVec3 to_base(const TbMat3 *axes, TbVec3 v, bool is_flat) {
  if (!is_flat) return tb_vec3(tb_dot(axes->x, v), tb_dot(axes->y, v), tb_dot(axes->z, v));
  return tb_vec3(axes->x.x * v.x + axes->x.y * v.y, axes->x.x * v.y - axes->x.y * v.x, 0);
}

TB_INLINE TbQuat multiply(TbQuat a, TbQuat b, bool is_flat) {
  return is_flat ? (TbQuat){0, 0, a.w * b.z + a.z * b.w, a.w * b.w - a.z * b.z} : tb_quat_multiply(a, b);
}

TB_INLINE Relative relate(const TbSpace *space, const TbPair *pair, bool is_flat) {
  const TbSolverBody *base = &tb_body(space, pair->bodies[pair->base])->sim;
  TbQuat q = base->rotation;
  Relative relative;
  relative.rider = tb_body(space, pair->bodies[!pair->base]);
  double cosine = 1 - 2 * q.z * q.z, sine = 2 * q.z * q.w;
  relative.axes = is_flat ? (TbMat3){.x = {cosine, sine, 0}, .y = {-sine, cosine, 0}} : tb_mat3_from_quat(q);
  relative.between = tb_sub(relative.rider->sim.center, base->center);
  relative.pose = (TbPose){to_base(&relative.axes, relative.between, is_flat),
                           multiply(tb_quat_inverse(q), relative.rider->sim.rotation, is_flat)};
  return relative;
}

// From the pair's normals, which run from a to b, to the cache's.
static double sign_of(const TbPair *pair) { return 1 - 2 * pair->base; }

TB_INLINE Relative cache_pose(const TbSpace *space, TbPair *pair, bool is_flat) {
  const TbBody *a = tb_body(space, pair->bodies[0]), *b = tb_body(space, pair->bodies[1]);
  pair->base = (a->type == TB_DYNAMIC) & ((b->type != TB_DYNAMIC) | (b->core_reach > a->core_reach));
  pair->is_cached = true;
  Relative relative = relate(space, pair, is_flat);
  pair->offset = relative.pose.position;
  tb_narrow(pair->rotation, tb_quat_axis(relative.pose.rotation));
  pair->rotation[3] = (float)relative.pose.rotation.w;
  return relative;
}

TB_INLINE void cache_manifolds(const TbSpace *space, TbPair *pair, bool is_flat) {
  Relative relative = cache_pose(space, pair, is_flat);
  for (int m = 0; m < pair->manifold_count; m++) {
    TbKeptManifold *kept = tb_pair_kept(pair, m);
    tb_narrow(kept->normal,
              to_base(&relative.axes, tb_scale(tb_widen(kept->now.normal), sign_of(pair)), is_flat));
    for (int i = 0; i < kept->now.count; i++) {
      const TbContactPoint *point = &kept->now.points[i];
      TbVec3 arm = tb_widen(pair->base ? point->anchor_a : point->anchor_b);
      tb_narrow(kept->points[i].arm, to_base(&relative.axes, arm, is_flat));
      kept->points[i].separation = point->separation;
    }
  }
}

void tb_pair_cache_manifolds(const TbSpace *space, TbPair *pair) {
  // They would be too far on by the next tick.
  if (tb_length_squared(tb_pair_travel(space, pair)) > MOST_DRIFT * MOST_DRIFT) return;
  if (space->dimensions == 2)
    cache_manifolds(space, pair, true);
  else
    cache_manifolds(space, pair, false);
}

void tb_pair_cache_parting(const TbSpace *space, TbPair *pair, const TbGap *parting) {
  Relative relative = space->dimensions == 2 ? cache_pose(space, pair, true) : cache_pose(space, pair, false);
  tb_narrow(pair->first.normal,
            to_base(&relative.axes, tb_scale(parting->normal, sign_of(pair)), space->dimensions == 2));
  pair->first.points->separation = (float)parting->distance;
}

// How the rider has moved since the cache was filled, and is about to, in the base's axes.
typedef struct Motion {
  TbVec3 shift, turn, travel;
} Motion;

static inline TbFloat4 with_fourth(TbVec3 v, double fourth) {
  return (TbFloat4){(float)v.x, (float)v.y, (float)v.z, (float)fourth};
}

// Returns the least separation that the solver will foresee for a point. Three lanes turn an arm into
// the world's axes, while the fourth works out its separation.
TB_INLINE double carry(const TbPair *pair, TbKeptManifold *kept, const Relative *relative,
                       const Motion *motion, bool is_flat) {
  const TbMat3 *axes = &relative->axes;
  TbVec3 normal = tb_widen(kept->normal), turn = motion->turn;
  TbVec3 lean = is_flat ? tb_vec3(normal.y * turn.z, -normal.x * turn.z, 0) : tb_cross(normal, turn);
  tb_narrow(kept->now.normal, tb_scale(to_world(axes, normal, is_flat), sign_of(pair)));
  TbFloat4 x = with_fourth(axes->x, lean.x), y = with_fourth(axes->y, lean.y),
           z = with_fourth(axes->z, lean.z);
  TbFloat4 between = with_fourth(relative->between, 0), to_b = between * (float)pair->base,
           to_a = between - to_b;
  to_a[3] = (float)dot(normal, motion->shift, is_flat);
  float least = INFINITY;
  for (int i = 0; i < kept->now.count; i++) {
    TbFloat4 then;
    memcpy(&then, &kept->points[i], sizeof then);
    TbFloat4 now = x * then[0] + y * then[1] + (TbFloat4){0, 0, 0, 1} * then;
    if (!is_flat) now += z * then[2];
    TbFloat4 on_a = now + to_a, on_b = now + to_b;
    TbContactPoint *point = &kept->now.points[i];
    memcpy(point, &on_a, sizeof on_a);
    memcpy(point->anchor_b, &on_b, sizeof point->anchor_b);
    least = on_a[3] < least ? on_a[3] : least;
  }
  return least + TB_FORESIGHT * dot(normal, motion->travel, is_flat);
}

TB_INLINE bool reuse(const TbSpace *space, TbPair *pair, bool is_flat) {
  Relative relative = relate(space, pair, is_flat);
  const float *then = pair->rotation;
  TbQuat change = multiply(relative.pose.rotation, (TbQuat){-then[0], -then[1], -then[2], then[3]}, is_flat);
  Motion motion = {
      .shift = tb_sub(relative.pose.position, pair->offset),
      .turn = tb_scale(tb_quat_axis(change), copysign(2, change.w)),
      .travel = to_base(&relative.axes, tb_scale(tb_pair_travel(space, pair), sign_of(pair)), is_flat)};
  // This is the chord that a point at a radius of 1 has moved along, however large the turn.
  double turned = is_flat ? fabs(motion.turn.z) : tb_length(motion.turn),
         swung = turned * relative.rider->core_reach;
  if (pair->manifold_count == 0) {
    TbVec3 axis = tb_widen(pair->first.normal);
    double opened = dot(axis, motion.shift, is_flat), opening = dot(axis, motion.travel, is_flat);
    if (dot(axis, axis, is_flat) == 0) {
      opened = -tb_length(motion.shift);
      opening = -tb_length(motion.travel);
    }
    double gap = pair->first.points->separation + opened - swung;
    return (gap > TB_CONTACT_MARGIN) & (gap + opening > LEAST_DRIFT);
  }

  double travel_squared = dot(motion.travel, motion.travel, is_flat);
  double drift = (travel_squared > REST * REST) * DRIFT * relative.rider->inner_radius;
  double left = tb_clamp(drift, LEAST_DRIFT, MOST_DRIFT) - swung;
  if ((turned > MOST_TURN) | (left < 0) | (dot(motion.shift, motion.shift, is_flat) > left * left) |
      (travel_squared > MOST_DRIFT * MOST_DRIFT))
    return false;
  double least = INFINITY;
  for (int i = 0; i < pair->manifold_count; i++)
    least = tb_min(least, carry(pair, tb_pair_kept(pair, i), &relative, &motion, is_flat));
  // Whether a touch begins, or is only a near miss, is for the shapes themselves to say.
  return pair->is_touching | (least > LEAST_DRIFT);
}

bool tb_pair_reuse(const TbSpace *space, TbPair *pair) {
  return space->dimensions == 2 ? reuse(space, pair, true) : reuse(space, pair, false);
}
