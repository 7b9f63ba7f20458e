// The view of each dimension: its camera's, or else the default one.
#include "base/json.h"
#include "view/camera.h"

static const TbAnnexType DEFAULT_VIEWS = {.size = sizeof(TbViews), .is_state = true};

TbViews *tb_default_views(TbWorld *world) { return tb_world_annex(world, &DEFAULT_VIEWS); }

TbVec3 tb_screen_of(const TbWorld *world) {
  const TbValue *window = tb_json_member(world->settings, "window");
  const TbValue *width = tb_json_member(window, "width"), *height = tb_json_member(window, "height");
  return tb_vec3(width ? width->valuedouble : 960, height ? height->valuedouble : 540, 0);
}

void tb_screen_size(const TbWorld *world, TbVec3 *size) { *size = tb_screen_of(world); }

void tb_cameras_aim_defaults(TbWorld *world) {
  for (int dimensions = 2; dimensions <= 3; dimensions++) {
    if (tb_world_count(world, tb_twin(TB_RENDERABLE_2D, dimensions)) && !tb_camera_in_use(world, dimensions))
      tb_views_aim(tb_default_views(world), world, dimensions, tb_screen_of(world), false);
  }
}

void tb_cameras_reset(TbWorld *world) { *tb_default_views(world) = (TbViews){0}; }

// Bounds that are smaller than the view lie in its middle.
static double confine(double center, double view, double start, double length) {
  if (length == 0) return center;
  return length < view ? start + length / 2 : tb_clamp(center, start + view / 2, start + length - view / 2);
}

TbVec3 tb_camera_confine(const TbCamera *camera, TbVec3 center, double zoom, double angle, TbVec3 screen) {
  TbRectangle bounds = camera->bounds, view = tb_camera_viewport(camera, screen);
  double along = fabs(cos(angle)), across = fabs(sin(angle));
  return tb_vec3(
      confine(center.x, (view.width * along + view.height * across) / zoom, bounds.x, bounds.width),
      confine(center.y, (view.height * along + view.width * across) / zoom, bounds.y, bounds.height), 0);
}

double tb_camera_angle(const TbCamera *camera, TbQuat rotation) {
  TbVec3 right = tb_rotate(rotation, tb_axis(0));
  return camera->rotation == TB_TURN_NONE ? 0 : atan2(right.y, right.x);
}

TbVec3 tb_camera_spread(const TbCamera *camera, TbVec3 screen) {
  TbRectangle view = tb_camera_viewport(camera, screen);
  return tb_scale(tb_vec3(view.width / view.height, 1, 0), tan(camera->field_of_view_degrees * TB_PI / 360));
}

// Waves that never fall into step, so that it is smooth at any frame rate and takes no random numbers.
static TbVec3 tremor(double time) {
  return tb_vec3(0.6 * sin(97 * time) + 0.4 * sin(59 * time + 1),
                 0.6 * sin(83 * time + 2) + 0.4 * sin(127 * time), 0);
}

static void look_through(TbViews *views, TbWorld *world, TbEntity entity, int dimensions, TbMoment moment) {
  const TbCamera *camera = tb_entity_trait(world, entity, tb_twin(TB_CAMERA_2D, dimensions));
  TbFrame frame;
  tb_entity_frame(world, entity, moment.alpha, &frame);
  double time = ((double)world->tick + moment.alpha) * world->tick_length;
  TbVec3 shift = tb_scale(tremor(time), moment.shakes ? camera->shake : 0);
  if (dimensions == 2) {
    const double *zooms = camera->memory.zooms;
    double zoom =
        camera->zoom == zooms[0] ? zooms[0] + (zooms[1] - zooms[0]) * (1 - moment.alpha) : camera->zoom;
    TbView2D *view = &views->flat;
    *view = (TbView2D){.zoom = zoom, .aimed = true, .angle = tb_camera_angle(camera, frame.rotation)};
    TbVec3 center =
        tb_add(tb_camera_confine(camera, frame.position, zoom, view->angle, moment.screen), shift);
    TbRectangle area = tb_camera_viewport(camera, moment.screen);
    TbVec3 diagonal = tb_rotate(tb_view_turn(view), tb_vec3(area.width, area.height, 0));
    view->corner = tb_add_scaled(center, diagonal, -0.5 / zoom);
    return;
  }
  views->deep = (TbView3D){
      .eye = tb_add(frame.position, tb_rotate(frame.rotation, shift)),
      .axes = tb_mat3_from_quat(frame.rotation),
      .spread = tb_camera_spread(camera, moment.screen),
      .near = camera->near,
      .hidden = camera->mode == TB_CAMERA_FIRST_PERSON ? camera->memory.followed : TB_NO_ENTITY,
      .aimed = true,
  };
}

bool tb_views_from_world(TbViews *views, TbWorld *world, TbEntity camera, int dimensions, TbMoment moment) {
  const TbViews *defaults = tb_default_views(world);
  if (camera)
    look_through(views, world, camera, dimensions, moment);
  else if (tb_views_are_aimed(defaults, dimensions) && tb_equal(moment.screen, tb_screen_of(world)))
    tb_views_copy(views, defaults, dimensions);
  else
    return false;
  return true;
}

// Scripts aim by the steady view, at the last tick.
static TbLens lens_for_scripts(TbViews *views, TbWorld *world, TbEntity entity, int dimensions) {
  TbMoment moment = {tb_screen_of(world), 1, false};
  const TbCamera *camera = tb_entity_trait(world, entity, tb_twin(TB_CAMERA_2D, dimensions));
  if (!tb_views_from_world(views, world, camera ? entity : TB_NO_ENTITY, dimensions, moment))
    tb_views_aim(views, world, dimensions, moment.screen, false);
  return (TbLens){views, dimensions, tb_camera_viewport(camera, moment.screen), 1};
}

bool tb_camera_project(TbWorld *world, TbEntity camera, int dimensions, TbVec3 *point) {
  TbViews views = {0};
  TbLens lens = lens_for_scripts(&views, world, camera, dimensions);
  TbVec3 same = *point;
  return tb_lens_project(&lens, point, &same);
}

void tb_camera_ray(TbWorld *world, TbEntity camera, int dimensions, double x, double y, TbVec3 *origin,
                   TbVec3 *direction) {
  TbViews views = {0};
  TbLens lens = lens_for_scripts(&views, world, camera, dimensions);
  tb_lens_ray(&lens, tb_vec3(x, y, 0), origin, direction);
}

bool tb_screen_project(TbWorld *world, int dimensions, TbVec3 *point) {
  return tb_camera_project(world, tb_camera_in_use(world, dimensions), dimensions, point);
}

void tb_screen_ray(TbWorld *world, int dimensions, double x, double y, TbVec3 *origin, TbVec3 *direction) {
  tb_camera_ray(world, tb_camera_at(world, dimensions, x, y), dimensions, x, y, origin, direction);
}
