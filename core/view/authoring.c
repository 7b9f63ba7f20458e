#include "tumble/authoring.h"

#include "base/file.h"
#include "base/path.h"
#include "features/models/pose.h"
#include "view/camera.h"
#include "world/hierarchy.h"

double tb_entity_serial(const TbWorld *world, TbEntity entity) {
  int slot = tb_world_slot(world, entity);
  return slot == TB_NONE ? 0 : (double)tb_record(world, slot)->serial;
}

static TbBounds include(TbBounds bounds, const TbDrawable *drawable) {
  return tb_drawable_is_plane(drawable) ? bounds : tb_bounds_union(bounds, tb_drawable_bounds(drawable));
}

static TbBounds extent_of(TbWorld *world, int slot, int dimensions, bool is_deep) {
  TbBounds bounds = TB_NO_BOUNDS;
  TbEntity entity = tb_record(world, slot)->entity;
  TbDrawable drawable;
  if (tb_entity_trait(world, entity, tb_twin(TB_RENDERABLE_2D, dimensions)) &&
      tb_drawable_describe(&drawable, world, entity, dimensions, 1))
    bounds = include(bounds, &drawable);
  if (tb_entity_trait(world, entity, tb_twin(TB_COLLIDER_2D, dimensions)) &&
      tb_drawable_describe_collider(&drawable, world, entity, dimensions))
    bounds = include(bounds, &drawable);
  if (!is_deep) return bounds;
  tb_each_child (child, world, slot)
    bounds = tb_bounds_union(bounds, extent_of(world, child, dimensions, true));
  return bounds;
}

bool tb_entity_extent(TbWorld *world, TbEntity entity, int dimensions, bool is_deep, TbVec3 *low,
                      TbVec3 *high) {
  int slot = tb_world_slot(world, entity);
  TbBounds bounds = slot == TB_NONE ? TB_NO_BOUNDS : extent_of(world, slot, dimensions, is_deep);
  *low = bounds.low;
  *high = bounds.high;
  if (dimensions == 2) low->z = high->z = 0;
  return low->x <= high->x;
}

// The slab test. Returns where the ray enters the box, which is negative from inside, or INFINITY for a miss.
static double enter_box(TbBounds box, TbVec3 origin, TbVec3 direction, TbVec3 *normal) {
  double enters = -INFINITY, leaves = INFINITY;
  for (int i = 0; i < 3; i++) {
    TbVec3 axis = tb_axis(i);
    double speed = tb_dot(direction, axis), low = tb_dot(tb_sub(box.low, origin), axis),
           high = tb_dot(tb_sub(box.high, origin), axis);
    if (speed == 0 && (low > 0 || high < 0)) return INFINITY;
    if (speed == 0) continue;
    double first = tb_min(low / speed, high / speed);
    if (first > enters) *normal = axis;
    enters = tb_max(enters, first);
    leaves = tb_min(leaves, tb_max(low / speed, high / speed));
  }
  return enters <= leaves && leaves >= 0 ? enters : INFINITY;
}

// Moller and Trumbore's test, on each triangle.
static double enter_mesh(const TbDrawable *art, TbVec3 origin, TbVec3 direction, TbVec3 *normal) {
  double nearest = INFINITY;
  TbTriangles room = {0};
  int count;
  const TbVec3 *points = tb_drawable_triangles(art, &room, &count);
  for (int i = 0; i < count; i += 3) {
    const TbVec3 *p = points + i;
    TbVec3 first = tb_sub(p[1], p[0]), second = tb_sub(p[2], p[0]), offset = tb_sub(origin, p[0]);
    TbVec3 face = tb_cross(first, second), swept = tb_cross(offset, direction);
    double facing = -tb_dot(direction, face);
    if (facing == 0) continue;
    double u = tb_dot(second, swept) / facing, v = -tb_dot(first, swept) / facing;
    double distance = tb_dot(offset, face) / facing;
    if (u < 0 || v < 0 || u + v > 1 || distance < 0 || distance >= nearest) continue;
    nearest = distance;
    *normal = face;
  }
  tb_array_free(&room);
  return nearest;
}

double tb_entity_art_distance(TbWorld *world, TbEntity entity, const TbVec3 *origin, const TbVec3 *direction,
                              TbVec3 *normal) {
  TbDrawable art;
  if (!tb_entity_trait(world, entity, TB_RENDERABLE_3D) || !tb_drawable_describe(&art, world, entity, 3, 1))
    return -1;
  if (!art.mesh && !art.image && art.has_collider && art.look->shape == TB_FIGURE_COLLIDER) return -1;
  // The ray goes into the art's own space, where distances along it stay as they were.
  TbPose pose = art.pose;
  TbVec3 shrink = art.mesh ? tb_vec3(1 / art.scale.x, 1 / art.scale.y, 1 / art.scale.z) : TB_ONES;
  TbVec3 from = tb_times(tb_pose_unapply(pose, *origin), shrink);
  TbVec3 along = tb_times(tb_unrotate(pose.rotation, *direction), shrink);
  art.pose = (TbPose){TB_ZERO, TB_NO_ROTATION};
  TbBounds box = art.mesh ? tb_model_bounds(world, entity, art.mesh) : tb_drawable_bounds(&art);
  double distance = enter_box(box, from, along, normal);
  if (art.mesh && distance < INFINITY) distance = enter_mesh(&art, from, along, normal);
  if (!isfinite(distance)) return -1;
  *normal = tb_unit_or(tb_rotate(pose.rotation, tb_times(*normal, shrink)), TB_ZERO);
  if (tb_dot(*normal, *direction) > 0) *normal = tb_negate(*normal);
  return distance;
}

bool tb_camera_outline(TbWorld *world, TbEntity entity, int dimensions, TbVec3 *eye, TbVec3 *corners) {
  const TbCamera *camera = tb_entity_trait(world, entity, tb_twin(TB_CAMERA_2D, dimensions));
  if (!camera) return false;
  TbPose pose = tb_camera_first_pose(world, tb_slot_of(entity), dimensions);
  TbVec3 screen = tb_screen_of(world), spread = tb_camera_spread(camera, screen);
  TbVec3 top_right = {spread.x, spread.y, -1};
  if (dimensions == 2) {
    TbRectangle area = tb_camera_viewport(camera, screen);
    TbView2D view = {.angle = tb_camera_angle(camera, pose.rotation)};
    pose = (TbPose){tb_camera_confine(camera, pose.position, camera->zoom, view.angle, screen),
                    tb_view_turn(&view)};
    top_right = tb_scale(tb_vec3(area.width, -area.height, 0), 0.5 / camera->zoom);
  }
  *eye = pose.position;
  for (int i = 0; i < 4; i++)
    corners[i] =
        tb_pose_apply(pose, tb_times(top_right, tb_vec3(i == 1 || i == 2 ? 1 : -1, i < 2 ? 1 : -1, 1)));
  return true;
}

void tb_transform_under(const TbWorld *world, TbEntity parent, const TbFrame *frame, TbTransform *transform) {
  TbFrame above = tb_frame_in_world(world, tb_world_slot(world, parent));
  TbPose pose = tb_frame_localize(above, tb_frame_pose(*frame));
  TbVec3 given = tb_frame_compose(above, (TbFrame){pose.position, pose.rotation, TB_ONES}).scale;
  *transform =
      (TbTransform){pose.position, tb_quat_to_angles(pose.rotation), tb_rescale(given, frame->scale)};
}

// The low bits fit a Lua number, and are never all zero.
double tb_path_stamp(const char *path) { return (double)(tb_file_stamp(path) & ((UINT64_C(1) << 53) - 1)); }
