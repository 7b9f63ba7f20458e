// A model's vertex and its instance. `read_vertex` applies the pose, as view/deform.c does, and any flip.
layout(location = 0) in vec3 rest_position;
layout(location = 1) in vec3 rest_normal;
layout(location = 2) in vec4 whole_uvs;
layout(location = 3) in vec4 vertex_color;
layout(location = 9) in vec4 rest_tangent;

// For each instance.
layout(location = 4) in vec3 center;
layout(location = 5) in vec4 rotation;
layout(location = 6) in vec3 size;
layout(location = 7) in vec4 tint;
layout(location = 8) in vec3 glow_gloss_tiling;
layout(location = 10) in vec4 image_region; // its corner and its size, which a flip makes negative
layout(location = 11) in vec3 pose_texels;  // a TbPoseTexels

// In the model's axes. The directions need not be of unit length.
vec3 position, normal;
vec4 tangent;
vec4 uvs; // both sets

#if POSED
uniform sampler2D poses, deformations;
uniform ivec2 first_record; // a vertex, and its texel
uniform ivec3 record_texels; // in all, of joints, and of each morph target

vec4 texel_at(sampler2D list, int index) { return texelFetch(list, ivec2(index & 4095, index >> 12), 0); }

// Its columns are the rows of an affine map.
mat3x4 joint_matrix(float joint) {
  int first = int(pose_texels.x) + 3 * int(joint);
  return mat3x4(texel_at(poses, first), texel_at(poses, first + 1), texel_at(poses, first + 2));
}

void apply_pose() {
  int record = first_record.y + (gl_VertexID - first_record.x) * record_texels.x;
  for (int i = 0; i < int(pose_texels.z); i++) {
    vec2 target_weight = texel_at(poses, int(pose_texels.y) + i).xy;
    int deltas = record + record_texels.y + int(target_weight.x) * record_texels.z;
    position += target_weight.y * texel_at(deformations, deltas).xyz;
    normal += target_weight.y * texel_at(deformations, deltas + 1).xyz;
    if (record_texels.z > 2) tangent.xyz += target_weight.y * texel_at(deformations, deltas + 2).xyz;
  }

#if SKINNED
  mat3x4 rows = mat3x4(0);
  for (int i = 0; i < record_texels.y; i++) {
    vec4 pair = texel_at(deformations, record + i);
    rows += joint_matrix(pair.x) * pair.y + joint_matrix(pair.z) * pair.w;
  }
#else
  mat3x4 rows = joint_matrix(0);
#endif
  mat3 linear = mat3(rows);
  mat3 cofactors = mat3(cross(linear[1], linear[2]), cross(linear[2], linear[0]), cross(linear[0], linear[1]));
  float handedness = dot(linear[0], cofactors[0]) < 0 ? -1 : 1;
  position = vec4(position, 1) * rows;
  normal = normal * cofactors * handedness;
  tangent = vec4(tangent.xyz * linear, tangent.w * handedness);
}
#endif

void read_vertex() {
  position = rest_position;
  normal = rest_normal;
  tangent = rest_tangent;
  uvs = mix(whole_uvs, 1 - whole_uvs, lessThan(image_region.zwzw, vec4(0)));
#if POSED
  apply_pose();
#endif
}
