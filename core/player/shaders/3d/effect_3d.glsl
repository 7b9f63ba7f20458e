// An Effect3D's flash and dissolve, and what a game's shader is given. It reads mesh_varyings.glsl.
uniform vec4 flash, ember; // each alpha is its strength
uniform vec3 dissolve_grain_seed;
uniform vec3 eye;

// docs/shaders.md explains these. Names in this case are left as they are for the game's text.
vec3 worldPosition, worldNormal, toCamera;
vec3 emittedLight = vec3(0);

#ifdef TB_EXTENDED
vec4 effect(vec4 color, vec2 uv);
#else
vec4 effect(vec4 color, vec2 uv) { return color; }
#endif

vec4 apply_shader(vec4 color, vec2 uv) {
  worldPosition = eye + from_eye;
  worldNormal = normalize(gl_FrontFacing ? world_normal : -world_normal);
  toCamera = -normalize(from_eye);
  return clamp(effect(color, uv), 0, 1);
}

float cell_hash(vec3 cell) {
  uvec3 whole = uvec3(ivec3(cell));
  uint bits = whole.x * 0x9e3779b1u ^ whole.y * 0x85ebca77u ^ whole.z * 0x27d4eb2fu ^ uint(dissolve_grain_seed.z) * 0xc2b2ae3du;
  bits = (bits ^ bits >> 15) * 0x2c1b3c6du;
  bits = (bits ^ bits >> 12) * 0x297a2d39u;
  return float(bits >> 16) / 65536;
}

float layer_noise(vec3 cell, vec2 t) {
  return mix(mix(cell_hash(cell), cell_hash(cell + vec3(1, 0, 0)), t.x),
             mix(cell_hash(cell + vec3(0, 1, 0)), cell_hash(cell + vec3(1, 1, 0)), t.x), t.y);
}

// Value noise, spread again so that each part of 0 to 1 covers about as much.
float value_noise(vec3 p) {
  vec3 cell = floor(p), t = smoothstep(0, 1, p - cell);
  return smoothstep(0.08, 0.92, mix(layer_noise(cell, t.xy), layer_noise(cell + vec3(0, 0, 1), t.xy), t.z));
}

// Discards what has crumbled, and returns how much of the ember's colour shows.
float crumble() {
  const float ember_width = 0.15;
  float amount = dissolve_grain_seed.x;
  if (amount == 0) return 0.0;
  float left = value_noise(rest_place / dissolve_grain_seed.y) - amount;
  if (left <= 0) discard;
  return left < ember_width * min(1, 10 * amount) ? ember.a : 0.0;
}

// These show whatever the light, and fog only weakens them.
vec3 add_glows(vec3 shown, float burning) {
  vec3 glowing = mix(sqrt(shown * shown + emittedLight * emittedLight), flash.rgb, flash.a);
  return mix(mix(glowing, ember.rgb, burning), shown, fog_share());
}
