// An image as an icon. Each pixel is the mean of the area that it covers, so enlarged pixel art stays sharp.
#include "assets/image.h"
#include "base/maths/maths.h"
#include "base/memory.h"

// How much of pixel `index` lies between `from` and `from + width`.
static double overlap(int index, double from, double width) {
  return tb_min(index + 1, from + width) - tb_max(index, from);
}

// A colour counts by its alpha, or what is hidden would bleed into the edges.
static uint32_t mean_of_square(const TbPixels *source, double left, double top, double width) {
  double sums[3] = {0}, coverage = 0;
  for (int y = (int)tb_max(0, top); y < tb_min(source->height, top + width); y++) {
    for (int x = (int)tb_max(0, left); x < tb_min(source->width, left + width); x++) {
      uint32_t pixel = source->items[(size_t)y * source->width + x];
      double weight = overlap(x, left, width) * overlap(y, top, width) * (pixel >> 24);
      for (int i = 0; i < 3; i++) sums[i] += weight * (pixel >> 8 * i & 0xff);
      coverage += weight;
    }
  }
  uint32_t mean = (uint32_t)lround(coverage / (width * width)) << 24;
  for (int i = 0; i < 3 && coverage > 0; i++) mean |= (uint32_t)lround(sums[i] / coverage) << 8 * i;
  return mean;
}

bool tb_image_icon(const TbImage *image, int side, uint32_t *pixels) {
  TbPixels source = {0};
  TbText why = {0};
  bool is_decoded = image->file && tb_image_decode(image, NULL, 0, &source, &why);
  tb_array_free(&why);
  if (!is_decoded) return false;
  double span = tb_max(source.width, source.height), step = span / side;
  double left = (source.width - span) / 2, top = (source.height - span) / 2;
  for (int y = 0; y < side; y++)
    for (int x = 0; x < side; x++) *pixels++ = mean_of_square(&source, left + x * step, top + y * step, step);
  free(source.items);
  return true;
}
