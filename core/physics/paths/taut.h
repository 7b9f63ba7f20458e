// Pulling a clear path tight, so that it bends only round corners.
#pragma once

#include "physics/paths/roadmap.h"

// Its ends stay.
void tb_route_tighten(TbRoadmap *map, TbPoints *path);
