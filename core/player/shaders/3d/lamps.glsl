// The point and spot lights of a pixel's cell, as draw3d/shading/lamp_grid.c lists them, and their shadows.
uniform usampler2D lamp_cells;
uniform sampler2D lamps; // a row for each
uniform vec4 lamp_grid;  // cells to a pixel in x and y, squared slices to a unit of depth, and the nearest depth

uniform sampler2DShadow lamp_shadows;
uniform vec4 lamp_shadow_sizes; // a texel in x and y, the texels across a face, and those to a tangent of 1

uint lamp_entry(int index) { return texelFetch(lamp_cells, ivec2(index & 1023, index >> 10), 0).r; }

// `point` is from the lamp, in radii. It is looked up as far along its normal as the taps reach, so that a surface
// does not shade itself.
float lamp_visibility(vec3 point, vec3 normal, int cube) {
  const float near = 1.0 / 256, depth_step = 1.0 / 65535;
  vec3 size = abs(point);
  float texel = max(size.x, max(size.y, size.z)) / lamp_shadow_sizes.w;
  point += normal * texel * dot(abs(normal), vec3(ONE_TAP > 0 ? 1 : 1.5));
  size = abs(point);
  vec4 turned = mix(vec4(point.xyz, 4), vec4(point.zxy, 2), bvec4(size.y > size.z));
  turned = mix(turned, vec4(point.yzx, 0), bvec4(size.x > max(size.y, size.z)));
  float nearness = 1 / max(abs(turned.z), 1e-9), face = turned.w + float(turned.z < 0);
  vec2 place = (vec2((cube & 1) * 6 + face, cube >> 1) + 0.5) * lamp_shadow_sizes.z + turned.xy * nearness * lamp_shadow_sizes.w;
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

  // A software renderer pays for a loop's body even when its first test fails, so the test comes last. Each fetch
  // costs it as much as all the arithmetic.
  vec3 sum = vec3(0);
  int index = int(list >> 8), end = index + int(list & 255u);
  do {
    uint entry = lamp_entry(index);
    int lamp = int(entry & 1023u);
    vec4 place = texelFetch(lamps, ivec2(0, lamp), 0);
    vec3 point = (from_eye - place.xyz) * place.w;
    float reach2 = max(dot(point, point), 1e-12);
    vec3 to_light = -point * inversesqrt(reach2);
    if (index < end && reach2 < 1 && dot(s.face_normal, to_light) > 0) {
      vec4 color_falloff = texelFetch(lamps, ivec2(1, lamp), 0), beam = texelFetch(lamps, ivec2(2, lamp), 0);
      float share = pow(1 - reach2, color_falloff.w) * smoothstep(0, 1, beam.w - dot(to_light, beam.xyz));
#if LAMP_SHADOWED
      float strength = float(entry >> 16) / 255;
      if (strength > 0) share *= mix(1, lamp_visibility(point, s.face_normal, int(entry >> 10) & 63), strength);
#endif
      sum += color_falloff.rgb * share * reflected(s, to_light);
    }
  } while (++index < end);
  return sum;
}
