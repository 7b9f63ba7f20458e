// Simulation rate by region.
#pragma once

#include "tumble/types.h"

/// The SimulationFocus trait.
typedef struct TbFocus {
  double radius, far_radius;
} TbFocus;

/// Where a focus is, and its radii as they act in 2 or 3 dimensions.
typedef struct TbFocusView {
  TbVec3 center;
  double radius;
  double far_radius; ///< infinite if nothing waits
} TbFocusView;

/// False unless the entity is a focus for the bodies of that dimension.
TB_API bool tb_entity_focus(const TbWorld *world, TbEntity entity, int dimensions, TbFocusView *view);
