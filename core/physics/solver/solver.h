// One tick's work for a solver: bodies in, and their new velocities and how far they moved out.
#pragma once

#include "physics/constraints/constraint.h"
#include "physics/shapes/raw_manifold.h"

// The fastest that overlapping bodies are pushed apart, in m/s.
#define TB_MAX_PUSH_OUT 3.0
// The fastest that a joint pulls its anchors together, in m/s or rad/s.
#define TB_MAX_PULL 20.0
// Even a point of contact resists spinning as a spot of this radius would, or a ball could spin for ever.
#define TB_CONTACT_SPOT 0.01

// The fewest bodies that are worth handing to another thread, and the fewest constraints that are worth
// threads.
enum { TB_BODY_GRAIN = 250, TB_LARGE_SOLVE = 1000 };

// A body, in the world's axes. A kinematic one has no inverse mass, inertia, acceleration or damping.
typedef struct TbSolverBody {
  TbVec3 center; // of mass
  TbQuat rotation;
  TbVec3 velocity, spin; // the solver updates these
  TbVec3 travel, turn;   // the solver sets these: how far the centre moved, and the axis times the angle
  TbVec3 acceleration, spin_acceleration;
  double linear_damping, angular_damping;
  TbVec3 inverse_mass;       // along each axis; 0 where that is locked
  TbMat3 inverse_inertia;    // with zero rows where rotation is locked
  float spin_reaction[2][3]; // what contacts and joints did to its spin in the last two steps, a second
  bool is_ballistic;         // it has no joints, damping or forces from scripts: see tb_solver_body_lead
  bool is_gyroscopic;        // in 3D: it turns freely, and its inertia differs by axis
  uint8_t refinement;        // its island's last tick was cut in two this many times
  float strain;              // the most steps in a tick that it has lately needed to bear a load
} TbSolverBody;

// The kernel loads the floats of this and the next two structs four at a time, so their order matters.
typedef struct TbContactPoint {
  float anchor_a[3]; // from the centre of mass
  float separation;
  float anchor_b[3];
  float impulse; // of one substep; kept, to start the next tick from
} TbContactPoint;

typedef struct TbManifold {
  float normal[3];                          // from a to b
  float total_impulse;                      // the solver sets this: along the normal, over the tick
  float friction_impulse[3], twist_impulse; // on b, and kept like a point's impulse
  int count;
  TbContactPoint points[TB_MAX_POINTS];
} TbManifold;

// At least one of the two bodies is dynamic.
typedef struct TbContact {
  float surface_velocity[3]; // of b's conveyor, less a's
  float friction;
  float restitution;
  int a, b;            // in TbSolve.bodies
  float rolling_lever; // the torque that resists rolling, over the normal force
  uint8_t point_count; // of the manifold
  bool is_landing;     // a body is about to meet something that it cannot move
  TbManifold *manifold;
} TbContact;

typedef struct TbSolve {
  int dimensions;
  double seconds;
  int substeps, iterations;
  int refinement; // its tick has been cut in two this many times
  double bounce_threshold;
  TbSolverBody *const *bodies; // the first stands for all that does not move, and must stay as it is
  int body_count;
  const TbContact *contacts;
  int contact_count;
  bool has_welds;   // some joint is fixed
  bool has_rolling; // some contact has a rolling lever
  TbConstraint *const *joints;
  int joint_count;
} TbSolve;

// With no contacts the pointer may be NULL, to which not even 0 may be added.
#define tb_each_contact(contact, solve)                                                                      \
  for (const TbContact *contact = (solve)->contacts;                                                         \
       (solve)->contact_count && contact < (solve)->contacts + (solve)->contact_count; contact++)

typedef struct TbSolverScratch TbSolverScratch; // a solver's own, for one space

// There are three: the wide solver, Chipmunk's and ODE's.
typedef struct TbSolver {
  TbSolverScratch *(*create)(int dimensions);
  void (*destroy)(TbSolverScratch *scratch);
  // Advances some or all of the awake islands by one tick.
  void (*solve)(TbSolverScratch *scratch, const TbSolve *solve);
} TbSolver;

static inline bool tb_solver_body_is_dynamic(const TbSolverBody *sim) {
  const TbMat3 *turns = &sim->inverse_inertia;
  return !tb_is_zero(sim->inverse_mass) || turns->x.x + turns->y.y + turns->z.z > 0;
}

