// Bodies: their lifetime, pose, mass and sleep.
#pragma once

#include "physics/state/awake.h"

// A static body at the origin.
int tb_body_create(TbSpace *space, TbEntity entity);
// It must carry no fixtures by now, and be no character.
void tb_body_destroy(TbSpace *space, int index);
TbBodyExtras *tb_body_extras(const TbSpace *space, TbBody *body);
// Its fixtures follow.
void tb_body_place(TbSpace *space, int index, TbPose pose);
// Works out its mass, centre and inertia from its fixtures.
void tb_body_update_mass(TbSpace *space, int index, const TbRigidBody *trait);
// Whether a joint or a contact holds it.
bool tb_body_is_held(const TbSpace *space, const TbBody *body);
// 1 for each axis that is not locked, else 0.
static inline TbVec3 tb_body_free_rotation(const TbBody *body) {
  return tb_vec3(body->free_axes & 1, body->free_axes >> 1 & 1, body->free_axes >> 2);
}
// Turns its inertia into the world's axes.
void tb_body_orient_inertia(const TbSpace *space, TbBody *body);

typedef enum TbRest {
  TB_RESTLESS,
  TB_READY_TO_SLEEP,
  TB_STOPPED
} TbRest; // bits; the last is a kinematic body's
// Once a step, for each awake body.
TbRest tb_body_count_rest(TbBody *body, double seconds);
// Puts to sleep each island of touching bodies that have all been at rest for long enough.
void tb_space_sleep(TbSpace *space, unsigned rests);
// The same for an awake body that is in no island, as it rests on something other than contacts.
void tb_body_sleep_alone(TbSpace *space, int index);

// Before the solver: turns forces into accelerations, and kinematic targets into velocities.
void tb_space_aim_kinematics(TbSpace *space);
void tb_space_gather_bodies(TbSpace *space);
// After the solver: keeps forces that depend on the pose from adding energy.
void tb_space_correct_forced(TbSpace *space);
// In place of a step: drops forces and targets.
void tb_space_hold_still(TbSpace *space);
// After it: moves the awake bodies, and writes their traits. Returns the union of their TbRests.
unsigned tb_space_write_back(TbSpace *space);

// Writes the Transform of a body that has been placed somewhere else, and has what is below it follow.
void tb_body_write_position(TbSpace *space, const TbBody *body, TbVec3 before);

typedef struct TbLoad {
  TbVec3 force, torque;
} TbLoad;

// Its weight and all that has been applied to it, averaged over a step of `seconds`.
static inline TbLoad tb_body_load(const TbSpace *space, const TbBody *body, double seconds) {
  double share = space->world->tick_length / seconds;
  TbLoad constant = {0};
  if (body->extras) constant = (TbLoad){body->extras->constant_force, body->extras->constant_torque};
  TbVec3 applied = tb_add_scaled(constant.force, body->force, share);
  return (TbLoad){tb_add_scaled(applied, space->settings.gravity, body->gravity_scale * body->mass),
                  tb_add_scaled(constant.torque, body->torque, share)};
}
