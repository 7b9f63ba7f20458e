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

  // 2D
  double zoom;
  TbVec3 dead_zone, look_ahead;
  TbRectangle bounds;

  // 3D
  TbCameraMode mode;
  double yaw, pitch, distance;
  double turn_smoothing;
  double field_of_view_degrees, near;
  bool avoids_walls;

  TbCameraMemory memory;
} TbCamera;

/// Moves each camera after its target, and aims the default view of a dimension that first has something to
/// show. Call it once a tick, after physics.
TB_API void tb_cameras_update(TbWorld *world);
/// Has the default views aimed afresh, as for a new scene.
TB_API void tb_cameras_reset(TbWorld *world);
/// The newest active camera of a dimension, or TB_NO_ENTITY.
TB_API TbEntity tb_camera_in_use(const TbWorld *world, int dimensions);

/// The size of screen space: the `window` of game.json, or 960 by 540.
TB_API void tb_screen_size(const TbWorld *world, TbVec3 *size);
/// Turns a point in the world into one in screen space. False if it is behind the camera.
TB_API bool tb_screen_project(TbWorld *world, int dimensions, TbVec3 *point);
/// What lies under a point of screen space: in 2D the point `origin`, and in 3D a ray from the eye, whose
/// direction has unit length.
TB_API void tb_screen_ray(TbWorld *world, int dimensions, double x, double y, TbVec3 *origin,
                          TbVec3 *direction);
