// An old television: a bulging picture, scan lines and dark corners.
uniform vec2 size;

vec4 effect(vec4 color, vec2 uv) {
  vec2 offset = uv - 0.5;
  vec2 bent = 0.5 + offset * (1.0 + 0.12 * dot(offset, offset));
  vec2 inside = smoothstep(0.0, 0.004, min(bent, 1.0 - bent));
  float lines = 0.9 + 0.1 * sin(bent.y * size.y * 2.1);
  return vec4(picture(bent).rgb * lines * inside.x * inside.y * (1.1 - dot(offset, offset)), 1);
}
