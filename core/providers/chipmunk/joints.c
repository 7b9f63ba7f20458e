#include "providers/chipmunk/joints.h"

#define ERROR_LEFT_PER_SUBSTEP 0.9
// Mending an error is real speed here. Were all of the last impulse kept, the two would feed each other.
#define WARM_START_SHARE 0.9
#define LIMIT_SLOP 0.001 // rad
#define MOST_PARTS 3
#define ENDLESS 1e6  // metres of groove
#define STRUT 1000.0 // metres from a wheel to the far end of its spring, which so keeps to the axis

// A joint in the axes that its cpBodies have as the tick begins, which are the world's.
typedef struct Builder {
  Parts *parts;
  TbConstraint *joint;
  cpBody *a, *b;
  cpVect anchor_a, anchor_b, axis;
  TbJointFrames frames;
  double h;
} Builder;

static Part *add(const Builder *builder, PartKind kind, int slot) {
  Part *part = &builder->parts->items[builder->parts->count++];
  part->joint = builder->joint;
  part->kind = kind;
  part->slot = slot;
  part->angle = builder->joint->angle;
  part->total = cpvzero;
  part->is_groove = part->may_stretch = false;
  return part;
}

// Chipmunk divides by this, and aborts on what comes of a 0.
static bool can_turn(const Builder *b) { return b->a->i_inv + b->b->i_inv > 0; }

// It aborts too if a point's mass matrix rounds to a singular one, as with a speck on a long arm.
static bool is_well_conditioned(const cpBody *a, const cpBody *b, double reach) {
  return (a->i_inv + b->i_inv) * reach * reach < 1e10 * (a->m_inv + b->m_inv);
}

static void add_motor(const Builder *b) {
  const TbConstraint *joint = b->joint;
  if (!can_turn(b) || !(joint->has_motor || (joint->has_limits && joint->type == TB_JOINT_REVOLUTE))) return;
  Part *part = add(b, ANGLE_PART, TB_ROW_MOTORS);
  part->impulse = &cpSimpleMotorInit(&part->motor, b->a, b->b, 0)->jAcc;
}

static void add_groove(const Builder *b) {
  const TbConstraint *joint = b->joint;
  Part *part = add(b, POINT_PART, TB_ROW_LOCKS);
  cpVect from = cpvadd(b->anchor_a, cpvmult(b->axis, joint->has_limits ? joint->lower : -ENDLESS));
  cpVect to = cpvadd(b->anchor_a, cpvmult(b->axis, joint->has_limits ? joint->upper : ENDLESS));
  part->impulse = &cpGrooveJointInit(&part->groove, b->a, b->b, from, to, b->anchor_b)->jAcc.x;
  part->is_groove = true;
  part->groove.grv_n = cpvperp(b->axis); // it finds none for a groove of no length
}

static void add_slide(const Builder *b, double lower, double upper) {
  Part *part = add(b, LINE_PART, TB_ROW_UPPER);
  part->impulse = &cpSlideJointInit(&part->slide, b->a, b->b, b->anchor_a, b->anchor_b, lower, upper)->jnAcc;
  part->way = &part->slide.n;
}

// Its spring is stepped explicitly, and explodes if it swings by much of a radian in a substep. Its damper
// fixes its goal before the other constraints have had their say, which is harmless only if it is weak.
static bool is_gentle(const Builder *b) {
  double response = b->a->m_inv + b->b->m_inv + b->a->i_inv * cpvlengthsq(b->anchor_a) +
                    b->b->i_inv * cpvlengthsq(b->anchor_b);
  return b->joint->stiffness * b->h * b->h * response < 0.1 && b->joint->damping * b->h * response < 0.5;
}

static void add_spring(const Builder *b, cpVect anchor_a, double length) {
  Part *part = add(b, LINE_PART, TB_ROW_SPRING);
  cpDampedSpringInit(&part->spring, b->a, b->b, anchor_a, b->anchor_b, length, b->joint->stiffness,
                     b->joint->damping);
  part->impulse = &part->spring.jAcc;
  part->way = &part->spring.n;
}

