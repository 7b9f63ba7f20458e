// The parts of a Tiled map that are more than a sprite. Each drawable is in pixels already.
#pragma once

#include "player/canvas.h"
#include "view/drawable.h"

// Looks only at the cells that are in sight.
void tb_draw_tile_layer(TbCanvas *canvas, TbWorld *world, const TbDrawable *drawable);
