#include "player/player.h"

void tb_player_frame_world(TbPlayer *player, TbWorld *world) {
  player->aim = (TbAim){0};
  for (int dimensions = 2; dimensions <= 3; dimensions++) {
    if (tb_views_from_world(&player->aim.shown, world, dimensions, (TbMoment){player->screen, 1, true}))
      continue;
    tb_views_aim(&player->aim.art, world, dimensions, player->screen, false);
    tb_views_aim(&player->aim.colliders, world, dimensions, player->screen, true);
  }
}

static TbLens lens_of(const TbPlayer *player, int dimensions) {
  return (TbLens){&player->aim.shown, dimensions, player->screen, player->pixel_scale};
}

// The debug view keeps the art's view if there is one, so that nothing moves when it is switched on.
static const TbViews *stand_in(TbPlayer *player, TbWorld *world, int dimensions) {
  TbAim *aim = &player->aim;
  tb_views_aim(&aim->art, world, dimensions, player->screen, false);
  if (player->debug == TB_DEBUG_OFF || tb_views_are_aimed(&aim->art, dimensions)) return &aim->art;
  tb_views_aim(&aim->colliders, world, dimensions, player->screen, true);
  return &aim->colliders;
}

TbLens tb_player_lens(TbPlayer *player, TbWorld *world, int dimensions, double alpha) {
  TbViews *shown = &player->aim.shown;
  if (!tb_views_from_world(shown, world, dimensions, (TbMoment){player->screen, alpha, true}))
    tb_views_copy(shown, stand_in(player, world, dimensions), dimensions);
  return lens_of(player, dimensions);
}

bool tb_player_project(const TbPlayer *player, int dimensions, TbVec3 *point) {
  TbLens lens = lens_of(player, dimensions);
  TbVec3 same = *point;
  lens.pixel_scale = 1;
  return tb_lens_project(&lens, point, &same);
}
