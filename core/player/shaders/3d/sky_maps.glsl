// How directions map to the sky's image, and to the blurred copies of it that surfaces mirror.
//
// Those lie side by side in one texture, each half the size of the one before. Level n is the sky as a surface
// of roughness n / 4 mirrors it, so the last is also the light that falls on a matt one. Each is an octahedron
// laid flat, with the zenith in the middle and the centres of its outer texels on its edges. It is a texel short
// of its place's side, so that texels lie on its creases too.
const float PI = 3.14159265, SKY_MAP_SIDE = 256, LAST_SKY_LEVEL = 4;

vec2 equirectangular(vec3 direction) {
  return vec2(0.5 + atan(direction.x, -direction.z) / (2 * PI), acos(clamp(direction.y, -1, 1)) / PI);
}

// Swaps the square's corners with the diamond in its middle.
vec2 fold(vec2 p) { return (1 - abs(p.yx)) * mix(vec2(1), vec2(-1), lessThan(p, vec2(0))); }

// `turn` is the cosine and sine of the sky's angle.
vec3 turn_to_sky(vec3 v, vec2 turn) { return vec3(v.x * turn.x - v.z * turn.y, v.y, v.z * turn.x + v.x * turn.y); }
