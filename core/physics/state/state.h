// The data of the simulation, in metres. A space runs one dimension; only its provider tells 2D from 3D.
//
// All but the scratch structs lies in the world's pools, since it decides later results.
#pragma once

#include "base/int_set.h"
#include "base/workers.h"
#include "physics/seam/provider.h"
#include "physics/solver/stepper.h"
#include "physics/state/flights.h"
#include "physics/state/rates.h"
#include "physics/tree/tree.h"
#include "tumble/character.h"
#include "tumble/physics.h"
#include "tumble/query.h"
#include "world/world.h"

// Shapes this near get a manifold, so that the solver can stop them before they overlap.
#define TB_CONTACT_MARGIN 0.02

// Shapes that close by less than this in a tick, in metres, get the manifold of the moment that they will
// meet.
#define TB_LOOK_AHEAD 0.45

// How far a body of this inner radius may move in a tick without being followed, and sink into what is
// static.
static inline double tb_sweep_threshold(double inner_radius) { return tb_min(inner_radius / 2, 0.2); }
static inline double tb_most_depth(double inner_radius) { return tb_min(inner_radius / 2, 0.02); }

// A line on a dynamic body keeps this far from all else, as it has no inside to be pushed out of.
#define TB_SHEET_SKIN 0.002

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
  bool is_forced;   // by a force that was worked out from this tick's pose, as a script's is
  bool has_target;  // a kinematic body whose Transform was written; `extras->other_pose` holds
  bool has_stepped; // before that, a Transform write only places it
  bool needs_mass;
  bool was_diverted;     // its last turn is not the one that the solver gave it
  bool has_stale_angles; // so, in this step, its joints must measure theirs
  float inner_radius;    // of its thinnest piece
  float core_reach;      // how far its turning moves its surface, for a radian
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
  TbPooledInts joints; // the active ones that hold it

  TbMat3 local_inertia;
  int next_asleep;   // the ring of bodies that fell asleep together, or TB_NONE
  uint8_t free_axes; // a bit for each that it may turn about
  uint8_t rate;      // the TbRate of its last step
  bool is_parked;    // awake, but off the list, because of its rate
} TbBody;

// A collider on a body.
typedef struct TbFixture {
  TbBox swept; // all that it may reach in the next step
  TbBox fat;   // in the tree: larger, so that small moves leave the tree alone
  int body;
  int next; // on its body
  bool is_sensor, is_one_way, is_static, is_centered, is_in_tree;
  bool is_leaf_stale; // the tree has yet to be given `fat`
  bool has_field;     // it is a sensor, with a force field or a fluid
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
  double density, friction, restitution, rolling_resistance, surface_speed;
  TbCombine friction_combine, restitution_combine;
} TbFixture;

// A manifold, and what it was when it was made, in the axes of the pair's base. That is the body that is not
// dynamic, or else the larger; the other is its rider.
typedef struct TbKeptManifold {
  float normal[3]; // from the base to the rider
  struct {
    float arm[3]; // from the rider's centre
    float separation;
  } points[TB_MAX_POINTS];
  TbManifold now;
} TbKeptManifold;

// Two fixtures whose fat boxes overlap. An edge is a pair's number times two, plus the side.
typedef struct TbPair {
  int fixtures[2]; // a sensor first, else in creation order
  int bodies[2];
  bool is_sensor;
  bool is_touching;
  bool is_stale;  // something besides motion changed, so look at it even if both bodies sleep
  bool is_cached; // it has manifolds or a parting axis that may be reused
  bool is_conveyor;
  bool is_solved;     // one of its bodies is dynamic
  bool has_character; // whose own pass reports it
  bool is_passing;    // through a one-way fixture
  bool was_crossed;   // a fast body met it within this step, so its exit belongs to the next
  bool resists_rolling;
  uint8_t base; // the side
  float friction, restitution;
  int manifold_count;
  TbVec3 offset; // the rider's pose in the base's axes, when the cache was filled
  float rotation[4];
  // It outlasts the touch, to describe the exit. With no manifolds, the cache is a parting axis and the gap
  // along it.
  TbKeptManifold first;

  TbKeptManifold *more_manifolds;
  int spare_manifolds; // how many `more_manifolds` has room for
  TbWarmStart start;
  int next_edges[2], previous_edges[2];
} TbPair;