// The speed that a unit of impulse along `direction` gives its point. `lever` is the arm across the
// direction.
static inline double tb_solver_body_response(const TbSolverBody *sim, TbVec3 direction, TbVec3 lever) {
  return tb_dot(direction, tb_times(direction, sim->inverse_mass)) +
         tb_dot(lever, tb_mat3_apply(sim->inverse_inertia, lever));
}

static inline void tb_solver_body_strike(TbSolverBody *sim, TbVec3 linear, TbVec3 angular) {
  sim->velocity = tb_add(sim->velocity, tb_times(sim->inverse_mass, linear));
  sim->spin = tb_add(sim->spin, tb_mat3_apply(sim->inverse_inertia, angular));
}

// Where a joint's bodies have got to within the tick.
static inline void tb_solve_poses(const TbSolve *solve, const TbConstraint *joint, TbPose poses[2]) {
  for (int side = 0; side < 2; side++) {
    const TbSolverBody *body = solve->bodies[joint->bodies[side]];
    poses[side] = (TbPose){tb_add(joint->poses[side].position, body->travel),
                           tb_quat_turn(joint->poses[side].rotation, body->turn)};
  }
}

// Brings its angle and travel up to date with those.
static inline void tb_solve_measure(const TbSolve *solve, TbConstraint *joint) {
  TbPose poses[2];
  tb_solve_poses(solve, joint, poses);
  tb_constraint_measure(joint, poses);
}

// The share θ of a spring that is taken at the end of a substep, given its row's J·M⁻¹·Jᵀ. A gentle spring
// has θ near 0, which is symplectic Euler and loses no energy. θ reaches 1, implicit Euler, before that is
// unstable.
static inline double tb_spring_implicitness(double stiffness, double response, double h) {
  return tb_min(4 * stiffness * h * h * response, 1);
}

// What a substep leaves of a velocity.
static inline double tb_decay(double damping, double h) { return damping == 0 ? 1 : exp(-damping * h); }

// Symplectic Euler moves a body at the velocity that ends a substep, which is this much over the mean. Taking
// it off while nothing touches the body puts it on its true parabola, at any tick rate.
static inline TbVec3 tb_solver_body_lead(const TbSolverBody *sim, double h) {
  return tb_scale(sim->acceleration, sim->is_ballistic ? h / 2 : 0);
}

// Applies its damping and acceleration for one substep.
static inline void tb_solver_body_accelerate(TbSolverBody *sim, double h) {
  sim->velocity =
      tb_add_scaled(tb_scale(sim->velocity, tb_decay(sim->linear_damping, h)), sim->acceleration, h);
  sim->spin =
      tb_add_scaled(tb_scale(sim->spin, tb_decay(sim->angular_damping, h)), sim->spin_acceleration, h);
}

// An overlap, or a joint's error, is a stiff and damped spring. These are its terms for one substep.
typedef struct TbSoftness {
  float rate, mass_scale, impulse_scale;
} TbSoftness;

TbSoftness tb_soften(const TbSolve *solve, int passes);

// The least speed of approach at which a contact bounces, and at which it is an impact; or infinity.
double tb_contact_bounce_speed(const TbSolve *solve, const TbContact *contact);
double tb_contact_impact_speed(const TbSolve *solve, const TbContact *contact);
// The first of those, given how hard the bodies are pressed together in m/s².
double tb_bounce_threshold(double threshold, double pressure);

// What a library's solver must do at one point, in the substep of length `h` that begins now.
typedef struct TbPointGoal {
  double speed; // the least speed at which the bodies may part: negative across a gap, positive for a bounce
  double depth;
} TbPointGoal;

// The bodies' velocity, spin, travel and turn must be up to date.
TbPointGoal tb_contact_goal(const TbSolve *solve, const TbContact *contact, const TbContactPoint *point,
                            double h);
static inline TbJacobian tb_point_jacobian(TbVec3 direction, TbVec3 anchor_a, TbVec3 anchor_b) {
  return (TbJacobian){{direction, direction}, {tb_cross(anchor_a, direction), tb_cross(anchor_b, direction)}};
}
// The velocity of b's point as a's point sees it.
TbVec3 tb_contact_velocity(const TbSolverBody *a, const TbSolverBody *b, const TbContactPoint *point);
