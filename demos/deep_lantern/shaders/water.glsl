// A surface that ripples, over water that darkens with depth.
uniform float time;
uniform vec2 size;

vec4 effect(vec4 color, vec2 uv) {
  vec2 place = uv * size;
  float depth = place.y - 1.5 - 0.8 * sin(0.25 * place.x + 2.5 * time) - 0.6 * sin(0.11 * place.x - 1.7 * time);
  float foam = 1.0 - smoothstep(0.5, 2.0, depth);
  return vec4(mix(color.rgb * (1.0 - 0.5 * uv.y), vec3(0.8, 0.95, 1.0), foam), color.a * step(0.0, depth));
}
