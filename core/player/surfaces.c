// The canvases that a game draws on.
#include "player/player.h"

static void clear(TbPlayer *player, TbColor color) {
  tb_canvas_flush(&player->canvas);
  TbColor premultiplied = tb_color_shade(color, color.a / 255.0);
  tb_target_clear(premultiplied);
}

static bool use_surface(TbPlayer *player, TbSurface *surface, int width, int height) {
  TbRenderTarget *target = &surface->target;
  bool is_new = target->width != width || target->height != height;
  if (!tb_target_use(target, TB_LAYER_FORMAT, width, height)) {
    tb_target_free(target);
    return false;
  }
  if (is_new) clear(player, (TbColor){0});
  target->texture.has_mipmaps = false;
  return true;
}

bool tb_player_set_canvas(TbPlayer *player, const TbImage *image, int width, int height, int outer_clips) {
  TbCanvas *canvas = &player->canvas;
  tb_canvas_flush(canvas);
  if (!canvas->is_surface) player->picture_binding = tb_target_binding();
  TbSurface *surface = image ? tb_texture_cache_surface(&player->textures, image) : NULL;
  canvas->is_surface = surface && use_surface(player, surface, width, height);
  if (!canvas->is_surface) tb_target_restore(player->picture_binding);
  player->textures.open_surface = canvas->is_surface ? surface : NULL;
  canvas->width = canvas->is_surface ? width : player->picture.width;
  canvas->height = canvas->is_surface ? height : player->picture.height;
  player->pen.outer_clips = outer_clips;
  tb_player_keep_clips(player, player->pen.clips.count);
  return canvas->is_surface || !image;
}

void tb_player_clear_canvas(TbPlayer *player, const TbColor *color) { clear(player, *color); }

void tb_player_drop_canvases(TbPlayer *player) {
  tb_canvas_flush(&player->canvas);
  tb_calls_free(&player->kept);
  tb_texture_cache_drop_surfaces(&player->textures);
}
