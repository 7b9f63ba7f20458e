#include "player/player.h"

static TbTransform2D space_to_pixels(const TbPlayer *player, bool is_in_world) {
  double zoom = player->canvas.is_surface ? 1 : player->pixel_scale;
  TbTransform2D screen = {TB_ZERO, {zoom, 0, 0}, {0, zoom, 0}};
  return is_in_world ? tb_transform_chain(&screen, &player->view_2d) : screen;
}

TbTransform2D tb_pen_to_pixels(const TbPlayer *player, const TbPen *pen) {
  TbTransform2D space = space_to_pixels(player, pen->is_in_world);
  return tb_transform_chain(&space, &player->pen.transform);
}

TbColor tb_pen_use(TbPlayer *player, const TbPen *pen) {
  player->canvas.blend = pen->blend;
  return tb_color_fade(pen->color, pen->opacity);
}

void tb_player_set_transform(TbPlayer *player, const TbTransform2D *transform) {
  player->pen.transform = *transform;
}

static TbParallelogram map_area(const TbTransform2D *map, TbParallelogram area) {
  return (TbParallelogram){tb_transform_point(map, area.corner.x, area.corner.y),
                           tb_transform_vector(map, area.across.x, area.across.y),
                           tb_transform_vector(map, area.down.x, area.down.y)};
}

void tb_pen_apply_clips(TbPlayer *player, const TbClips *clips, int first) {
  TbCanvasClip all = player->pen.pane_clip ? *player->pen.pane_clip : TB_NO_CLIP;
  for (int i = first; i < clips->count; i++) {
    TbTransform2D space = space_to_pixels(player, clips->items[i].is_in_world);
    tb_clip_narrow(&all, map_area(&space, clips->items[i].area));
  }
  tb_canvas_set_clip(&player->canvas, &all);
}

void tb_player_keep_clips(TbPlayer *player, int count) {
  TbPenState *state = &player->pen;
  if (count < state->clips.count) state->clips.count = count;
  state->serial++;
  tb_pen_apply_clips(player, &state->clips, state->outer_clips);
}

void tb_player_add_clip(TbPlayer *player, bool is_in_world, double x, double y, double width, double height) {
  TbParallelogram area = {{x, y, 0}, {tb_max(0, width), 0, 0}, {0, tb_max(0, height), 0}};
  tb_array_push(&player->pen.clips, (TbClip){map_area(&player->pen.transform, area), is_in_world});
  tb_player_keep_clips(player, player->pen.clips.count);
}

void tb_player_keep_shaders(TbPlayer *player, int count) {
  player->pen.material_count = count;
  player->pen.serial++;
}

bool tb_player_set_shader(TbPlayer *player, int depth, TbWorld *world, const char *path,
                          const TbValue *uniforms) {
  TbPenState *state = &player->pen;
  while (state->materials.count <= depth) tb_array_push(&state->materials, (TbShaderMaterial){0});
  tb_player_keep_shaders(player, depth + 1);
  TbShaderMaterial *material = &state->materials.items[depth];
  material->shader = NULL;
  return !path || tb_material_set(material, &player->canvas.shaders, world, path, uniforms);
}

const TbShaderMaterial *tb_pen_material(const TbPenState *state) {
  const TbShaderMaterial *top =
      state->material_count > 0 ? &state->materials.items[state->material_count - 1] : NULL;
  return top && top->shader ? top : NULL;
}

void tb_player_set_order(TbPlayer *player, bool is_ordered, double order) {
  player->pen.is_ordered = is_ordered;
  player->pen.order = order;
}

void tb_pen_state_free(TbPenState *state) {
  tb_array_each (material, &state->materials) tb_array_free(&material->numbers);
  tb_array_free(&state->materials);
  tb_array_free(&state->clips);
}
