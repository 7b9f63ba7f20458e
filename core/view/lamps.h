// The lights that shine in a frame, and the colliders that block each 2D one.
#pragma once

#include "tumble/light.h"
#include "view/drawable.h"

// A Light2D as this frame shows it.
typedef struct TbLamp {
  TbEntity entity;
  const TbLight2D *light;
  TbVec3 position, beam; // in the world; the beam has unit length
  double intensity;      // after its flicker
} TbLamp;

typedef TB_ARRAY(TbLamp) TbLamps;

// Each replaces the list's contents. `alpha` is as in tb_entity_frame.
TB_API void tb_lamps_gather(TbLamps *list, TbWorld *world, TbBounds view, double alpha);
// These have only their shapes and poses.
TB_API void tb_lamp_gather_casters(TbDrawables *list, TbWorld *world, const TbLamp *lamp, double alpha);

// A Light3D as this frame shows it.
typedef struct TbLamp3D {
  TbEntity entity;
  const TbLight3D *light;
  TbVec3 position, beam; // in the world; the beam has unit length
  double intensity;      // after its flicker
  TbEntity wearer;       // whose eyes it shines from, if it is on a first-person camera
} TbLamp3D;

typedef TB_ARRAY(TbLamp3D) TbLamps3D;

// Replaces the list's contents with all that shine, in creation order.
TB_API void tb_lamps_gather_3d(TbLamps3D *list, TbWorld *world, double alpha);
