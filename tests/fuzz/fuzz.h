// What libFuzzer calls, and how a target reports a finding.
#pragma once

#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

static inline void report_finding(const char *what) {
  fprintf(stderr, "finding: %s\n", what);
  abort();
}
