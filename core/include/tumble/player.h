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
#include "tumble/effects.h"
#include "tumble/image.h"
#include "tumble/renderable.h"
#include "tumble/text.h"
#include "tumble/traits.h"
#include "tumble/types.h"
#endif

#include "tumble/audio.h"
#include "tumble/devices.h"

typedef struct TbPlayerOptions {
  const char *title;
  const TbImage *icon; ///< or NULL
  int width, height;
  bool resizable;
  bool offscreen;     ///< no window, and no need of a display
  bool is_tool;       ///< it lets the screensaver start, and takes the click that gives it the focus
  TbColor background; ///< if unset, a dark blue in 2D and a sky in 3D
} TbPlayerOptions;

/// NULL on failure.
TB_API TbPlayer *tb_player_open(const TbPlayerOptions *options);
TB_API void tb_player_close(TbPlayer *player);
/// Changes those two of the options.
TB_API void tb_player_restyle(TbPlayer *player, const char *title, const TbColor *background);
/// Why the last call failed.
TB_API const char *tb_player_error(void);

/// Aims the cameras at the world as it is now, and leaves them there. A dimension with nothing to show is
/// framed when it is first drawn.
TB_API void tb_player_frame_world(TbPlayer *player, TbWorld *world);
/// Starts a picture with the world, 3D below 2D. `alpha` is as in tb_entity_frame.
TB_API void tb_player_draw_world(TbPlayer *player, TbWorld *world, double alpha);
/// Turns a point in the world into one in screen space, as a camera last drew it, or with TB_NO_ENTITY the
/// main one. False if it is behind the camera, or that was not shown.
TB_API bool tb_player_project(const TbPlayer *player, TbEntity camera, int dimensions, TbVec3 *point);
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

typedef struct TbFrameStats {
  int draw_calls;
  int examined;  ///< 2D Renderables that were tested against the view
  int drawn;     ///< those that were in it
  int particles; ///< alive, and near enough to the view to be worked out
} TbFrameStats;

/// Of the picture so far.
TB_API const TbFrameStats *tb_player_stats(TbPlayer *player);

/// How to draw over the world. Places and lengths are in screen space, or else in the 2D world as last drawn.
typedef struct TbPen {
  TbColor color;
  double opacity;
  double stroke; ///< the width of a line, or of the band inside a shape's edge; 0 fills the shape
  TbBlend blend;
  bool is_in_world;
} TbPen;

/// Maps (x, y) to origin + x * x_axis + y * y_axis.
typedef struct TbTransform2D {
  TbVec3 origin, x_axis, y_axis;
} TbTransform2D;

/// Applies to the places and lengths of what is drawn over the world from now on, before the pen's space
/// does.
TB_API void tb_player_set_transform(TbPlayer *player, const TbTransform2D *transform);
/// Adds to the rectangles outside of which nothing more is drawn.
TB_API void tb_player_add_clip(TbPlayer *player, bool is_in_world, double x, double y, double width,
                               double height);
/// Compiles a shader as an Effect3D would, and tries its uniforms. False if that leaves a fault to take.
TB_API bool tb_player_try_shader_3d(TbPlayer *player, TbWorld *world, const char *path,
                                    const TbValue *uniforms);
/// Takes off all but the first `count` of them.
TB_API void tb_player_keep_clips(TbPlayer *player, int count);

/// Draws what follows through a shader, or with NULL through none. `uniforms` may be NULL. Shaders that are
/// in force make a stack, and this replaces all from `depth` up. False if there is a fatal fault to be taken.
TB_API bool tb_player_set_shader(TbPlayer *player, int depth, TbWorld *world, const char *path,
                                 const TbValue *uniforms);
/// Takes off all but the first `count` shaders.
TB_API void tb_player_keep_shaders(TbPlayer *player, int count);
/// The worst fault of a shader or its uniforms since the last call, or NULL. One that is not fatal is in a
/// file whose last good version still runs. It lasts until the next call.
TB_API const char *tb_player_take_shader_fault(TbPlayer *player, bool *is_fatal);
/// Sets the time of shaders, for what is drawn before tb_player_draw_world.
TB_API void tb_player_set_time(TbPlayer *player, TbWorld *world, double alpha);
/// Runs the ScreenShaders that cover the HUD. tb_player_draw_world runs the rest.
TB_API void tb_player_cover_hud(TbPlayer *player, TbWorld *world);

