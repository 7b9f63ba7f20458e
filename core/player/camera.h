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

typedef struct TbCameras {
  TbCamera2D flat;
  TbCamera3D deep;
} TbCameras;

// `screen` is the size of screen space. With an empty list the camera is not aimed; nor is it with planes
// alone, though it looks at the first.
TbCamera2D tb_camera_frame_2d(const TbDrawables *list, TbVec3 screen, double units_per_meter);
TbCamera3D tb_camera_frame_3d(const TbDrawables *list, TbVec3 screen, double units_per_meter);

// How one dimension of the world maps to the picture's pixels.
typedef struct TbLens {
  const TbCameras *cameras;
  int dimensions;
  TbVec3 screen;
  double pixel_scale; // pixels to a unit of screen space
} TbLens;

// Turns the ends of a segment into pixels, less any part behind the camera. False if that is all of it.
bool tb_lens_project(const TbLens *lens, TbVec3 *from, TbVec3 *to);
// The length in the world that covers one pixel at this point.
double tb_lens_pixel_size(const TbLens *lens, TbVec3 point);
