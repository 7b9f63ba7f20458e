// Views of the world, and how each maps to the picture.
#pragma once

#include "tumble/camera.h"
#include "view/drawable.h"

// Maps the world to its viewport: (point - corner) * zoom, turned back by the angle.
typedef struct TbView2D {
  TbVec3 corner;
  double zoom;
  bool aimed;
  double angle;
} TbView2D;

static inline TbQuat tb_view_turn(const TbView2D *view) {
  return view->angle == 0 ? TB_NO_ROTATION : (TbQuat){0, 0, sin(view->angle / 2), cos(view->angle / 2)};
}

typedef struct TbView3D {
  TbVec3 eye;
  TbMat3 axes;   // right, up and back
  TbVec3 spread; // x and y are the tangents of half the field of view
  double near;
  TbEntity hidden; // the one whose eyes these are, which is not drawn, nor are its children
  bool aimed;
  bool is_distant; // so far off that floats from the eye are too coarse for shadows, as in an editor's plan
} TbView3D;

typedef struct TbViews {
  TbView2D flat;
  TbView3D deep;
} TbViews;

static inline bool tb_views_are_aimed(const TbViews *views, int dimensions) {
  return dimensions == 2 ? views->flat.aimed : views->deep.aimed;
}

static inline void tb_views_copy(TbViews *to, const TbViews *from, int dimensions) {
  if (dimensions == 2)
    to->flat = from->flat;
  else
    to->deep = from->deep;
}

// Frames the dimension's art or colliders, unless its view is aimed already. `screen` is the size of screen
// space. With nothing to show it stays unaimed; so it does with planes alone, though it looks at the first.
TB_API void tb_views_aim(TbViews *views, TbWorld *world, int dimensions, TbVec3 screen, bool at_colliders);

typedef struct TbMoment {
  TbVec3 screen;
  double alpha; // as in tb_entity_frame
  bool shakes;
} TbMoment;

// Sets the dimension's view to that of a camera, or with none to the world's default one. False if it has no
// such view for a screen of that size.
TB_API bool tb_views_from_world(TbViews *views, TbWorld *world, TbEntity camera, int dimensions,
                                TbMoment moment);
// A camera's part of screen space, or with NULL all of it.
TB_API TbRectangle tb_camera_viewport(const TbCamera *camera, TbVec3 screen);

// How one dimension of the world maps to the picture's pixels.
typedef struct TbLens {
  const TbViews *views;
  int dimensions;
  TbRectangle viewport; // in screen space
  double pixel_scale;   // pixels to a unit of screen space
} TbLens;

// The pixel of a point of the 2D world.
static inline TbVec3 tb_lens_pixel_2d(const TbLens *lens, TbVec3 point) {
  const TbView2D *view = &lens->views->flat;
  TbVec3 seen = tb_sub(point, view->corner);
  if (view->angle != 0) seen = tb_unrotate(tb_view_turn(view), seen);
  double zoom = view->zoom * lens->pixel_scale;
  return tb_vec3(seen.x * zoom + lens->viewport.x * lens->pixel_scale,
                 seen.y * zoom + lens->viewport.y * lens->pixel_scale, 0);
}

// Turns the ends of a segment into pixels, less any part behind the camera. False if that is all of it.
TB_API bool tb_lens_project(const TbLens *lens, TbVec3 *from, TbVec3 *to);
// The length in the world that covers one pixel at this point.
TB_API double tb_lens_pixel_size(const TbLens *lens, TbVec3 point);
// As tb_screen_ray, from a pixel.
TB_API void tb_lens_ray(const TbLens *lens, TbVec3 pixel, TbVec3 *origin, TbVec3 *direction);
