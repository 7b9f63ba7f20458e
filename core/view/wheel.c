#include "view/wheel.h"

#include "tumble/entity.h"
#include "tumble/vehicle.h"

void tb_drawables_dress_wheel(TbDrawables *list, TbWorld *world) {
  TbDrawable *tyre = &list->items[list->count - 1];
  if (tyre->look->shape != TB_FIGURE_COLLIDER || tyre->has_collider || tyre->mesh || tyre->image) return;
  const TbWheel *wheel = tb_entity_trait(world, tyre->entity, TB_WHEEL_3D);
  if (!wheel) return;

  // As in the simulation, only the Y scale reaches the radius.
  double radius = wheel->radius * fabs(tyre->scale.y), half_width = 0.35 * radius;
  TbDrawable spoke = *tyre;
  tyre->shape =
      (TbShapeView){.kind = TB_SHAPE_CYLINDER, .units = 1, .radius = radius, .half_size.y = half_width};
  tyre->pose.rotation = tb_quat_multiply(tyre->pose.rotation, (TbQuat){0, 0, sqrt(0.5), sqrt(0.5)});
  if (!tyre->look->color.is_set) tyre->color = (TbColor){40, 42, 50, 255, true};

  // A plain cylinder would not be seen to turn.
  TbVec3 half_size = {1.1 * half_width, 0.7 * radius, 0.12 * radius};
  spoke.shape = (TbShapeView){.kind = TB_SHAPE_BOX, .units = 1, .half_size = half_size};
  spoke.color = (TbColor){230, 235, 247, tyre->color.a, true};
  tb_array_push(list, spoke);
}
