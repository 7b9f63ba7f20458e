// Stepping, pushing bodies, and what the step found. Each call sees every earlier write.
#pragma once

#include "tumble/traits.h"
#include "tumble/types.h"

typedef enum TbEventType {
  TB_COLLISION_ENTER,
  TB_COLLISION_STAY,
  TB_COLLISION_EXIT,
  TB_SENSOR_ENTER,
  TB_SENSOR_EXIT,
  TB_JOINT_BREAK,
  TB_CRUSHED,
  TB_TARGET_REACHED,
} TbEventType;

/// One for each pair of collider entities. In a sensor event, `a` is the sensor.
/// In TB_CRUSHED, `a` is the character. In TB_TARGET_REACHED it is the agent, and `b` its target, if any.
/// In a joint's, `a` and `b` are its ends, and `b` is TB_NO_ENTITY for the world.
typedef struct TbEvent {
  TbEventType type;
  bool removed; ///< an exit because one side was destroyed or lost its collider
  TbEntity a, b;
  TbEntity body_a, body_b; ///< the other entities whose bodies carry `a` and `b`, or TB_NO_ENTITY
  TbEntity joint;          ///< that broke
  TbVec3 point;
  TbVec3 normal;            ///< from a to b
  TbVec3 relative_velocity; ///< of b as a sees it, before the step
  double speed;             ///< of approach, along the normal
  double impulse;           ///< along the normal, over the step
  double depth;
} TbEvent;

typedef struct TbEventList {
  TbEvent *items;
  int count, capacity;
} TbEventList;

/// Advances both dimensions. The events are sorted, and last until the next step.
/// `ticks` is how many ticks the step covers, 1 as a rule; their forces are averaged. With 0 nothing is
/// simulated, the forces so far are dropped, and kinematic bodies simply are where they were put.
TB_API const TbEventList *tb_physics_step(TbWorld *world, int ticks);
/// False, with an error, if the last step had no room for its new pairs of colliders, and so made none.
TB_API bool tb_physics_check_room(TbWorld *world);
/// Takes in every write so far. Call it at the end of each tick: when that happens can affect the simulation,
/// and would otherwise depend on whether something is drawn or queried before the next.
TB_API void tb_physics_catch_up(TbWorld *world);
/// Has both dimensions use this solver from now on, whatever the scene says.
TB_API void tb_physics_force_solver(TbWorld *world, TbSolverKind solver);
/// Asks for TB_COLLISION_STAY on an entity and the colliders of its body, or on all for TB_NO_ENTITY.
TB_API void tb_physics_report_stays(TbWorld *world, TbEntity entity, bool report);

typedef enum TbPush { TB_PUSH_FORCE, TB_PUSH_IMPULSE, TB_PUSH_TORQUE, TB_PUSH_TORQUE_IMPULSE } TbPush;

/// An impulse acts at once, and a force for the next step. Only dynamic bodies respond.
TB_API bool tb_body_push(TbWorld *world, TbEntity entity, TbPush kind, double x, double y, double z);
/// A force or an impulse at a point in the world.
TB_API bool tb_body_push_at(TbWorld *world, TbEntity entity, TbPush kind, const TbVec3 *push,
                            const TbVec3 *point);
TB_API bool tb_body_wake(TbWorld *world, TbEntity entity);
/// In kilograms, or -1 with an error if the entity has no body.
TB_API double tb_body_mass(TbWorld *world, TbEntity entity);

/// How fast its body's centre of mass moved in the last step; for a collider on a body, that spot of the
/// body.
TB_API bool tb_entity_velocity(TbWorld *world, TbEntity entity, TbVec3 *velocity);
/// Itself if it has a body, else the entity whose body carries its collider, else TB_NO_ENTITY.
TB_API TbEntity tb_entity_body(TbWorld *world, TbEntity entity);

/// Lets two entities, and the colliders of their bodies, pass through each other.
TB_API bool tb_entity_ignore(TbWorld *world, TbEntity entity, TbEntity other, bool ignore);

/// The collider entities that this entity, or any collider of its body, is in contact with. Creation order.
TB_API const TbEntityList *tb_entity_touching(TbWorld *world, TbEntity entity);
/// The same, with each body in place of its colliders.
TB_API const TbEntityList *tb_entity_touching_bodies(TbWorld *world, TbEntity entity);
/// The colliders in sensor overlap with it.
TB_API const TbEntityList *tb_entity_overlapping(TbWorld *world, TbEntity entity);

typedef enum TbPhase {
  TB_PHASE_RECONCILE,
  TB_PHASE_BROADPHASE,
  TB_PHASE_NARROWPHASE,
  TB_PHASE_SOLVE,
  TB_PHASE_WRITE_BACK,
  TB_PHASE_EVENTS,
  TB_PHASE_COUNT
} TbPhase;

/// Counts are summed over both dimensions.
typedef struct TbStats {
  int entities, bodies, awake_bodies, colliders, joints;
  int waiting_bodies;             ///< those of the awake that are too far from any focus to move
  int pairs;                      ///< whose bounds overlap
  int contacts;                   ///< manifolds that the last step solved
  double seconds[TB_PHASE_COUNT]; ///< of the last step
} TbStats;

TB_API void tb_physics_stats(TbWorld *world, TbStats *stats);
/// The TbCapability flags and the name of the provider for 2 or 3 dimensions.
TB_API uint32_t tb_physics_capabilities(const TbWorld *world, int dimensions);
TB_API const char *tb_physics_provider(const TbWorld *world, int dimensions);
/// "avx512", "avx2" or "baseline": the widest that the processor has, unless TUMBLE_KERNEL names a narrower
/// one.
TB_API const char *tb_physics_kernel(void);
