// The triangles of the canvas's shapes. An edge is smooth where it is alone, and hard where it is shared.
#include "player/draw2d/canvas_layer.h"

static void add_sprite_edges(TbSeams *seams, const TbParallelogram *sprite, TbBounds shapes) {
  TbVec3 top_right = tb_add(sprite->corner, sprite->across),
         bottom_left = tb_add(sprite->corner, sprite->down);
  TbVec3 corners[] = {sprite->corner, top_right, tb_add(top_right, sprite->down), bottom_left};
  TbBounds bounds = TB_NO_BOUNDS;
  for (int i = 0; i < 4; i++) bounds = tb_bounds_union(bounds, (TbBounds){corners[i], corners[i]});
  if (!tb_bounds_overlap(bounds, shapes)) return;
  for (int i = 0; i < 4; i++)
    tb_seams_add_hard(seams, corners[i], corners[(i + 1) % 4], tb_cross(sprite->across, sprite->down).z);
}

// An edge's id is the index of its first point.
static void find_seams(TbSeams *seams, const TbCanvasLayer *layer) {
  TbBounds bounds = TB_NO_BOUNDS;
  tb_seams_begin(seams, layer->points.count);
  tb_array_each (shape, &layer->shapes) {
    const TbVec3 *points = layer->points.items + shape->points.first;
    for (int i = 0, count = shape->points.count; shape->may_abut && i < count; i++) {
      tb_seams_add(seams, points[i], points[(i + 1) % count], shape->winding, shape->points.first + i);
      bounds = tb_bounds_union(bounds, (TbBounds){points[i], points[i]});
    }
  }
  bounds = tb_bounds_grow(bounds, 1);
  tb_array_each (sprite, &layer->sprites) add_sprite_edges(seams, sprite, bounds);
  tb_seams_find(seams);
}

// Cuts an edge into sides. A cut keeps clear of the corners, where the inner rings would fold over it.
static void cut_edge(TbTessellator *tessellator, TbSide side, TbVec3 edge, TbSpan shared, double clearance) {
  double length = tb_length(edge), done = 0;
  TbVec3 start = side.start;
  for (int i = 0; i < shared.count && done < length; i++) {
    TbInterval part = tessellator->seams.shared.items[shared.first + i];
    bool is_short = length < 2 * clearance;
    double from = is_short || part.from < clearance ? 0 : tb_min(part.from, length - clearance);
    double to = is_short || part.to > length - clearance ? length : tb_max(part.to, clearance);
    if (from > done) {
      tb_array_push(&tessellator->sides, side);
      side.start = tb_add_scaled(start, edge, from / length);
    }
    tb_array_push(&tessellator->sides, (TbSide){side.start, side.inward, .is_hard = true});
    side.start = tb_add_scaled(start, edge, to / length);
    done = to;
  }
  if (shared.count == 0 || done < length) tb_array_push(&tessellator->sides, side);
}

// Returns whether any side is hard.
static bool trace_sides(TbTessellator *tessellator, const TbCanvasShape *shape, const TbVec3 *points) {
  const TbSpan *shared = tessellator->seams.by_edge.items + shape->points.first;
  double clearance = shape->rings[shape->ring_count - 1].inset + 0.5;
  bool has_hard_side = false;
  tessellator->sides.count = 0;
  for (int i = 0, count = shape->points.count; i < count; i++) {
    TbVec3 edge = tb_sub(points[i + 1 < count ? i + 1 : 0], points[i]);
    TbVec3 inward = tb_scale(tb_unit_or(tb_vec3(-edge.y, edge.x, 0), TB_ZERO), shape->winding);
    cut_edge(tessellator, (TbSide){points[i], inward, .is_hard = false}, edge, shared[i], clearance);
    has_hard_side |= shared[i].count > 0;
  }
  return has_hard_side;
}

static double hard_share(const TbSide *sides, int count) {
  double hard = 0, perimeter = 0;
  for (int i = 0; i < count; i++) {
    double length = tb_length(tb_sub(sides[(i + 1) % count].start, sides[i].start));
    perimeter += length;
    if (sides[i].is_hard) hard += length;
  }
  return hard / perimeter;
}

// Fits the rings of a shape that has neighbours. Returns how many of them lie on a hard side.
static int fit_rings(TbTessellator *tessellator, TbCanvasShape *shape) {
  if (!shape->full_color.is_set) {
    // A further ring keeps the middle convex. It lies clear of the last, as slivers between them could flip.
    TbRing middle = {tb_min(0.75, shape->depth), shape->rings[1].color};
    if (shape->ring_count == 2) shape->rings[shape->ring_count++] = middle;
    return 2;
  }
  // What is too thin to have a middle is all hard as one of a block, and all smooth as a line that touches
  // one.
  bool is_in_block = hard_share(tessellator->sides.items, tessellator->sides.count) > 0.3;
  tb_array_each (side, &tessellator->sides) side->is_hard = is_in_block;
  if (is_in_block) {
    shape->rings[0].color = shape->full_color;
    shape->ring_count = 1;
  }
  return is_in_block;
}

