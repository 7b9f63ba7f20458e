// Draws text on the canvas, as the core has set it.
#pragma once

#include "player/draw2d/transform.h"
#include "player/text/glyphs.h"

// `map` takes the style's units to pixels. The style's alignments say what part of the text lies at its
// origin. Unturned text snaps to whole pixels.
void tb_layout_draw(TbGlyphs *glyphs, TbCanvas *canvas, const char *text, const TbTransform2D *map,
                    const TbTextStyle *style);
// The same map, after the style's own rotation and scale.
TbTransform2D tb_layout_axes(const TbTransform2D *map, const TbTextStyle *style);
