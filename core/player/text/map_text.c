#include "player/text/map_text.h"

#include "player/text/layout.h"
#include "tumble/entity.h"
#include "tumble/tilemap.h"

void tb_draw_map_text(TbGlyphs *glyphs, TbCanvas *canvas, TbWorld *world, const TbDrawable *drawable) {
  const TbMapObject *object = tb_entity_trait(world, drawable->entity, TB_MAP_OBJECT);
  if (drawable->scale.x == 0 || drawable->scale.y == 0) return;
  TbRectangle area = drawable->area;
  TbVec3 anchor = {area.x + area.width * object->align[0] / 2, area.y + area.height * object->align[1] / 2,
                   0};
  TbPose pose = {tb_pose_apply(drawable->pose, tb_times(anchor, drawable->scale)), drawable->pose.rotation};
  TbTextStyle style = {.look = {.size = object->text_size, .is_bold = object->is_bold},
                       .width = object->wraps ? area.width * fabs(drawable->scale.x / drawable->scale.y) : 0,
                       .align = (TbAlign)object->align[0],
                       .vertical_align = (TbAlign)object->align[1],
                       .color = drawable->color};
  TbTransform2D map = tb_transform_of(pose, tb_splat(fabs(drawable->scale.y)));
  tb_layout_draw(glyphs, canvas, object->text, &map, &style);
}
