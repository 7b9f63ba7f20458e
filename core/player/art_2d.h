// One Renderable2D, with its effects.
#pragma once

#include "player/player.h"

// It must be in pixels.
void tb_draw_art_2d(TbPlayer *player, TbWorld *world, TbDrawable *drawable, const TbLens *lens);
