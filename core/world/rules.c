// Rules that span several fields or entities.
#include "world/hierarchy.h"
#include "world/trait.h"

static bool check_below(TbWorld *world, int slot, int body, TbText *why) {
  const TbRecord *record = tb_record(world, slot);
  if (tb_record_trait(record, TB_RIGID_BODY_3D)) body = slot;
  const TbCollider *collider = tb_record_trait(record, TB_COLLIDER_3D);
  if (collider && !tb_shape_type(collider->shape)->has_volume && body != TB_NONE &&
      ((const TbRigidBody *)tb_record_trait(tb_record(world, body), TB_RIGID_BODY_3D))->type == TB_DYNAMIC)
    return tb_text_refuse(why,
                          "the %s of \"%s\" has no volume, so it cannot be on a dynamic body; make its shape "
                          "\"convex\", or the body kinematic or static",
                          tb_shape_type(collider->shape)->names[1], tb_entity_id(world, record->entity));
  tb_each_child (child, world, slot) {
    if (!check_below(world, child, body, why)) return false;
  }
  return true;
}

bool tb_record_check_shapes(TbWorld *world, int slot, int above, TbText *why) {
  while (above != TB_NONE && !tb_record_trait(tb_record(world, above), TB_RIGID_BODY_3D))
    above = tb_record(world, above)->parent;
  return check_below(world, slot, above, why);
}

static const char *find_flat_size(const TbCollider *collider, int dimensions) {
  const TbShapeType *type = tb_shape_type(collider->shape);
  bool is_box = type->height == TB_HEIGHT_BOX, has_span = is_box || type->source == TB_FROM_GRID;
  if (has_span && collider->half_size.x == 0) return "halfW";
  if (is_box && collider->half_size.y == 0) return "halfH";
  if (has_span && dimensions == 3 && collider->half_size.z == 0) return "halfD";
  return type->radius != TB_RADIUS_NO && collider->radius == 0 ? "radius" : NULL;
}

const TbField *tb_trait_find_flat_size(TbTrait trait, const void *data, TbText *why) {
  if (trait != TB_COLLIDER_2D && trait != TB_COLLIDER_3D) return NULL;
  const TbCollider *collider = data;
  int dimensions = tb_trait_schema(trait)->dimensions;
  const char *name = find_flat_size(collider, dimensions);
  if (!name) return NULL;
  const TbField *field = tb_trait_field(trait, name);
  tb_text_append(why, "must be from %.10g to %.10g, not 0, for a %s", field->min, field->max,
                 tb_shape_type(collider->shape)->names[dimensions - 2]);
  return field;
}
