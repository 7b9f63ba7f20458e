// Force fields and fluids: sensors that push on the dynamic bodies in them.
#pragma once

#include "physics/bodies/body.h"
#include "tumble/fields.h"

// Before the vehicles, which must know of these forces: wakes what a change of a field has reached, and
// pushes the awake bodies for a step of `seconds`.
void tb_fields_begin(TbSpace *space, double seconds);
// Before the solver: pushes the bodies that have woken since.
void tb_fields_catch_up(TbSpace *space);
// After it: takes back the inertia that fluids have lent.
void tb_fields_end(TbSpace *space);

// A collider of a dynamic body, and a sensor with a field or a fluid that it may be in.
typedef struct TbExposure {
  const TbFixture *fixture, *sensor;
} TbExposure;

static inline const TbForceField *tb_force_field_of(const TbSpace *space, const TbFixture *sensor) {
  return tb_entity_trait(space->world, sensor->entity, tb_twin(TB_FORCE_FIELD_2D, space->dimensions));
}
static inline const TbFluid *tb_fluid_of(const TbSpace *space, const TbFixture *sensor) {
  return tb_entity_trait(space->world, sensor->entity, tb_twin(TB_FLUID_2D, space->dimensions));
}

// From the axes of a fixture's entity, which may be mirrored, to the world's.
static inline TbVec3 tb_fixture_orient(const TbFixture *fixture, TbVec3 local) {
  TbVec3 scale = fixture->scale, signs = {copysign(1, scale.x), copysign(1, scale.y), copysign(1, scale.z)};
  return tb_rotate(fixture->placed.pose.rotation, tb_times(local, signs));
}

// Its acceleration at a point, as a share of its strength.
TbVec3 tb_force_field_at(const TbSpace *space, const TbFixture *sensor, TbVec3 point);

// What fluids do to a body in one step.
typedef struct TbSoaking {
  TbLoad load;
  TbVec3 added_mass; // along each axis; these two make the step an implicit one
  TbMat3 added_inertia;
  double drag; // in kg/s
  bool is_in_current;
} TbSoaking;

// The exposures are all of one body, with those of each collider together.
TbSoaking tb_fluids_soak(const TbSpace *space, const TbExposure *exposures, int count, TbVec3 gravity);
