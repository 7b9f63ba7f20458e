// From a designer's points to convex polygons.
#pragma once

#include "base/maths/maths.h"
#include "base/memory.h"
#include "tumble/inspect.h"

typedef TB_ARRAY(TbVec3) TbPoints;

// Polygons, each a run of points.
typedef struct TbPolygons {
  TbPoints points;
  TB_ARRAY(TbSpan) spans;
} TbPolygons;

void tb_polygons_add(TbPolygons *polygons, const TbVec3 *points, int count);
TB_API void tb_polygons_free(TbPolygons *polygons);

// Replaces points in the plane with their convex hull, anticlockwise. False if that has no area.
bool tb_outline_wrap(TbPoints *outline);
// Drops repeated and collinear points from a closed outline, and makes it anticlockwise. False if it then
// crosses itself or has no area. It may touch itself, as round a hole that a slit leads to.
TB_API bool tb_outline_tidy(TbPoints *outline);
// Adds convex pieces that exactly cover a tidy outline. False, adding none, if it finds that it cannot.
TB_API bool tb_outline_decompose(const TbPoints *outline, TbPolygons *pieces);

// Replaces points in space with the corners of their convex hull, and adds its faces, anticlockwise from
// outside. False if it has no volume.
bool tb_hull_wrap(TbPoints *points, TbPolygons *faces);
