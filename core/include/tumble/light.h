// The sun, the sky and the fog of the 3D world.
#pragma once

#include "tumble/traits.h"
#include "tumble/types.h"

typedef struct TbLight {
  TbColor color;
} TbLight;
