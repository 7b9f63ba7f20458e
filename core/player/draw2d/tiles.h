// The tiles of a Tiled map. Each drawable is in pixels already.
#pragma once

#include "player/draw2d/canvas.h"
#include "view/drawable.h"

// Looks only at the cells that are in sight.
void tb_draw_tile_layer(TbCanvas *canvas, TbWorld *world, const TbDrawable *drawable);
// Gives a sprite its frame, if it is an animated tile.
void tb_animate_map_object(TbWorld *world, TbDrawable *drawable);
