// Rolling resistance: a torque against the spin of one body on another, of at most the lever times their
// load.
#pragma once

#include "physics/solver/solver.h"

typedef struct TbRolling {
  TbSolverBody *a, *b;
  TbVec3 normal;
  double mass, most; // impulse, in a substep
  TbVec3 impulse;
} TbRolling;

// The load is that of the last substep.
static inline TbRolling tb_rolling_begin(const TbSolve *solve, const TbContact *contact) {
  TbRolling rolling = {.a = solve->bodies[contact->a],
                       .b = solve->bodies[contact->b],
                       .normal = tb_widen(contact->manifold->normal)};
  for (int i = 0; i < contact->point_count; i++)
    rolling.most += contact->rolling_lever * contact->manifold->points[i].impulse;
  TbMat3 sum = tb_mat3_add(rolling.a->inverse_inertia, rolling.b->inverse_inertia);
  double response = sum.x.x + sum.y.y + sum.z.z - tb_dot(rolling.normal, tb_mat3_apply(sum, rolling.normal));
  rolling.mass = response > 0 ? 1 / response : 0;
  return rolling;
}

static inline void tb_rolling_apply(const TbRolling *rolling, TbVec3 impulse) {
  tb_solver_body_strike(rolling->a, TB_ZERO, tb_negate(impulse));
  tb_solver_body_strike(rolling->b, TB_ZERO, impulse);
}

static inline void tb_rolling_solve(TbRolling *rolling) {
  TbVec3 roll = tb_reject(tb_sub(rolling->b->spin, rolling->a->spin), rolling->normal);
  TbVec3 impulse = tb_add_scaled(rolling->impulse, roll, -rolling->mass);
  double size = tb_length(impulse);
  if (size > rolling->most) impulse = tb_scale(impulse, rolling->most / size);
  tb_rolling_apply(rolling, tb_sub(impulse, rolling->impulse));
  rolling->impulse = impulse;
}
