// Named physics layers, and which of them collide.
#pragma once

#include "base/pools.h"
#include "base/text.h"
#include "world/schema/schema.h"

#include <stdint.h>

enum { TB_MAX_LAYERS = 32 };

typedef struct TbLayers {
  const char *names[TB_MAX_LAYERS];
  uint32_t collides_with[TB_MAX_LAYERS]; // symmetric
  int count;
} TbLayers;

// Starts with the default layer alone.
void tb_layers_init(TbLayers *layers);
bool tb_layers_add(TbPools *pools, TbLayers *layers, const char *name, TbText *why);
// TB_NONE if there is no such layer. `why` may be NULL.
int tb_layers_find(const TbLayers *layers, const char *name, TbText *why);
void tb_layers_set_collide(TbLayers *layers, int a, int b, bool collide);
