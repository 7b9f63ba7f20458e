// The player: a window, its keyboard, and a renderer that draws a world without changing it.
//
// It is a library of its own, so that headless use loads neither SDL nor OpenGL. The caller drives the loop:
// poll, draw the world, draw over it, present. One player may be open at a time.
//
// Screen space has the size given in TbPlayerOptions, with its origin at the top left. It is scaled to fit
// the window.
#pragma once

// LuaJIT has the core's declarations already, and refuses to take a struct twice.
#ifdef TB_FFI
#define TB_API
#else
#include "tumble/traits.h"
#include "tumble/types.h"
#endif

#include "tumble/audio.h"
#include "tumble/devices.h"

typedef struct TbPlayerOptions {
  const char *title;
  int width, height;
  bool resizable;
  bool offscreen;     ///< no window, and no need of a display
  TbColor background; ///< if unset, a dark blue in 2D and a sky in 3D
} TbPlayerOptions;

/// NULL on failure.
TB_API TbPlayer *tb_player_open(const TbPlayerOptions *options);
TB_API void tb_player_close(TbPlayer *player);
/// Why the last call failed.
TB_API const char *tb_player_error(void);

/// Aims the cameras at the world as it is now, and leaves them there. A dimension with nothing to show is
/// framed when it is first drawn.
TB_API void tb_player_frame_world(TbPlayer *player, TbWorld *world);
/// Starts a picture with the world, 3D below 2D. `alpha` is as in tb_entity_frame.
TB_API void tb_player_draw_world(TbPlayer *player, TbWorld *world, double alpha);
/// Turns a point in the world into one in screen space, as last drawn. False if it is behind the camera.
TB_API bool tb_player_project(const TbPlayer *player, int dimensions, TbVec3 *point);
/// How many 3D models the graphics driver holds for the player. One that goes undrawn is soon freed.
TB_API int tb_player_model_count(const TbPlayer *player);

typedef enum TbDebugView { TB_DEBUG_OFF, TB_DEBUG_OVER, TB_DEBUG_ONLY } TbDebugView;

/// Has tb_player_draw_world show colliders, contacts, velocities and joints, over the art or without it.
TB_API void tb_player_set_debug_view(TbPlayer *player, TbDebugView view);

typedef struct TbLegendEntry {
  const char *name;
  TbColor color;
} TbLegendEntry;

/// What the debug view's colours mean: the entry at `index`, or NULL past the last.
TB_API const TbLegendEntry *tb_player_legend(int index);

typedef enum TbAlign { TB_ALIGN_LEFT, TB_ALIGN_CENTER, TB_ALIGN_RIGHT } TbAlign;

typedef struct TbTextStyle {
  double size;  ///< of the font, in screen space
  double width; ///< at which lines wrap, or 0
  TbColor color;
  TbAlign align; ///< the part of each line that lies at x
} TbTextStyle;

/// Draws UTF-8 text with its top at y. With no font, it warns once and draws nothing.
TB_API void tb_player_draw_text(TbPlayer *player, const char *text, double x, double y,
                                const TbTextStyle *style);
TB_API void tb_player_draw_rectangle(TbPlayer *player, double x, double y, double width, double height,
                                     const TbColor *color);

/// Writes the picture so far as a PNG file.
TB_API bool tb_player_screenshot(TbPlayer *player, const char *path);
/// Shows the picture, and waits until the display is ready for another.
TB_API void tb_player_present(TbPlayer *player);
