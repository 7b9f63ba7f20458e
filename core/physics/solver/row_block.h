// One joint's rows, ready to solve, with soft locks and a relaxing pass like the contacts'.
//
// The rows are made orthogonal to the locks by Gram-Schmidt, in the inner product <a, b> = a·M⁻¹·bᵀ:
//   J'ᵢ = Jᵢ - Σ sᵢₖ·J'ₖ over the locks k before i, with sᵢₖ = <Jᵢ, J'ₖ> / <J'ₖ, J'ₖ>
// That is an LDLᵀ factoring of the joint's mass matrix. No lock then disturbs another, so one pass solves
// them all exactly, and a motor or a limit feels the inertia about the joint rather than about the body's
// centre. A row of which nothing is left depends on the locks, or moves nothing that is free, and is dropped.
// Pulls are factored as locks are.
//
// `freedoms` is how many ways a body can move, 3 or 6. It is a constant wherever these functions are inlined.
#pragma once

#include "physics/solver/solver.h"

enum { MOST_LOCKS = TB_ROW_SPRING, MOST_ROWS = 9, FLAT = 3, SOLID = 6 };

// A number for each of the joint's two bodies.
typedef double Both __attribute__((vector_size(2 * sizeof(double))));

// The change of impulse is -(gain·speed + push + leak·impulse).
typedef struct Terms {
  double gain, push, leak;
} Terms;

typedef enum Pass { PUSH, RELAX, WARM_START } Pass;

typedef struct Row {
  Terms terms[2]; // when pushing, and when relaxing
  double impulse, least, most;
} Row;

// What it takes to give a row's impulse back to the joint.
typedef struct Projection {
  double shares[MOST_LOCKS]; // how much of each earlier lock was taken out of it
  TbVec3 load;               // the force that a unit of its own impulse amounts to, or else the torque
  bool is_torque;
  int slot;
} Projection;

typedef struct TbBlock {
  TbSolverBody *bodies[2];
  int count, lock_count;
  bool is_pull;
  Row rows[MOST_ROWS];
  Both vectors[MOST_ROWS * 2 * SOLID]; // each row's jacobian and response, with no gaps between them
  Projection projections[MOST_ROWS];
} TbBlock;

// A row's J, and its M⁻¹·Jᵀ: the velocities that a unit of its impulse gives.
TB_INLINE Both *jacobian_of(TbBlock *block, int row, int freedoms) {
  return &block->vectors[(ptrdiff_t)2 * row * freedoms];
}
TB_INLINE Both *response_of(TbBlock *block, int row, int freedoms) {
  return jacobian_of(block, row, freedoms) + freedoms;
}

TB_INLINE double dot(const Both *a, const Both *b, int freedoms) {
  Both sum = a[0] * b[0] + a[1] * b[1] + a[2] * b[2];
  if (freedoms == SOLID) sum += a[3] * b[3] + a[4] * b[4] + a[5] * b[5];
  return sum[0] + sum[1];
}

TB_INLINE void add_scaled(Both *sum, const Both *more, double scale, int freedoms) {
  for (int i = 0; i < freedoms; i++) sum[i] += more[i] * scale;
}

// The linear freedoms, and then the angular ones.
TB_INLINE void pack(Both *out, TbVec3 linear_a, TbVec3 linear_b, TbVec3 angular_a, TbVec3 angular_b,
                    int freedoms) {
  out[0] = (Both){linear_a.x, linear_b.x};
  out[1] = (Both){linear_a.y, linear_b.y};
  out[freedoms - 1] = (Both){angular_a.z, angular_b.z};
  if (freedoms == FLAT) return;
  out[2] = (Both){linear_a.z, linear_b.z};
  out[3] = (Both){angular_a.x, angular_b.x};
  out[4] = (Both){angular_a.y, angular_b.y};
}

TB_INLINE void set_velocity(TbSolverBody *sim, const Both *velocities, int side, int freedoms) {
  sim->velocity.x = velocities[0][side];
  sim->velocity.y = velocities[1][side];
  sim->spin.z = velocities[freedoms - 1][side];
  if (freedoms == FLAT) return;
  sim->velocity.z = velocities[2][side];
  sim->spin.x = velocities[3][side];
  sim->spin.y = velocities[4][side];
}

// The inverse masses, beside each column of the inverse inertias in turn.
typedef struct InverseMass {
  Both of[3][SOLID];
} InverseMass;

TB_INLINE void pack_inverse_mass(InverseMass *inverse_mass, const TbSolverBody *a, const TbSolverBody *b,
                                 int freedoms) {
  const TbMat3 *turn_a = &a->inverse_inertia, *turn_b = &b->inverse_inertia;
  pack(inverse_mass->of[0], a->inverse_mass, b->inverse_mass, turn_a->x, turn_b->x, freedoms);
  pack(inverse_mass->of[1], a->inverse_mass, b->inverse_mass, turn_a->y, turn_b->y, freedoms);
  pack(inverse_mass->of[2], a->inverse_mass, b->inverse_mass, turn_a->z, turn_b->z, freedoms);
}

