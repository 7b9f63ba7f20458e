#include "player/player.h"
#include "tumble/entity.h"
#include "tumble/world.h"

static double units_per_meter(TbWorld *world, int dimensions) {
  TbTrait trait = tb_twin(TB_PHYSICS_2D, dimensions);
  const TbEntityList *owners = tb_world_with_trait(world, trait);
  if (owners->count == 0)
    return tb_trait_field(trait, dimensions == 2 ? "pixelsPerMeter" : "unitsPerMeter")->initial;
  const TbPhysicsSettings *settings = tb_entity_trait(world, owners->items[0], trait);
  return settings->units_per_meter;
}

static bool is_aimed(const TbViews *cameras, int dimensions) {
  return dimensions == 2 ? cameras->flat.aimed : cameras->deep.aimed;
}

// Aims the dimension's view if it has had nothing to aim at yet.
static void aim(TbViews *views, TbVec3 screen, TbWorld *world, int dimensions, bool at_colliders) {
  if (is_aimed(views, dimensions)) return;
  TbDrawables list = {0};
  if (at_colliders)
    tb_drawables_gather_colliders(&list, world, dimensions);
  else
    tb_drawables_gather_art(&list, world, dimensions, 1);
  if (dimensions == 2)
    views->flat = tb_view_frame_2d(&list, screen, units_per_meter(world, 2));
  else
    views->deep = tb_view_frame_3d(&list, screen, units_per_meter(world, 3));
  tb_array_free(&list);
}

void tb_player_frame_world(TbPlayer *player, TbWorld *world) {
  player->aim = (TbAim){0};
  for (int dimensions = 2; dimensions <= 3; dimensions++) {
    aim(&player->aim.art, player->screen, world, dimensions, false);
    aim(&player->aim.colliders, player->screen, world, dimensions, true);
  }
}

// The debug view keeps the art's camera if there is one, so that nothing moves when it is switched on.
static TbLens lens_of(const TbPlayer *player, int dimensions) {
  bool on_art = player->debug == TB_DEBUG_OFF || is_aimed(&player->aim.art, dimensions);
  return (TbLens){on_art ? &player->aim.art : &player->aim.colliders, dimensions, player->screen,
                  player->pixel_scale};
}

TbLens tb_player_lens(TbPlayer *player, TbWorld *world, int dimensions, double alpha) {
  (void)alpha;
  aim(&player->aim.art, player->screen, world, dimensions, false);
  if (player->debug != TB_DEBUG_OFF) aim(&player->aim.colliders, player->screen, world, dimensions, true);
  return lens_of(player, dimensions);
}

bool tb_player_project(const TbPlayer *player, int dimensions, TbVec3 *point) {
  TbLens lens = lens_of(player, dimensions);
  TbVec3 same = *point;
  lens.pixel_scale = 1;
  return tb_lens_project(&lens, point, &same);
}
