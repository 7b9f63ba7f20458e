// The simulation of one dimension, in metres. The same code runs 2D and 3D; only the provider differs.
#pragma once

#include "base/int_set.h"
#include "physics/seam/provider.h"
#include "physics/solver/batches.h"
#include "physics/solver/wide/kernel.h"
#include "physics/tree/tree.h"
#include "tumble/character.h"
#include "tumble/physics.h"
#include "tumble/query.h"
#include "world/world.h"

// Shapes this near get a manifold, so that the solver can stop them before they overlap.
#define TB_CONTACT_MARGIN 0.02

// What few bodies have.
typedef struct TbBodyExtras {
  TbVec3 constant_force, constant_torque;
  TbPose other_pose; // where a kinematic body moves from; and during the step, where to
} TbBodyExtras;

// The static body that carries the colliders which have none of their own.
enum { TB_GROUND = 0 };

// What is read most often comes first, so that a pass over many bodies fetches little else.
typedef struct TbBody {
  int solver_index; // in TbSpace.bodies and .awake, or 0 unless it is awake
  TbBodyType type;
  int character; // in TbSpace.characters, or TB_NONE
  int first_fixture;
  bool has_ccd, can_sleep;
  bool has_target;  // a kinematic body whose Transform was written; `extras->other_pose` holds
  bool has_stepped; // before that, a Transform write only places it
  bool needs_mass;
  TbEntity entity;
  double rest_time;
  double skin;  // a character's; else 0
  double reach; // from the centre of mass to its farthest point
  TbSolverBody sim;

  TbVec3 origin;
  TbVec3 local_center;
  TbVec3 velocity_before, spin_before; // this step, for events
  TbVec3 force, torque;                // until the next step ends
  TbBodyExtras *extras;                // NULL until it needs them
  double mass;
  double gravity_scale;

  TbVec3 free_rotation; // 1 for each axis that is not locked, else 0
  TbMat3 local_inertia;
  TbInts joints;   // the active ones that hold it
  int next_asleep; // the ring of bodies that fell asleep together, or TB_NONE
} TbBody;

// A collider on a body.
typedef struct TbFixture {
  TbBox swept; // all that it may reach in the next step
  TbBox fat;   // in the tree: larger, so that small moves leave the tree alone
  int body;
  int next; // on its body
  bool is_sensor, is_one_way, is_static, is_centered, is_in_tree;
  TbPlacedShape placed;

  TbEntity entity;
  TbEntity owner; // the body's entity, if that is another
  uint64_t serial;
  uint32_t groups, mask;
  int first_edge;
  int previous; // on its body
  TbPose local;
  const char *last_warning;
  TbVec3 scale;
  double density, friction, restitution, surface_speed;
  TbCombine friction_combine, restitution_combine;
} TbFixture;

// The bodies' poses when a pair's manifolds were made.
typedef struct TbManifoldCache {
  TbVec3 offset; // from a's centre to b's
  TbQuat rotations[2];
  float separations[TB_MAX_POINTS];
} TbManifoldCache;

// Two fixtures whose fat boxes overlap. An edge is a pair's number times two, plus the side.
typedef struct TbPair {
  int fixtures[2]; // a sensor first, else in creation order
  int bodies[2];
  bool is_sensor;
  bool is_touching;
  bool is_stale; // something besides motion changed, so look at it even if both bodies sleep
  bool is_cached;
  bool is_conveyor;
  bool is_solved;     // one of its bodies is dynamic
  bool has_character; // whose own pass reports it
  bool is_passing;    // through a one-way fixture
  bool was_crossed;   // a sensor that a fast body met within this step
  float friction, restitution;
  int manifold_count;
  int next_edges[2], previous_edges[2];
  TbManifold *more_manifolds;
  TbManifoldCache cache;
  TbManifold manifold; // the first; it outlasts the touch, to describe the exit
} TbPair;

// A joint trait.
typedef struct TbJointSim {
  TbConstraint constraint; // first, so that the solver's pointer leads back here
  TbEntity entity;
  uint64_t serial;
  TbEntity ends[2]; // the second is TB_NO_ENTITY for the world
  int bodies[2];
  TbPose frames[2]; // on the bodies
  bool collides;
  bool is_active, is_waiting, is_noted;
} TbJointSim;

// What a character keeps from one move to the next.
typedef struct TbCharacterSim {
  int body;
  TbEntity ground;  // the collider that it stands on
  TbVec3 position;  // where its last move ended
  TbVec3 footing;   // the same, in its ground's axes
  TbVec3 contact;   // where it met the ground
  TbVec3 carried;   // by its ground, in this tick
  TbVec3 drift;     // its ground's velocity when it left it
  TbVec3 velocity;  // that it tried to move at in this tick, for events
  double jump_wait; // how long a jump that was asked for is still wanted
  bool slips;
  bool walked_off; // it has not jumped since it last stood
} TbCharacterSim;

