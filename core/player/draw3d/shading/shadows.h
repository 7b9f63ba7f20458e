// The sun's depth maps. The view is cut by depth into three slices, and each has a map that covers it.
#pragma once

#include "player/draw3d/shading/programs.h"
#include "player/gpu/target.h"

enum { TB_CASCADES = 3 };

// A cube round one slice. Its centre is from the eye, along the sun's axes.
typedef struct TbCascade {
  TbVec3 center;
  double radius;
  double end; // the slice's depth in the view
} TbCascade;

// One depth map, of the sun's or a lamp's: its place in the target, and what takes a point from the eye to
// clip space.
typedef struct TbShadowView {
  TbPixelArea area;
  float rows[4][4];
} TbShadowView;

// All zero is ready to be fitted.
typedef struct TbShadows {
  TbRenderTarget maps; // side by side
  int side;            // of each, in texels
  TbMat3 axes;         // z is toward the sun
  TbCascade cascades[TB_CASCADES];
} TbShadows;

// Distances from the eye: to the first thing in view, and to the far side of the last that casts a shadow.
typedef struct TbDepthRange {
  double nearest, farthest;
} TbDepthRange;

void tb_shadows_fit(TbShadows *shadows, const TbView3D *view, const TbLighting *lighting, TbDepthRange extent,
                    int side);
// Bit n is set if something within these bounds, which are from the eye, may shade cascade n.
int tb_shadows_reached_by(const TbShadows *shadows, TbBounds bounds);

// Makes the maps the target in use, and clears them.
void tb_shadows_clear(TbShadows *shadows);
// Of the cascade at this index.
TbShadowView tb_shadows_view(const TbShadows *shadows, int index);
// Lets the program in use read the maps.
void tb_shadows_bind(TbShadows *shadows, TbProgram program, TbSamplerCache *samplers);
