#include "view/lens.h"

// The point as the 3D camera sees it, with z as its distance ahead.
static TbVec3 seen_by(const TbView3D *camera, TbVec3 point) {
  TbVec3 offset = tb_sub(point, camera->eye);
  return tb_vec3(tb_dot(offset, camera->axes.x), tb_dot(offset, camera->axes.y),
                 -tb_dot(offset, camera->axes.z));
}

static TbVec3 pixel_of(const TbLens *lens, TbVec3 seen) {
  TbVec3 spread = tb_scale(lens->views->deep.spread, seen.z);
  TbVec3 fraction = {(1 + seen.x / spread.x) / 2, (1 - seen.y / spread.y) / 2, 0};
  TbRectangle area = lens->viewport;
  return tb_scale(tb_vec3(area.x + fraction.x * area.width, area.y + fraction.y * area.height, 0),
                  lens->pixel_scale);
}

bool tb_lens_project(const TbLens *lens, TbVec3 *from, TbVec3 *to) {
  if (lens->dimensions == 2) {
    *from = tb_lens_pixel_2d(lens, *from);
    *to = tb_lens_pixel_2d(lens, *to);
    return true;
  }
  const TbView3D *camera = &lens->views->deep;
  TbVec3 a = seen_by(camera, *from), b = seen_by(camera, *to);
  if (camera->near == 0 || (a.z < camera->near && b.z < camera->near)) return false;
  if (a.z < camera->near) a = tb_lerp(a, b, (camera->near - a.z) / (b.z - a.z));
  if (b.z < camera->near) b = tb_lerp(b, a, (camera->near - b.z) / (a.z - b.z));
  *from = pixel_of(lens, a);
  *to = pixel_of(lens, b);
  return true;
}

double tb_lens_pixel_size(const TbLens *lens, TbVec3 point) {
  if (lens->dimensions == 2) return 1 / (lens->views->flat.zoom * lens->pixel_scale);
  const TbView3D *camera = &lens->views->deep;
  double distance = tb_max(seen_by(camera, point).z, camera->near);
  return 2 * camera->spread.y * distance / (lens->viewport.height * lens->pixel_scale);
}

void tb_lens_ray(const TbLens *lens, TbVec3 pixel, TbVec3 *origin, TbVec3 *direction) {
  TbVec3 point =
      tb_sub(tb_scale(pixel, 1 / lens->pixel_scale), tb_vec3(lens->viewport.x, lens->viewport.y, 0));
  if (lens->dimensions == 2) {
    const TbView2D *view = &lens->views->flat;
    *origin = tb_add_scaled(view->corner, tb_rotate(tb_view_turn(view), point), 1 / view->zoom);
    *direction = TB_ZERO;
    return;
  }
  const TbView3D *camera = &lens->views->deep;
  TbVec3 seen = {(2 * point.x / lens->viewport.width - 1) * camera->spread.x,
                 (1 - 2 * point.y / lens->viewport.height) * camera->spread.y, -1};
  *origin = camera->eye;
  *direction = tb_unit_or(tb_mat3_apply(camera->axes, seen), TB_ZERO);
}