TB_INLINE void respond(Both *response, const Both *jacobian, const InverseMass *inverse_mass, int freedoms) {
  for (int i = 0; i < 3; i++) response[i] = inverse_mass->of[2][i] * jacobian[i];
  for (int i = 3; i < freedoms; i++)
    response[i] = inverse_mass->of[0][i] * jacobian[3] + inverse_mass->of[1][i] * jacobian[4] +
                  inverse_mass->of[2][i] * jacobian[5];
}

// Hooke's law over a substep, with the share θ of the spring taken at its end and w = J·M⁻¹·Jᵀ:
//   λ = -h·(k·(C + θ·h·Ċ) + c·(Ċ - speed)), where Ċ gains w·Δλ
static Terms elastic_terms(const TbConstraintRow *source, double response, double h) {
  double implicit = tb_spring_implicitness(source->stiffness, response, h);
  double damping = h * (source->damping + implicit * h * source->stiffness),
         scale = 1 / (1 + damping * response);
  return (Terms){.gain = scale * damping,
                 .push = scale * h * (source->stiffness * source->error - source->damping * source->speed),
                 .leak = scale};
}

TB_INLINE void set_terms(Row *row, const TbConstraintRow *source, double response, double h,
                         TbSoftness soft) {
  double mass = 1 / response, pull = tb_clamp(soft.rate * source->error, -TB_MAX_PULL, TB_MAX_PULL);
  row->terms[PUSH] = (Terms){
      .gain = soft.mass_scale * mass, .push = soft.mass_scale * mass * pull, .leak = soft.impulse_scale};
  row->terms[RELAX] = (Terms){.gain = mass};
  if (source->kind == TB_ROW_MOTOR)
    row->terms[PUSH] = row->terms[RELAX] = (Terms){.gain = mass, .push = -mass * source->speed};
  if (source->kind == TB_ROW_PULL)
    row->terms[PUSH] = row->terms[RELAX] = (Terms){.gain = mass, .push = mass * source->error};
  if (source->kind == TB_ROW_LIMIT && source->error > 0)
    row->terms[PUSH] = row->terms[RELAX] = (Terms){.gain = mass, .push = mass * source->error / h};
  if (source->kind == TB_ROW_ELASTIC) {
    row->terms[PUSH] = elastic_terms(source, response, h);
    row->terms[RELAX] = (Terms){0};
  }
  row->most = source->most_force * h;
  row->least = source->kind == TB_ROW_LIMIT ? 0 : -row->most;
}

// Leaves out a row that nothing can move along, as when a body's rotation is fixed already.
TB_INLINE void add_row(TbBlock *block, TbConstraintRow *source, double errors[MOST_LOCKS],
                       const InverseMass *inverse_mass, double h, TbSoftness soft, int freedoms) {
  const TbJacobian *j = &source->jacobian;
  Projection *projection = &block->projections[block->count];
  Both *jacobian = jacobian_of(block, block->count, freedoms), *response = jacobian + freedoms, whole[SOLID],
       rest[SOLID];
  pack(whole, tb_negate(j->linear[0]), j->linear[1], tb_negate(j->arms[0]), j->arms[1], freedoms);
  respond(response, whole, inverse_mass, freedoms);
  double whole_response = dot(whole, response, freedoms);
  block->is_pull = source->kind == TB_ROW_PULL;
  bool is_lock = source->kind == TB_ROW_LOCK || block->is_pull;
  if (block->is_pull) source->error = -source->speed;
  for (int i = 0; i < freedoms; i++) rest[i] = whole[i];
  for (int i = 0; i < block->lock_count; i++) {
    double share = dot(rest, response_of(block, i, freedoms), freedoms) * block->rows[i].terms[RELAX].gain;
    add_scaled(rest, jacobian_of(block, i, freedoms), -share, freedoms);
    if (is_lock) source->error -= share * errors[i];
    projection->shares[i] = share;
  }
  respond(response, rest, inverse_mass, freedoms);
  double rest_response = dot(rest, response, freedoms);
  if (!(rest_response > 1e-12 * whole_response)) return;
  for (int i = 0; i < freedoms; i++) jacobian[i] = is_lock ? rest[i] : whole[i];
  projection->is_torque = tb_is_zero(j->linear[1]);
  projection->load = projection->is_torque ? j->arms[1] : j->linear[1];
  projection->slot = source->slot;
  set_terms(&block->rows[block->count++], source, rest_response, h, soft);
  if (is_lock) errors[block->lock_count++] = source->error;
}

