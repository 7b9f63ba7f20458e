// The pieces of a geometry that has been placed in the world.
#include "physics/shapes/geometry.h"

static const TbQuat UPSIDE_DOWN = {1, 0, 0, 0};

static TbPose upright(const TbPlacedShape *shape) {
  TbPose pose = shape->pose;
  if (shape->geometry->is_upside_down) pose.rotation = tb_quat_multiply(pose.rotation, UPSIDE_DOWN);
  return pose;
}

TbPlacedPiece tb_shape_piece(const TbPlacedShape *shape, int index) {
  const TbGeometry *geometry = shape->geometry;
  if (!geometry->has_parts) return (TbPlacedPiece){geometry->whole, upright(shape)};
  TbSpan span = geometry->polygons.spans.items[index];
  return (TbPlacedPiece){
      {.kind = TB_SHAPE_CONVEX, .count = span.count, .points = geometry->polygons.points.items + span.first},
      shape->pose};
}

TbBounds tb_shape_bounds(const TbPlacedShape *shape) {
  if (shape->geometry->kind == TB_SHAPE_PLANE) return tb_shape_rough_bounds(shape);
  TbBounds bounds = TB_NO_BOUNDS;
  for (int i = 0; i < tb_geometry_piece_count(shape->geometry); i++) {
    TbPlacedPiece piece = tb_shape_piece(shape, i);
    bounds = tb_bounds_union(bounds, tb_piece_bounds(&piece, shape->geometry->dimensions));
  }
  return bounds;
}

// It is wide and deep enough that the shortest way out of it, for anything in the bounds, is up.
static TbPlacedPiece stand_in_for_plane(TbPose plane, TbBounds bounds) {
  TbVec3 center = tb_pose_unapply(plane, tb_scale(tb_add(bounds.low, bounds.high), 0.5));
  double size = 2 * (tb_length(tb_sub(bounds.high, bounds.low)) + fabs(center.y)) + 1;
  return (TbPlacedPiece){{.kind = TB_SHAPE_BOX, .half_size = tb_splat(size)},
                         {tb_pose_apply(plane, tb_vec3(center.x, -size, center.z)), plane.rotation}};
}

// The lowest numbers first. Most searches find a few, which need no allocation.
typedef struct Found {
  int few[32], count;
  TbInts all; // if there are more
} Found;

static void note_piece(void *context, int index) {
  Found *found = context;
  if (found->count == TB_COUNT(found->few)) {
    if (found->all.count == 0)
      for (int i = 0; i < found->count; i++) tb_array_push(&found->all, found->few[i]);
    tb_array_push(&found->all, index);
    return;
  }
  int place = found->count++;
  for (; place > 0 && found->few[place - 1] > index; place--) found->few[place] = found->few[place - 1];
  found->few[place] = index;
}

void tb_shape_visit(const TbPlacedShape *shape, TbBounds bounds, TbPieceVisitor *visit, void *context) {
  if (!shape->geometry->has_parts) {
    TbPlacedPiece piece = shape->geometry->kind == TB_SHAPE_PLANE ? stand_in_for_plane(upright(shape), bounds)
                                                                  : tb_shape_piece(shape, 0);
    visit(context, &piece, 0);
    return;
  }
  TbBounds local = tb_bounds_place(
      bounds, (TbPose){tb_pose_unapply(shape->pose, TB_ZERO), tb_quat_inverse(shape->pose.rotation)});
  Found found;
  found.count = 0;
  found.all = (TbInts){0};
  // The tree was settled when it was made, so searching it changes nothing.
  tb_tree_visit_overlaps((TbTree *)&shape->geometry->tree, tb_box_from(tb_bounds_grow(local, 1e-9)),
                         note_piece, &found);
  tb_array_sort(&found.all, tb_ints_compare);
  TbInts list = found.all.count > 0 ? found.all : (TbInts){.items = found.few, .count = found.count};
  tb_array_each (index, &list) {
    TbPlacedPiece piece = tb_shape_piece(shape, *index);
    visit(context, &piece, *index);
  }
  tb_array_free(&found.all);
}
