// Buoyancy and drag.
//
// Either may be far too stiff for a step: think of a balloon in water, or of tar. So the step is an implicit
// one, (M + h·C + h²·K)·Δv = h·(F − C·v − h·K·v), for a drag C and a stiffness K. The left side is lent to
// the body as inertia, so the solver weighs it against contacts and joints, and all that is at rest is exact.
#include "physics/fields/fields.h"

#include "physics/fields/immersion.h"
#include "physics/state/units.h"

typedef struct Bath {
  const TbSpace *space;
  const TbBody *body;
  TbVec3 gravity;
  TbImmersion immersion;
  TbSoaking soaking;
  // How buoyancy grows with depth and tilt, at most, and the force with which that resists the motion now.
  double stiffness;
  TbMat3 turning_stiffness;
  TbLoad resistance;
} Bath;

static void add_load(TbLoad *load, TbVec3 force, TbVec3 arm) {
  load->force = tb_add(load->force, force);
  load->torque = tb_add(load->torque, tb_cross(arm, force));
}

static void displace(Bath *bath, const TbBasin *basin) {
  const TbSpace *space = bath->space;
  const TbFixture *sensor = basin->owner;
  const TbFluid *fluid = tb_fluid_of(space, sensor);
  const TbSolverBody *sim = &bath->body->sim, *vessel = &tb_body(space, sensor->body)->sim;
  TbSoaking *soaking = &bath->soaking;
  double room = sensor->placed.geometry->mass.mass, h = space->step_seconds;
  double mass = fluid->density * (room > 0 ? tb_min(basin->volume, room) : basin->volume);
  TbVec3 arm = tb_sub(basin->center, sim->center);
  TbMat3 about_body = tb_mat3_add(basin->gyration, tb_parallel_axis(1, arm));
  add_load(&soaking->load, tb_scale(bath->gravity, -mass), arm);

  TbVec3 carried = tb_add(vessel->velocity, tb_cross(vessel->spin, tb_sub(basin->center, vessel->center)));
  TbVec3 current = tb_add(carried, tb_fixture_orient(sensor, tb_vector_in(space, fluid->flow)));
  double drag = fluid->drag * mass;
  TbVec3 velocity = tb_add(sim->velocity, tb_cross(sim->spin, arm));
  add_load(&soaking->load, tb_scale(tb_sub(current, velocity), drag), arm);
  soaking->load.torque = tb_add_scaled(soaking->load.torque,
                                       tb_mat3_apply(basin->gyration, tb_sub(vessel->spin, sim->spin)), drag);
  soaking->drag += drag;
  soaking->added_mass = tb_add(soaking->added_mass, tb_splat(h * drag));
  soaking->added_inertia = tb_mat3_add(soaking->added_inertia, tb_mat3_scale(about_body, h * drag));
  soaking->is_in_current |= drag > 0 && !tb_is_zero(current);

  // No convex shape has a waterline larger than its dimensions times its wet volume over its depth.
  double stiffness = space->dimensions * mass * tb_length(bath->gravity) / tb_max(basin->depth, 1e-9);
  TbVec3 up = bath->immersion.up;
  bath->stiffness += stiffness;
  bath->turning_stiffness = tb_mat3_add(bath->turning_stiffness, tb_mat3_scale(about_body, stiffness));
  TbVec3 lift = tb_scale(up, stiffness * tb_dot(tb_sub(carried, velocity), up));
  TbVec3 tilting = tb_reject(tb_mat3_apply(basin->gyration, tb_reject(sim->spin, up)), up);
  add_load(&bath->resistance, lift, arm);
  bath->resistance.torque = tb_add_scaled(bath->resistance.torque, tilting, -stiffness);
}

static bool holds_fluid(const TbSpace *space, const TbFixture *sensor) {
  return tb_fluid_of(space, sensor) && tb_geometry_has_inside(sensor->placed.geometry);
}

