// The sun, its shadows, the ambient light and the fog. It reads mesh_varyings.glsl.
uniform sampler2DShadow shadow_map;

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

// Takes and returns a linear colour.
vec3 lit(vec3 color) {
  vec3 n = normalize(gl_FrontFacing == (fog_mirrored.w < 0) ? -world_normal : world_normal);
  float range = length(from_eye), gloss = to_sun_gloss.w;
  float n_dot_l = dot(n, to_sun_gloss.xyz);
  vec3 sun = sun_glow.rgb * max(n_dot_l, 0);
#if SHADOWED
  sun *= sun_visibility();
#endif

  // Blinn's highlight, with a quotient in place of the power.
  float n_dot_h = dot(n, normalize(to_sun_gloss.xyz - from_eye / range));
  float specular = 1 / (1 + (1 - n_dot_h) * (8 + 70 * gloss));

  // Ambient light leans toward the sun, or the sides of a shape in the shade would all look alike.
  vec3 light = mix(below_fog_rate.rgb, above_fog_start.rgb, n.y * 0.5 + 0.5) * (1 + n_dot_l / 5) + sun;
  color = color * mix(light, vec3(1), sun_glow.w) + emission_wire.rgb + sun * gloss * specular * specular;

  float fogged = clamp((range - above_fog_start.w) * below_fog_rate.w, 0, 1);
  return mix(min(color, 1), fog_mirrored.rgb, fogged);
}