// A piece near a character.
typedef struct TbObstacle {
  TbPlacedPiece piece;
  const TbFixture *fixture;
} TbObstacle;

typedef struct TbSpace {
  TbWorld *world;
  int dimensions;
  const TbProvider *provider;
  TbBackend *backend;
  TbPhysicsSettings settings;
  double step_seconds; // of this step, or the last
  bool has_targets;    // some body may have one

  TB_POOL(TbBody) bodies;
  TB_POOL(TbFixture) fixtures;
  TB_POOL(TbPair) pairs;
  TB_POOL(TbJointSim) joints;
  TbInts waiting_joints, noted_joints;
  TB_ARRAY(TbCharacterSim) characters;
  TbCharacter *default_character;
  TB_POOL(TbGeometry *) geometries;
  TbMap geometry_by_key;
  TbInts awake;       // bodies; the first is the ground, which stands for all that is still
  TbIntSet active[2]; // the solid pairs and the sensor pairs that the next step looks at
  TbMap pair_by_fixtures;
  TbTree static_tree, moving_tree;

  // Scratch memory of the step.
  TB_ARRAY(uint64_t) new_pairs;
  TbInts queue[2];  // the active pairs in the order of their memory, then those that the pass activates
  TbEntity crowded; // one of those for whose pairs this step had no room
  TbRawManifolds raw_manifolds;
  TB_ARRAY(TbManifold) old_manifolds;
  TB_ARRAY(TbSolverBody *) solver_bodies;
  TB_ARRAY(TbContact) contacts;
  TbInts solved_pairs;
  TB_ARRAY(TbConstraint *) constraints;
  TbInts fast_bodies; // awake, with ccd
  TbInts neighbours;  // fixtures
  TB_ARRAY(TbObstacle) obstacles;
  TbInts islands, island_rings;
  TbBatches batches;
  TbKernel kernel;
  TbJointSolver joint_solver;
} TbSpace;

static inline TbBody *tb_body(const TbSpace *space, int index) { return &space->bodies.items[index]; }
static inline TbFixture *tb_fixture(const TbSpace *space, int index) { return &space->fixtures.items[index]; }
static inline TbPair *tb_pair(const TbSpace *space, int index) { return &space->pairs.items[index]; }
static inline TbJointSim *tb_joint(const TbSpace *space, int index) { return &space->joints.items[index]; }
static inline TbPose tb_body_pose(const TbBody *body) { return (TbPose){body->origin, body->sim.rotation}; }
static inline TbVec3 tb_fixture_surface_velocity(const TbFixture *fixture) {
  return tb_rotate(fixture->placed.pose.rotation, tb_vec3(fixture->surface_speed, 0, 0));
}
static inline TbManifold *tb_pair_manifold(TbPair *pair, int index) {
  return index == 0 ? &pair->manifold : &pair->more_manifolds[index - 1];
}

// The body that a pass over the awake ones will come to soon, so that its memory can be asked for now.
static inline const TbBody *tb_body_ahead(const TbSpace *space, int position) {
  return tb_body(space, position < space->awake.count ? space->awake.items[position] : TB_GROUND);
}

// Lists in `neighbours` the fixtures, static or moving, whose boxes reach into `bounds`.
static inline void tb_space_find_neighbours(TbSpace *space, TbBounds bounds) {
  space->neighbours.count = 0;
  tb_tree_find_overlaps(&space->static_tree, tb_box_from(bounds), &space->neighbours);
  tb_tree_find_overlaps(&space->moving_tree, tb_box_from(bounds), &space->neighbours);
}

#define tb_each_fixture(index, space, body)                                                                  \
  for (int index = (body)->first_fixture; index != TB_NONE; index = tb_fixture(space, index)->next)
// The loop's body may destroy the pair that it is at, which is edge / 2.
#define tb_each_edge(edge, space, fixture)                                                                   \
  for (int edge = (fixture)->first_edge, after;                                                              \
       edge != TB_NONE && (after = tb_pair(space, edge / 2)->next_edges[edge % 2], true); edge = after)

void tb_space_init(TbSpace *space, TbWorld *world, const TbProvider *provider);
void tb_space_release(TbSpace *space);
// Adds the time of each phase to `seconds`.
void tb_space_step(TbSpace *space, int ticks, double seconds[TB_PHASE_COUNT]);
uint64_t tb_space_hash(const TbSpace *space, uint64_t hash);
// Adds the time since `*clock` to a phase, and restarts the clock. Times never reach the simulation.
void tb_clock_lap(double *clock, double *phase);
