// The default cameras. Each is aimed once at what there is to draw, and then stands still.
#pragma once

#include "player/drawable.h"

// Maps the world to screen space: (point - corner) * zoom.
typedef struct TbCamera2D {
  TbVec3 corner;
  double zoom;
  bool aimed;
} TbCamera2D;

typedef struct TbCamera3D {
  TbVec3 eye;
  TbMat3 axes;   // right, up and back
  TbVec3 spread; // x and y are the tangents of half the field of view
  double near;
  bool aimed;
} TbCamera3D;

// `screen` is the size of screen space. With an empty list, the camera is not aimed.
TbCamera2D tb_camera_frame_2d(const TbDrawables *list, TbVec3 screen, double units_per_meter);
TbCamera3D tb_camera_frame_3d(const TbDrawables *list, TbVec3 screen, double units_per_meter);
