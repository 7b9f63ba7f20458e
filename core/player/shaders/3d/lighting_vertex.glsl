// What mesh.vert.glsl works out for the material, the lights and the shadows. Positions are from the eye.
uniform vec3 to_sun, sun, ambient_sky, ambient_ground, fog, fog_ramp, emission;
uniform float wire, brightest;
uniform vec4 material_factors;   // metallic, roughness, the normal map's scale and the occlusion map's strength
uniform vec4 map_transforms[15]; // three for each TbMapKind

// A cascade is a shadow map's middle in the sun's axes, and one over its radius.
uniform mat3 sun_axes;
uniform vec4 cascades[3];
uniform float texel, first_end;
uniform vec4 shadow_rows[4]; // of the map that is being drawn

// `sets` has both of a vertex's.
vec2 map_uv(int kind, vec4 sets) {
  return vec2(dot(map_transforms[3 * kind], sets), dot(map_transforms[3 * kind + 1], sets)) +
         map_transforms[3 * kind + 2].xy;
}

vec4 shadow_position(vec3 point) {
  return vec4(point, 1) * mat4(shadow_rows[0], shadow_rows[1], shadow_rows[2], shadow_rows[3]);
}

// Call once `from_eye` and `world_normal` are written.
void prepare_lighting(float depth, vec4 sets, float glow, float gloss) {
  to_sun_gloss = vec4(to_sun, gloss);
  sun_glow = vec4(sun, glow);
  above_fog_start = vec4(ambient_sky, fog_ramp.x);
  below_fog_rate = vec4(ambient_ground, fog_ramp.y);
  fog_brightest = vec4(fog, brightest);
  emission_wire = vec4(emission, wire);
  metallic_roughness_factors = material_factors.xy;
  metallic_roughness_uv = map_uv(1, sets);
  normal_uv = map_uv(2, sets);
  occlusion_uv = map_uv(3, sets);
  emissive_uv = map_uv(4, sets);

#if SHADOWED
  // The point is looked up a little way along its normal, so that a surface does not shade itself.
  vec3 normal_offset = world_normal * sun_axes;
  normal_offset *= sign(normal_offset.z) * texel * (0.3 + 1.4 * length(normal_offset.xy));
  for (int i = 0; i < 3; i++) {
    vec3 p = (from_eye * sun_axes - cascades[i].xyz) * cascades[i].w * 0.5 + normal_offset;
    shadow_coords[i] = vec4((p.x + 0.5 + i) / 3, p.y + 0.5, 0.5 - p.z, i == 0 ? depth / first_end : texel);
  }
#endif
}