static bool spring(const Builder *b) {
  if (!is_gentle(b)) return false;
  add_spring(b, b->anchor_a, b->joint->length);
  if (b->joint->has_limits) add_slide(b, b->joint->lower, b->joint->upper);
  return true;
}

static bool rope(const Builder *b) {
  const TbConstraint *joint = b->joint;
  add_slide(b, joint->has_limits ? joint->lower : 0, joint->has_limits ? joint->upper : joint->length);
  return true;
}

static bool distance(const Builder *b) {
  if (b->joint->has_limits) return rope(b);
  Part *part = add(b, LINE_PART, TB_ROW_LOCKS);
  part->impulse = &cpPinJointInit(&part->pin, b->a, b->b, b->anchor_a, b->anchor_b)->jnAcc;
  part->pin.dist = b->joint->length;
  part->way = &part->pin.n;
  return true;
}

static bool revolute(const Builder *b) {
  const TbConstraint *joint = b->joint;
  add_motor(b);
  if (joint->has_limits && can_turn(b)) {
    Part *stop = add(b, ANGLE_PART, TB_ROW_UPPER);
    cpRotaryLimitJointInit(&stop->limit, b->a, b->b, joint->lower - joint->angle,
                           joint->upper - joint->angle);
    stop->impulse = &stop->limit.jAcc;
  }
  Part *part = add(b, POINT_PART, TB_ROW_LOCKS);
  part->impulse = &cpPivotJointInit(&part->pivot, b->a, b->b, b->anchor_a, b->anchor_b)->jAcc.x;
  return true;
}

static bool prismatic(const Builder *b) {
  add_groove(b);
  if (!can_turn(b)) return true;
  Part *part = add(b, ANGLE_PART, TB_ROW_LOCKS + 2);
  double twist = tb_quat_turn_between(b->frames.rotations[0], b->frames.rotations[1]).z;
  part->impulse = &cpGearJointInit(&part->gear, b->a, b->b, -twist, 1)->jAcc;
  return true;
}

static bool wheel(const Builder *b) {
  if (!is_gentle(b)) return false;
  add_spring(b, cpvsub(b->anchor_a, cpvmult(b->axis, STRUT)), STRUT + b->joint->length);
  add_motor(b);
  add_groove(b);
  return true;
}

// Chipmunk's holds ratio·b - a at a phase, and divides by the ratio.
static bool gear(const Builder *b) {
  const double *weights = b->joint->gear.weights;
  if (!can_turn(b) || fabs(weights[0] * weights[1]) < 1e-6) return false;
  Part *part = add(b, ANGLE_PART, TB_ROW_LOCKS);
  cpGearJointInit(&part->gear, b->a, b->b, b->joint->angle / weights[0], -weights[1] / weights[0]);
  part->impulse = &part->gear.jAcc;
  b->parts->gear_count++;
  return true;
}

// There is no weld: a pivot with a gear goes unstable in a row of four.
static bool (*const BUILDERS[TB_JOINT_TYPE_COUNT])(const Builder *builder) = {
    [TB_JOINT_SPRING] = spring,     [TB_JOINT_DISTANCE] = distance,   [TB_JOINT_ROPE] = rope,
    [TB_JOINT_REVOLUTE] = revolute, [TB_JOINT_PRISMATIC] = prismatic, [TB_JOINT_WHEEL] = wheel,
    [TB_JOINT_GEAR] = gear,
};

void tb_chipmunk_clear_parts(Parts *parts, int joint_count, double h) {
  parts->count = parts->gear_count = 0;
  tb_array_reserve(parts, MOST_PARTS * joint_count);
  parts->error_bias = tb_max(pow(ERROR_LEFT_PER_SUBSTEP, 1 / h), 1e-300);
}

