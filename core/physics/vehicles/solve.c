// A car's springs and tyres, solved together for the velocity at the end of the step. So no stiffness is
// unstable, and a braked car does not creep. The result acts on the chassis as a force.
#include "physics/bodies/body.h"
#include "physics/vehicles/vehicle.h"

#define PASSES 12
#define SAG_SHARE 0.4        // of the travel, when the stiffness is picked
#define DAMPING_RATIO 0.6    // when the damping is picked
#define PEAK_SLIP 0.08       // the slip angle, in radians, at which a tyre gives all its grip
#define STOP_RECOVERY 0.2    // the share of its depth in the hard stop that a wheel makes good in a step
#define STOP_SPEED 1.0       // but no faster than this, in m/s
#define LEARNING_RATE 0.3    // of the unseen accelerations, in a step
#define MOST_SURPRISE 10     // m/s²; more than this is a blow, which will not come again
#define HELD_GROUND_MASS 0.5 // ground that something holds weighs at least this share of the car

// One direction in which a wheel pushes.
typedef struct Row {
  TbVec3 direction, lever;
  TbVec3 velocity_change, spin_change; // of the chassis, for a unit of impulse
  double response;                     // of the speed along the row, for the same
  double ground_speed, ground_response;
  double impulse;
} Row;

typedef struct Rows {
  Row lift, roll, side;
  double spring, stop; // the two parts of the lift's impulse
} Rows;

typedef struct Solver {
  const TbCar *car;
  TbVec3 velocity, spin;
} Solver;

// How much dynamic ground gives way. The wheels that are on one body share its mass.
static double find_ground_response(const TbCar *car, const TbTyre *tyre, TbVec3 direction) {
  const TbBody *ground = tb_body(car->space, tyre->ground);
  if (ground->type != TB_DYNAMIC) return 0;
  int sharers = 0;
  tb_array_each (other, &car->tyres) sharers += other->ground == tyre->ground;
  TbVec3 lever = tb_cross(tb_sub(tyre->point, ground->sim.center), direction);
  double response = sharers * tb_solver_body_response(&ground->sim, direction, lever);
  if (ground->joints.count > 0 || !tb_body_is_held(car->space, ground)) return response;
  return tb_min(response, 1 / (HELD_GROUND_MASS * tb_chassis(car)->mass));
}

static double speed_along(const Solver *solver, const Row *row) {
  return tb_dot(solver->velocity, row->direction) + tb_dot(solver->spin, row->lever) - row->ground_speed +
         row->ground_response * row->impulse;
}

static void set_impulse(Solver *solver, Row *row, double impulse) {
  solver->velocity = tb_add_scaled(solver->velocity, row->velocity_change, impulse - row->impulse);
  solver->spin = tb_add_scaled(solver->spin, row->spin_change, impulse - row->impulse);
  row->impulse = impulse;
}

// The ground is taken to bear the last step's force already, and to give way only to a change in it.
static Row make_row(const TbCar *car, const TbTyre *tyre, TbVec3 point, TbVec3 direction) {
  const TbSolverBody *sim = &tb_chassis(car)->sim;
  Row row = {direction, tb_cross(tb_sub(point, sim->center), direction),
             .velocity_change = tb_times(direction, sim->inverse_mass),
             .ground_response = find_ground_response(car, tyre, direction)};
  row.spin_change = tb_mat3_apply(sim->inverse_inertia, row.lever);
  row.response = tb_max(tb_solver_body_response(sim, direction, row.lever) + row.ground_response,
                        1e-3 / tb_chassis(car)->mass);
  row.ground_speed = tb_dot(tyre->ground_velocity, direction) +
                     row.ground_response * tb_dot(tyre->wheel->force, direction) * car->seconds;
  return row;
}

// The tyre pushes nearer to the height of the centre of mass than the road is, so that it tips the car less.
static Rows make_rows(Solver *solver, const TbTyre *tyre) {
  const TbCar *car = solver->car;
  double height = tb_dot(tb_sub(tb_chassis(car)->sim.center, tyre->point), tyre->normal);
  TbVec3 raised = tb_add_scaled(tyre->point, tyre->normal, height * (1 - car->vehicle->lean));
  TbVec3 heading = tb_tyre_heading(car, tyre);
  Rows rows = {make_row(car, tyre, tyre->point, tyre->normal), make_row(car, tyre, raised, heading),
               make_row(car, tyre, raised, tb_cross(heading, tyre->normal)),
               tb_max(tb_dot(tyre->wheel->force, tyre->normal), 0) * car->seconds, 0};
  set_impulse(solver, &rows.lift, rows.spring);
  return rows;
}

