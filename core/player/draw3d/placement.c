#include "player/draw3d/placement.h"

// A plane is drawn as a square under the eye, so wide that it fades out just short of the horizon.
// Returns the eye's height.
static double spread_plane(TbDrawItem *item, TbPose *pose, TbVec3 *size, const TbRenderable *look) {
  TbVec3 under = tb_pose_unapply(*pose, TB_ZERO);
  double height = tb_max(fabs(under.y), 1e-6), cell = pow(10, round(log10(height / 5)));
  if (look->image) cell = look->tile_size > 0 ? look->tile_size : 1;
  pose->position = tb_pose_apply(*pose, tb_vec3(under.x, 0, under.z));
  *size = tb_splat(600 * height);
  item->grid = tb_vec3(fmod(under.x / cell, 1), fmod(under.z / cell, 1), size->x / cell);
  return height;
}

// It lies parallel to the screen, so that neighbours never cut through each other.
static TbQuat facing(TbBillboard billboard, TbMat3 view_axes) {
  TbVec3 right = view_axes.x, back = view_axes.z;
  double heading = atan2(-right.z, right.x);
  if (billboard == TB_BILLBOARD_UPRIGHT) return tb_quat_from_angles(tb_vec3(0, heading, 0));
  TbQuat turned = tb_quat_from_angles(tb_vec3(atan2(-back.y, back.z), asin(tb_clamp(back.x, -1, 1)), 0));
  TbVec3 unrolled = tb_unrotate(turned, right);
  return tb_quat_multiply(turned, tb_quat_from_angles(tb_vec3(0, 0, atan2(unrolled.y, unrolled.x))));
}

// The area's Y runs down, as in 2D. A flip goes into the image's region, so that the square keeps its front.
static void spread_billboard(TbDrawItem *item, TbPose *pose, TbVec3 *size, const TbView3D *view) {
  const TbDrawable *drawable = item->drawable;
  TbRectangle area = drawable->area, region = drawable->region;
  TbVec3 half_size = tb_times(tb_vec3(area.width / 2, area.height / 2, 0), drawable->scale);
  TbVec3 middle = tb_times(tb_vec3(area.x + area.width / 2, -area.y - area.height / 2, 0), drawable->scale);
  if (drawable->look->billboard != TB_BILLBOARD_FIXED)
    pose->rotation = facing(drawable->look->billboard, view->axes);
  pose->position = tb_pose_apply(*pose, middle);
  *size = tb_vec3(fabs(half_size.x), fabs(half_size.y), 1);

  double starts[] = {region.x, region.y}, lengths[] = {region.width, region.height};
  double sides[] = {drawable->image->width, drawable->image->height};
  for (int i = 0; i < 2; i++) {
    bool is_whole = !drawable->image->file;
    item->instance.region[i] = is_whole ? 0 : starts[i] / sides[i];
    item->instance.region[2 + i] = copysign(is_whole ? 1 : lengths[i] / sides[i], tb_component(half_size, i));
  }
}

double tb_item_place(TbDrawItem *item, const TbRenderable *look, TbBounds local, const TbView3D *view) {
  const TbQuat upside_down = {1, 0, 0, 0};
  const TbDrawable *drawable = item->drawable;
  TbShapeKind kind = drawable->shape.kind;
  TbPose pose = {tb_sub(drawable->pose.position, view->eye), drawable->pose.rotation};
  TbVec3 size = tb_model_scale(drawable);
  if (!drawable->mesh && drawable->shape.is_flipped && tb_shape_type(kind)->has_top)
    pose.rotation = tb_quat_multiply(pose.rotation, upside_down);
  double height = tb_drawable_is_plane(drawable) ? spread_plane(item, &pose, &size, look) : 0;
  item->instance = (TbInstance){.region = {0, 0, 1, 1}};
  if (drawable->image) spread_billboard(item, &pose, &size, view);

  TbVec3 low = tb_times(local.low, size), high = tb_times(local.high, size), at = pose.position;
  TbBounds bounds = tb_bounds_place((TbBounds){tb_lowest(low, high), tb_highest(low, high)}, pose);
  TbQuat q = pose.rotation;
  TbColor c = drawable->color;
  const float *region = item->instance.region;
  item->bounds = bounds;
  item->distance = tb_length(tb_lerp(bounds.low, bounds.high, 0.5));
  item->is_mirrored = (size.x < 0) ^ (size.y < 0) ^ (size.z < 0);
  item->instance =
      (TbInstance){.position = {at.x, at.y, at.z},
                   .rotation = {q.x, q.y, q.z, q.w},
                   .scale = {size.x, size.y, size.z},
                   .color = {c.r, c.g, c.b, c.a},
                   .glow = look->glow,
                   .gloss = look->gloss,
                   .tiling = look->tile_size > 0 && !drawable->image ? 1 / tb_max(look->tile_size, 1e-9) : 0,
                   .region = {region[0], region[1], region[2], region[3]}};
  return tb_max(height, tb_length(tb_highest(bounds.low, tb_lowest(bounds.high, TB_ZERO))));
}

double tb_instance_distance(const TbInstance *instance, TbVec3 local) {
  const float *q = instance->rotation;
  TbPose pose = {tb_widen(instance->position), {q[0], q[1], q[2], q[3]}};
  return tb_length(tb_pose_apply(pose, tb_times(local, tb_widen(instance->scale))));
}
