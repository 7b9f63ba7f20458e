#include "player/draw2d/seams.h"

#include "base/hash.h"

enum { LINE_BITS = 1 << 20 };

// Lines count as one if they round alike, which across a screen means within a few hundredths of a pixel.
static const double DIRECTION_STEPS = 16384, STEPS_A_PIXEL = 32;
// Less than this is two corners that touch.
static const double LEAST_OVERLAP = 1e-3;

static bool has_line(const TbSeams *seams, uint64_t line) {
  return seams->lines[line % LINE_BITS / 8] >> line % 8 & 1;
}

static void keep(TbSeams *seams, TbSeamEdge edge) {
  seams->lines[edge.line % LINE_BITS / 8] |= 1 << edge.line % 8;
  tb_array_push(&seams->edges, edge);
}

// The choice of a direction and the rounding both tip over at odd values, on which no level is built.
static bool describe(TbSeamEdge *edge, TbVec3 from, TbVec3 to, double winding) {
  TbVec3 along = tb_sub(to, from);
  double length = tb_length(along);
  if (!(length > LEAST_OVERLAP && length < INFINITY)) return false;
  edge->is_reversed = along.x + 0.6180339 * along.y < 0;
  along = tb_scale(along, (edge->is_reversed ? -1 : 1) / length);
  double direction =
      floor(along.x * DIRECTION_STEPS + 0.53) * 4 * DIRECTION_STEPS + floor(along.y * DIRECTION_STEPS + 0.53);
  double offset = floor(tb_cross(along, from).z * STEPS_A_PIXEL + 0.5137);
  edge->line =
      tb_hash_number(tb_hash_number(0, direction), offset) << 1 | (edge->is_reversed != (winding < 0));
  double start = tb_dot(along, edge->is_reversed ? to : from);
  edge->extent = (TbInterval){start, start + length};
  return isfinite(start);
}

void tb_seams_begin(TbSeams *seams, int count) {
  if (!seams->lines) seams->lines = tb_alloc(LINE_BITS / 8);
  seams->edges.count = seams->shared.count = 0;
  tb_array_resize(&seams->by_edge, count);
  tb_array_each (span, &seams->by_edge) *span = (TbSpan){0};
}

void tb_seams_add(TbSeams *seams, TbVec3 from, TbVec3 to, double winding, int id) {
  TbSeamEdge edge = {.id = id};
  if (describe(&edge, from, to, winding)) keep(seams, edge);
}

void tb_seams_add_hard(TbSeams *seams, TbVec3 from, TbVec3 to, double winding) {
  TbSeamEdge edge = {.id = TB_NONE};
  if (describe(&edge, from, to, winding) && has_line(seams, edge.line ^ 1)) keep(seams, edge);
}

static int compare_edges(const void *first, const void *second) {
  const TbSeamEdge *a = first, *b = second;
  return a->line != b->line ? tb_compare(a->line, b->line) : tb_compare(a->extent.from, b->extent.from);
}

// The union of some sorted edges, as intervals that lie apart.
static void merge(TbSeams *seams, const TbSeamEdge *first, const TbSeamEdge *end) {
  TbInterval *last = NULL;
  seams->opposite.count = 0;
  for (const TbSeamEdge *edge = first; edge < end; edge++) {
    if (last && edge->extent.from <= last->to + LEAST_OVERLAP)
      last->to = tb_max(last->to, edge->extent.to);
    else
      *(last = tb_array_add(&seams->opposite)) = edge->extent;
  }
}

// Notes what the edge has in common with the opposite intervals, from the one at `next` on.
static void share(TbSeams *seams, const TbSeamEdge *edge, int next) {
  const TbInterval *opposite = seams->opposite.items, extent = edge->extent;
  int end = next;
  while (end < seams->opposite.count && opposite[end].from < extent.to - LEAST_OVERLAP) end++;
  seams->by_edge.items[edge->id] = (TbSpan){seams->shared.count, end - next};
  for (int i = 0; i < end - next; i++) {
    TbInterval other = opposite[edge->is_reversed ? end - 1 - i : next + i];
    double from = tb_max(other.from, extent.from), to = tb_min(other.to, extent.to);
    TbInterval forward = {from - extent.from, to - extent.from},
               backward = {extent.to - to, extent.to - from};
    tb_array_push(&seams->shared, edge->is_reversed ? backward : forward);
  }
}

static void sweep(TbSeams *seams, const TbSeamEdge *first, const TbSeamEdge *end) {
  int next = 0;
  for (const TbSeamEdge *edge = first; edge < end; edge++) {
    while (next < seams->opposite.count && seams->opposite.items[next].to < edge->extent.from + LEAST_OVERLAP)
      next++;
    if (edge->id != TB_NONE) share(seams, edge, next);
  }
}

void tb_seams_find(TbSeams *seams) {
  int kept = 0;
  tb_array_each (edge, &seams->edges) {
    if (has_line(seams, edge->line ^ 1)) seams->edges.items[kept++] = *edge;
  }
  seams->edges.count = kept;
  memset(seams->lines, 0, LINE_BITS / 8);
  if (kept == 0) return;
  tb_array_sort(&seams->edges, compare_edges);
  for (const TbSeamEdge *first = seams->edges.items, *last = first + kept, *end; first < last; first = end) {
    const TbSeamEdge *middle = first;
    while (middle < last && middle->line == first->line) middle++;
    for (end = middle; end < last && end->line == (first->line ^ 1);) end++;
    merge(seams, middle, end);
    sweep(seams, first, middle);
    merge(seams, first, middle);
    sweep(seams, middle, end);
  }
}

void tb_seams_free(TbSeams *seams) {
  tb_array_free(&seams->edges);
  tb_array_free(&seams->by_edge);
  tb_array_free(&seams->shared);
  tb_array_free(&seams->opposite);
  free(seams->lines);
}
