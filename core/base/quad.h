// Four floats side by side, in the compiler's vector extensions.
#pragma once

#ifdef __SSE2__
#include <xmmintrin.h>
#endif

typedef float TbQuad __attribute__((vector_size(4 * sizeof(float))));
typedef int TbQuadMask __attribute__((vector_size(4 * sizeof(int))));

static inline TbQuad tb_quad_splat(float value) { return (TbQuad){value, value, value, value}; }

#ifdef __SSE2__
static inline TbQuad tb_quad_min(TbQuad a, TbQuad b) { return _mm_min_ps(a, b); }
static inline TbQuad tb_quad_max(TbQuad a, TbQuad b) { return _mm_max_ps(a, b); }
// One bit for each lane of a comparison.
static inline unsigned tb_quad_bits(TbQuadMask mask) { return (unsigned)_mm_movemask_ps((TbQuad)mask); }
#else
static inline TbQuad tb_quad_choose(TbQuadMask mask, TbQuad yes, TbQuad no) {
  return (TbQuad)((mask & (TbQuadMask)yes) | (~mask & (TbQuadMask)no));
}
static inline TbQuad tb_quad_min(TbQuad a, TbQuad b) { return tb_quad_choose(a < b, a, b); }
static inline TbQuad tb_quad_max(TbQuad a, TbQuad b) { return tb_quad_choose(a > b, a, b); }
static inline unsigned tb_quad_bits(TbQuadMask mask) {
  return (unsigned)((mask[0] & 1) | (mask[1] & 2) | (mask[2] & 4) | (mask[3] & 8));
}
#endif

static inline float tb_quad_least(TbQuad q) {
  q = tb_quad_min(q, __builtin_shufflevector(q, q, 2, 3, 0, 1));
  return q[0] < q[1] ? q[0] : q[1];
}
static inline float tb_quad_most(TbQuad q) { return -tb_quad_least(-q); }

// Goes through the numbers of the bits that are set, lowest first.
#define tb_each_lane(lane, bits)                                                                             \
  for (unsigned lane##_rest = (bits), lane; lane##_rest && (lane = (unsigned)__builtin_ctz(lane##_rest), 1); \
       lane##_rest &= lane##_rest - 1)
