// The 2D world in one frame.
#include "player/debug/debug.h"
#include "player/draw2d/draw_2d.h"
#include "player/draw2d/tiles.h"
#include "player/player.h"
#include "player/text/map_text.h"
#include "tumble/entity.h"

static void draw_art(TbPlayer *player, TbWorld *world, TbDrawable *drawable, const TbLens *lens) {
  // Dimmed, or it would swallow the marks of its own colour.
  if (player->debug != TB_DEBUG_OFF) drawable->color = tb_color_shade(drawable->color, 0.5);
  tb_drawable_to_pixels(drawable, lens);
  player->canvas.blend = drawable->look->blend;
  if (drawable->kind == TB_DRAWN_SHAPE) {
    tb_draw_figure(&player->canvas, &player->outline, drawable, lens);
    return;
  }
  drawable->color = tb_color_fade(drawable->color, drawable->look->opacity);
  if (drawable->kind == TB_DRAWN_SPRITE) {
    tb_animate_map_object(world, drawable);
    tb_draw_sprite(&player->canvas, drawable);
  } else if (tb_entity_trait(world, drawable->entity, TB_TILE_LAYER)) {
    tb_draw_tile_layer(&player->canvas, world, drawable);
  } else {
    tb_draw_map_text(&player->glyphs, &player->canvas, world, drawable);
  }
}

// Renderables and puffs come in drawing order, and are merged.
static void draw_all(TbPlayer *player, TbWorld *world, const TbLens *lens, double alpha) {
  TbBounds view = tb_view_bounds(lens);
  TbDrawables *art = &player->art;
  TbPuffs *puffs = &player->particles.puffs;
  player->stats.examined = tb_drawables_gather_in_sight(art, world, view, alpha);
  player->stats.drawn = art->count;
  tb_puffs_gather(puffs, world, view);
  double time = tb_particles_time(world, alpha);
  for (int i = 0, j = 0; i < art->count || j < puffs->count;) {
    if (j == puffs->count || (i < art->count && art->items[i].order <= puffs->items[j].spray->fields.order))
      draw_art(player, world, &art->items[i++], lens);
    else
      player->stats.particles +=
          tb_draw_puff(&player->particles, &player->canvas, &puffs->items[j++], lens, time);
  }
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