// A soft row gives by the mass of its lighter side, and a gear's ratio can make the other far heavier. So a
// gear hardly leaks, and mends its error slowly in return, or a long train would ring.
static inline TbSoftness gear_softness(TbSoftness usual) {
  const float leak = 0.002F;
  return (TbSoftness){.rate = usual.rate / 30, .mass_scale = 1 - leak, .impulse_scale = leak};
}

TB_INLINE void build(TbBlock *block, TbConstraint *joint, double h, TbSoftness soft, int freedoms) {
  TbPose poses[2];
  for (int side = 0; side < 2; side++)
    poses[side] = (TbPose){tb_add(joint->poses[side].position, block->bodies[side]->travel),
                           tb_quat_turn(joint->poses[side].rotation, block->bodies[side]->turn)};
  if (joint->type == TB_JOINT_GEAR) soft = gear_softness(soft);
  TbConstraintRow sources[TB_JOINT_ROWS];
  InverseMass inverse_mass;
  double errors[MOST_LOCKS] = {0};
  pack_inverse_mass(&inverse_mass, block->bodies[0], block->bodies[1], freedoms);
  block->count = block->lock_count = 0;
  for (int i = 0, count = tb_constraint_rows(joint, poses, h, sources); i < count; i++)
    add_row(block, &sources[i], errors, &inverse_mass, h, soft, freedoms);
  // A lock's impulse here includes what was taken out of the rows after it.
  for (int i = 0; i < block->count; i++) {
    Row *row = &block->rows[i];
    row->impulse = tb_clamp(joint->impulses[block->projections[i].slot], row->least, row->most);
    for (int lock = 0; lock < i && lock < block->lock_count; lock++)
      block->rows[lock].impulse += block->projections[i].shares[lock] * row->impulse;
  }
}

TB_INLINE void keep_impulses(const TbBlock *block, TbConstraint *joint, bool count_them) {
  double taken[MOST_ROWS] = {0};
  for (int slot = 0; slot < TB_JOINT_ROWS; slot++) joint->impulses[slot] = 0;
  for (int i = block->count - 1; i >= 0; i--) {
    const Projection *projection = &block->projections[i];
    double impulse = joint->impulses[projection->slot] = block->rows[i].impulse - taken[i];
    for (int lock = 0; lock < i && lock < block->lock_count; lock++)
      taken[lock] += projection->shares[lock] * impulse;
    TbVec3 *total = projection->is_torque ? &joint->angular_impulse : &joint->linear_impulse;
    if (count_them) *total = tb_add_scaled(*total, projection->load, impulse);
  }
}

TB_INLINE double wanted_impulse(TbBlock *block, int row, const Both *velocities, Pass pass, int freedoms) {
  Terms terms = block->rows[row].terms[pass];
  return block->rows[row].impulse * (1 - terms.leak) - terms.push -
         terms.gain * dot(jacobian_of(block, row, freedoms), velocities, freedoms);
}

// The share of what the pulls want that their cap allows. Their impulses are factored, so the force is found
// by substituting back.
TB_INLINE double allowed_share(TbBlock *block, const Both *velocities, Pass pass, int freedoms) {
  double taken[MOST_LOCKS] = {0}, squared = 0;
  for (int i = block->count - 1; i >= 0; i--) {
    double impulse = wanted_impulse(block, i, velocities, pass, freedoms) - taken[i];
    for (int earlier = 0; earlier < i; earlier++)
      taken[earlier] += block->projections[i].shares[earlier] * impulse;
    squared += impulse * impulse;
  }
  return squared > 0 ? tb_min(block->rows[0].most / sqrt(squared), 1) : 1;
}

TB_INLINE void run(TbBlock *block, Pass pass, int freedoms) {
  TbSolverBody *a = block->bodies[0], *b = block->bodies[1];
  Both before[SOLID], velocities[SOLID];
  pack(before, a->velocity, b->velocity, a->spin, b->spin, freedoms);
  for (int i = 0; i < freedoms; i++) velocities[i] = before[i];
  double share = pass != WARM_START && block->is_pull ? allowed_share(block, before, pass, freedoms) : 1;
  for (int i = 0; i < block->count; i++) {
    Row *row = &block->rows[i];
    double change = row->impulse;
    if (pass != WARM_START) {
      // No lock feels another, so none has to wait for the one before.
      row->impulse = i < block->lock_count ? share * wanted_impulse(block, i, before, pass, freedoms)
                                           : tb_clamp(wanted_impulse(block, i, velocities, pass, freedoms),
                                                      row->least, row->most);
      change = row->impulse - change;
    }
    if (change != 0) add_scaled(velocities, response_of(block, i, freedoms), change, freedoms);
  }
  set_velocity(a, velocities, 0, freedoms);
  set_velocity(b, velocities, 1, freedoms);
}
