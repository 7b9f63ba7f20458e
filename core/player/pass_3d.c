// The 3D world in one frame.
#include "player/debug.h"
#include "player/player.h"

void tb_pass_3d(TbPlayer *player, TbWorld *world, double alpha) {
  bool is_plain = player->debug == TB_DEBUG_OFF, shows_art = player->debug != TB_DEBUG_ONLY;
  TbColor background = is_plain && player->background.is_set ? player->background : TB_DEFAULT_BACKGROUND;
  tb_drawables_gather_art(&player->art, world, 3, alpha);
  player->colliders.count = 0;
  if (player->debug != TB_DEBUG_OFF) {
    // Dimmed, or it would swallow the marks of its own colour.
    tb_array_each (drawable, &player->art) drawable->color = tb_color_shade(drawable->color, 0.5);
    tb_drawables_gather_colliders(&player->colliders, world, 3);
  }
  TbLens lens = tb_player_lens(player, world, 3, alpha);
  bool has_art = lens.views->deep.aimed || player->art.count > 0;
  if (!has_art && player->colliders.count == 0) {
    tb_clear(background);
    return;
  }
  tb_target_use(&player->picture_3d, player->picture.width, player->picture.height, true);
  tb_clear(background);
  if (is_plain && !player->background.is_set) tb_draw_sky(&player->renderer_3d);
  if (shows_art) tb_draw_3d(&player->renderer_3d, &player->art, &lens.views->deep, !is_plain);
  tb_debug_draw_colliders_3d(&player->renderer_3d, &player->colliders, &lens, !shows_art);
  tb_target_copy(&player->picture_3d, player->picture.framebuffer, 0, 0);
}
