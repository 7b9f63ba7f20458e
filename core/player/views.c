#include "player/player.h"
#include "tumble/entity.h"

static TbPane pane_for(const TbPlayer *player, TbEntity entity, const TbCamera *camera) {
  TbRectangle area = tb_camera_viewport(camera, player->screen);
  double across = player->picture.width / player->screen.x, down = player->picture.height / player->screen.y;
  TbCanvasClip clip = {.left = (int)tb_snap_to_pixel(area.x * across),
                       .top = (int)tb_snap_to_pixel(area.y * down),
                       .right = (int)tb_snap_to_pixel((area.x + area.width) * across),
                       .bottom = (int)tb_snap_to_pixel((area.y + area.height) * down)};
  return (TbPane){entity, {.flat.zoom = 1}, area, clip, !camera || camera->shows_drawing};
}

// Keeps what is left of a patch once the panes from `next` on are cut out of it.
static void add_uncovered(TbPanes *panes, TbPatch patch, int next) {
  TbCanvasClip box = patch.clip;
  if (box.right <= box.left || box.bottom <= box.top) return;
  if (next == panes->count) {
    tb_array_push(&panes->patches, patch);
    return;
  }
  TbCanvasClip cover = panes->items[next].clip;
  if (cover.left >= box.right || cover.right <= box.left || cover.top >= box.bottom ||
      cover.bottom <= box.top) {
    add_uncovered(panes, patch, next + 1);
    return;
  }
  int top = tb_max(box.top, cover.top), bottom = tb_min(box.bottom, cover.bottom);
  const int sides[][4] = {{box.left, box.top, box.right, top},
                          {box.left, bottom, box.right, box.bottom},
                          {box.left, top, cover.left, bottom},
                          {cover.right, top, box.right, bottom}};
  for (int i = 0; i < TB_COUNT(sides); i++) {
    patch.clip =
        (TbCanvasClip){.left = sides[i][0], .top = sides[i][1], .right = sides[i][2], .bottom = sides[i][3]};
    add_uncovered(panes, patch, next + 1);
  }
}

static void find_patches(TbPanes *panes) {
  panes->patches.count = 0;
  for (int i = 0; i < panes->count; i++)
    add_uncovered(panes, (TbPatch){&panes->items[i], panes->items[i].clip}, i + 1);
}

static TbViews *use_one_pane(TbPlayer *player, int dimensions) {
  TbPanes *panes = &player->views.panes[dimensions - 2];
  panes->items[0] = pane_for(player, TB_NO_ENTITY, NULL);
  panes->count = 1;
  find_patches(panes);
  return &panes->items[0].views;
}

void tb_player_views_init(TbPlayer *player) {
  for (int dimensions = 2; dimensions <= 3; dimensions++) use_one_pane(player, dimensions);
  player->view_2d = TB_NO_TRANSFORM;
}

void tb_player_views_free(TbPlayerViews *views) {
  for (int i = 0; i < TB_COUNT(views->panes); i++) tb_array_free(&views->panes[i].patches);
}

// The debug view keeps the art's view if there is one, so that nothing moves when it is switched on.
static const TbViews *stand_in(TbPlayer *player, TbWorld *world, int dimensions) {
  TbPlayerViews *views = &player->views;
  tb_views_aim(&views->art, world, dimensions, player->screen, false);
  if (player->debug == TB_DEBUG_OFF || tb_views_are_aimed(&views->art, dimensions)) return &views->art;
  tb_views_aim(&views->colliders, world, dimensions, player->screen, true);
  return &views->colliders;
}

// False if the world has no view of its own.
static bool find_panes(TbPlayer *player, TbWorld *world, int dimensions, double alpha) {
  TbPanes *panes = &player->views.panes[dimensions - 2];
  TbMoment moment = {player->screen, alpha, true};
  TbCameraList cameras;
  tb_cameras_shown(world, dimensions, &cameras);
  if (cameras.count == 0) {
    TbViews *views = use_one_pane(player, dimensions);
    if (tb_views_from_world(views, world, TB_NO_ENTITY, dimensions, moment)) return true;
    tb_views_copy(views, stand_in(player, world, dimensions), dimensions);
    return false;
  }
  panes->count = cameras.count;
  for (int i = 0; i < cameras.count; i++) {
    TbEntity entity = cameras.items[i];
    panes->items[i] =
        pane_for(player, entity, tb_entity_trait(world, entity, tb_twin(TB_CAMERA_2D, dimensions)));
    tb_views_from_world(&panes->items[i].views, world, entity, dimensions, moment);
  }
  find_patches(panes);
  return true;
}