bool tb_chipmunk_add_joint(Parts *parts, TbConstraint *joint, cpBody *bodies, double h) {
  // Its only motor holds a speed of turning.
  bool lacks_motor =
      joint->has_motor && (tb_joint_kinds[joint->type].motor != TB_ON_ANGLE || joint->motor_stiffness > 0);
  if (!BUILDERS[joint->type] || lacks_motor) return false;
  Builder builder = {.parts = parts,
                     .joint = joint,
                     .a = &bodies[joint->bodies[0]],
                     .b = &bodies[joint->bodies[1]],
                     .frames = tb_constraint_frames(joint, joint->poses),
                     .h = h};
  // Every still body is the one at the origin.
  builder.anchor_a =
      cpvadd(cpvsub(to_cp(joint->poses[0].position), builder.a->p), to_cp(builder.frames.arms[0]));
  builder.anchor_b =
      cpvadd(cpvsub(to_cp(joint->poses[1].position), builder.b->p), to_cp(builder.frames.arms[1]));
  builder.axis = to_cp(tb_rotate(builder.frames.rotations[0], joint->axis));
  int first = parts->count;
  double reach = tb_length(builder.frames.arms[0]) + tb_length(builder.frames.arms[1]) +
                 tb_length(builder.frames.offset);
  if (!is_well_conditioned(builder.a, builder.b, reach) || !BUILDERS[joint->type](&builder)) return false;
  for (Part *part = parts->items + first; part < parts->items + parts->count; part++) {
    part->base.errorBias = parts->error_bias;
    part->base.maxBias = TB_MAX_PULL;
    for (int i = 0; i < (part->kind == POINT_PART ? 2 : 1); i++)
      part->impulse[i] = joint->impulses[part->slot + i];
  }
  return true;
}

void tb_chipmunk_prepare_part(Part *part, double h) {
  TbConstraint *joint = part->joint;
  const cpBody *a = part->base.a, *b = part->base.b;
  if (part->may_stretch && !is_well_conditioned(a, b, cpvdist(a->p, b->p))) return;
  part->base.klass->preStep(&part->base, h);
  // A groove's arm grows with its travel.
  part->may_stretch = part->is_groove && a->m_inv > 0;
  if (part->slot != TB_ROW_MOTORS && part->slot != TB_ROW_SPRING)
    for (int i = 0; i < (part->kind == POINT_PART ? 2 : 1); i++) part->impulse[i] *= WARM_START_SHARE;
  if (part->slot == TB_ROW_MOTORS) {
    joint->angle = part->angle + part->base.b->a - part->base.a->a;
    part->motor.rate = joint->has_motor ? -tb_constraint_motor_speed(joint, h) : 0;
    part->base.maxForce = joint->has_motor ? joint->motor_force : tb_constraint_bearing_torque(joint, h);
  } else if (part->kind == ANGLE_PART && part->slot == TB_ROW_UPPER && part->limit.bias != 0) {
    // It forgets its impulse whenever it is not passed, so a joint can rest on it only if it stays so.
    double within_slop = (1 - ERROR_LEFT_PER_SUBSTEP) * LIMIT_SLOP / h;
    part->limit.bias = copysign(tb_max(fabs(part->limit.bias) - within_slop, 1e-12), part->limit.bias);
  }
}

void tb_chipmunk_mesh_gears(Parts *parts, double h) {
  for (int i = parts->count - 1; i >= 0 && parts->gear_count > 0; i--) {
    Part *part = &parts->items[i];
    if (part->joint->type == TB_JOINT_GEAR) part->base.klass->applyImpulse(&part->base, h);
  }
}

void tb_chipmunk_store_part(const Part *part, const TbSolve *solve) {
  TbConstraint *joint = part->joint;
  if (joint->type == TB_JOINT_REVOLUTE)
    joint->angle = part->angle + part->base.b->a - part->base.a->a;
  else
    tb_solve_measure(solve, joint);
  // Poses cannot tell more than half a turn in a tick.
  if (joint->type == TB_JOINT_GEAR)
    joint->angle =
        part->angle + joint->gear.weights[0] * part->base.a->a + joint->gear.weights[1] * part->base.b->a;
  for (int i = 0; i < (part->kind == POINT_PART ? 2 : 1); i++)
    joint->impulses[part->slot + i] = part->impulse[i];
  if (part->kind == ANGLE_PART)
    joint->angular_impulse.z += part->total.x;
  else
    joint->linear_impulse = tb_add(joint->linear_impulse, from_cp(part->total));
}
