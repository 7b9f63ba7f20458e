// The default cameras. Each is aimed once at what there is to draw, and then stands still.
#pragma once

#include "view/drawable.h"

// Maps the world to screen space: (point - corner) * zoom.
typedef struct TbView2D {
  TbVec3 corner;
  double zoom;
  bool aimed;
} TbView2D;

typedef struct TbView3D {
  TbVec3 eye;
  TbMat3 axes;   // right, up and back
  TbVec3 spread; // x and y are the tangents of half the field of view
  double near;
  bool aimed;
} TbView3D;

typedef struct TbViews {
  TbView2D flat;
  TbView3D deep;
} TbViews;

// `screen` is the size of screen space. With an empty list the camera is not aimed; nor is it with planes
// alone, though it looks at the first.
TB_API TbView2D tb_view_frame_2d(const TbDrawables *list, TbVec3 screen, double units_per_meter);
TB_API TbView3D tb_view_frame_3d(const TbDrawables *list, TbVec3 screen, double units_per_meter);

// How one dimension of the world maps to the picture's pixels.
typedef struct TbLens {
  const TbViews *views;
  int dimensions;
  TbVec3 screen;
  double pixel_scale; // pixels to a unit of screen space
} TbLens;

// Turns the ends of a segment into pixels, less any part behind the camera. False if that is all of it.
TB_API bool tb_lens_project(const TbLens *lens, TbVec3 *from, TbVec3 *to);
// The length in the world that covers one pixel at this point.
TB_API double tb_lens_pixel_size(const TbLens *lens, TbVec3 point);