static void soak_fixture(Bath *bath, const TbExposure *exposures, int count) {
  const TbPlacedShape *shape = &exposures->fixture->placed;
  if (shape->geometry->mass.mass == 0) return;
  for (int piece = 0; piece < tb_geometry_piece_count(shape->geometry); piece++) {
    tb_immersion_begin(&bath->immersion, tb_shape_piece(shape, piece));
    for (const TbExposure *exposure = exposures; exposure < exposures + count; exposure++)
      if (holds_fluid(bath->space, exposure->sensor))
        tb_immersion_add(&bath->immersion, &exposure->sensor->placed, exposure->sensor);
    tb_immersion_measure(&bath->immersion, shape->geometry);
    tb_array_each (basin, &bath->immersion.basins) {
      if (basin->volume > 0) displace(bath, basin);
    }
  }
}

// Buoyancy does not resist turning about the vertical.
static TbMat3 without_yaw(TbMat3 tensor, TbVec3 up) {
  TbVec3 columns[3];
  for (int i = 0; i < 3; i++) columns[i] = tb_reject(tb_mat3_apply(tensor, tb_reject(tb_axis(i), up)), up);
  return (TbMat3){columns[0], columns[1], columns[2]};
}

// Only as much of the stiffness is implicit as must be, since that damps: a gentle bob keeps its energy.
static void steady(Bath *bath) {
  const TbSolverBody *sim = &bath->body->sim;
  TbSoaking *soaking = &bath->soaking;
  double h = bath->space->step_seconds;
  TbMat3 turning = without_yaw(bath->turning_stiffness, bath->immersion.up), yielding = sim->inverse_inertia;
  double rate_squared = bath->stiffness / bath->body->mass + tb_dot(turning.x, yielding.x) +
                        tb_dot(turning.y, yielding.y) + tb_dot(turning.z, yielding.z);
  double lead = h * tb_min(h * h * rate_squared / 4, 1);
  soaking->load.force = tb_add_scaled(soaking->load.force, bath->resistance.force, lead);
  soaking->load.torque = tb_add_scaled(soaking->load.torque, bath->resistance.torque, lead);
  // Inertia cannot tie sinking to tilting as a wet corner does, so half as much again is lent.
  TbVec3 up = tb_abs(bath->immersion.up);
  soaking->added_mass =
      tb_add_scaled(soaking->added_mass, up, 1.5 * h * lead * bath->stiffness * tb_dot(up, TB_ONES));
  soaking->added_inertia = tb_mat3_add(soaking->added_inertia, tb_mat3_scale(turning, 1.5 * h * lead));
}

// The libraries have one mass for all axes. What that adds sideways gets drag too, or a float would glide on.
static void even_out(TbSoaking *soaking, const TbBody *body, double h) {
  TbVec3 added = soaking->added_mass;
  soaking->added_mass = tb_splat(tb_max(tb_max(added.x, added.y), added.z));
  TbVec3 momentum = tb_times(tb_sub(soaking->added_mass, added), body->sim.velocity);
  double rate = soaking->is_in_current ? 0 : soaking->drag / (body->mass + h * soaking->drag);
  soaking->load.force = tb_add_scaled(soaking->load.force, momentum, -rate);
}

TbSoaking tb_fluids_soak(const TbSpace *space, const TbExposure *exposures, int count, TbVec3 gravity) {
  Bath bath = {
      space, tb_body(space, exposures->fixture->body), gravity,
      .immersion = {.dimensions = space->dimensions, .up = tb_unit_or(tb_negate(gravity), tb_axis(1))}};
  for (int first = 0, end = 1; first < count; first = end++) {
    while (end < count && exposures[end].fixture == exposures[first].fixture) end++;
    soak_fixture(&bath, exposures + first, end - first);
  }
  steady(&bath);
  if (tb_space_solver(space) == TB_SOLVER_LIBRARY) even_out(&bath.soaking, bath.body, space->step_seconds);
  tb_immersion_release(&bath.immersion);
  return bath.soaking;
}