/// With `is_ordered`, what follows waits for the next tb_player_draw_world, and goes among its 2D
/// Renderables.
TB_API void tb_player_set_order(TbPlayer *player, bool is_ordered, double order);

/// Draws what follows on a canvas, whose pixels are then the units of screen space; or with NULL on the
/// picture. A new size clears it. The first `outer_clips` clips do not count there. False if the driver
/// cannot make it.
TB_API bool tb_player_set_canvas(TbPlayer *player, const TbImage *canvas, int width, int height,
                                 int outer_clips);
/// Fills the canvas that is in use.
TB_API void tb_player_clear_canvas(TbPlayer *player, const TbColor *color);
/// None may be in use.
TB_API void tb_player_drop_canvases(TbPlayer *player);

TB_API void tb_player_draw_rectangle(TbPlayer *player, const TbPen *pen, double x, double y, double width,
                                     double height, double radius);
TB_API void tb_player_draw_line(TbPlayer *player, const TbPen *pen, double x1, double y1, double x2,
                                double y2);
/// `count` points, each an x and a y. One that crosses itself is drawn as lines.
TB_API void tb_player_draw_polygon(TbPlayer *player, const TbPen *pen, const double *coordinates, int count);
/// `look` gives the region, size, pivot, flips and filter. `slices` may be NULL.
TB_API void tb_player_draw_image(TbPlayer *player, const TbPen *pen, const TbImage *image,
                                 const TbRenderable *look, const TbNineSlice *slices, double x, double y,
                                 double rotation, double scale);

/// Draws UTF-8 text. With no font, it warns once and draws nothing.
TB_API void tb_player_draw_text(TbPlayer *player, const TbPen *pen, const char *text, double x, double y,
                                const TbTextStyle *style);

/// How one dimension of the world maps to screen space.
typedef struct TbViewpoint {
  int dimensions;
  TbVec3 eye;             ///< in 2D, the point in the middle
  TbVec3 right, up, back; ///< a 2D view that is given is upright, whatever these are
  TbVec3 middle;          ///< in screen space, of a camera's viewport. One that is given fills the screen
  double scale;           ///< units of screen space to a unit of the world; in 3D, at a distance of 1
  double near;
} TbViewpoint;

/// For an editor, whose picture is one panel of the window: gives screen space and its pixels a size that
/// does not follow the window's. With a viewpoint, that dimension alone is drawn, from there.
TB_API void tb_player_set_panel(TbPlayer *player, double width, double height, double pixel_scale,
                                const TbViewpoint *viewpoint);
/// As the world was last drawn.
TB_API void tb_player_viewpoint(const TbPlayer *player, int dimensions, TbViewpoint *viewpoint);

/// A line in the 3D world, such as one of an editor's grid. Its colour runs from end to end.
typedef struct TbGuide {
  TbVec3 ends[2];
  TbColor colors[2];
} TbGuide;

/// Replaces the lines that are drawn from a viewpoint that was given. What is in front of them hides them.
TB_API void tb_player_set_guides(TbPlayer *player, const TbGuide *guides, int count);
/// Puts the picture aside, and draws on a numbered thumbnail, against a plain background, until the next
/// call.
TB_API void tb_player_begin_thumbnail(TbPlayer *player, int number, const TbColor *background);
/// Returns the thumbnail's OpenGL texture, whose rows run from the bottom up.
TB_API unsigned tb_player_end_thumbnail(TbPlayer *player);

/// Clears the window and copies the picture to it, with its top left at this pixel. The caller may then draw
/// more there with OpenGL.
TB_API void tb_player_place_picture(TbPlayer *player, int x, int y);
/// Shows the window as it is, and waits until the display is ready for another.
TB_API void tb_player_swap(TbPlayer *player);

/// Writes the picture so far as a PNG file.
TB_API bool tb_player_screenshot(TbPlayer *player, const char *path);
/// Places the picture in the middle of the window, and swaps.
TB_API void tb_player_present(TbPlayer *player);
