// Where the player looks from.
#pragma once

#include "tumble/player.h"
#include "view/lens.h"

typedef struct TbPlayerViews {
  TbViews shown;
  TbViews art, colliders; // for a world that has no view of its own
  int imposed;            // the one dimension that is drawn, from a viewpoint that was given; or 0
} TbPlayerViews;

static inline bool tb_player_views_show(const TbPlayerViews *views, int dimensions) {
  return !views->imposed || views->imposed == dimensions;
}

// How one dimension of the world maps to the picture in this frame. It lasts until the next frame.
TbLens tb_player_lens(TbPlayer *player, TbWorld *world, int dimensions, double alpha);
