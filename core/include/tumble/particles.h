// Particles, which are for the eye alone.
#pragma once

#include "tumble/traits.h"
#include "tumble/types.h"

typedef struct TbParticles {
  double rate;
} TbParticles;
