// What the solvers have in common.
#include "physics/solver/solver.h"

static TbVec3 at_point(TbVec3 linear, TbVec3 angular, const float anchor[3]) {
  return tb_add(linear, tb_cross(angular, tb_widen(anchor)));
}

TbVec3 tb_contact_velocity(const TbSolverBody *a, const TbSolverBody *b, const TbContactPoint *point) {
  return tb_sub(at_point(b->velocity, b->spin, point->anchor_b),
                at_point(a->velocity, a->spin, point->anchor_a));
}

// The threshold is there to end the ever smaller hops of what gravity presses down, and a hop lasts 2·v / g.
// So it is in proportion to the pressure, and billiard balls on a table have next to none.
double tb_bounce_threshold(double threshold, double pressure) {
  const double earth = 9.81, at_rest = 0.02;
  return threshold * tb_clamp(pressure / earth, at_rest, 1);
}

double tb_contact_bounce_speed(const TbSolve *solve, const TbContact *contact) {
  if (contact->restitution == 0) return INFINITY;
  TbVec3 normal = tb_widen(contact->manifold->normal);
  return tb_bounce_threshold(solve->bounce_threshold,
                             tb_max(fabs(tb_dot(solve->bodies[contact->a]->acceleration, normal)),
                                    fabs(tb_dot(solve->bodies[contact->b]->acceleration, normal))));
}

double tb_contact_impact_speed(const TbSolve *solve, const TbContact *contact) {
  const double landing = 0.25;
  return tb_min(tb_contact_bounce_speed(solve, contact), contact->is_landing ? landing : INFINITY);
}

TbPointGoal tb_contact_goal(const TbSolve *solve, const TbContact *contact, const TbContactPoint *point,
                            double h) {
  const TbSolverBody *a = solve->bodies[contact->a], *b = solve->bodies[contact->b];
  TbVec3 normal = tb_widen(contact->manifold->normal);
  TbVec3 moved =
      tb_sub(at_point(b->travel, b->turn, point->anchor_b), at_point(a->travel, a->turn, point->anchor_a));
  double gap = point->separation + tb_dot(moved, normal);
  double approach = -tb_dot(tb_contact_velocity(a, b, point), normal);
  double pull = -tb_dot(tb_sub(b->acceleration, a->acceleration), normal);
  bool bounces = approach > tb_contact_bounce_speed(solve, contact) && (approach + pull * h) * h > gap;
  return (TbPointGoal){bounces ? contact->restitution * approach : -tb_max(gap, 0) / h, tb_max(-gap, 0)};
}

// An error C is a damped spring of frequency ω and damping ratio ζ on the row's effective mass m. One step of
// implicit Euler, λ = -h·m·(ω²·(C + h·Ċ) + 2ζω·Ċ), solved for the change in λ, is
//   Δλ = -m·mass_scale·(Ċ + rate·C) - impulse_scale·λ
// As ω grows that becomes a rigid row that mends all its error in one substep.
//
// ω is tied to the substep, so more substeps make contacts stiffer. A tall pile sways too slowly for a few
// passes to converge, and stays calm only if softness leaks impulse faster than the push adds it. That holds
// below sqrt(passes + 1) radians a substep; above it, piles rattle and creep apart. A heavy load bobs slowly
// on such a spring, and is hardly damped by it. So where steps are shortened for one, ω keeps further from
// that limit, and ζ grows.
TbSoftness tb_soften(const TbSolve *solve, int passes) {
  double h = solve->seconds / solve->substeps;
  double omega_h = tb_min((solve->refinement ? 0.5 : 0.8) * sqrt(passes + 1), 3),
         zeta = 1.5 * (1 << solve->refinement);
  double damping = 2 * zeta + omega_h, stiffness = omega_h * damping;
  return (TbSoftness){.rate = (float)(omega_h / damping / h),
                      .mass_scale = (float)(stiffness / (1 + stiffness)),
                      .impulse_scale = (float)(1 / (1 + stiffness))};
}
