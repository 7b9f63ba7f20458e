// Images on the canvas.
#include "player/draw2d/canvas.h"

static const double SLACK = 1e-6;

static bool is_whole(double x) { return fabs(x - floor(x + 0.5)) < SLACK; }

// Whether a step of one texel is a whole number of pixels along one axis.
static bool is_on_grid(TbVec3 step) {
  return is_whole(step.x) && is_whole(step.y) && fabs(step.x * step.y) < 0.5;
}

static void grow(TbVec3 corners[4], TbVec3 across, TbVec3 down) {
  for (int i = 0; i < 4; i++)
    corners[i] = tb_add_scaled(tb_add_scaled(corners[i], across, i & 1 ? 1 : -1), down, i & 2 ? 1 : -1);
}

// How many times `edge` the corners of the target lie from the quad's, with `other` as the second axis.
static void cover(const TbCanvas *canvas, TbVec3 corner, TbVec3 edge, TbVec3 other, double range[2]) {
  range[0] = INFINITY;
  range[1] = -INFINITY;
  for (int i = 0; i < 4; i++) {
    TbVec3 offset = tb_sub(tb_vec3(i & 1 ? canvas->width : 0, i & 2 ? canvas->height : 0, 0), corner);
    double times = tb_cross(offset, other).z / tb_cross(edge, other).z;
    range[0] = tb_min(range[0], times);
    range[1] = tb_max(range[1], times);
  }
}

static bool is_in_sight(const TbCanvas *canvas, const TbVec3 corners[4]) {
  TbBounds bounds = TB_NO_BOUNDS;
  for (int i = 0; i < 4; i++) bounds = tb_bounds_union(bounds, (TbBounds){corners[i], corners[i]});
  return bounds.high.x > 0 && bounds.high.y > 0 && bounds.low.x < canvas->width &&
         bounds.low.y < canvas->height;
}

static TbBatchKind kind_of(const TbTexture *texture, const TbImageQuad *quad, TbRectangle region) {
  if (quad->repeat[0] || quad->repeat[1]) return TB_BATCH_REPEATED;
  bool is_all = region.width == texture->width && region.height == texture->height;
  return is_all ? TB_BATCH_WHOLE : TB_BATCH_REGIONS;
}

TbVec3 tb_image_corner(const TbImageQuad *quad, TbRectangle region) {
  bool is_snapped = quad->filter == TB_SAMPLING_PIXEL &&
                    is_on_grid(tb_scale(quad->across, 1 / region.width)) &&
                    is_on_grid(tb_scale(quad->down, 1 / region.height));
  return is_snapped ? tb_vec3(tb_snap_to_pixel(quad->corner.x), tb_snap_to_pixel(quad->corner.y), 0)
                    : quad->corner;
}

void tb_canvas_image(TbCanvas *canvas, TbTexture *texture, const TbImageQuad *quad) {
  TbRectangle region = quad->region;
  if (texture->is_placeholder) region = (TbRectangle){0, 0, texture->width, texture->height};
  TbVec3 corner = quad->corner, across = quad->across, down = quad->down;
  if (quad->tint.a == 0 || region.width <= 0 || region.height <= 0 || fabs(tb_cross(across, down).z) < SLACK)
    return;

  TbParallelogram outline = {corner, across, down};
  TbVec3 step_u = tb_scale(across, 1 / region.width), step_v = tb_scale(down, 1 / region.height);
  double scale_u = tb_length(step_u), scale_v = tb_length(step_v);
  bool is_pixel_art = quad->filter == TB_SAMPLING_PIXEL, fits_grid = is_on_grid(step_u) && is_on_grid(step_v);
  corner = tb_image_corner(quad, region);
  bool is_exact = fits_grid && is_whole(corner.x) && is_whole(corner.y) && is_whole(region.x) &&
                  is_whole(region.y) && (is_pixel_art || scale_u + scale_v < 2 + SLACK);

  double s[2] = {0, 1}, t[2] = {0, 1};
  if (quad->repeat[0]) cover(canvas, corner, across, down, s);
  if (quad->repeat[1]) cover(canvas, corner, down, across, t);
  TbVec3 corners[4];
  for (int i = 0; i < 4; i++)
    corners[i] = tb_add_scaled(tb_add_scaled(corner, across, s[i & 1]), down, t[i / 2]);
  if (!is_in_sight(canvas, corners)) return;

  for (int i = 0; i < 4; i++) corners[i] = tb_avoid_ties(corners[i]);
  bool is_slanted = !tb_is_upright(across) || !tb_is_upright(down);
  if (is_slanted && texture->is_opaque && !tb_canvas_shows_overlap(canvas, quad->tint))
    grow(corners, tb_scale(step_u, TB_OVERLAP / scale_u), tb_scale(step_v, TB_OVERLAP / scale_v));

  TbCanvasLayer *layer = tb_canvas_layer(canvas);
  if (!quad->is_loose) tb_array_push(&layer->sprites, outline);
  TbBatch *batch = tb_canvas_batch(canvas, texture, kind_of(texture, quad, region));
  batch->indices.count += 6;
  batch->is_filtered |= !is_exact;
  batch->is_sharpened |= is_pixel_art;
  batch->is_tinted |=
      (quad->tint.r & quad->tint.g & quad->tint.b & quad->tint.a) != 255 || canvas->blend == TB_BLEND_ADD;
  batch->is_shrunk |= tb_min(scale_u, scale_v) < 1 - SLACK;
  // Whole repeats are taken off, which single precision would not hold far from the first.
  double first_s = floor(s[0]), first_t = floor(t[0]);
  double inset_u = tb_min(0.5, region.width / 2), inset_v = tb_min(0.5, region.height / 2);
  int first = layer->vertices.count;
  for (int i = 0; i < 4; i++) {
    TbCanvasVertex *vertex = tb_layer_vertex(layer, corners[i], quad->tint, canvas->blend);
    vertex->u = region.x + (s[i & 1] - first_s) * region.width;
    vertex->v = region.y + (t[i / 2] - first_t) * region.height;
    vertex->region[0] = region.x + inset_u;
    vertex->region[1] = region.y + inset_v;
    vertex->region[2] = region.x + region.width - inset_u;
    vertex->region[3] = region.y + region.height - inset_v;
    vertex->sharpness[0] = is_pixel_art ? tb_max(1, scale_u) : 1;
    vertex->sharpness[1] = is_pixel_art ? tb_max(1, scale_v) : 1;
  }
  tb_layer_quad(layer, first, first + 1, first + 3, first + 2);
}
