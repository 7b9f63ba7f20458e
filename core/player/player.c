#include "player/player.h"

#include "player/debug/debug.h"

static const TbTargetFormat PICTURE_FORMAT = {.color = TB_ATTACH_TEXTURE};

// Closing SDL clears its own copy.
static char last_error[1024];

void tb_player_keep_error(void) { SDL_strlcpy(last_error, SDL_GetError(), sizeof last_error); }

const char *tb_player_error(void) { return last_error; }

// The picture has the shape of screen space, and is as large as the window allows.
static bool use_picture(TbPlayer *player) {
  int width, height;
  SDL_GL_GetDrawableSize(player->window.handle, &width, &height);
  if (!player->is_panel) player->pixel_scale = tb_min(width / player->screen.x, height / player->screen.y);
  player->canvas.width = width = (int)tb_max(1, round(player->screen.x * player->pixel_scale));
  player->canvas.height = height = (int)tb_max(1, round(player->screen.y * player->pixel_scale));
  if (tb_target_use(&player->picture, PICTURE_FORMAT, width, height)) return true;
  SDL_SetError("the graphics driver cannot draw a picture of %d by %d; make the window smaller", width,
               height);
  return false;
}

TbPlayer *tb_player_open(const TbPlayerOptions *options) {
  TbPlayer *player = tb_alloc(sizeof *player);
  player->screen = tb_vec3(tb_max(1, options->width), tb_max(1, options->height), 0);
  player->background = options->background;
  player->pen.transform = TB_NO_TRANSFORM;
  if (!tb_window_open(&player->window, options) || !tb_canvas_init(&player->canvas, &player->textures) ||
      !tb_renderer_3d_init(&player->renderer_3d) || !use_picture(player)) {
    tb_player_keep_error();
    tb_player_close(player);
    return NULL;
  }
  player->renderer_3d.effects.shaders = &player->canvas.shaders;
  tb_player_views_init(player);
  return player;
}

void tb_player_close(TbPlayer *player) {
  if (!player) return;
  tb_array_free(&player->art);
  tb_array_free(&player->colliders);
  tb_array_free(&player->outline);
  tb_array_free(&player->thumbnails.pictures);
  tb_guides_free(&player->guides);
  tb_pen_state_free(&player->pen);
  tb_calls_free(&player->kept);
  tb_array_free(&player->particles.puffs);
  tb_player_views_free(&player->views);
  tb_light_renderer_free(&player->lights);
  tb_glyphs_free(&player->glyphs);
  tb_renderer_3d_free(&player->renderer_3d);
  tb_canvas_free(&player->canvas);
  tb_texture_cache_free(&player->textures);
  tb_window_close(&player->window);
  free(player);
}

void tb_player_restyle(TbPlayer *player, const char *title, const TbColor *background) {
  SDL_SetWindowTitle(player->window.handle, title);
  player->background = *background;
}

void tb_player_set_cursor(TbPlayer *player, TbCursor cursor) {
  tb_window_set_cursor(&player->window, cursor);
}

void tb_player_set_fullscreen(TbPlayer *player, bool fullscreen) {
  tb_window_set_fullscreen(&player->window, fullscreen);
}

bool tb_player_poll(TbPlayer *player, TbPlayerEvent *event) { return tb_window_poll(&player->window, event); }

void tb_player_pointer(const TbPlayer *player, TbVec3 *point) { tb_window_pointer(&player->window, point); }

void tb_player_place_caret(TbPlayer *player, double x, double y, double height) {
  tb_window_place_caret(&player->window, x, y, height);
}

void tb_player_set_debug_view(TbPlayer *player, TbDebugView view) { player->debug = view; }

void tb_player_set_guides(TbPlayer *player, const TbGuide *guides, int count) {
  tb_guides_set(&player->guides, guides, count);
}

int tb_player_model_count(const TbPlayer *player) { return player->renderer_3d.models.count; }

void tb_player_draw_world(TbPlayer *player, TbWorld *world, double alpha) {
  tb_canvas_flush(&player->canvas);
  player->stats = (TbFrameStats){0};
  player->canvas.draw_calls = player->renderer_3d.draw_calls = 0;
  tb_texture_cache_sweep(&player->textures);
  tb_model_cache_sweep(&player->renderer_3d.models);
  use_picture(player);

  // Contacts and joints are known only at ticks, and the bodies must line up with them.
  if (player->debug != TB_DEBUG_OFF) alpha = 1;
  tb_player_set_time(player, world, alpha);
  tb_player_find_panes(player, world, alpha);
  tb_pass_3d(player, world, alpha);
  if (tb_player_views_show(&player->views, 2)) tb_pass_2d(player, world, alpha);
  tb_calls_free(&player->kept);
  tb_pass_screen_shaders(player, world, false);
  if (player->debug == TB_DEBUG_OFF) return;
  for (int dimensions = 3; dimensions >= 2; dimensions--) {
    if (!tb_player_views_show(&player->views, dimensions)) continue;
    tb_array_each (patch, &player->views.panes[dimensions - 2].patches) {
      TbLens lens = tb_pane_lens(player, patch->pane, dimensions);
      tb_canvas_set_clip(&player->canvas, &patch->clip);
      tb_debug_draw_marks(&player->canvas, world, &lens);
    }
  }
  tb_canvas_set_clip(&player->canvas, &TB_NO_CLIP);
}

const TbFrameStats *tb_player_stats(TbPlayer *player) {
  tb_canvas_flush(&player->canvas);
  player->stats.draw_calls = player->canvas.draw_calls + player->renderer_3d.draw_calls;
  return &player->stats;
}

void tb_player_place_picture(TbPlayer *player, int x, int y) {
  int width, height;
  SDL_GL_GetDrawableSize(player->window.handle, &width, &height);
  tb_canvas_flush(&player->canvas);
  tb_target_use_window();
  if (x != 0 || y != 0 || width != player->picture.width || height != player->picture.height)
    tb_target_clear((TbColor){.a = 255});
  tb_target_copy_from(&player->picture, x, height - y - player->picture.height);
}

void tb_player_swap(TbPlayer *player) {
  tb_window_swap(&player->window);
  // What is drawn next goes over the last picture, even if no world is drawn first.
  tb_target_use(&player->picture, PICTURE_FORMAT, player->picture.width, player->picture.height);
}

void tb_player_present(TbPlayer *player) {
  int width, height;
  SDL_GL_GetDrawableSize(player->window.handle, &width, &height);
  tb_player_place_picture(player, (width - player->picture.width) / 2, (height - player->picture.height) / 2);
  tb_player_swap(player);
}
