#include "tumble/player.h"

#include "player/debug.h"
#include "player/draw_2d.h"
#include "player/draw_3d.h"
#include "player/labels.h"
#include "player/target.h"
#include "player/window.h"
#include "tumble/entity.h"
#include "tumble/world.h"

struct TbPlayer {
  TbWindow window;
  TbVec3 screen;      // the size of screen space
  double pixel_scale; // pixels to a unit of screen space
  TbColor background;
  TbTarget picture, picture_3d;
  TbCanvas canvas;
  TbRenderer3D renderer_3d;
  TbLabels labels;
  TbCameras art_cameras, collider_cameras;
  TbDrawables art, colliders;
  TbDebugView debug;
};

static const TbColor DEFAULT_BACKGROUND = {27, 32, 48, 255, true};

// Closing SDL clears its own copy.
static char last_error[1024];

static void keep_error(void) { SDL_strlcpy(last_error, SDL_GetError(), sizeof last_error); }

const char *tb_player_error(void) { return last_error; }

// The picture has the shape of screen space, and is as large as the window allows.
static bool use_picture(TbPlayer *player) {
  int width, height;
  SDL_GL_GetDrawableSize(player->window.handle, &width, &height);
  player->pixel_scale = tb_min(width / player->screen.x, height / player->screen.y);
  player->canvas.width = width = (int)tb_max(1, round(player->screen.x * player->pixel_scale));
  player->canvas.height = height = (int)tb_max(1, round(player->screen.y * player->pixel_scale));
  if (tb_target_use(&player->picture, width, height, false)) return true;
  SDL_SetError("the graphics driver cannot draw a picture of %d by %d; make the window smaller", width,
               height);
  return false;
}

TbPlayer *tb_player_open(const TbPlayerOptions *options) {
  TbPlayer *player = tb_alloc(sizeof *player);
  player->screen = tb_vec3(tb_max(1, options->width), tb_max(1, options->height), 0);
  player->background = options->background;
  if (!tb_window_open(&player->window, options) || !tb_canvas_init(&player->canvas) ||
      !tb_renderer_3d_init(&player->renderer_3d) || !use_picture(player)) {
    keep_error();
    tb_player_close(player);
    return NULL;
  }
  // The picture stays opaque, or a compositor would show the desktop through it.
  glEnable(GL_BLEND);
  glBlendFuncSeparate(GL_SRC_ALPHA, GL_ONE_MINUS_SRC_ALPHA, GL_ZERO, GL_ONE);
  return player;
}

void tb_player_close(TbPlayer *player) {
  if (!player) return;
  tb_array_free(&player->art);
  tb_array_free(&player->colliders);
  tb_labels_free(&player->labels);
  tb_renderer_3d_free(&player->renderer_3d);
  tb_canvas_free(&player->canvas);
  tb_window_close(&player->window);
  free(player);
}

bool tb_player_poll(TbPlayer *player, TbPlayerEvent *event) {
  (void)player;
  return tb_window_poll(event);
}

static double units_per_meter(TbWorld *world, int dimensions) {
  TbTrait trait = tb_trait_twin(TB_PHYSICS_2D, dimensions);
  const TbEntityList *owners = tb_world_with_trait(world, trait);
  if (owners->count == 0)
    return tb_trait_field(trait, dimensions == 2 ? "pixelsPerMeter" : "unitsPerMeter")->initial;
  const TbPhysicsSettings *settings = tb_entity_trait(world, owners->items[0], trait);
  return settings->units_per_meter;
}

static bool is_aimed(const TbCameras *cameras, int dimensions) {
  return dimensions == 2 ? cameras->flat.aimed : cameras->deep.aimed;
}

// Aims the dimension's camera at the list if it has had nothing to aim at yet.
static void aim(TbCameras *cameras, const TbDrawables *list, TbVec3 screen, TbWorld *world, int dimensions) {
  if (is_aimed(cameras, dimensions)) return;
  if (dimensions == 2)
    cameras->flat = tb_camera_frame_2d(list, screen, units_per_meter(world, 2));
  else
    cameras->deep = tb_camera_frame_3d(list, screen, units_per_meter(world, 3));
}

static void gather(TbPlayer *player, TbWorld *world, int dimensions, double alpha, bool with_colliders) {
  tb_drawables_gather_art(&player->art, world, dimensions, alpha);
  aim(&player->art_cameras, &player->art, player->screen, world, dimensions);
  player->colliders.count = 0;
  if (!with_colliders) return;
  // Dimmed, or it would swallow the marks of its own colour.
  tb_array_each (drawable, &player->art) drawable->color = tb_color_shade(drawable->color, 0.5);
  tb_drawables_gather_colliders(&player->colliders, world, dimensions);
  aim(&player->collider_cameras, &player->colliders, player->screen, world, dimensions);
}

void tb_player_frame_world(TbPlayer *player, TbWorld *world) {
  player->art_cameras = player->collider_cameras = (TbCameras){0};
  gather(player, world, 2, 1, true);
  gather(player, world, 3, 1, true);
}

