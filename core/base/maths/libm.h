// The functions of <math.h> whose results the standard leaves open. A system's own differ in their last bits,
// by its version and its processor, so every binary of Tumble's defines them itself, hidden, on top of
// musl's.
//
// cmake/maths.cmake reads these lists, and stops the compiler from working any of them out by itself.
#pragma once

// clang-format off
// X(type, name)
#define TB_LIBM_UNARY(X)                                                                                     \
  X(double, acos) X(double, acosh) X(double, asin) X(double, asinh) X(double, atan) X(double, atanh)         \
  X(double, cbrt) X(double, cos) X(double, cosh) X(double, exp) X(double, exp2) X(double, expm1)             \
  X(double, log) X(double, log10) X(double, log1p) X(double, log2) X(double, sin) X(double, sinh)            \
  X(double, tan) X(double, tanh) X(float, acosf) X(float, asinf) X(float, atanf) X(float, cosf)              \
  X(float, expf) X(float, logf) X(float, sinf) X(float, tanf)
// fmin and fmax may give either zero.
#define TB_LIBM_BINARY(X)                                                                                    \
  X(double, atan2) X(double, fmax) X(double, fmin) X(double, hypot) X(float, atan2f) X(float, fmaxf)       \
  X(float, fminf) X(float, powf)
#define TB_LIBM_SINCOS(X) X(double, sincos) X(float, sincosf)
#define TB_LIBM_ALL(X) TB_LIBM_UNARY(X) TB_LIBM_BINARY(X) TB_LIBM_SINCOS(X) X(double, pow)
// clang-format on
