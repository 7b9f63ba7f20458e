// A text object of a Tiled map.
#pragma once

#include "player/text/glyphs.h"
#include "view/drawable.h"

// The drawable is in pixels already.
void tb_draw_map_text(TbGlyphs *glyphs, TbCanvas *canvas, TbWorld *world, const TbDrawable *drawable);
