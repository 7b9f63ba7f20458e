// Where the player looks from.
#pragma once

#include "player/draw2d/canvas.h"
#include "tumble/player.h"
#include "view/lens.h"

// One view's part of the picture.
typedef struct TbPane {
  TbEntity entity; // of its camera, if it has one
  TbViews views;
  TbRectangle viewport; // in screen space
  TbCanvasClip clip;    // the same in pixels
  bool shows_drawing;
} TbPane;

// A rectangle of a pane that no other covers.
typedef struct TbPatch {
  const TbPane *pane;
  TbCanvasClip clip;
} TbPatch;

// Those of one dimension, from the back to the front. The first is the main one.
typedef struct TbPanes {
  TbPane items[TB_MOST_CAMERAS];
  int count;
  TB_ARRAY(TbPatch) patches;
} TbPanes;

typedef struct TbPlayerViews {
  TbPanes panes[2];       // 2D and 3D, as last drawn. Each has at least one
  TbViews art, colliders; // for a world that has no view of its own
  int imposed;            // the one dimension that is drawn, from a viewpoint that was given; or 0
} TbPlayerViews;

static inline bool tb_player_views_show(const TbPlayerViews *views, int dimensions) {
  return !views->imposed || views->imposed == dimensions;
}

// Until a world is drawn, its units are those of screen space.
void tb_player_views_init(TbPlayer *player);
void tb_player_views_free(TbPlayerViews *views);
// Finds the panes of both dimensions for this frame.
void tb_player_find_panes(TbPlayer *player, TbWorld *world, double alpha);
TbLens tb_pane_lens(const TbPlayer *player, const TbPane *pane, int dimensions);
// Whether it is all of the picture.
bool tb_pane_is_whole(const TbPlayer *player, const TbPane *pane);
// Has the pen draw the 2D world as this pane does, and nothing outside the clip, which may be NULL.
void tb_player_use_pane(TbPlayer *player, const TbPane *pane, const TbCanvasClip *clip);
