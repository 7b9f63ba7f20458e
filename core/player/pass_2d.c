// The 2D world in one frame.
#include "player/art_2d.h"
#include "player/debug/debug.h"
#include "player/draw2d/draw_2d.h"
#include "player/player.h"
#include "tumble/entity.h"
#include "tumble/world.h"

// Renderables, puffs and the calls of scripts come in drawing order, and are merged. This is how far each has
// got.
typedef struct Merge {
  TbPlayer *player;
  TbWorld *world;
  const TbLens *lens;
  double time;
  int art, puff, call;
} Merge;

static void draw_art(TbPlayer *player, TbWorld *world, TbDrawable *drawable, const TbLens *lens) {
  // Dimmed, or it would swallow the marks of its own colour.
  if (player->debug != TB_DEBUG_OFF) drawable->color = tb_color_shade(drawable->color, 0.5);
  tb_drawable_to_pixels(drawable, lens);
  tb_draw_art_2d(player, world, drawable, lens);
}

static double art_order(const Merge *merge) {
  const TbDrawables *art = &merge->player->art;
  return merge->art < art->count ? art->items[merge->art].order : INFINITY;
}

static double puff_order(const Merge *merge) {
  const TbPuffs *puffs = &merge->player->particles.puffs;
  return merge->puff < puffs->count ? puffs->items[merge->puff].spray->fields.order : INFINITY;
}

static void draw_below(Merge *merge, double limit) {
  TbPlayer *player = merge->player;
  for (;;) {
    double order = tb_min(tb_min(art_order(merge), puff_order(merge)), limit);
    merge->call = tb_calls_draw_below(player, merge->call, order);
    if (order == limit) return;
    if (art_order(merge) == order) {
      draw_art(player, merge->world, &player->art.items[merge->art++], merge->lens);
      player->stats.drawn++;
    } else {
      const TbPuff *puff = &player->particles.puffs.items[merge->puff++];
      player->stats.particles +=
          tb_draw_puff(&player->particles, &player->canvas, puff, merge->lens, merge->time);
    }
  }
}

// Nothing could be edited in the dark.
static TbAmbient2D ambient_of(const TbPlayer *player, TbWorld *world) {
  const double least_for_editing = 0.4;
  const TbEntityList *owners = tb_world_with_trait(world, TB_AMBIENT_2D);
  if (owners->count == 0) return (TbAmbient2D){.intensity = 1, .unlit_order = INFINITY};
  TbAmbient2D ambient = *(const TbAmbient2D *)tb_entity_trait(world, owners->items[0], TB_AMBIENT_2D);
  if (player->views.imposed && ambient.intensity < 1) {
    ambient.color = TB_WHITE;
    ambient.intensity = tb_max(ambient.intensity, least_for_editing);
  }
  return ambient;
}

// A camera's range of orders that runs to the end of the field's has no end, since scripts may pass it.
static double order_limit(double field) { return fabs(field) < 1e9 ? field : copysign(INFINITY, field); }

static void draw_all(TbPlayer *player, TbWorld *world, const TbCamera *camera, const TbLens *lens,
                     double alpha) {
  TbBounds view = tb_view_bounds(lens);
  player->stats.examined += tb_drawables_gather_in_sight(&player->art, world, view, alpha);
  tb_puffs_gather(&player->particles.puffs, world, view);
  double start = camera ? order_limit(camera->min_order) : -INFINITY;
  double end = camera ? nextafter(order_limit(camera->max_order), INFINITY) : INFINITY;
  Merge merge = {player, world, lens, tb_particles_time(world, alpha),
                 .call = tb_calls_first_from(&player->kept, start)};
  if (camera && !camera->shows_drawing) merge.call = player->kept.calls.count;
  while (art_order(&merge) < start) merge.art++;
  while (puff_order(&merge) < start) merge.puff++;
  if (player->debug == TB_DEBUG_OFF && (!camera || camera->is_lit)) {
    TbAmbient2D ambient = ambient_of(player, world);
    draw_below(&merge, tb_min(ambient.unlit_order, end));
    tb_draw_lights(&player->lights, &player->canvas, world, &ambient, lens, alpha);
  }
  draw_below(&merge, end);
}

static bool overlaps_earlier(const TbPanes *panes, const TbPane *pane) {
  const TbCanvasClip *a = &pane->clip;
  for (const TbPane *other = panes->items; other < pane; other++) {
    const TbCanvasClip *b = &other->clip;
    if (a->left < b->right && b->left < a->right && a->top < b->bottom && b->top < a->bottom) return true;
  }
  return false;
}

// With no background of its own, a view lets the 3D world show through, but not another view.
static void fill_background(TbPlayer *player, const TbPane *pane, TbColor color) {
  if (!color.is_set && !overlaps_earlier(&player->views.panes[0], pane)) return;
  if (!color.is_set)
    color = tb_color_opaque(player->background.is_set ? player->background : TB_DEFAULT_BACKGROUND);
  TbCanvasClip box = pane->clip;
  TbVec3 corners[] = {
      {box.left, box.top, 0}, {box.right, box.top, 0}, {box.right, box.bottom, 0}, {box.left, box.bottom, 0}};
  tb_canvas_piece(&player->canvas, &(TbOutline){corners, 4, 4}, color);
}

static void draw_pane(TbPlayer *player, TbWorld *world, const TbPane *pane, double alpha) {
  const TbCamera *camera = tb_entity_trait(world, pane->entity, TB_CAMERA_2D);
  TbLens lens = tb_pane_lens(player, pane, 2);
  tb_player_use_pane(player, pane, tb_pane_is_whole(player, pane) ? NULL : &pane->clip);
  player->canvas.blend = TB_BLEND_ALPHA;
  if (camera) fill_background(player, pane, camera->background);
  if (player->debug != TB_DEBUG_ONLY) draw_all(player, world, camera, &lens, alpha);
  player->canvas.blend = TB_BLEND_ALPHA;
  if (player->debug == TB_DEBUG_OFF) return;
  tb_drawables_gather_colliders(&player->colliders, world, 2);
  tb_debug_draw_colliders_2d(&player->canvas, &player->colliders, &lens);
}

void tb_pass_2d(TbPlayer *player, TbWorld *world, double alpha) {
  const TbPanes *panes = &player->views.panes[0];
  for (int i = 0; i < panes->count; i++) draw_pane(player, world, &panes->items[i], alpha);
  tb_player_use_pane(player, panes->items, NULL);
}
