#include "player/player.h"

void tb_player_frame_world(TbPlayer *player, TbWorld *world) {
  player->views = (TbPlayerViews){0};
  for (int dimensions = 2; dimensions <= 3; dimensions++) {
    if (tb_views_from_world(&player->views.shown, world, dimensions, (TbMoment){player->screen, 1, true}))
      continue;
    tb_views_aim(&player->views.art, world, dimensions, player->screen, false);
    tb_views_aim(&player->views.colliders, world, dimensions, player->screen, true);
  }
}

static TbLens lens_of(const TbPlayer *player, int dimensions) {
  return (TbLens){&player->views.shown, dimensions, player->screen, player->pixel_scale};
}

// The debug view keeps the art's view if there is one, so that nothing moves when it is switched on.
static const TbViews *stand_in(TbPlayer *player, TbWorld *world, int dimensions) {
  TbPlayerViews *views = &player->views;
  tb_views_aim(&views->art, world, dimensions, player->screen, false);
  if (player->debug == TB_DEBUG_OFF || tb_views_are_aimed(&views->art, dimensions)) return &views->art;
  tb_views_aim(&views->colliders, world, dimensions, player->screen, true);
  return &views->colliders;
}

TbLens tb_player_lens(TbPlayer *player, TbWorld *world, int dimensions, double alpha) {
  TbViews *shown = &player->views.shown;
  TbMoment moment = {player->screen, alpha, true};
  if (!player->views.imposed && !tb_views_from_world(shown, world, dimensions, moment))
    tb_views_copy(shown, stand_in(player, world, dimensions), dimensions);
  return lens_of(player, dimensions);
}

bool tb_player_project(const TbPlayer *player, int dimensions, TbVec3 *point) {
  TbLens lens = lens_of(player, dimensions);
  TbVec3 same = *point;
  lens.pixel_scale = 1;
  return tb_lens_project(&lens, point, &same);
}

void tb_player_set_panel(TbPlayer *player, double width, double height, double pixel_scale,
                         const TbViewpoint *viewpoint) {
  player->is_panel = true;
  player->screen = tb_vec3(tb_max(1, width), tb_max(1, height), 0);
  player->pixel_scale = pixel_scale;
  player->views.imposed = viewpoint ? viewpoint->dimensions : 0;
  if (!viewpoint) return;
  TbVec3 spread = tb_scale(player->screen, 0.5 / viewpoint->scale);
  TbMat3 axes = {viewpoint->right, viewpoint->up, viewpoint->back};
  if (viewpoint->dimensions == 2)
    player->views.shown.flat = (TbView2D){tb_sub(viewpoint->eye, spread), viewpoint->scale, true};
  else
    player->views.shown.deep = (TbView3D){viewpoint->eye, axes, spread, viewpoint->near, .aimed = true};
}

void tb_player_viewpoint(const TbPlayer *player, int dimensions, TbViewpoint *viewpoint) {
  const TbView2D *flat = &player->views.shown.flat;
  const TbView3D *deep = &player->views.shown.deep;
  if (dimensions == 2)
    *viewpoint =
        (TbViewpoint){2, tb_add_scaled(flat->corner, player->screen, 0.5 / flat->zoom), .scale = flat->zoom};
  else
    *viewpoint = (TbViewpoint){
        3,         deep->eye, deep->axes.x, deep->axes.y, deep->axes.z, player->screen.y / 2 / deep->spread.y,
        deep->near};
}
