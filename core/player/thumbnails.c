// Thumbnails take the place of the picture while they are drawn.
#include "player/player.h"

void tb_player_begin_thumbnail(TbPlayer *player, int number, const TbColor *background) {
  TbThumbnails *thumbnails = &player->thumbnails;
  tb_canvas_flush(&player->canvas);
  while (thumbnails->pictures.count <= number) tb_array_push(&thumbnails->pictures, (TbRenderTarget){0});
  thumbnails->number = number;
  thumbnails->picture = player->picture;
  thumbnails->background = player->background;
  thumbnails->screen = player->screen;
  thumbnails->pixel_scale = player->pixel_scale;
  thumbnails->texture_count = player->textures.all.count;
  player->picture = thumbnails->pictures.items[number];
  player->background = *background;
}

unsigned tb_player_end_thumbnail(TbPlayer *player) {
  TbThumbnails *thumbnails = &player->thumbnails;
  tb_canvas_flush(&player->canvas);
  // A look through a large folder would otherwise keep all its textures.
  tb_texture_cache_keep_first(&player->textures, thumbnails->texture_count);
  thumbnails->pictures.items[thumbnails->number] = player->picture;
  player->picture = thumbnails->picture;
  player->background = thumbnails->background;
  player->screen = thumbnails->screen;
  player->pixel_scale = thumbnails->pixel_scale;
  player->canvas.width = player->picture.width;
  player->canvas.height = player->picture.height;
  return thumbnails->pictures.items[thumbnails->number].texture.handle;
}
