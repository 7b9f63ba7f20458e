// Shapes on the canvas, with smooth edges.
#include "player/canvas.h"

// A copy of the outline, moved inward. Colours blend from each ring to the next, which smooths the edges.
typedef struct Ring {
  double inset;
  TbColor color;
} Ring;

// Area over perimeter: a depth to which a convex outline can shrink without turning inside out. Its sign is
// the winding.
static double signed_depth(const TbOutline *outline) {
  double area = 0, perimeter = 0;
  for (int i = 0, previous = outline->count - 1; i < outline->count; previous = i++) {
    TbVec3 edge = tb_sub(outline->items[i], outline->items[previous]);
    area += tb_cross(tb_sub(outline->items[previous], outline->items[0]), edge).z / 2;
    perimeter += tb_length(edge);
  }
  return perimeter > 0 ? area / perimeter : 0;
}

static TbVec3 edge_normal(TbVec3 from, TbVec3 to) {
  return tb_unit_or(tb_vec3(from.y - to.y, to.x - from.x, 0), TB_ZERO);
}

static void add_rings(TbCanvas *canvas, const TbOutline *outline, double winding, const Ring *rings,
                      int ring_count) {
  tb_canvas_use(canvas, NULL, TB_BATCH_PLAIN);
  const TbVec3 *points = outline->items;
  int count = outline->count, first = canvas->vertices.count, innermost = ring_count - 1;
  TbVec3 before = edge_normal(points[count - 1], points[0]);
  for (int i = 0; i < count; i++) {
    int following = (i + 1) % count, here = first + i * ring_count, next = first + following * ring_count;
    TbVec3 after = edge_normal(points[i], points[following]);
    TbVec3 mitre = tb_scale(tb_add(before, after), winding / tb_max(1 + tb_dot(before, after), 0.1));
    before = after;
    for (int r = 0; r < ring_count; r++) {
      TbVec3 point = tb_add_scaled(points[i], mitre, rings[r].inset);
      tb_canvas_vertex(canvas, point, rings[r].color);
      if (r < innermost) tb_canvas_quad(canvas, here + r, next + r, next + r + 1, here + r + 1);
    }
    if (rings[innermost].color.a > 0 && i > 0 && following > 0)
      tb_canvas_triangle(canvas, first + innermost, here + innermost, next + innermost);
  }
}

void tb_canvas_fill(TbCanvas *canvas, const TbOutline *outline, TbColor fill, TbColor rim, double rim_width) {
  double depth = signed_depth(outline), winding = copysign(1, depth);
  depth = fabs(depth);
  if (depth == 0) return;
  if (rim_width >= 1 && depth > rim_width + 0.5) {
    Ring rings[] = {
        {-0.5, tb_color_fade(rim, 0)}, {0.5, rim}, {rim_width - 0.5, rim}, {rim_width + 0.5, fill}};
    add_rings(canvas, outline, winding, rings, TB_COUNT(rings));
  } else {
    // What is thinner than a pixel grows fainter instead.
    Ring rings[] = {{-0.5, tb_color_fade(fill, 0)},
                    {tb_min(0.5, depth), tb_color_fade(fill, tb_min(1, 2 * depth))}};
    add_rings(canvas, outline, winding, rings, TB_COUNT(rings));
  }
}

void tb_canvas_piece(TbCanvas *canvas, const TbOutline *outline, TbColor fill) {
  if (outline->count < 3) return;
  add_rings(canvas, outline, 1, &(Ring){0, fill}, 1);
}

void tb_canvas_rim(TbCanvas *canvas, const TbOutline *outline, TbColor rim, double width) {
  double depth = signed_depth(outline);
  if (depth == 0) return;
  TbColor clear = tb_color_fade(rim, 0);
  Ring rings[] = {{-0.5, clear}, {0.5, rim}, {width - 0.5, rim}, {width + 0.5, clear}};
  add_rings(canvas, outline, copysign(1, depth), rings, TB_COUNT(rings));
}

void tb_canvas_line(TbCanvas *canvas, TbVec3 from, TbVec3 to, TbColor color, double width) {
  TbVec3 along = tb_scale(tb_unit_or(tb_sub(to, from), tb_axis(0)), width / 2),
         across = {-along.y, along.x, 0};
  from = tb_sub(from, along);
  to = tb_add(to, along);
  TbVec3 corners[] = {tb_sub(from, across), tb_sub(to, across), tb_add(to, across), tb_add(from, across)};
  Ring rings[] = {{-0.5, tb_color_fade(color, 0)}, {tb_min(0.5, width / 2), color}};
  add_rings(canvas, &(TbOutline){corners, 4, 4}, 1, rings, TB_COUNT(rings));
}

void tb_canvas_fringe(TbCanvas *canvas, const TbOutline *outline, TbColor fill) {
  double depth = signed_depth(outline);
  Ring rings[] = {{0, fill}, {-0.6, tb_color_fade(fill, 0)}};
  if (depth != 0) add_rings(canvas, outline, copysign(1, depth), rings, TB_COUNT(rings));
}