// The debug view keeps the art's camera if there is one, so that nothing moves when it is switched on.
static TbLens lens_of(const TbPlayer *player, int dimensions) {
  bool on_art = player->debug == TB_DEBUG_OFF || is_aimed(&player->art_cameras, dimensions);
  const TbCameras *cameras = on_art ? &player->art_cameras : &player->collider_cameras;
  return (TbLens){cameras, dimensions, player->screen, player->pixel_scale};
}

bool tb_player_project(const TbPlayer *player, int dimensions, TbVec3 *point) {
  TbLens lens = lens_of(player, dimensions);
  TbVec3 same = *point;
  lens.pixel_scale = 1;
  return tb_lens_project(&lens, point, &same);
}

void tb_player_set_debug_view(TbPlayer *player, TbDebugView view) { player->debug = view; }

int tb_player_model_count(const TbPlayer *player) { return player->renderer_3d.models.count; }

static void clear(TbColor color) {
  glClearColor(color.r / 255.0f, color.g / 255.0f, color.b / 255.0f, 1);
  glClear(GL_COLOR_BUFFER_BIT | GL_DEPTH_BUFFER_BIT);
}

static void draw_3d(TbPlayer *player, TbWorld *world, double alpha) {
  bool is_plain = player->debug == TB_DEBUG_OFF, shows_art = player->debug != TB_DEBUG_ONLY;
  TbColor background = is_plain && player->background.is_set ? player->background : DEFAULT_BACKGROUND;
  gather(player, world, 3, alpha, !is_plain);
  bool has_art = player->art_cameras.deep.aimed || player->art.count > 0;
  TbLens lens = lens_of(player, 3);
  if (!has_art && player->colliders.count == 0) {
    clear(background);
    return;
  }
  tb_target_use(&player->picture_3d, player->picture.width, player->picture.height, true);
  clear(background);
  if (is_plain && !player->background.is_set) tb_draw_sky(&player->renderer_3d);
  if (shows_art) tb_draw_3d(&player->renderer_3d, &player->art, &lens.cameras->deep, !is_plain);
  tb_debug_draw_colliders_3d(&player->renderer_3d, &player->colliders, &lens, !shows_art);
  tb_target_copy(&player->picture_3d, player->picture.framebuffer, 0, 0);
}

static void draw_2d(TbPlayer *player, TbWorld *world, double alpha) {
  gather(player, world, 2, alpha, player->debug != TB_DEBUG_OFF);
  TbLens lens = lens_of(player, 2);
  if (player->debug != TB_DEBUG_ONLY) tb_draw_2d(&player->canvas, &player->art, &lens);
  tb_debug_draw_colliders_2d(&player->canvas, &player->colliders, &lens);
}

void tb_player_draw_world(TbPlayer *player, TbWorld *world, double alpha) {
  tb_canvas_flush(&player->canvas);
  tb_labels_sweep(&player->labels);
  tb_model_cache_sweep(&player->renderer_3d.models);
  use_picture(player);

  // Contacts and joints are known only at ticks, and the bodies must line up with them.
  if (player->debug != TB_DEBUG_OFF) alpha = 1;
  draw_3d(player, world, alpha);
  draw_2d(player, world, alpha);
  if (player->debug == TB_DEBUG_OFF) return;
  for (int dimensions = 3; dimensions >= 2; dimensions--) {
    TbLens lens = lens_of(player, dimensions);
    tb_debug_draw_marks(&player->canvas, world, &lens);
  }
}

void tb_player_draw_text(TbPlayer *player, const char *text, double x, double y, const TbTextStyle *style) {
  TbTextStyle in_pixels = *style;
  in_pixels.size *= player->pixel_scale;
  in_pixels.width *= player->pixel_scale;
  TbVec3 at = tb_scale(tb_vec3(x, y, 0), player->pixel_scale);
  tb_labels_draw(&player->labels, &player->canvas, text, at, in_pixels);
}

void tb_player_draw_rectangle(TbPlayer *player, double x, double y, double width, double height,
                              const TbColor *color) {
  TbBounds area = {tb_scale(tb_vec3(x, y, 0), player->pixel_scale),
                   tb_scale(tb_vec3(x + width, y + height, 0), player->pixel_scale)};
  tb_canvas_rectangle(&player->canvas, area, 0, *color);
}

bool tb_player_screenshot(TbPlayer *player, const char *path) {
  tb_canvas_flush(&player->canvas);
  if (tb_target_save(&player->picture, path)) return true;
  keep_error();
  return false;
}

void tb_player_present(TbPlayer *player) {
  int width, height;
  SDL_GL_GetDrawableSize(player->window.handle, &width, &height);
  tb_canvas_flush(&player->canvas);
  glBindFramebuffer(GL_FRAMEBUFFER, 0);
  clear((TbColor){0});
  const TbTarget *picture = &player->picture;
  tb_target_copy(picture, 0, (width - picture->width) / 2, (height - picture->height) / 2);
  tb_window_swap(&player->window);
}