// A joint trait.
typedef struct TbJointSim {
  TbEntity ends[2]; // the second is TB_NO_ENTITY for the world
  int bodies[2];
  bool collides;
  bool is_active, is_waiting, is_noted;
  TbJoint *trait; // while it is active
  TbConstraint constraint;
  TbEntity entity;
  uint64_t serial;
  TbPose frames[2]; // on the bodies
} TbJointSim;

// A straight part of a character's own way in one tick.
typedef struct TbLeg {
  TbVec3 from, travel;
} TbLeg;

// The ground and the walls that hold a character with a mass, for the solver.
enum { TB_MOST_SUPPORTS = 4 };

// What a character keeps from one move to the next. What a scene must save is in its controller instead.
typedef struct TbCharacterSim {
  int body;
  TbEntity ground;        // the collider that it stands on
  TbVec3 position;        // of its shape, where its last move ended
  TbVec3 foot;            // the spot that its ground carries it by
  TbVec3 footing;         // the same, in its ground's axes
  TbQuat ground_rotation; // at that moment
  TbVec3 contact;         // where it met the ground
  TbVec3 carried;         // how far its ground has moved under it, in this tick
  TbVec3 ridden;          // how far that really took it
  TB_POOLED(TbLeg) trail; // in this tick, less what it had ridden
  TbVec3 velocity;        // that it tried to move at in this tick, for events
  TbVec3 last_origin;     // as the last step ended
  TbVec3 real_velocity;   // over the last step
  TbVec3 under_velocity;  // of the spot that it stood on, as the solver left that
  double squeeze_time;
  bool has_under_velocity;
  bool is_crushed;
  bool is_new;     // it has made no move yet
  bool is_weighed; // the solver has its mass in this step

  // While the solver has it: the velocity that it began with, and what its body had before.
  TbVec3 lent_velocity, own_velocity;
  double own_mass, own_gravity_scale;
  TbManifold supports[TB_MOST_SUPPORTS]; // the first is its ground
} TbCharacterSim;

// A piece near a character.
typedef struct TbObstacle {
  TbBounds bounds;
  const TbFixture *fixture;
  TbPlacedPiece piece;
} TbObstacle;

// What a body had before a fluid lent it inertia for a step.
typedef struct TbLoan {
  int body;
  TbVec3 inverse_mass;
  TbMat3 inverse_inertia;
} TbLoan;

// An explosion, for the debug view.
typedef struct TbBlastMark {
  TbVec3 origin;
  double radius;
  int64_t tick;
} TbBlastMark;

typedef TB_ARRAY(uint64_t) TbPairKeys;

// What one thread uses to find pairs and collide them.
typedef struct TbCollideScratch {
  TbBackend *backend;
  TbPairKeys offered, new_pairs;
  TbRawManifolds raw_manifolds;
  TB_ARRAY(TbManifold) old_manifolds;
  TbGap parting;    // with no raw manifolds: a gap that is sure, along an axis, or every way if that is zero
  char padding[64]; // keeps the next thread's off this one's cache lines
} TbCollideScratch;

// What is left to do for a pair, in order, once a thread has collided it.
typedef enum TbVerdictKind {
  TB_PAIR_IS_DONE,
  TB_PAIR_HAS_CONTACT, // which only needs listing
  TB_PAIR_IS_COLLIDED, // its manifolds are up to date, and all else is to do
  TB_PAIR_IS_APART,    // it is to be destroyed
  TB_PAIR_IS_PUT_OFF,  // it has yet to be collided
} TbVerdictKind;

