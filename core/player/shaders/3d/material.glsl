// What a point of a surface is made of, and how it gives back light. It reads mesh_varyings.glsl.
//
// A light's colour is that of a white, matt surface that faces it. So the BRDFs here are pi times the usual ones.
uniform sampler2D metallic_roughness_map, normal_map, occlusion_map, emissive_map;
uniform vec4 material_factors;

const float DIELECTRIC_REFLECTANCE = 0.04;

struct Surface {
  vec3 normal, face_normal; // with its normal map and without, both on the side that is seen
  vec3 to_eye;
  vec3 diffuse, emission;
  vec3 reflectance; // head on
  float roughness, occlusion;
  float gloss; // the strength of its highlights and reflections
};

// A mesh with no tangents gets those along which its u rises, and its v falls.
vec3 mapped_normal(vec3 n) {
  vec3 across = dFdx(from_eye), up = dFdy(from_eye);
  vec2 uv_across = dFdx(normal_uv), uv_up = dFdy(normal_uv);
  float turn = sign(uv_across.x * uv_up.y - uv_across.y * uv_up.x);
  vec3 along_u = (across * uv_up.y - up * uv_across.y) * turn, along_v = (up * uv_across.x - across * uv_up.x) * turn;
  vec4 tangent = world_tangent.w != 0 ? world_tangent : vec4(along_u, -dot(cross(n, along_u), along_v));
  vec3 t = tangent.xyz - n * dot(n, tangent.xyz);
  t *= inversesqrt(max(dot(t, t), 1e-36));
  vec3 bump = (texture(normal_map, normal_uv).rgb * 2 - 1) * vec3(material_factors.zz, 1);
  return normalize(t * bump.x + cross(n, t) * sign(tangent.w) * bump.y + n * max(bump.z, 1e-3));
}

// The colour is linear. The share of it that glows takes no light.
Surface surface_of(vec3 color) {
  Surface s;
  float glow = sun_glow.w, facing = gl_FrontFacing ? 1 : -1;
  s.face_normal = s.normal = normalize(world_normal) * facing;
  s.to_eye = -normalize(from_eye);
  s.gloss = to_sun_gloss.w;
  s.occlusion = 1;
  s.emission = emission_wire.rgb;
#if NORMAL_MAPPED
  s.normal = mapped_normal(s.face_normal * facing) * facing;
#endif
#if OCCLUSION_MAPPED
  s.occlusion = mix(1, texture(occlusion_map, occlusion_uv).r, material_factors.w);
#endif
#if EMISSIVE_MAPPED
  vec3 emitted = texture(emissive_map, emissive_uv).rgb;
  s.emission *= emitted * emitted;
#endif
  s.emission += color * glow;
  float unglowing = max(1 - glow, 0);
#if PHYSICAL
  vec2 metallic_roughness = metallic_roughness_factors;
#if METALLIC_ROUGHNESS_MAPPED
  metallic_roughness *= texture(metallic_roughness_map, metallic_roughness_uv).bg;
#endif
  s.roughness = metallic_roughness.y * (1 - 0.8 * s.gloss);
  s.diffuse = color * (1 - metallic_roughness.x) * unglowing;
  s.reflectance = mix(vec3(DIELECTRIC_REFLECTANCE), color, metallic_roughness.x);
  s.gloss = unglowing;
#else
  s.roughness = 1 - 0.8 * s.gloss;
  s.diffuse = color * unglowing;
  s.reflectance = vec3(DIELECTRIC_REFLECTANCE);
#endif
  return s;
}

float fifth_power(float x) { return x * x * x * x * x; }

// Schlick's mix of what is mirrored and what gets under the surface. `grazing` is 0 head on, and 1 along it.
vec3 fresnel_mix(Surface s, vec3 diffuse, vec3 specular, float grazing) {
  return diffuse * (1 - s.gloss * mix(DIELECTRIC_REFLECTANCE, 1, grazing)) +
         specular * s.gloss * mix(s.reflectance, vec3(1), grazing);
}

// The share of a light from this direction that goes on to the eye.
vec3 reflected(Surface s, vec3 to_light) {
  vec3 halfway = to_light + s.to_eye;
  halfway *= inversesqrt(max(dot(halfway, halfway), 1e-12));
  float n_dot_l = max(dot(s.normal, to_light), 0), n_dot_h = dot(s.normal, halfway);
#if PHYSICAL
  // As glTF has it: a GGX lobe, Smith's masking and Schlick's Fresnel term. A mirror's lobe is widened, as a light
  // has no size.
  float alpha = max(s.roughness * s.roughness, 0.004), alpha2 = alpha * alpha;
  float n_dot_v = abs(dot(s.normal, s.to_eye)), lobe = min(n_dot_h * n_dot_h, 1) * (alpha2 - 1) + 1;
  float masking = (n_dot_l + sqrt(mix(n_dot_l * n_dot_l, 1, alpha2))) * (n_dot_v + sqrt(mix(n_dot_v * n_dot_v, 1, alpha2)));
  float specular = alpha2 / (lobe * lobe * masking);
  return fresnel_mix(s, s.diffuse, vec3(specular), fifth_power(1 - dot(s.to_eye, halfway))) * n_dot_l;
#else
  // Blinn's highlight, with a quotient in place of the power.
  float specular = 1 / (1 + (1 - n_dot_h) * (8 + 70 * s.gloss));
  return (s.diffuse + s.gloss * specular * specular) * n_dot_l;
#endif
}
