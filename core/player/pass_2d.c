// The 2D world in one frame.
#include "player/art_2d.h"
#include "player/debug/debug.h"
#include "player/draw2d/draw_2d.h"
#include "player/player.h"

static void draw_art(TbPlayer *player, TbWorld *world, TbDrawable *drawable, const TbLens *lens) {
  // Dimmed, or it would swallow the marks of its own colour.
  if (player->debug != TB_DEBUG_OFF) drawable->color = tb_color_shade(drawable->color, 0.5);
  tb_drawable_to_pixels(drawable, lens);
  tb_draw_art_2d(player, world, drawable, lens);
}

// Renderables, puffs and the calls of scripts come in drawing order, and are merged.
static void draw_all(TbPlayer *player, TbWorld *world, const TbLens *lens, double alpha) {
  TbBounds view = tb_view_bounds(lens);
  TbDrawables *art = &player->art;
  TbPuffs *puffs = &player->particles.puffs;
  player->stats.examined = tb_drawables_gather_in_sight(art, world, view, alpha);
  player->stats.drawn = art->count;
  tb_puffs_gather(puffs, world, view);
  double time = tb_particles_time(world, alpha);
  int calls = 0;
  for (int i = 0, j = 0; i < art->count || j < puffs->count;) {
    double puff_order = j < puffs->count ? puffs->items[j].spray->fields.order : INFINITY;
    bool is_art = i < art->count && art->items[i].order <= puff_order;
    calls = tb_calls_draw_below(player, calls, is_art ? art->items[i].order : puff_order);
    if (is_art)
      draw_art(player, world, &art->items[i++], lens);
    else
      player->stats.particles +=
          tb_draw_puff(&player->particles, &player->canvas, &puffs->items[j++], lens, time);
  }
  tb_calls_draw_below(player, calls, INFINITY);
}

void tb_pass_2d(TbPlayer *player, TbWorld *world, double alpha) {
  TbLens lens = tb_player_lens(player, world, 2, alpha);
  player->view_2d = lens.views->flat;
  if (player->debug != TB_DEBUG_ONLY) draw_all(player, world, &lens, alpha);
  player->canvas.blend = TB_BLEND_ALPHA;
  if (player->debug == TB_DEBUG_OFF) return;
  tb_drawables_gather_colliders(&player->colliders, world, 2);
  tb_debug_draw_colliders_2d(&player->canvas, &player->colliders, &lens);
}