typedef struct TbVerdict {
  TbVerdictKind kind;
  TbContact contact;
} TbVerdict;

// What a space uses within one step or one query.
typedef struct TbSpaceScratch {
  TbBackend *backend;
  TbSolverScratch *solvers[TB_SOLVER_KINDS]; // each NULL until that solver is first used
  TbCharacter *default_character;
  TbInts queue[2]; // the active pairs in the order of their memory, then those that the pass activates
  TbCollideScratch workers[TB_MAX_WORKERS]; // the first also serves outside the threads, and has `backend`
  TB_ARRAY(TbVerdict) verdicts;             // for a batch of the queue
  TB_ARRAY(TbSolverBody *) solver_bodies;
  TB_ARRAY(TbContact) contacts;
  TbInts solved_pairs;
  TB_ARRAY(TbConstraint *) constraints;
  TbInts still_contacts;    // those with something that does not move
  TbInts joint_places;      // for each awake body, where its joints go in `constraints`
  TB_ARRAY(uint8_t) chores; // what a pass on several threads leaves for one
  TbFlights flights;
  TbInts neighbours; // fixtures
  TB_ARRAY(TbObstacle) obstacles;
  int first_unexposed; // of the awake bodies, that fields have not pushed yet
  TB_ARRAY(TbLoan) loans;
  TbBlastMark blasts[16];
  int64_t blast_count;
  uint64_t last_walls_revision;
  TbInts islands, island_rings;
  TbInts stale_masses, to_destroy; // bodies, until the reconciler has done
  TbStepper stepper;
  TbRatesScratch rates;
  bool has_rolling;           // some contact resists it
  bool has_forced, has_welds; // among the awake bodies, and their joints
} TbSpaceScratch;

typedef struct TbSpace {
  TbWorld *world;
  TbPools *pools;
  TbSpaceScratch *scratch;
  const TbProvider *provider;
  int dimensions;
  TbPhysicsSettings settings;
  double step_seconds; // of this step, or the last
  int ccd_count;       // bodies
  bool has_targets;    // some body may have one
  TbEntity crowded;    // one of those for whose pairs this step had no room

  TB_SLOTS(TbBody) bodies;
  TB_SLOTS(TbFixture) fixtures;
  TB_SLOTS(TbPair) pairs;
  TB_SLOTS(TbJointSim) joints;
  TbPooledInts waiting_joints, noted_joints;
  TB_POOLED(TbCharacterSim) characters;
  TB_SLOTS(TbGeometry *) geometries;
  TbMap geometry_by_key;
  TbPooledInts awake; // bodies; the first is the ground, which stands for all that is still
  TbIntSet active[2]; // the solid pairs and the sensor pairs that the next step looks at
  TbMap pair_by_fixtures;
  TbTree static_tree, moving_tree;
  uint64_t
      walls_revision; // is new whenever a solid static fixture changes, and only a restore brings one back
  TbRates rates;
} TbSpace;

// What ties an entity to others.
typedef struct TbRelations {
  TbPooledInts end_of[2]; // the active joints that it is an end of, in each space
  TbPooledInts ignored;   // slots
} TbRelations;

// What the simulation holds for the entity in a slot.
typedef struct TbLink {
  TbEntity entity; // may be one that has since been destroyed
  TbSpace *space;  // NULL if it has neither a body nor a fixture
  int body, fixture;
  int joints[2];          // its own joints, in each space
  TbRelations *relations; // NULL until it has any
  bool reports_stays;
  uint32_t warned_generation; // of the entity that has been told that its character controller does nothing
} TbLink;

typedef struct TbQueuedEvent {
  TbEvent event;
  uint64_t serials[2];
} TbQueuedEvent;

// What the physics uses within one call, and the lists that it returns.
typedef struct TbPhysicsScratch {
  TbEventList events;
  TbHitList hits;
  TbContactViews contact_views;
  TbInts found;
  double seconds[TB_PHASE_COUNT];
} TbPhysicsScratch;

