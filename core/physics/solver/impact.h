// One instant at which bodies strike each other, solved to convergence.
//
// Each point that is hit must leave at e times the speed at which it came (Newton's law), and each support, a
// resting contact or a joint, must keep the speed that it had. Solving all that meet at one instant together
// keeps a level landing level. What those impulses set closing in turn is the next impact, as in Smith and
// others' generalised reflections, so a blow passes along a row.
#pragma once

#include "physics/solver/solver.h"

typedef struct TbImpactRow {
  TbSolverBody *bodies[2];
  TbJacobian jacobian;
  double goal;      // the least J·v afterwards
  double speed_lag; // J·v less the true speed at the instant, which differ by what forces do within the step
  bool is_bilateral; // `goal` is also the most
  double friction;   // of a contact point, which then needs the next two
  TbVec3 anchors[2], surface_velocity;

  double impulse; // the solver sets this and the rest
  TbVec3 friction_impulse;
  double mass, friction_mass, speed_before;
  TbVec3 slip_before;
} TbImpactRow;

static inline double tb_jacobian_apply(const TbJacobian *j, TbVec3 linear_a, TbVec3 angular_a,
                                       TbVec3 linear_b, TbVec3 angular_b) {
  return tb_dot(j->linear[1], linear_b) + tb_dot(j->arms[1], angular_b) - tb_dot(j->linear[0], linear_a) -
         tb_dot(j->arms[0], angular_a);
}

static inline double tb_impact_row_speed(const TbImpactRow *row) {
  const TbSolverBody *a = row->bodies[0], *b = row->bodies[1];
  return tb_jacobian_apply(&row->jacobian, a->velocity, a->spin, b->velocity, b->spin);
}

// The row of a contact point. Its goal is 0.
static inline TbImpactRow tb_impact_row(TbSolverBody *a, TbSolverBody *b, TbVec3 normal, TbVec3 anchor_a,
                                        TbVec3 anchor_b) {
  return (TbImpactRow){.bodies = {a, b},
                       .jacobian = tb_point_jacobian(normal, anchor_a, anchor_b),
                       .anchors = {anchor_a, anchor_b}};
}

// Sets the goal of a row that bounces.
static inline void tb_impact_row_bounce(TbImpactRow *row, double restitution, double speed_lag) {
  row->speed_lag = speed_lag;
  row->goal = speed_lag + restitution * tb_max(speed_lag - tb_impact_row_speed(row), 0);
}

// Changes the bodies' velocities and spins, and never adds to their energy.
// Returns how many passes that took.
int tb_impact_solve(TbImpactRow *rows, int count);
// The same for goals that may add some, with no friction.
void tb_impact_project(TbImpactRow *rows, int count);
