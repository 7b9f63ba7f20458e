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
