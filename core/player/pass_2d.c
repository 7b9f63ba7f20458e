// The 2D world in one frame.
#include "player/debug.h"
#include "player/draw_2d.h"
#include "player/player.h"

void tb_pass_2d(TbPlayer *player, TbWorld *world, double alpha) {
  tb_drawables_gather_art(&player->art, world, 2, alpha);
  player->colliders.count = 0;
  if (player->debug != TB_DEBUG_OFF) {
    // Dimmed, or it would swallow the marks of its own colour.
    tb_array_each (drawable, &player->art) drawable->color = tb_color_shade(drawable->color, 0.5);
    tb_drawables_gather_colliders(&player->colliders, world, 2);
  }
  TbLens lens = tb_player_lens(player, world, 2, alpha);
  if (player->debug != TB_DEBUG_ONLY) tb_draw_2d(&player->canvas, &player->art, &lens);
  tb_debug_draw_colliders_2d(&player->canvas, &player->colliders, &lens);
}
