// Cameras, and the way between the screen and the world. None of it needs a window.
#pragma once

#include "tumble/renderable.h"
#include "tumble/types.h"

typedef enum TbCameraMode {
  TB_CAMERA_FOLLOW,
  TB_CAMERA_ORBIT,
  TB_CAMERA_FIRST_PERSON,
  TB_CAMERA_FIXED,
} TbCameraMode;

typedef enum TbCameraTurn { TB_TURN_NONE, TB_TURN_OWN, TB_TURN_TARGET } TbCameraTurn;

/// What a camera remembers from one tick to the next.
typedef struct TbCameraMemory {
  bool has_run, has_target, has_warned;
  TbEntity followed;
  TbVec3 anchor;   ///< where the target was
  TbVec3 focus;    ///< the middle of the dead zone
  TbVec3 eased;    ///< the point that it looks at, which trails the focus
  double reach;    ///< the share of `distance` that the walls allow
  double zooms[2]; ///< at the end of the last two ticks, the later first
} TbCameraMemory;

typedef struct TbCamera {
  char *target;
  bool is_active;
  double smoothing;
  TbVec3 offset;
  double shake, shake_time;
  double turn_smoothing;
  TbRectangle viewport; ///< in shares of the screen
  double order;

  // 2D
  double zoom;
  TbVec3 dead_zone, look_ahead;
  TbRectangle bounds;
  double min_order, max_order;
  TbCameraTurn rotation;
  TbColor background;
  bool is_lit, shows_drawing;

  // 3D
  TbCameraMode mode;
  double yaw, pitch, distance;
  double field_of_view_degrees, near;
  bool avoids_walls;

  TbCameraMemory memory;
} TbCamera;

/// Moves each camera after its target, and aims the default view of a dimension that first has something to
/// show. Call it once a tick, after physics.
TB_API void tb_cameras_update(TbWorld *world);
/// Has the default views aimed afresh, as for a new scene.
TB_API void tb_cameras_reset(TbWorld *world);

enum { TB_MOST_CAMERAS = 16 };

typedef struct TbCameraList {
  TbEntity items[TB_MOST_CAMERAS];
  int count;
} TbCameraList;

/// The active cameras of a dimension that no other hides, from the back to the front.
TB_API void tb_cameras_shown(const TbWorld *world, int dimensions, TbCameraList *list);
/// The first of those, which is the main one, or TB_NO_ENTITY.
TB_API TbEntity tb_camera_in_use(const TbWorld *world, int dimensions);
/// The one in front at a point of screen space, or else the main one.
TB_API TbEntity tb_camera_at(const TbWorld *world, int dimensions, double x, double y);

/// The size of screen space: the `window` of game.json, or 960 by 540.
TB_API void tb_screen_size(const TbWorld *world, TbVec3 *size);
/// Turns a point in the world into one in screen space, through the main camera. False if it is behind that.
TB_API bool tb_screen_project(TbWorld *world, int dimensions, TbVec3 *point);
/// What lies under a point of screen space: in 2D the point `origin`, and in 3D a ray from the eye, whose
/// direction has unit length.
TB_API void tb_screen_ray(TbWorld *world, int dimensions, double x, double y, TbVec3 *origin,
                          TbVec3 *direction);
/// The same two through a given camera of that dimension, shown or not. TB_NO_ENTITY is the default view.
TB_API bool tb_camera_project(TbWorld *world, TbEntity camera, int dimensions, TbVec3 *point);
TB_API void tb_camera_ray(TbWorld *world, TbEntity camera, int dimensions, double x, double y, TbVec3 *origin,
                          TbVec3 *direction);
