// Draws text on the canvas, as the core has set it.
#pragma once

#include "player/text/glyphs.h"

// The pose is in pixels, of which `zoom` make one of the style's units. The style's alignments say what part
// of the text lies there. Unturned text snaps to whole pixels.
void tb_layout_draw(TbGlyphs *glyphs, TbCanvas *canvas, const char *text, TbPose pose, double zoom,
                    const TbTextStyle *style);
