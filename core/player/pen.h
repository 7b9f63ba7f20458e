// Where what is drawn over the world goes.
#pragma once

#include "player/draw2d/canvas.h"
#include "player/draw2d/transform.h"

typedef struct TbClip {
  TbParallelogram area;
  bool is_in_world;
} TbClip;

typedef TB_ARRAY(TbClip) TbClips;

// What lasts from one drawing call to the next.
typedef struct TbPenState {
  TbTransform2D transform;
  TbClips clips;
  const TbCanvasClip *pane_clip;        // while one view of several is drawn, or NULL
  int outer_clips;                      // those of them that belong to another target
  TB_ARRAY(TbShaderMaterial) materials; // a stack, of which `material_count` are in force
  int material_count;
  int serial; // changes with the clips and the material
  bool is_ordered;
  double order;
} TbPenState;

void tb_pen_state_free(TbPenState *state);
// Clips the canvas to these, in the view that is being drawn.
void tb_pen_apply_clips(TbPlayer *player, const TbClips *clips, int first);
// NULL if there is no shader.
const TbShaderMaterial *tb_pen_material(const TbPenState *state);
// From the places that a call is given to pixels.
TbTransform2D tb_pen_to_pixels(const TbPlayer *player, const TbPen *pen);
// Readies the canvas for the pen, and returns its colour.
TbColor tb_pen_use(TbPlayer *player, const TbPen *pen);
