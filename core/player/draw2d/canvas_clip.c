// Clipping. Upright edges are a scissor box, which costs nothing, and slanted ones are planes.
#include "player/draw2d/canvas.h"

#include <string.h>

static void add_edge(TbCanvasClip *clip, TbVec3 through, TbVec3 inward) {
  const float same = 1e-6f;
  float edge[4] = {inward.x, inward.y, -tb_dot(inward, through)};
  for (int i = 0; i < clip->edge_count; i++) {
    float *other = clip->edges[i];
    if (fabsf(other[0] - edge[0]) > same || fabsf(other[1] - edge[1]) > same) continue;
    other[2] = tb_min(other[2], edge[2]);
    return;
  }
  if (clip->edge_count < TB_MOST_CLIP_PLANES) memcpy(clip->edges[clip->edge_count++], edge, sizeof edge);
}

static int within(double place, int low, int high) {
  return place > low ? (int)tb_min(tb_snap_to_pixel(place), high) : low;
}

void tb_clip_narrow(TbCanvasClip *clip, TbParallelogram area) {
  TbVec3 top_right = tb_add(area.corner, area.across);
  TbVec3 corners[] = {area.corner, top_right, tb_add(top_right, area.down), tb_add(area.corner, area.down)};
  double winding = tb_cross(area.across, area.down).z;
  TbBounds bounds = TB_NO_BOUNDS;
  for (int i = 0; i < 4 && fabs(winding) > 0; i++) {
    TbVec3 along = tb_unit_or(tb_sub(corners[(i + 1) % 4], corners[i]), TB_ZERO);
    bounds = tb_bounds_union(bounds, (TbBounds){corners[i], corners[i]});
    if (!tb_is_upright(along))
      add_edge(clip, corners[i], tb_scale(tb_vec3(-along.y, along.x, 0), copysign(1, winding)));
  }
  clip->left = within(bounds.low.x, clip->left, clip->right);
  clip->right = within(bounds.high.x, clip->left, clip->right);
  clip->top = within(bounds.low.y, clip->top, clip->bottom);
  clip->bottom = within(bounds.high.y, clip->top, clip->bottom);
}

void tb_canvas_set_clip(TbCanvas *canvas, const TbCanvasClip *clip) {
  // NOLINTNEXTLINE(bugprone-suspicious-memory-comparison): a false difference costs only a draw call.
  if (memcmp(clip, &canvas->clip, sizeof *clip) == 0) return;
  canvas->clip = *clip;
  canvas->clip_serial++;
}
