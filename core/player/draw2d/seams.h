// Finds where the straight edges of a picture lie against each other.
//
// Two smooth edges that each half cover a pixel leave a quarter of the background showing, as a seam. So the
// canvas draws those parts of an edge hard, which gives each pixel to one side.
#pragma once

#include "base/maths/maths.h"
#include "base/memory.h"
#include "tumble/inspect.h"

// In pixels along an edge.
typedef struct TbInterval {
  double from, to;
} TbInterval;

typedef struct TbSeamEdge {
  uint64_t line;     // a hash of its line, whose lowest bit is the side that is filled
  TbInterval extent; // along that line
  bool is_reversed;  // it runs against the line
  int id;
} TbSeamEdge;

// All zero is ready for use.
typedef struct TbSeams {
  TB_ARRAY(TbSeamEdge) edges;
  uint8_t *lines;                // a bit for each `line`, which rules out most edges before they are sorted
  TB_ARRAY(TbSpan) by_edge;      // of `shared`
  TB_ARRAY(TbInterval) shared;   // each edge's are in order from its start
  TB_ARRAY(TbInterval) opposite; // scratch
} TbSeams;

// Starts again, for edges with ids from 0 to `count`.
void tb_seams_begin(TbSeams *seams, int count);
// The sign of `winding` is that of the area of the edge's outline.
void tb_seams_add(TbSeams *seams, TbVec3 from, TbVec3 to, double winding, int id);
// An edge that is hard already, and counts only as a neighbour. These must come after the others.
void tb_seams_add_hard(TbSeams *seams, TbVec3 from, TbVec3 to, double winding);
// Fills in `by_edge` and `shared`.
void tb_seams_find(TbSeams *seams);
void tb_seams_free(TbSeams *seams);
