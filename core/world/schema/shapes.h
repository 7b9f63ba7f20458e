// What the tables of fields take from TB_SHAPE_TYPES.
#pragma once

#include "world/schema/rows.h"

// clang-format off
// Each gives a shape's names, as terms of a `when`, if the shape uses that part.
#define NAMED(name_2d, name_3d) "|" name_2d "|" name_3d
#define UNNAMED(...) ""
#define SPAN_YES NAMED
#define SPAN_NO UNNAMED
#define WITH_SPAN(id, name_2d, name_3d, needs, source, span, ...) SPAN_##span(name_2d, name_3d)
#define BOX_BOX NAMED
#define BOX_STEM UNNAMED
#define BOX_NO UNNAMED
#define WITH_BOX_HEIGHT(id, name_2d, name_3d, needs, source, span, height, ...) BOX_##height(name_2d, name_3d)
#define STEM_BOX UNNAMED
#define STEM_STEM NAMED
#define STEM_NO UNNAMED
#define WITH_STEM(id, name_2d, name_3d, needs, source, span, height, ...) STEM_##height(name_2d, name_3d)
#define RADIUS_ALL NAMED
#define RADIUS_SIDES NAMED
#define RADIUS_NO UNNAMED
#define WITH_RADIUS(id, name_2d, name_3d, needs, source, span, height, radius, ...) RADIUS_##radius(name_2d, name_3d)
// What each source reads: points, then heights.
#define READS_SIZES(points, heights) UNNAMED
#define READS_HULL(points, heights) points
#define READS_CHAIN(points, heights) points
#define READS_LOOP(points, heights) points
#define READS_TRIANGLES(points, heights) points
#define READS_GRID(points, heights) heights
#define READS_NOTHING(points, heights) UNNAMED
#define WITH_POINTS(id, name_2d, name_3d, needs, source, ...) READS_##source(NAMED, UNNAMED)(name_2d, name_3d)
#define WITH_HEIGHTS(id, name_2d, name_3d, needs, source, ...) READS_##source(UNNAMED, NAMED)(name_2d, name_3d)

#define SHAPE_HAS(part) "shape=" TB_SHAPE_TYPES(WITH_##part)
// clang-format on
