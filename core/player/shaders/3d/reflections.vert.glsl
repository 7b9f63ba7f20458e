#include "screen_triangle.glsl"
