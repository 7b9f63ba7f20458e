// The SDL window with its OpenGL context, its pointer and its pace.
#pragma once

#include "tumble/player.h"

#include <SDL.h>

typedef struct TbWindow {
  SDL_Window *handle;
  SDL_GLContext context;
  double last_swap;
  TbVec3 screen, pointer; // the size of screen space, and a point in it
  TbCursor cursor;
  bool is_fullscreen, has_started_pads;
} TbWindow;

// On failure the reason is in SDL_GetError, and the window must still be closed.
bool tb_window_open(TbWindow *window, const TbPlayerOptions *options);
void tb_window_close(TbWindow *window);
void tb_window_swap(TbWindow *window);
void tb_window_set_cursor(TbWindow *window, TbCursor cursor);
void tb_window_set_fullscreen(TbWindow *window, bool fullscreen);

// False once no event is waiting.
bool tb_window_poll(TbWindow *window, TbPlayerEvent *event);
// In screen space.
void tb_window_pointer(const TbWindow *window, TbVec3 *point);
void tb_window_place_caret(const TbWindow *window, double x, double y, double height);
