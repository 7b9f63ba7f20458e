// The sun, its shadows, the lamps, the ambient light and the fog. It reads mesh_varyings.glsl.
#include "material.glsl"
#include "lamps.glsl"
#include "sky_maps.glsl"

uniform sampler2DShadow shadow_map;
uniform sampler2D sky_maps;
uniform vec2 sky_turn;

// The cascades end at depths of 1, 3 and 9, and shadows fade over the last fifth. Four taps soften an edge.
float sun_visibility() {
  float depth = shadow_coords[0].w;
  vec3 p = mix(shadow_coords[0].xyz, shadow_coords[1].xyz, bvec3(depth > 1));
  p = mix(p, shadow_coords[2].xyz, bvec3(depth > 3));
  vec3 d = vec3(1.0 / 6, 0.5, 0) * shadow_coords[1].w, e = d * vec3(1, -1, 0);
#if ONE_TAP
  float visible = texture(shadow_map, p);
#else
  float visible = (texture(shadow_map, p + d) + texture(shadow_map, p - d) +
                   texture(shadow_map, p + e) + texture(shadow_map, p - e)) / 4;
#endif
  return mix(visible, 1, clamp(depth / 9 * 5 - 4, 0, 1));
}

vec3 sky_level(vec2 p, float level) {
  float side = SKY_MAP_SIDE * exp2(-level);
  vec2 texels = vec2(2 * (SKY_MAP_SIDE - side), 0) + 0.5 + (p * 0.5 + 0.5) * (side - 2);
  return textureLod(sky_maps, texels / (vec2(2, 1) * SKY_MAP_SIDE), 0).rgb;
}

vec2 sky_place(vec3 direction) {
  vec3 d = turn_to_sky(direction, sky_turn);
  vec2 p = d.xz / (abs(d.x) + abs(d.y) + abs(d.z));
  return d.y < 0 ? fold(p) : p;
}

vec3 ambient_color(float height) { return mix(below_fog_rate.rgb, above_fog_start.rgb, height * 0.5 + 0.5); }

// What falls on a surface with this normal.
vec3 ambient_light(vec3 n) {
#if SKYLIT
  return ambient_color(n.y) * sky_level(sky_place(n), LAST_SKY_LEVEL);
#else
  // It leans toward the sun, or the sides of a shape in the shade would all look alike.
  return ambient_color(n.y) * (1 + dot(n, to_sun_gloss.xyz) / 5);
#endif
}

// What it mirrors. The rougher it is, the more that comes from round its normal.
vec3 surroundings(Surface s) {
  vec3 direction = mix(reflect(-s.to_eye, s.normal), s.normal, s.roughness * s.roughness);
#if SKYLIT
  vec2 p = sky_place(direction);
  float level = s.roughness * LAST_SKY_LEVEL, sharper = min(floor(level), LAST_SKY_LEVEL - 1);
  return ambient_color(direction.y) * mix(sky_level(p, sharper), sky_level(p, sharper + 1), level - sharper);
#else
  return ambient_color(clamp(direction.y / max(s.roughness, 0.05), -1, 1));
#endif
}

float fog_share() { return clamp((length(from_eye) - above_fog_start.w) * below_fog_rate.w, 0, 1); }

// Takes and returns a linear colour.
vec3 lit(vec3 color) {
#if UNLIT
  color *= max(sun_glow.w, 1);
#else
  Surface s = surface_of(color);
  color = s.diffuse * ambient_light(s.normal);
#if PHYSICAL || SKYLIT
  // A rough surface mirrors no more at a slant.
  color = fresnel_mix(s, color, surroundings(s), fifth_power(1 - abs(dot(s.normal, s.to_eye))) * (1 - s.roughness));
#endif
  vec3 sun = sun_glow.rgb * reflected(s, to_sun_gloss.xyz);
#if SHADOWED
  sun *= sun_visibility();
#endif
  color = color * s.occlusion + sun + s.emission;
#if LAMPLIT
  color += lamplight(s);
#endif
#endif
  return mix(min(color, fog_brightest.w), fog_brightest.rgb, fog_share());
}

// What a plane fades into, as a screen shows it.
vec3 distant(vec3 haze) {
#if SKYLIT
  return below_fog_rate.w > 0 ? haze : sqrt(sky_level(sky_place(from_eye), 0));
#else
  return haze;
#endif
}
