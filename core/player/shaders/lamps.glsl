// The point and spot lights of a pixel's cell, as draw3d/lamp_grid.c lists them, and their shadows.
uniform usampler2D lamp_cells;
uniform sampler2D lamps; // a row for each
uniform vec4 lamp_grid;  // cells to a pixel in x and y, squared slices to a unit of depth, and the nearest depth

uniform sampler2DShadow lamp_shadows;
uniform vec4 lamp_shadow_sizes; // a texel in x and y, the texels across a face, and those to a tangent of 1

uint lamp_entry(int index) { return texelFetch(lamp_cells, ivec2(index & 1023, index >> 10), 0).r; }

// `point` is from the lamp, in radii, and `first_face` is the middle of that face in texels. The point is looked up
// a little way along its normal, so that a surface does not shade itself.
float lamp_visibility(vec3 point, vec3 normal, float n_dot_l, vec2 first_face) {
  const float near = 1.0 / 256, depth_step = 1.0 / 65535;
  vec3 size = abs(point);
  float texel = max(size.x, max(size.y, size.z)) / lamp_shadow_sizes.w;
  point += normal * texel * (ONE_TAP > 0 ? 1.3 - 0.7 * n_dot_l : 2 - n_dot_l);
  size = abs(point);
  vec4 turned = mix(vec4(point.xyz, 4), vec4(point.zxy, 2), bvec4(size.y > size.z));
  turned = mix(turned, vec4(point.yzx, 0), bvec4(size.x > max(size.y, size.z)));
  float nearness = 1 / max(abs(turned.z), 1e-9), face = turned.w + float(turned.z < 0);
  vec2 place = first_face + vec2(face * lamp_shadow_sizes.z, 0) + turned.xy * nearness * lamp_shadow_sizes.w;
  vec3 p = vec3(place * lamp_shadow_sizes.xy, (1 - near * nearness) / (1 - near) - depth_step);
#if ONE_TAP
  return textureLod(lamp_shadows, p, 0);
#else
  vec3 d = vec3(0.5 * lamp_shadow_sizes.xy, 0), e = d * vec3(1, -1, 0);
  return (textureLod(lamp_shadows, p + d, 0) + textureLod(lamp_shadows, p - d, 0) +
          textureLod(lamp_shadows, p + e, 0) + textureLod(lamp_shadows, p - e, 0)) / 4;
#endif
}

vec3 lamplight(Surface s) {
  const ivec3 last_cell = ivec3(31, 15, 31);
  float slice = sqrt(max(1 / gl_FragCoord.w - lamp_grid.w, 0) * lamp_grid.z);
  ivec3 cell = ivec3(min(vec3(gl_FragCoord.xy * lamp_grid.xy, slice), last_cell));
  uint list = lamp_entry((cell.z * (last_cell.y + 1) + cell.y) * (last_cell.x + 1) + cell.x);

  vec3 sum = vec3(0);
  for (int entry = int(list >> 8), end = entry + int(list & 255u); entry < end; entry++) {
    int lamp = int(lamp_entry(entry));
    vec4 place = texelFetch(lamps, ivec2(0, lamp), 0);
    vec3 point = (from_eye - place.xyz) * place.w;
    float reach2 = max(dot(point, point), 1e-12);
    vec3 to_light = -point * inversesqrt(reach2);
    float n_dot_l = dot(s.face_normal, to_light);
    if (reach2 >= 1 || n_dot_l <= 0) continue;

    vec4 color_falloff = texelFetch(lamps, ivec2(1, lamp), 0), beam = texelFetch(lamps, ivec2(2, lamp), 0);
    float share = pow(1 - reach2, color_falloff.w) * smoothstep(0, 1, beam.w - dot(to_light, beam.xyz));
#if LAMP_SHADOWED
    vec3 shadow = texelFetch(lamps, ivec2(3, lamp), 0).xyz;
    if (shadow.z > 0) share *= mix(1, lamp_visibility(point, s.face_normal, n_dot_l, shadow.xy), shadow.z);
#endif
    sum += color_falloff.rgb * share * reflected(s, to_light);
  }
  return sum;
}
