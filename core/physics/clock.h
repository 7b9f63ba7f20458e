// Timing the phases of a step. Times never reach the simulation.
#pragma once

#include <time.h>

// Adds the time since `*clock` to a phase, and restarts the clock.
static inline void tb_clock_lap(double *clock, double *phase) {
  struct timespec now;
  clock_gettime(CLOCK_MONOTONIC, &now);
  double seconds = (double)now.tv_sec + (double)now.tv_nsec * 1e-9;
  if (phase) *phase += seconds - *clock;
  *clock = seconds;
}
