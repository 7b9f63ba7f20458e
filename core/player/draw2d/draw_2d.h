// 2D shapes and sprites on the canvas.
#pragma once

#include "player/draw2d/canvas.h"
#include "player/draw2d/transform.h"
#include "view/lens.h"

// The part of the world from which something may reach the picture.
TbBounds tb_view_bounds(const TbLens *lens);
// Turns its place, scale and shape into pixels.
void tb_drawable_to_pixels(TbDrawable *drawable, const TbLens *lens);
// The same for a list, from which it drops what is out of sight.
void tb_drawables_to_pixels(TbDrawables *list, const TbLens *lens);

// Draws one that is in pixels, and leaves its outline in `outline`. The rim may be 0 wide.
void tb_draw_shape_2d(TbCanvas *canvas, TbOutline *outline, const TbDrawable *drawable, TbColor fill,
                      TbColor rim, double rim_width);
// The same, as its Renderable says.
void tb_draw_figure(TbCanvas *canvas, TbOutline *outline, const TbDrawable *drawable, const TbLens *lens);
// Draws one that is in pixels, and whose colour has its opacity in it. A shading, if there is one, gets its
// frame.
void tb_draw_sprite(TbCanvas *canvas, const TbDrawable *drawable, TbShading *shading);
// The same, with a map from its own axes to pixels in place of its pose and scale.
void tb_draw_sprite_in(TbCanvas *canvas, const TbDrawable *drawable, const TbTransform2D *axes,
                       TbShading *shading);
// Lays the shading's frame on an area, which `axes` maps to pixels.
void tb_shading_frame(TbShading *shading, const TbTransform2D *axes, TbRectangle area);
// A copy, which has the true size even if it is a canvas.
TbImage tb_image_measured(TbCanvas *canvas, const TbImage *image);