typedef struct Walk {
  TbCanvasLayer *layer;
  const TbCanvasShape *shape;
  int hard_rings;
} Walk;

static double inset_of(const Walk *walk, const TbSide *side, int ring) {
  const TbCanvasShape *shape = walk->shape;
  if (!side->is_hard || ring >= walk->hard_rings) return shape->rings[ring].inset;
  bool is_opaque = shape->rings[walk->hard_rings - 1].color.a == 255 && shape->blend == TB_BLEND_ALPHA;
  return is_opaque && ring > 0 && !tb_is_upright(side->inward) ? -TB_OVERLAP : 0;
}

// Adds a vertex of each ring, where the two sides meet once each is moved by its own inset. Sides that are
// nearly in line may not meet, so they get a set of vertices each, and the rings take a step.
static void add_corner(const Walk *walk, const TbSide *before, const TbSide *after) {
  const TbCanvasShape *shape = walk->shape;
  double cosine = tb_dot(before->inward, after->inward);
  TbVec3 mitre = tb_scale(tb_add(before->inward, after->inward), 1 / tb_max(1 + cosine, 0.1));
  bool has_hard_side = before->is_hard || after->is_hard, steps = has_hard_side && cosine > 0.7;
  for (int step = 0; step <= steps; step++) {
    for (int ring = 0; ring < shape->ring_count; ring++) {
      double a = inset_of(walk, before, ring), b = inset_of(walk, after, ring);
      TbVec3 at = tb_add_scaled(after->start, mitre, !steps ? (a + b) / 2 : step == 0 ? a : b);
      if (has_hard_side && !steps)
        at = tb_add_scaled(at, tb_sub(before->inward, after->inward), (a - b) / (2 - 2 * cosine));
      tb_layer_vertex(walk->layer, at, shape->rings[ring].color, shape->blend);
    }
  }
}

static void join_rings(const Walk *walk, int here, int next, bool is_hard) {
  for (int ring = is_hard; ring < walk->shape->ring_count - 1; ring++)
    tb_layer_quad(walk->layer, here + ring, next + ring, next + ring + 1, here + ring + 1);
}

// A fan from one corner, or from the middle if cuts have left corners in line.
static void fill_middle(const Walk *walk, int first, bool is_cut) {
  TbCanvasLayer *layer = walk->layer;
  int stride = walk->shape->ring_count, end = layer->vertices.count, hub = first + stride - 1, start = hub;
  if (is_cut) {
    TbVec3 sum = TB_ZERO;
    for (int i = start; i < end; i += stride)
      sum = tb_add(sum, tb_vec3(layer->vertices.items[i].x, layer->vertices.items[i].y, 0));
    TbVec3 middle = tb_scale(sum, (double)stride / (end - first));
    tb_layer_vertex(layer, middle, walk->shape->rings[stride - 1].color, walk->shape->blend);
    tb_layer_triangle(layer, hub = end, end - 1, start);
  }
  for (int i = is_cut ? start : start + stride; i + stride < end; i += stride)
    tb_layer_triangle(layer, hub, i, i + stride);
}

static void add_shape(TbTessellator *tessellator, TbCanvasLayer *layer, TbCanvasShape *shape) {
  Walk walk = {layer, shape, .hard_rings = 0};
  if (trace_sides(tessellator, shape, layer->points.items + shape->points.first))
    walk.hard_rings = fit_rings(tessellator, shape);
  const TbSide *sides = tessellator->sides.items;
  int count = tessellator->sides.count, first = layer->vertices.count;
  for (int i = 0; i < count; i++) {
    add_corner(&walk, &sides[i > 0 ? i - 1 : count - 1], &sides[i]);
    int next = layer->vertices.count;
    join_rings(&walk, next - shape->ring_count, i + 1 < count ? next : first, sides[i].is_hard);
  }
  if (!shape->is_hollow) fill_middle(&walk, first, count > shape->points.count);
}

void tb_tessellate(TbTessellator *tessellator, TbCanvasLayer *layer) {
  if (layer->shapes.count == 0) return;
  find_seams(&tessellator->seams, layer);
  tb_array_each (point, &layer->points) *point = tb_avoid_ties(*point);
  tb_array_each (batch, &layer->batches) {
    if (batch->kind != TB_BATCH_PLAIN) continue;
    batch->indices.first = layer->indices.count;
    for (int i = 0; i < batch->shapes.count; i++)
      add_shape(tessellator, layer, &layer->shapes.items[batch->shapes.first + i]);
    batch->indices.count = layer->indices.count - batch->indices.first;
  }
}
