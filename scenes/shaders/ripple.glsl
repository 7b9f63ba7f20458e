// Sways a picture from side to side, and tints its crests.
uniform float time;
uniform float sway = 0.06;
uniform vec3 crest = vec3(0);

vec4 effect(vec4 color, vec2 uv) {
  float wave = sin(9.0 * uv.y - 4.0 * time);
  vec4 moved = picture(vec2(0.5 + (uv.x - 0.5) * (1.0 + 2.0 * sway) + sway * wave, uv.y));
  return vec4(moved.rgb + crest * max(0.0, wave), moved.a);
}