static void solve_suspension(Solver *solver, const TbTyre *tyre, Rows *rows) {
  const TbCar *car = solver->car;
  const TbWheel *wheel = tyre->wheel;
  double h = car->seconds, share = tb_chassis(car)->mass / car->tyres.count;
  double stiffness =
      wheel->stiffness > 0 ? wheel->stiffness : share * tb_car_gravity(car) / (SAG_SHARE * tyre->travel);
  double damping = wheel->damping > 0 ? wheel->damping : 2 * DAMPING_RATIO * sqrt(stiffness * share);
  double drag = h * (damping + h * stiffness);
  Row *lift = &rows->lift;
  double wanted = h * stiffness * tb_min(tyre->compression, tyre->travel) - drag * speed_along(solver, lift);
  rows->spring = tb_max(rows->spring + (wanted - rows->spring) / (1 + drag * lift->response), 0);
  set_impulse(solver, lift, rows->spring + rows->stop);

  double depth = tyre->compression - tyre->travel;
  double least_speed = depth > 0 ? tb_min(STOP_RECOVERY * depth / h, STOP_SPEED) : depth / h;
  rows->stop = tb_max(rows->stop + (least_speed - speed_along(solver, lift)) / lift->response, 0);
  set_impulse(solver, lift, rows->spring + rows->stop);
}

// The sideways force grows with the slip angle, so a tyre at rest does not give at all.
static void solve_tyre(Solver *solver, const TbTyre *tyre, Rows *rows) {
  double h = solver->car->seconds, limit = tyre->grip * rows->lift.impulse;
  Row *roll = &rows->roll, *side = &rows->side;
  double rolling = speed_along(solver, roll), give = limit > 0 ? PEAK_SLIP * fabs(rolling) / limit : 0;
  double along = tb_clamp(roll->impulse - rolling / roll->response, (tyre->drive - tyre->brake) * h,
                          (tyre->drive + tyre->brake) * h);
  along = tb_clamp(along, -limit, limit);
  double across =
      side->impulse - (speed_along(solver, side) + give * side->impulse) / (side->response + give);
  double size = sqrt(along * along + across * across), kept = size > limit ? limit / size : 1;
  set_impulse(solver, roll, along * kept);
  set_impulse(solver, side, across * kept);
}

// Cargo and trailers push on the chassis later, in the space's solver. How they did so lately is the
// forecast.
static void learn(const TbCar *car) {
  TbVehicle *vehicle = car->vehicle;
  const TbBody *body = tb_chassis(car);
  bool is_held = vehicle->was_driven && tb_body_is_held(car->space, body);
  TbVec3 actual[] = {body->sim.velocity, body->sim.spin};
  for (int i = 0; i < 2; i++) {
    TbVec3 surprise =
        tb_limit(tb_scale(tb_sub(actual[i], vehicle->expected[i]), 1 / car->seconds), MOST_SURPRISE);
    vehicle->unseen[i] = is_held ? tb_add_scaled(vehicle->unseen[i], surprise, LEARNING_RATE) : TB_ZERO;
  }
}

// As the step would leave the chassis if it had no wheels.
static Solver forecast(const TbCar *car) {
  const TbBody *body = tb_chassis(car);
  TbLoad load = tb_body_load(car->space, body, car->seconds);
  TbSolverBody sim = body->sim;
  sim.acceleration = tb_add(tb_times(load.force, sim.inverse_mass), car->vehicle->unseen[0]);
  sim.spin_acceleration = tb_add(tb_mat3_apply(sim.inverse_inertia, load.torque), car->vehicle->unseen[1]);
  tb_solver_body_accelerate(&sim, car->seconds);
  return (Solver){car, sim.velocity, sim.spin};
}

static void apply(const TbCar *car, const Row *row, TbWheel *wheel) {
  TbBody *body = tb_chassis(car);
  double force_for_a_tick = row->impulse / car->space->world->tick_length;
  body->force = tb_add_scaled(body->force, row->direction, force_for_a_tick);
  body->torque = tb_add_scaled(body->torque, row->lever, force_for_a_tick);
  wheel->force = tb_add_scaled(wheel->force, row->direction, row->impulse / car->seconds);
}

void tb_car_solve(TbCar *car) {
  learn(car);
  Solver solver = forecast(car);
  const TbTyre *tyres = car->tyres.items;
  int count = car->tyres.count;
  Rows *rows = tb_alloc((size_t)(count + 1) * sizeof *rows);
  for (int i = 0; i < count; i++)
    if (tyres[i].ground != TB_NONE) rows[i] = make_rows(&solver, &tyres[i]);
  for (int pass = 0; pass < PASSES; pass++) {
    for (int i = 0; i < count; i++)
      if (tyres[i].ground != TB_NONE) solve_suspension(&solver, &tyres[i], &rows[i]);
    for (int i = 0; i < count; i++)
      if (tyres[i].ground != TB_NONE) solve_tyre(&solver, &tyres[i], &rows[i]);
  }
  for (int i = 0; i < count; i++) {
    tyres[i].wheel->force = TB_ZERO;
    apply(car, &rows[i].lift, tyres[i].wheel);
    apply(car, &rows[i].roll, tyres[i].wheel);
    apply(car, &rows[i].side, tyres[i].wheel);
  }
  free(rows);
  car->vehicle->expected[0] = solver.velocity;
  car->vehicle->expected[1] = solver.spin;
}
