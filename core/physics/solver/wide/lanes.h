// Floats side by side, in the compiler's vector extensions: eight with AVX2, else four.
#pragma once

#include "base/memory.h"

#include <math.h>
#include <string.h>

#ifdef __SSE2__
#include <immintrin.h>
#endif

#ifdef __AVX2__
#define LANES 8
#define IN_EACH_HALF(a, b, c, d) a, b, c, d, (a) + 4, (b) + 4, (c) + 4, (d) + 4
#define NATIVE(operation) _mm256_##operation##_ps
#else
#define LANES 4
#define IN_EACH_HALF(a, b, c, d) a, b, c, d
#define NATIVE(operation) _mm_##operation##_ps
#endif

typedef float Quad __attribute__((vector_size(4 * sizeof(float))));
typedef float Wide __attribute__((vector_size(LANES * sizeof(float))));
typedef int Mask __attribute__((vector_size(LANES * sizeof(int))));

TB_INLINE Wide splat(float value) { return value - (Wide){0}; }
TB_INLINE Wide choose(Mask mask, Wide yes, Wide no) {
  return (Wide)((mask & (Mask)yes) | (~mask & (Mask)no));
}

#ifdef __SSE2__
TB_INLINE Wide least(Wide a, Wide b) { return NATIVE(min)(a, b); }
TB_INLINE Wide most(Wide a, Wide b) { return NATIVE(max)(a, b); }
TB_INLINE Wide root(Wide a) { return NATIVE(sqrt)(a); }
#else
TB_INLINE Wide least(Wide a, Wide b) { return choose(a < b, a, b); }
TB_INLINE Wide most(Wide a, Wide b) { return choose(a > b, a, b); }
TB_INLINE Wide root(Wide a) { return (Wide){sqrtf(a[0]), sqrtf(a[1]), sqrtf(a[2]), sqrtf(a[3])}; }
#endif

TB_INLINE Wide magnitude(Wide a) { return most(a, -a); }
// 0 where there is nothing to divide by.
TB_INLINE Wide reciprocal(Wide a) { return choose(a > 1e-30F, 1 / a, splat(0)); }

// Transposes each 4 by 4 block.
TB_INLINE void transpose(const Wide in[4], Wide out[4]) {
  Wide low_01 = __builtin_shufflevector(in[0], in[1], IN_EACH_HALF(0, LANES, 1, LANES + 1));
  Wide low_23 = __builtin_shufflevector(in[2], in[3], IN_EACH_HALF(0, LANES, 1, LANES + 1));
  Wide high_01 = __builtin_shufflevector(in[0], in[1], IN_EACH_HALF(2, LANES + 2, 3, LANES + 3));
  Wide high_23 = __builtin_shufflevector(in[2], in[3], IN_EACH_HALF(2, LANES + 2, 3, LANES + 3));
  out[0] = __builtin_shufflevector(low_01, low_23, IN_EACH_HALF(0, 1, LANES, LANES + 1));
  out[1] = __builtin_shufflevector(low_01, low_23, IN_EACH_HALF(2, 3, LANES + 2, LANES + 3));
  out[2] = __builtin_shufflevector(high_01, high_23, IN_EACH_HALF(0, 1, LANES, LANES + 1));
  out[3] = __builtin_shufflevector(high_01, high_23, IN_EACH_HALF(2, 3, LANES + 2, LANES + 3));
}

// Reads four floats at `offset` bytes into each lane's struct: out[i] holds the i-th of every lane.
TB_INLINE void gather(void *const from[LANES], size_t offset, Wide out[4]) {
  Wide rows[4];
  for (int i = 0; i < 4; i++) {
#ifdef __AVX2__
    rows[i] =
        _mm256_loadu2_m128((float *)((char *)from[i + 4] + offset), (float *)((char *)from[i] + offset));
#else
    memcpy(&rows[i], (char *)from[i] + offset, sizeof(Quad));
#endif
  }
  transpose(rows, out);
}

TB_INLINE void scatter(void *const to[LANES], size_t offset, const Wide in[4]) {
  Wide rows[4];
  transpose(in, rows);
  for (int i = 0; i < 4; i++) {
#ifdef __AVX2__
    _mm256_storeu2_m128((float *)((char *)to[i + 4] + offset), (float *)((char *)to[i] + offset), rows[i]);
#else
    memcpy((char *)to[i] + offset, &rows[i], sizeof(Quad));
#endif
  }
}
