// Timing the phases of some work. Times never reach the simulation.
#pragma once

#include "tumble/platform.h"

// Adds the time since `*clock` to a phase, and restarts the clock.
static inline void tb_clock_lap(double *clock, double *phase) {
  double seconds = tb_clock_seconds();
  if (phase) *phase += seconds - *clock;
  *clock = seconds;
}
