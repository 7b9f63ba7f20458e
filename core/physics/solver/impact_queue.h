// The impacts of one substep, found and solved before its passes.
//
// A solver that only stops what would overlap cannot bounce at the right moment, and its few passes would
// favour one corner of a box. So each impact is solved apart, at its own time t within the substep. A body
// that then moves for the whole substep at its new velocity is first set back by t times the change, which
// gives the same path.
#pragma once

#include "physics/solver/impact.h"

// For a solver that keeps the bodies elsewhere: `load` brings one of the solve's up to date, and `store`
// takes back its velocity, spin, travel and turn.
typedef struct TbBodyAccess {
  void *context;
  void (*load)(void *context, int body);
  void (*store)(void *context, int body);
} TbBodyAccess;

typedef struct TbImpactBody {
  int first_edge;   // in `next_edges`
  int loaded, seen; // the substep and the impact that last did so
} TbImpactBody;

typedef struct TbImpactQueue {
  TbInts contacts;          // that may be hit; a solver adds the first ones
  TB_ARRAY(float) impulses; // for each contact, over the tick; empty if there has been no impact

  TB_ARRAY(TbImpactBody) bodies;
  TbInts next_edges; // an edge is a constraint's number times two, plus the side. Joints follow contacts
  TbInts visited;    // for each constraint, the impact that last did
  TB_ARRAY(bool) is_queued;
  TbInts group, sources;
  TB_ARRAY(TbImpactRow) rows;
  int substep, impact;
} TbImpactQueue;

static inline void tb_impact_queue_begin(TbImpactQueue *queue) { queue->impulses.count = 0; }
// Empties `contacts`.
void tb_impact_queue_run(TbImpactQueue *queue, const TbSolve *solve, const TbBodyAccess *access, double h);
void tb_impact_queue_release(TbImpactQueue *queue);
