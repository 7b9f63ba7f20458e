// How a thread rounds, and whether it flushes tiny numbers to zero. A host may change that, and so does
// loading a library that was built with -ffast-math.
#pragma once

// To the nearest, with nothing flushed and nothing trapped.
enum { TB_STANDARD_FLOAT_MODE = 0x1f80 };

static inline unsigned tb_float_mode(void) {
#ifdef __x86_64__
  enum { STICKY_FLAGS = 0x3f };
  return __builtin_ia32_stmxcsr() & ~(unsigned)STICKY_FLAGS;
#else
  return TB_STANDARD_FLOAT_MODE;
#endif
}

static inline void tb_float_mode_set(unsigned mode) {
  if (mode == tb_float_mode()) return;
#ifdef __x86_64__
  __builtin_ia32_ldmxcsr(mode);
#endif
}
