// UTF-8 text, set in lines and drawn on the canvas. Places and styles are in pixels.
#pragma once

#include "player/glyphs.h"
#include "tumble/player.h"

TbVec3 tb_lettering_measure(TbGlyphs *glyphs, const char *text, const TbTextStyle *style);
// The style's alignments say what part of the text lies at the pose. Unturned text snaps to whole pixels.
void tb_lettering_draw(TbGlyphs *glyphs, TbCanvas *canvas, const char *text, TbPose pose,
                       const TbTextStyle *style);
