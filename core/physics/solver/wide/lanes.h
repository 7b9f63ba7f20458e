// Floats side by side, in the compiler's vector extensions: sixteen with AVX-512, eight with AVX2, else four.
#pragma once

#include "base/maths/maths.h"
#include "base/memory.h"

#include <math.h>
#include <string.h>

#ifdef __SSE2__
#include <immintrin.h>
#endif

#if defined(__AVX512F__)
#define LANES 16
#define IN_EACH_QUAD(a, b, c, d)                                                                             \
  a, b, c, d, (a) + 4, (b) + 4, (c) + 4, (d) + 4, (a) + 8, (b) + 8, (c) + 8, (d) + 8, (a) + 12, (b) + 12,    \
      (c) + 12, (d) + 12
#define NATIVE(operation) _mm512_##operation##_ps
#elif defined(__AVX2__)
#define LANES 8
#define IN_EACH_QUAD(a, b, c, d) a, b, c, d, (a) + 4, (b) + 4, (c) + 4, (d) + 4
#define NATIVE(operation) _mm256_##operation##_ps
#else
#define LANES 4
#define IN_EACH_QUAD(a, b, c, d) a, b, c, d
#define NATIVE(operation) _mm_##operation##_ps
#endif

// GCC would vectorise such a loop over pointers, and then take them apart again.
#define UNROLLED _Pragma("GCC unroll 16")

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

TB_INLINE Wide clamp(Wide a, Wide limit) { return least(most(a, -limit), limit); }
TB_INLINE Wide magnitude(Wide a) { return most(a, -a); }
// 0 where there is nothing to divide by.
TB_INLINE Wide reciprocal(Wide a) { return choose(a > 1e-30F, 1 / a, splat(0)); }

// Transposes each 4 by 4 block.
TB_INLINE void transpose(const Wide in[4], Wide out[4]) {
  Wide low_01 = __builtin_shufflevector(in[0], in[1], IN_EACH_QUAD(0, LANES, 1, LANES + 1));
  Wide low_23 = __builtin_shufflevector(in[2], in[3], IN_EACH_QUAD(0, LANES, 1, LANES + 1));
  Wide high_01 = __builtin_shufflevector(in[0], in[1], IN_EACH_QUAD(2, LANES + 2, 3, LANES + 3));
  Wide high_23 = __builtin_shufflevector(in[2], in[3], IN_EACH_QUAD(2, LANES + 2, 3, LANES + 3));
  out[0] = __builtin_shufflevector(low_01, low_23, IN_EACH_QUAD(0, 1, LANES, LANES + 1));
  out[1] = __builtin_shufflevector(low_01, low_23, IN_EACH_QUAD(2, 3, LANES + 2, LANES + 3));
  out[2] = __builtin_shufflevector(high_01, high_23, IN_EACH_QUAD(0, 1, LANES, LANES + 1));
  out[3] = __builtin_shufflevector(high_01, high_23, IN_EACH_QUAD(2, 3, LANES + 2, LANES + 3));
}

// Four floats from every fourth place, side by side.
TB_INLINE Wide load_quads(const char *const from[LANES], int first) {
#if LANES == 16
  __m256 low = _mm256_loadu2_m128((const float *)from[first + 4], (const float *)from[first]);
  __m256 high = _mm256_loadu2_m128((const float *)from[first + 12], (const float *)from[first + 8]);
  return _mm512_insertf32x8(_mm512_castps256_ps512(low), high, 1);
#elif LANES == 8
  return _mm256_loadu2_m128((const float *)from[first + 4], (const float *)from[first]);
#else
  Wide quad;
  return *(Wide *)memcpy(&quad, from[first], sizeof quad);
#endif
}

TB_INLINE void store_quads(char *const to[LANES], int first, Wide quads) {
#if LANES == 16
  _mm_storeu_ps((float *)to[first], _mm512_castps512_ps128(quads));
  _mm_storeu_ps((float *)to[first + 4], _mm512_extractf32x4_ps(quads, 1));
  _mm_storeu_ps((float *)to[first + 8], _mm512_extractf32x4_ps(quads, 2));
  _mm_storeu_ps((float *)to[first + 12], _mm512_extractf32x4_ps(quads, 3));
#elif LANES == 8
  _mm256_storeu2_m128((float *)to[first + 4], (float *)to[first], quads);
#else
  memcpy(to[first], &quads, sizeof quads);
#endif
}

// Reads four floats at `offset` bytes into each lane's struct: out[i] holds the i-th of every lane.
TB_INLINE void gather(void *const from[LANES], size_t offset, Wide out[4]) {
  const char *places[LANES];
  Wide rows[4];
  UNROLLED for (int lane = 0; lane < LANES; lane++) places[lane] = (const char *)from[lane] + offset;
  UNROLLED for (int i = 0; i < 4; i++) rows[i] = load_quads(places, i);
  transpose(rows, out);
}

TB_INLINE void scatter(void *const to[LANES], size_t offset, const Wide in[4]) {
  char *places[LANES];
  Wide rows[4];
  transpose(in, rows);
  UNROLLED for (int lane = 0; lane < LANES; lane++) places[lane] = (char *)to[lane] + offset;
  UNROLLED for (int i = 0; i < 4; i++) store_quads(places, i, rows[i]);
}

// A bit for each lane.
TB_INLINE unsigned lanes_of(Mask mask) {
#if LANES == 16
  return _mm512_movepi32_mask((__m512i)mask);
#elif defined(__SSE2__)
  return (unsigned)NATIVE(movemask)((Wide)mask);
#else
  return (unsigned)((mask[0] & 1) | (mask[1] & 2) | (mask[2] & 4) | (mask[3] & 8));
#endif
}

// The angle from 0 to π whose sine and cosine are in this proportion, to within 2e-7. The sine is not
// negative.
TB_INLINE Wide angle_of(Wide sine, Wide cosine) {
  // Halving it three times, by tan(x / 2) = sin x / (1 + cos x), leaves a tangent that its series suits.
  Wide run = magnitude(cosine);
  for (int i = 0; i < 3; i++) run += root(sine * sine + run * run);
  Wide t = sine * reciprocal(run), square = t * t;
  Wide angle =
      8 * t * (1 - square * (1 / 3.0F - square * (1 / 5.0F - square * (1 / 7.0F - square * (1 / 9.0F)))));
  return choose(cosine < 0, (float)TB_PI - angle, angle);
}