typedef struct TbPhysics {
  TbSpace spaces[2];
  TbPhysicsScratch *scratch;
  TB_POOLED(TbLink) links; // by slot
  TB_POOLED(TbQueuedEvent) queued;
  bool reports_all_stays;
  int stay_reporters;
  int ignore_count;  // pairs of entities
  int forced_solver; // a TbSolverKind to use whatever the scene says, or TB_NONE
} TbPhysics;

static inline TbSpace *tb_space(const TbWorld *world, int dimensions) {
  return &world->physics->spaces[dimensions - 2];
}
static inline TbSolverKind tb_space_solver(const TbSpace *space) {
  int forced = space->world->physics->forced_solver;
  return forced == TB_NONE ? space->settings.solver : (TbSolverKind)forced;
}
static inline TbBody *tb_body(const TbSpace *space, int index) { return &space->bodies.items[index]; }
static inline TbFixture *tb_fixture(const TbSpace *space, int index) { return &space->fixtures.items[index]; }
static inline TbPair *tb_pair(const TbSpace *space, int index) { return &space->pairs.items[index]; }
static inline TbJointSim *tb_joint(const TbSpace *space, int index) { return &space->joints.items[index]; }
static inline TbPose tb_body_pose(const TbBody *body) { return (TbPose){body->origin, body->sim.rotation}; }
static inline TbVec3 tb_fixture_surface_velocity(const TbFixture *fixture) {
  return tb_rotate(fixture->placed.pose.rotation, tb_vec3(fixture->surface_speed, 0, 0));
}
static inline double tb_fixture_skin(const TbSpace *space, const TbFixture *fixture) {
  return !tb_geometry_has_inside(fixture->placed.geometry) &&
                 tb_body(space, fixture->body)->type == TB_DYNAMIC
             ? TB_SHEET_SKIN
             : 0;
}
static inline double tb_fixtures_skin(const TbSpace *space, const TbFixture *a, const TbFixture *b) {
  return tb_fixture_skin(space, a) + tb_fixture_skin(space, b);
}
static inline TbKeptManifold *tb_pair_kept(TbPair *pair, int index) {
  return index == 0 ? &pair->first : &pair->more_manifolds[index - 1];
}
static inline TbManifold *tb_pair_manifold(TbPair *pair, int index) {
  return &tb_pair_kept(pair, index)->now;
}

// The body that a pass over the awake ones will come to soon, so that its memory can be asked for now.
static inline const TbBody *tb_body_ahead(const TbSpace *space, int position) {
  return tb_body(space, position < space->awake.count ? space->awake.items[position] : TB_GROUND);
}

// Lists in `neighbours` the fixtures, static or moving, whose boxes reach into `bounds`.
static inline void tb_space_find_neighbours(TbSpace *space, TbBounds bounds) {
  space->scratch->neighbours.count = 0;
  tb_tree_find_overlaps(&space->static_tree, tb_box_from(bounds), &space->scratch->neighbours);
  tb_tree_find_overlaps(&space->moving_tree, tb_box_from(bounds), &space->scratch->neighbours);
}

#define tb_each_fixture(index, space, body)                                                                  \
  for (int index = (body)->first_fixture; index != TB_NONE; index = tb_fixture(space, index)->next)
// The loop's body may destroy the pair that it is at, which is edge / 2.
#define tb_each_edge(edge, space, fixture)                                                                   \
  for (int edge = (fixture)->first_edge, after;                                                              \
       edge != TB_NONE && (after = tb_pair(space, edge / 2)->next_edges[edge % 2], true); edge = after)

// NULL if the entity or the trait has gone since the last reconcile.
static inline TbRigidBody *tb_body_trait(const TbSpace *space, const TbBody *body) {
  return (TbRigidBody *)tb_entity_trait(space->world, body->entity,
                                        tb_twin(TB_RIGID_BODY_2D, space->dimensions));
}
