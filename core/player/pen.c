#include "player/player.h"

static TbTransform2D space_to_pixels(const TbPlayer *player, bool is_in_world) {
  double zoom = player->pixel_scale * (is_in_world ? player->view_2d.zoom : 1);
  TbVec3 corner = is_in_world ? player->view_2d.corner : TB_ZERO;
  return (TbTransform2D){tb_vec3(-corner.x * zoom, -corner.y * zoom, 0), {zoom, 0, 0}, {0, zoom, 0}};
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

void tb_player_keep_clips(TbPlayer *player, int count) {
  TbCanvasClip all = TB_NO_CLIP;
  if (count < player->pen.clips.count) player->pen.clips.count = count;
  tb_array_each (clip, &player->pen.clips) {
    TbTransform2D space = space_to_pixels(player, clip->is_in_world);
    tb_clip_narrow(&all, map_area(&space, clip->area));
  }
  tb_canvas_set_clip(&player->canvas, &all);
}

void tb_player_add_clip(TbPlayer *player, bool is_in_world, double x, double y, double width, double height) {
  TbParallelogram area = {{x, y, 0}, {tb_max(0, width), 0, 0}, {0, tb_max(0, height), 0}};
  tb_array_push(&player->pen.clips, (TbClip){map_area(&player->pen.transform, area), is_in_world});
  tb_player_keep_clips(player, player->pen.clips.count);
}
