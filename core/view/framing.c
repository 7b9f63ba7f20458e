// The default views, which take in what there is to draw.
#include "tumble/entity.h"
#include "tumble/world.h"
#include "view/lens.h"

static const double MARGIN = 1.12;
static const double SMALLEST_VIEW = 1e-6;

static TbVec3 size_of(TbBounds bounds) { return tb_sub(bounds.high, bounds.low); }
static TbVec3 center_of(TbBounds bounds) { return tb_lerp(bounds.low, bounds.high, 0.5); }

static TbBounds bounds_of(const TbDrawables *list, bool dynamic_only) {
  TbBounds bounds = TB_NO_BOUNDS;
  tb_array_each (drawable, list) {
    bool is_dynamic = drawable->role == TB_ROLE_AWAKE || drawable->role == TB_ROLE_ASLEEP;
    if (tb_drawable_is_plane(drawable) || (dynamic_only && !is_dynamic)) continue;
    bounds = tb_bounds_union(bounds, tb_drawable_bounds(drawable));
  }
  return bounds;
}

// Whether the scene was laid out in the window's own pixels. Scenery may lie beyond the edges, so only
// colliders count, if there are any.
static bool is_in_screen_space(const TbDrawables *list, TbVec3 screen) {
  bool any_collider = false;
  tb_array_each (drawable, list) any_collider |= drawable->has_collider;
  tb_array_each (drawable, list) {
    if (any_collider && !drawable->has_collider) continue;
    TbVec3 at = center_of(tb_drawable_bounds(drawable));
    if (at.x <= 0 || at.y <= 0 || at.x >= screen.x || at.y >= screen.y) return false;
  }
  return true;
}

static TbView2D frame_2d(const TbDrawables *list, TbVec3 screen, double units_per_meter) {
  const double fewest_pixels = 16;
  TbView2D camera = {.zoom = 1, .aimed = list->count > 0};
  if (!camera.aimed) return camera;

  TbBounds bounds = bounds_of(list, false);
  TbVec3 size = tb_highest(size_of(bounds), tb_splat(SMALLEST_VIEW));
  bool in_pixels = units_per_meter > 1 && tb_max(size.x, size.y) >= fewest_pixels;
  if (in_pixels && is_in_screen_space(list, screen)) return camera;

  camera.zoom = tb_min(screen.x / size.x, screen.y / size.y) / MARGIN;
  camera.corner = tb_add_scaled(center_of(bounds), screen, -0.5 / camera.zoom);
  return camera;
}

// A floor that runs to the horizon would make specks of the bodies on it, so its far parts are left out.
static TbBounds region_of_interest(const TbDrawables *list, double units_per_meter) {
  const double meters_around_bodies = 10;
  TbBounds all = bounds_of(list, false), bodies = bounds_of(list, true);
  if (bodies.low.x > bodies.high.x) return all;
  double reach = tb_max(tb_length(size_of(bodies)) / 4, meters_around_bodies * units_per_meter);
  TbBounds around = tb_bounds_grow(bodies, reach);
  all.low = tb_highest(all.low, tb_vec3(around.low.x, -INFINITY, around.low.z));
  all.high = tb_lowest(all.high, tb_vec3(around.high.x, INFINITY, around.high.z));
  return all;
}

static TbView3D frame_3d(const TbDrawables *list, TbVec3 screen, double units_per_meter) {
  const double half_view_angle = 20 * TB_PI / 180;
  TbVec3 back = tb_unit_or(tb_vec3(0.45, 0.5, 1), tb_axis(2));
  TbVec3 right = tb_unit_or(tb_cross(tb_axis(1), back), tb_axis(0));
  TbView3D camera = {
      .axes = {right, tb_cross(back, right), back},
      .spread = tb_scale(tb_vec3(screen.x / screen.y, 1, 0), tan(half_view_angle)),
  };
  if (list->count == 0) return camera;
  TbBounds bounds = region_of_interest(list, units_per_meter), sides = TB_NO_BOUNDS;
  camera.aimed = bounds.low.x <= bounds.high.x;
  if (!camera.aimed) bounds = tb_bounds_around(list->items[0].pose.position, tb_splat(3 * units_per_meter));

  // Slides the four sides of the view inward until each meets a corner. The eye is where they cross.
  TbVec3 half_size = tb_highest(tb_scale(size_of(bounds), 0.5), tb_splat(SMALLEST_VIEW));
  TbVec3 slope = tb_scale(camera.spread, 1 / MARGIN);
  for (int i = 0; i < 8; i++) {
    TbVec3 corner = tb_times(half_size, tb_vec3(i & 1 ? 1 : -1, i & 2 ? 1 : -1, i & 4 ? 1 : -1));
    TbVec3 seen = {tb_dot(corner, camera.axes.x), tb_dot(corner, camera.axes.y), 0};
    sides = tb_bounds_union(sides, tb_bounds_around(seen, tb_scale(slope, tb_dot(corner, back))));
  }
  TbVec3 eye = center_of(sides);
  eye.z = tb_max(size_of(sides).x / slope.x, size_of(sides).y / slope.y) / 2;
  camera.eye = tb_add(center_of(bounds), tb_mat3_apply(camera.axes, eye));
  camera.near = eye.z / 100;
  return camera;
}

static double units_per_meter(TbWorld *world, int dimensions) {
  TbTrait trait = tb_twin(TB_PHYSICS_2D, dimensions);
  const TbEntityList *owners = tb_world_with_trait(world, trait);
  if (owners->count == 0)
    return tb_trait_field(trait, dimensions == 2 ? "pixelsPerMeter" : "unitsPerMeter")->initial;
  const TbPhysicsSettings *settings = tb_entity_trait(world, owners->items[0], trait);
  return settings->units_per_meter;
}

void tb_views_aim(TbViews *views, TbWorld *world, int dimensions, TbVec3 screen, bool at_colliders) {
  if (tb_views_are_aimed(views, dimensions)) return;
  TbDrawables list = {0};
  if (at_colliders)
    tb_drawables_gather_colliders(&list, world, dimensions);
  else
    tb_drawables_gather_art(&list, world, dimensions, 1);
  if (dimensions == 2)
    views->flat = frame_2d(&list, screen, units_per_meter(world, 2));
  else
    views->deep = frame_3d(&list, screen, units_per_meter(world, 3));
  tb_array_free(&list);
}
