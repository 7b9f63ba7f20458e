// The shape of a force field.
#include "physics/fields/fields.h"

#include "physics/reconcile/reconcile.h"
#include "physics/shapes/meeting.h"
#include "physics/state/units.h"

static TbVec3 origin_of(const TbSpace *space, const TbFixture *sensor) {
  const TbCollider *collider =
      tb_entity_trait(space->world, sensor->entity, tb_twin(TB_COLLIDER_2D, space->dimensions));
  return tb_pose_apply(sensor->placed.pose, tb_negate(tb_times(collider->offset, sensor->scale)));
}

static TbVec3 axis_of(const TbSpace *space, const TbFixture *sensor, const TbForceField *field) {
  bool is_flat = space->dimensions == 2;
  if (is_flat && field->mode == TB_VORTEX) return tb_axis(2);
  return tb_fixture_orient(sensor, tb_unit_or(field->direction, tb_vec3(0, is_flat ? -1 : 1, 0)));
}

TbVec3 tb_force_field_at(const TbSpace *space, const TbFixture *sensor, TbVec3 point) {
  const TbForceField *field = tb_force_field_of(space, sensor);
  TbVec3 offset = tb_sub(point, origin_of(space, sensor)), way = axis_of(space, sensor, field);
  double distance = tb_dot(offset, way);
  if (field->mode != TB_DIRECTIONAL) {
    way = field->mode == TB_RADIAL ? tb_negate(offset) : tb_cross(way, offset);
    distance = tb_length(way);
    // It fades within what a body would cross in a step or two, so that one can come to rest at the centre.
    double core = 2 * fabs(field->strength) * space->step_seconds * space->step_seconds;
    way = tb_scale(way, 1 / tb_max(tb_max(distance, core), 1e-9));
  }
  double full = field->falloff_from > 0 ? tb_length_in(space, field->falloff_from) : 1;
  return field->falloff > 0 && distance > full ? tb_scale(way, pow(full / distance, field->falloff)) : way;
}

bool tb_entity_field_at(TbWorld *world, TbEntity entity, const TbVec3 *point, TbVec3 *push) {
  const TbLink *link = tb_link_require(world, entity);
  if (!link || link->fixture == TB_NONE) return false;
  const TbSpace *space = link->space;
  const TbFixture *sensor = tb_fixture(space, link->fixture);
  TbPlacedPiece probe = tb_piece_ball(tb_vector_in(space, *point), 0);
  if (!sensor->has_field || tb_shape_distance(&sensor->placed, TB_NONE, &probe, 0) > 0) return false;
  const TbForceField *field = tb_force_field_of(space, sensor);
  *push =
      field ? tb_scale(tb_force_field_at(space, sensor, probe.pose.position), tb_compare(field->strength, 0))
            : tb_fixture_orient(sensor, tb_unit_or(tb_fluid_of(space, sensor)->flow, TB_ZERO));
  return true;
}
