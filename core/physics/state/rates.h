// The data of simulation rate by region. focus/focus.h says how it works.
#pragma once

#include "base/int_set.h"
#include "physics/tree/tree.h"
#include "tumble/focus.h"

// From the most often to the least.
typedef enum TbRate { TB_FULL_RATE, TB_HALF_RATE, TB_WAITING } TbRate;

typedef struct TbRates {
  TbPooledInts halved;   // the bodies that were parked at half rate; some may have been woken since
  TbTree waiting;        // the same for those that wait
  TbIntSet halved_pairs; // every pair of the halved bodies, and some that are not
  int parked_count, waiting_count;
  bool was_in_use;  // so the next tick has bodies to bring back, even with no focus
  bool is_ahead;    // the last tick took the bodies at half rate through the next one too
  bool is_stepping; // what wakes now joins the step that is under way,
  TbRate step_rate; // which is at this rate
} TbRates;

typedef struct TbRatesScratch {
  TB_ARRAY(TbFocusView) foci; // in metres
  TB_ARRAY(uint8_t) rates;    // for each awake body
  TbInts found, raised;
  TbInts aside_bodies, aside_pairs; // those at full rate, during the step at half rate
} TbRatesScratch;
