// Renderable2D on the canvas.
#pragma once

#include "player/camera.h"
#include "player/canvas.h"

// Uses the list up. `pixel_scale` is the number of pixels to a unit of screen space.
void tb_draw_2d(TbCanvas *canvas, TbDrawables *list, const TbCamera2D *camera, double pixel_scale);
