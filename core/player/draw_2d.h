// 2D shapes on the canvas.
#pragma once

#include "player/canvas.h"
#include "view/lens.h"

// Turns the list's places and sizes into pixels, drops what is out of sight, and sorts the rest.
void tb_drawables_to_pixels(TbDrawables *list, const TbCanvas *canvas, const TbLens *lens);
// Draws one that is in pixels, and leaves its outline in `outline`. The rim may be 0 wide.
void tb_draw_shape_2d(TbCanvas *canvas, TbOutline *outline, const TbDrawable *drawable, TbColor fill,
                      TbColor rim, double rim_width);
// Draws Renderables, and uses the list up.
void tb_draw_2d(TbCanvas *canvas, TbDrawables *list, const TbLens *lens);
