// Cameras, and the way between the screen and the world.
#pragma once

#include "tumble/traits.h"
#include "tumble/types.h"

typedef struct TbCamera {
  char *target;
} TbCamera;
