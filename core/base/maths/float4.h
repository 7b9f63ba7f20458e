// Four floats side by side, in the compiler's vector extensions.
#pragma once

#ifdef __SSE2__
#include <xmmintrin.h>
#endif

typedef float TbFloat4 __attribute__((vector_size(4 * sizeof(float))));
typedef int TbMask4 __attribute__((vector_size(4 * sizeof(int))));

static inline TbFloat4 tb_float4_splat(float value) { return (TbFloat4){value, value, value, value}; }

#ifdef __SSE2__
static inline TbFloat4 tb_float4_min(TbFloat4 a, TbFloat4 b) { return _mm_min_ps(a, b); }
static inline TbFloat4 tb_float4_max(TbFloat4 a, TbFloat4 b) { return _mm_max_ps(a, b); }
// One bit for each lane of a comparison.
static inline unsigned tb_float4_bits(TbMask4 mask) { return (unsigned)_mm_movemask_ps((TbFloat4)mask); }
#else
static inline TbFloat4 tb_float4_choose(TbMask4 mask, TbFloat4 yes, TbFloat4 no) {
  return (TbFloat4)((mask & (TbMask4)yes) | (~mask & (TbMask4)no));
}
static inline TbFloat4 tb_float4_min(TbFloat4 a, TbFloat4 b) { return tb_float4_choose(a < b, a, b); }
static inline TbFloat4 tb_float4_max(TbFloat4 a, TbFloat4 b) { return tb_float4_choose(a > b, a, b); }
static inline unsigned tb_float4_bits(TbMask4 mask) {
  return (unsigned)((mask[0] & 1) | (mask[1] & 2) | (mask[2] & 4) | (mask[3] & 8));
}
#endif

static inline float tb_float4_least(TbFloat4 q) {
  q = tb_float4_min(q, __builtin_shufflevector(q, q, 2, 3, 0, 1));
  return q[0] < q[1] ? q[0] : q[1];
}
static inline float tb_float4_most(TbFloat4 q) { return -tb_float4_least(-q); }

// Goes through the numbers of the bits that are set, lowest first.
#define tb_each_lane(lane, bits)                                                                             \
  for (unsigned lane##_rest = (bits), lane; lane##_rest && (lane = (unsigned)__builtin_ctz(lane##_rest), 1); \
       lane##_rest &= lane##_rest - 1)
