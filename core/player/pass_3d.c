// The 3D world in one frame.
#include "player/debug/debug.h"
#include "player/player.h"
#include "tumble/entity.h"
#include "tumble/world.h"

// The trait of the one entity that has it, or NULL.
static const void *sole_trait(TbWorld *world, TbTrait trait) {
  const TbEntityList *owners = tb_world_with_trait(world, trait);
  return owners->count > 0 ? tb_entity_trait(world, owners->items[0], trait) : NULL;
}

// The debug view has a plain light of its own, so that no fog or night hides it.
static TbLighting lighting_of(const TbPlayer *player, TbWorld *world, TbColor background) {
  bool is_plain = player->debug == TB_DEBUG_OFF;
  const TbLight *light = is_plain ? sole_trait(world, TB_LIGHT) : NULL;
  const TbPhysicsSettings *physics = sole_trait(world, TB_PHYSICS_3D);
  TbLighting lighting = tb_lighting_from(world, light, physics ? physics->units_per_meter : 1);
  lighting.has_sky = light || (is_plain && !player->background.is_set);
  lighting.has_shadows &= is_plain && !player->views.panes[1].items->views.deep.is_distant;
  // An editor looks from further off than the game does, and into rooms that have no lamp yet.
  if (player->views.imposed) {
    const TbVec3 dimmest = tb_splat(0.1);
    lighting.fog_rate = 0;
    lighting.ambient_sky = tb_highest(lighting.ambient_sky, dimmest);
    lighting.ambient_ground = tb_highest(lighting.ambient_ground, dimmest);
  }
  if (!lighting.has_sky)
    lighting.haze = tb_scale(tb_vec3(background.r, background.g, background.b), 1.0 / 255);
  return lighting;
}

// Images and meshes keep their own colours unless they are given a tint.
static TbColor tint_of(const TbDrawable *drawable) {
  const TbRenderable *look = drawable->look;
  bool is_painted = look->image || drawable->image || (drawable->mesh && drawable->mesh->model->is_painted);
  if (!look->color.is_set && is_painted)
    return tb_color_fade((TbColor){255, 255, 255, 255, true}, look->opacity);
  return tb_color_fade(drawable->color, look->opacity);
}

static void draw_pane(TbPlayer *player, int index, TbColor background) {
  TbRenderer3D *renderer = &player->renderer_3d;
  const TbPane *pane = &player->views.panes[1].items[index];
  int width = pane->clip.right - pane->clip.left, height = pane->clip.bottom - pane->clip.top;
  if (width <= 0 || height <= 0) return;
  bool is_plain = player->debug == TB_DEBUG_OFF, shows_art = player->debug != TB_DEBUG_ONLY;
  TbLens lens = tb_pane_lens(player, pane, 3);
  TbTargetBinding picture = tb_target_binding();
  tb_film_load(&player->films[index], &renderer->lighting, !renderer->quality.is_fast, width, height);
  tb_target_clear(background);
  if (shows_art) player->stats.particles += tb_particles_3d_place(&renderer->particles, &lens.views->deep);
  if (shows_art) tb_draw_3d(renderer, &player->art, &lens.views->deep, !is_plain);
  if (!is_plain) tb_debug_draw_colliders_3d(renderer, &player->colliders, &lens, !shows_art);
  if (player->views.imposed) tb_guides_draw(&player->guides, &lens);
  tb_film_develop(&player->films[index], &player->developer, &renderer->lighting, &player->textures.samplers,
                  picture, pane->clip.left, player->picture.height - pane->clip.bottom);
}

void tb_pass_3d(TbPlayer *player, TbWorld *world, double alpha) {
  TbRenderer3D *renderer = &player->renderer_3d;
  bool is_plain = player->debug == TB_DEBUG_OFF;
  TbColor background = is_plain && player->background.is_set ? player->background : TB_DEFAULT_BACKGROUND;
  tb_drawables_gather_art(&player->art, world, 3, alpha);
  // Dimmed under the debug view, or it would swallow the marks of its own colour.
  tb_array_each (drawable, &player->art)
    drawable->color = tb_color_shade(tint_of(drawable), is_plain ? 1 : 0.5);
  tb_puffs_gather_3d(&renderer->particles.puffs, world);
  renderer->particles.time = tb_particles_time(world, alpha);
  player->colliders.count = 0;
  if (!is_plain) tb_drawables_gather_colliders(&player->colliders, world, 3);
  const TbPanes *panes = &player->views.panes[1];
  bool has_art = panes->items->views.deep.aimed || player->art.count > 0;
  bool is_shown = tb_player_views_show(&player->views, 3) && (has_art || player->colliders.count > 0);
  if (!is_shown || !tb_pane_is_whole(player, panes->items)) tb_target_clear(tb_color_opaque(background));
  if (!is_shown) return;
  renderer->lighting = lighting_of(player, world, background);
  renderer->lamps.count = 0;
  // An editor shows colliders unasked, and its lamps are still being placed.
  if (is_plain || player->views.imposed) tb_lamps_gather_3d(&renderer->lamps, world, alpha);
  renderer->resources = (TbResources){world, &player->textures, &renderer->models};
  for (int i = 0; i < panes->count; i++) draw_pane(player, i, tb_color_opaque(background));
}