void tb_player_frame_world(TbPlayer *player, TbWorld *world) {
  TbPlayerViews *views = &player->views;
  views->art = views->colliders = (TbViews){0};
  views->imposed = 0;
  for (int dimensions = 2; dimensions <= 3; dimensions++) {
    if (!find_panes(player, world, dimensions, 1))
      tb_views_aim(&views->colliders, world, dimensions, player->screen, true);
  }
}

void tb_player_find_panes(TbPlayer *player, TbWorld *world, double alpha) {
  for (int dimensions = 3; dimensions >= 2; dimensions--) {
    if (player->views.imposed) {
      // The picture may have a new size.
      TbViews given = player->views.panes[dimensions - 2].items[0].views;
      *use_one_pane(player, dimensions) = given;
    } else {
      find_panes(player, world, dimensions, alpha);
    }
  }
}

TbLens tb_pane_lens(const TbPlayer *player, const TbPane *pane, int dimensions) {
  return (TbLens){&pane->views, dimensions, pane->viewport, player->pixel_scale};
}

bool tb_pane_is_whole(const TbPlayer *player, const TbPane *pane) {
  return pane->viewport.width == player->screen.x && pane->viewport.height == player->screen.y;
}

void tb_player_use_pane(TbPlayer *player, const TbPane *pane, const TbCanvasClip *clip) {
  const TbView2D *view = &pane->views.flat;
  TbPose pose = {tb_lens_pixel_2d(&(TbLens){&pane->views, 2, pane->viewport, 1}, TB_ZERO),
                 tb_quat_inverse(tb_view_turn(view))};
  player->view_2d = tb_transform_of(pose, tb_splat(view->zoom));
  player->pen.pane_clip = clip;
  tb_pen_apply_clips(player, &player->pen.clips, player->pen.outer_clips);
}

bool tb_player_project(const TbPlayer *player, TbEntity camera, int dimensions, TbVec3 *point) {
  const TbPanes *panes = &player->views.panes[dimensions - 2];
  for (const TbPane *pane = panes->items; pane < panes->items + panes->count; pane++) {
    TbVec3 same = *point;
    if (!camera || pane->entity == camera)
      return tb_lens_project(&(TbLens){&pane->views, dimensions, pane->viewport, 1}, point, &same);
  }
  return false;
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
  TbViews *views = use_one_pane(player, viewpoint->dimensions);
  if (viewpoint->dimensions == 2)
    views->flat = (TbView2D){tb_sub(viewpoint->eye, spread), viewpoint->scale, .aimed = true};
  else
    views->deep = (TbView3D){viewpoint->eye,  axes,          spread,
                             viewpoint->near, .aimed = true, .is_distant = spread.y < 0.005};
}

void tb_player_viewpoint(const TbPlayer *player, int dimensions, TbViewpoint *viewpoint) {
  const TbPane *pane = player->views.panes[dimensions - 2].items;
  const TbView3D *deep = &pane->views.deep;
  TbRectangle area = pane->viewport;
  *viewpoint = (TbViewpoint){dimensions, .middle = {area.x + area.width / 2, area.y + area.height / 2, 0}};
  if (dimensions == 2) {
    TbQuat turn = tb_view_turn(&pane->views.flat);
    TbVec3 unused;
    tb_lens_ray(&(TbLens){&pane->views, 2, area, 1}, viewpoint->middle, &viewpoint->eye, &unused);
    viewpoint->right = tb_rotate(turn, tb_vec3(1, 0, 0));
    viewpoint->up = tb_rotate(turn, tb_vec3(0, -1, 0));
    viewpoint->back = tb_vec3(0, 0, -1);
    viewpoint->scale = pane->views.flat.zoom;
  } else {
    viewpoint->eye = deep->eye;
    viewpoint->right = deep->axes.x;
    viewpoint->up = deep->axes.y;
    viewpoint->back = deep->axes.z;
    viewpoint->scale = area.height / 2 / deep->spread.y;
    viewpoint->near = deep->near;
  }
}
