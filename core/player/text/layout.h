// UTF-8 text, set in lines and drawn on the canvas. Places and styles are in pixels.
#pragma once

#include "player/text/glyphs.h"
#include "tumble/player.h"

TbVec3 tb_layout_measure(TbGlyphs *glyphs, const char *text, const TbTextStyle *style);
// The style's alignments say what part of the text lies at the pose. Unturned text snaps to whole pixels.
void tb_layout_draw(TbGlyphs *glyphs, TbCanvas *canvas, const char *text, TbPose pose,
                    const TbTextStyle *style);
