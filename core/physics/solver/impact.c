#include "physics/solver/impact.h"

enum { MOST_PASSES = 64 };
#define TOLERANCE 1e-7 // of a pass's change of speed, over the first pass's

static void apply(const TbImpactRow *row, const TbJacobian *j, double impulse) {
  tb_solver_body_strike(row->bodies[0], tb_scale(j->linear[0], -impulse), tb_scale(j->arms[0], -impulse));
  tb_solver_body_strike(row->bodies[1], tb_scale(j->linear[1], impulse), tb_scale(j->arms[1], impulse));
}

static void apply_friction(const TbImpactRow *row, TbVec3 impulse) {
  TbJacobian j = tb_point_jacobian(impulse, row->anchors[0], row->anchors[1]);
  apply(row, &j, 1);
}

static double response(const TbImpactRow *row, const TbJacobian *j) {
  return tb_solver_body_response(row->bodies[0], j->linear[0], j->arms[0]) +
         tb_solver_body_response(row->bodies[1], j->linear[1], j->arms[1]);
}

static TbVec3 slip(const TbImpactRow *row) {
  const TbSolverBody *a = row->bodies[0], *b = row->bodies[1];
  TbVec3 relative = tb_sub(tb_add(b->velocity, tb_cross(b->spin, row->anchors[1])),
                           tb_add(a->velocity, tb_cross(a->spin, row->anchors[0])));
  return tb_reject(tb_add(relative, row->surface_velocity), row->jacobian.linear[1]);
}

static void prepare(TbImpactRow *row) {
  double normal_response = response(row, &row->jacobian);
  row->mass = normal_response > 0 ? 1 / normal_response : 0;
  row->speed_before = tb_impact_row_speed(row);
  row->impulse = 0;
  row->friction_impulse = TB_ZERO;
  if (row->friction == 0) return;
  // One mass for both tangents keeps friction opposite to the slip. Their sum bounds the 2 by 2 block.
  TbVec3 normal = row->jacobian.linear[1], tangent = tb_perpendicular(normal);
  TbJacobian first = tb_point_jacobian(tangent, row->anchors[0], row->anchors[1]),
             second = tb_point_jacobian(tb_cross(normal, tangent), row->anchors[0], row->anchors[1]);
  double both = response(row, &first) + response(row, &second);
  row->friction_mass = both > 0 ? 1 / both : 0;
  row->slip_before = slip(row);
}

// Returns how much it changed the speeds.
static double relax(TbImpactRow *row, bool with_friction) {
  if (row->mass == 0) return 0;
  double impulse = row->impulse + row->mass * (row->goal - tb_impact_row_speed(row));
  if (!row->is_bilateral) impulse = tb_max(impulse, 0);
  double change = fabs(impulse - row->impulse) / row->mass;
  apply(row, &row->jacobian, impulse - row->impulse);
  row->impulse = impulse;
  if (!with_friction || row->friction == 0 || row->friction_mass == 0) return change;
  TbVec3 rubbed = tb_add_scaled(row->friction_impulse, slip(row), -row->friction_mass);
  double size = tb_length(rubbed), limit = row->friction * impulse;
  if (size > limit) rubbed = tb_scale(rubbed, limit / size);
  TbVec3 more = tb_sub(rubbed, row->friction_impulse);
  apply_friction(row, more);
  row->friction_impulse = rubbed;
  return change + tb_length(more) / row->friction_mass;
}

// Projected Gauss-Seidel. Returns how many passes it made.
static int converge(TbImpactRow *rows, int count, bool with_friction) {
  double first = 0;
  for (int pass = 0; pass < MOST_PASSES; pass++) {
    double change = 0;
    for (int i = 0; i < count; i++) change += relax(&rows[i], with_friction);
    if (pass == 0) first = change;
    if (change <= TOLERANCE * first || (count == 1 && !(with_friction && rows->friction > 0)))
      return pass + 1;
  }
  return MOST_PASSES;
}

void tb_impact_project(TbImpactRow *rows, int count) {
  for (int i = 0; i < count; i++) prepare(&rows[i]);
  converge(rows, count, false);
}

// Newton's law can add energy where there is friction, or where restitutions differ. Impulses α·λ add
//   α·λ·u + α²·λ·(u' - u) / 2
// for speeds u before and u' after them, so they are scaled back to where that is 0.
static void cap_energy(TbImpactRow *rows, int count) {
  double first_order = 0, second_order = 0;
  for (TbImpactRow *row = rows; row < rows + count; row++) {
    first_order += row->impulse * (row->speed_before - row->speed_lag);
    second_order += row->impulse * (tb_impact_row_speed(row) - row->speed_before);
    if (row->friction == 0) continue;
    first_order += tb_dot(row->friction_impulse, row->slip_before);
    second_order += tb_dot(row->friction_impulse, tb_sub(slip(row), row->slip_before));
  }
  if (second_order <= -2 * first_order * (1 + 1e-9) || second_order <= 0) return;
  double excess = 1 - tb_max(-2 * first_order / second_order, 0);
  for (TbImpactRow *row = rows; row < rows + count; row++) {
    apply(row, &row->jacobian, -excess * row->impulse);
    if (row->friction > 0) apply_friction(row, tb_scale(row->friction_impulse, -excess));
    row->impulse *= 1 - excess;
  }
}

int tb_impact_solve(TbImpactRow *rows, int count) {
  for (int i = 0; i < count; i++) prepare(&rows[i]);
  // Friction would catch the slip of a half-solved landing, and be slow to let it go.
  int passes = count > 1 ? converge(rows, count, false) : 0;
  bool has_slip = count == 1;
  for (int i = 0; i < count && !has_slip; i++)
    has_slip = rows[i].friction > 0 && !tb_within(slip(&rows[i]), 1e-5 * fabs(rows[i].speed_before));
  if (has_slip) passes += converge(rows, count, true);
  cap_energy(rows, count);
  return passes;
}
