// Images whose middle stretches, and whose borders do not.
#include "player/draw2d/canvas.h"

// The four lines that cut one axis: in texels, and as parts of the quad's edge.
typedef struct Cuts {
  double texels[4], parts[4];
} Cuts;

// Borders that do not fit, in the image or in the quad, shrink together.
static Cuts cut(double start, double texels, double before, double after, double part_a_texel) {
  double fit = before + after > texels ? texels / (before + after) : 1;
  before *= fit;
  after *= fit;
  if ((before + after) * part_a_texel > 1) part_a_texel = 1 / (before + after);
  return (Cuts){{start, start + before, start + texels - after, start + texels},
                {0, before * part_a_texel, 1 - after * part_a_texel, 1}};
}

// Pixel art is snapped a quad at a time, which would part the slices unless they begin on whole pixels.
static void snap(Cuts *cuts, TbVec3 corner, TbVec3 edge) {
  bool is_level = fabs(edge.x) > fabs(edge.y);
  double start = is_level ? corner.x : corner.y, length = is_level ? edge.x : edge.y;
  for (int i = 0; i < 4; i++)
    cuts->parts[i] = (tb_snap_to_pixel(start + cuts->parts[i] * length) - start) / length;
}

void tb_canvas_nine_slice(TbCanvas *canvas, TbTexture *texture, const TbImageQuad *quad,
                          const TbNineSlice *slices, const double unit[2]) {
  TbRectangle region = quad->region;
  double width = tb_length(quad->across), height = tb_length(quad->down);
  if (width == 0 || height == 0 || region.width <= 0 || region.height <= 0) return;
  Cuts x = cut(region.x, region.width, slices->before[0], slices->after[0], slices->scale * unit[0] / width);
  Cuts y =
      cut(region.y, region.height, slices->before[1], slices->after[1], slices->scale * unit[1] / height);
  if (tb_is_upright(quad->across) && tb_is_upright(quad->down)) {
    snap(&x, quad->corner, quad->across);
    snap(&y, quad->corner, quad->down);
  }
  TbImageQuad slice = *quad;
  slice.repeat[0] = slice.repeat[1] = false;
  for (int row = 0; row < 3; row++) {
    for (int column = 0; column < 3; column++) {
      slice.corner =
          tb_add_scaled(tb_add_scaled(quad->corner, quad->across, x.parts[column]), quad->down, y.parts[row]);
      slice.across = tb_scale(quad->across, x.parts[column + 1] - x.parts[column]);
      slice.down = tb_scale(quad->down, y.parts[row + 1] - y.parts[row]);
      slice.region = (TbRectangle){x.texels[column], y.texels[row], x.texels[column + 1] - x.texels[column],
                                   y.texels[row + 1] - y.texels[row]};
      // Borders that meet leave no middle, so the texels on each side of the cut are stretched.
      if (column == 1 && slice.region.width == 0) slice.region.x -= (slice.region.width = 1) / 2;
      if (row == 1 && slice.region.height == 0) slice.region.y -= (slice.region.height = 1) / 2;
      tb_canvas_image(canvas, texture, &slice);
    }
  }
}
