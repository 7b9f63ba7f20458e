#include "player/art_2d.h"

#include "player/draw2d/draw_2d.h"
#include "player/draw2d/tiles.h"
#include "player/text/map_text.h"
#include "tumble/entity.h"

static void draw_as_it_is(TbPlayer *player, TbWorld *world, TbDrawable *drawable, const TbLens *lens,
                          TbShading *shading) {
  if (drawable->kind == TB_DRAWN_SHAPE) {
    tb_draw_figure(&player->canvas, &player->outline, drawable, lens);
    return;
  }
  drawable->color = tb_color_fade(drawable->color, drawable->look->opacity);
  if (drawable->kind == TB_DRAWN_SPRITE) {
    tb_animate_map_object(world, drawable);
    tb_draw_sprite(&player->canvas, drawable, shading);
  } else if (tb_entity_trait(world, drawable->entity, TB_TILE_LAYER)) {
    tb_draw_tile_layer(&player->canvas, world, drawable);
  } else {
    tb_draw_map_text(&player->glyphs, &player->canvas, world, drawable);
  }
}

// In the entity's own axes, before its scale. A line has no height, and is given some.
static TbRectangle area_of_shape(const TbDrawable *drawable) {
  TbDrawable upright = *drawable;
  upright.pose = (TbPose){TB_ZERO, TB_NO_ROTATION};
  TbBounds bounds = tb_drawable_bounds(&upright);
  TbVec3 size = tb_sub(bounds.high, bounds.low), scale = drawable->scale;
  size = tb_vec3(tb_max(size.x, 1), tb_max(size.y, 1), 0);
  return (TbRectangle){(scale.x < 0 ? bounds.high.x : bounds.low.x) / scale.x,
                       (scale.y < 0 ? bounds.high.y : bounds.low.y) / scale.y, size.x / fabs(scale.x),
                       size.y / fabs(scale.y)};
}

// Its opacity comes last, so that the outline fades too.
static void draw_as_group(TbPlayer *player, TbWorld *world, TbDrawable drawable, const TbLens *lens,
                          TbShading *shading) {
  if (drawable.scale.x * drawable.scale.y == 0) return;
  TbTransform2D axes = tb_transform_of(drawable.pose, drawable.scale);
  bool is_shape = drawable.kind == TB_DRAWN_SHAPE;
  tb_shading_frame(shading, &axes, is_shape ? area_of_shape(&drawable) : drawable.area);
  if (is_shape) shading->fill_alpha = tb_max(1, drawable.color.a) / 255;
  TbRenderable look = *drawable.look;
  double opacity = look.opacity;
  look.opacity = 1;
  drawable.look = &look;
  tb_canvas_begin_shading(&player->canvas, shading);
  draw_as_it_is(player, world, &drawable, lens, NULL);
  tb_canvas_end_shading(&player->canvas, shading, opacity);
}

void tb_draw_art_2d(TbPlayer *player, TbWorld *world, TbDrawable *drawable, const TbLens *lens) {
  TbCanvas *canvas = &player->canvas;
  const TbEffect *effect = drawable->effect;
  canvas->blend = drawable->look->blend;
  bool has_shader =
      effect && effect->shader && *effect->shader &&
      tb_material_set(&canvas->material, &canvas->shaders, world, effect->shader, effect->uniforms);
  if (!has_shader &&
      !(effect && (effect->flash > 0 || effect->dissolve > 0 || effect->outline_color.is_set))) {
    draw_as_it_is(player, world, drawable, lens, NULL);
    return;
  }
  TbShading shading = {effect, has_shader ? &canvas->material : NULL, .seed = (uint16_t)drawable->index};
  if (drawable->kind == TB_DRAWN_SPRITE)
    draw_as_it_is(player, world, drawable, lens, &shading);
  else
    draw_as_group(player, world, *drawable, lens, &shading);
}
