#include "base/maths/libm.h"

// <math.h> is left out, as some systems' would define these inline, or as imports.
// NOLINTBEGIN(bugprone-macro-parentheses)
#define UNARY(type, name)                                                                                    \
  type musl_##name(type x);                                                                                  \
  type name(type x) { return musl_##name(x); }
#define BINARY(type, name)                                                                                   \
  type musl_##name(type x, type y);                                                                          \
  type name(type x, type y) { return musl_##name(x, y); }
#define SINCOS(type, name)                                                                                   \
  void musl_##name(type x, type *sine, type *cosine);                                                        \
  void name(type x, type *sine, type *cosine) { musl_##name(x, sine, cosine); }
// NOLINTEND(bugprone-macro-parentheses)

TB_LIBM_UNARY(UNARY)
TB_LIBM_BINARY(BINARY)
TB_LIBM_SINCOS(SINCOS)

double musl_pow(double x, double y);

// LuaJIT compiles x^2 as a product, and its interpreter must agree.
double pow(double x, double y) { return y == 2 ? x * x : musl_pow(x, y); }
