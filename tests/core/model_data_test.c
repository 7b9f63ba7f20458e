// What a glTF file becomes, beyond the triangles that tests/spec/gltf_spec.lua checks.
#include "check.h"

#include "assets/mesh.h"
#include "assets/meshes/triangulate.h"
#include "tumble/files.h"

#include <stdio.h>
#include <unistd.h>

static const float NUMBERS[] = {0, 0, 0, 1, 0, 0, 0, 1, 0, /* times */ 0.5f, 2, /* rotations */ 9, 9, 9,
                                9, 0, 0, 3, 4, 7, 7, 7, 7};

// Accessors 0 to 4: a triangle, two times, three rotations, one time, and three pairs.
static const char DATA[] =
    "'asset': {'version': '2.0'}, 'buffers': [{'uri': 'a.bin', 'byteLength': 92}],"
    "'bufferViews': [{'buffer': 0, 'byteLength': 92}], 'accessors': ["
    "{'bufferView': 0, 'componentType': 5126, 'type': 'VEC3', 'count': 3},"
    "{'bufferView': 0, 'componentType': 5126, 'type': 'SCALAR', 'count': 2, 'byteOffset': 36},"
    "{'bufferView': 0, 'componentType': 5126, 'type': 'VEC4', 'count': 3, 'byteOffset': 44},"
    "{'bufferView': 0, 'componentType': 5126, 'type': 'SCALAR', 'count': 1, 'byteOffset': 36},"
    "{'bufferView': 0, 'componentType': 5126, 'type': 'VEC2', 'count': 3, 'byteOffset': 36}]";

// From the rest of a file's members, with ' in place of ".
static TbMesh *read_gltf(const char *members) {
  char root[] = "/tmp/tumble-model-XXXXXX", file[64], buffer[64];
  assert_non_null(mkdtemp(root));
  snprintf(file, sizeof file, "%s/a.gltf", root);
  snprintf(buffer, sizeof buffer, "%s/a.bin", root);
  TbText text = {0}, warning = {0}, why = {0};
  tb_text_append(&text, "{%s, %s}", DATA, members);
  tb_array_each (letter, &text) *letter = *letter == '\'' ? '"' : *letter;
  assert_null(tb_file_save(file, text.items, (size_t)text.count));
  assert_null(tb_file_save(buffer, NUMBERS, sizeof NUMBERS));
  TbPaths parts = {0};
  TbMesh *mesh = tb_mesh_read(root, "a.gltf", &parts, &warning, &why);
  assert_false(unlink(file) || unlink(buffer) || rmdir(root));
  assert_string_equal(tb_text_get(&why), "");
  assert_string_equal(tb_text_get(&warning), "");
  tb_array_each (part, &parts) free(*part);
  tb_array_free(&parts);
  tb_array_free(&text);
  tb_array_free(&why);
  return mesh;
}

TEST(nodes_are_listed_depth_first_with_names_of_their_own_and_their_triangles) {
  TbMesh *mesh = read_gltf("'meshes': [{'primitives': [{'attributes': {'POSITION': 0}}]}], 'nodes': ["
                           "{'name': 'door', 'mesh': 0}, {'name': 'door', 'children': [3, 0], 'mesh': 0},"
                           "{'name': 'door (2)'}, {}]");
  const char *names[] = {"door", "node 3", "door (3)", "door (2)"};
  const int parents[] = {TB_NONE, 0, 0, TB_NONE}, ends[] = {3, 2, 3, 4}, firsts[] = {0, 3, 3, 6};
  for (int i = 0; i < 4; i++) {
    const TbModelNode *node = &mesh->model->nodes.items[i];
    assert_int_equal(tb_model_find_node(mesh->model, names[i]), i);
    assert_true(node->parent == parents[i] && node->end == ends[i]);
    assert_true(node->points.first == firsts[i] && node->points.count == (i % 2 ? 0 : 3));
  }
  assert_int_equal(mesh->model->primitives.count, 1);
  tb_mesh_free(mesh);
}

TEST(a_clip_keeps_its_keys_in_order_of_target_and_only_a_rotations_value_is_normalized) {
  TbMesh *mesh = read_gltf(
      "'meshes': [{'primitives': [{'attributes': {'POSITION': 0}, 'targets': [{'POSITION': 0}]}],"
      "'extras': {'targetNames': ['smile']}}], 'nodes': [{'mesh': 0}, {}], 'scenes': [{'nodes': [0]}],"
      "'animations': [{'samplers': [{'input': 1, 'output': 1, 'interpolation': 'STEP'},"
      "{'input': 3, 'output': 2, 'interpolation': 'CUBICSPLINE'}], 'channels': ["
      "{'sampler': 0, 'target': {'node': 0, 'path': 'weights'}},"
      "{'sampler': 1, 'target': {'node': 1, 'path': 'rotation'}}, {'sampler': 1, 'target': {'path': "
      "'pointer'}},"
      "{'sampler': 1, 'target': {'node': 0, 'path': 'rotation'}}]}]");
  assert_string_equal(mesh->model->meshes.items->target_names[0], "smile");
  assert_int_equal(tb_model_find_clip(mesh->model, "clip 0"), 0);
  const TbModelClip *clip = mesh->model->clips.items;
  assert_true(clip->duration == 2 && clip->channels.count == 2);
  const TbModelChannel *turn = &clip->channels.items[0], *smile = &clip->channels.items[1];
  assert_true(turn->path == TB_CHANNEL_ROTATION && turn->interpolation == TB_INTERPOLATION_CUBIC);
  assert_memory_equal(turn->values, ((float[]){9, 9, 9, 9, 0, 0, 0.6f, 0.8f, 7, 7, 7, 7}),
                      12 * sizeof(float));
  assert_true(smile->interpolation == TB_INTERPOLATION_STEP && smile->width == 1 && smile->times[0] == 0.5f);
  tb_mesh_free(mesh);
}

TEST(a_material_has_its_factors_and_its_maps_with_their_sets_transforms_and_samplers) {
  TbMesh *mesh = read_gltf(
      "'nodes': [{'mesh': 0}], 'meshes': [{'primitives': [{'material': 0,"
      "'attributes': {'POSITION': 0, 'COLOR_0': 0, 'TEXCOORD_5': 4}}]}], 'images': [{'uri': 'a%20b.png'}],"
      "'samplers': [{'wrapS': 33648, 'wrapT': 33071, 'magFilter': 9728, 'minFilter': 9729}],"
      "'textures': [{'source': 0}, {'source': 0, 'sampler': 0}], 'materials': [{'alphaMode': 'MASK',"
      "'emissiveFactor': [1, 0.5, 0], 'extensions': {'KHR_materials_emissive_strength': {'emissiveStrength': "
      "4}},"
      "'normalTexture': {'index': 1, 'scale': 2, 'texCoord': 5}, 'occlusionTexture': {'index': 0, "
      "'strength': 0.25},"
      "'pbrMetallicRoughness': {'roughnessFactor': 0.5, 'baseColorTexture': {'index': 0, 'extensions': {"
      "'KHR_texture_transform': {'offset': [0, 1], 'rotation': 1.57079632679, 'scale': [0.5, 0.25], "
      "'texCoord': 5}}}}}]");
  const TbMaterial *material = mesh->model->materials.items;
  assert_true(material->metallic == 1 && material->roughness == 0.5f && material->emissive[1] == 2);
  assert_true(material->normal_scale == 2 && material->occlusion_strength == 0.25f &&
              material->cutoff == 0.5f);
  const TbTextureMap *base = &material->maps[TB_BASE_COLOR_MAP], *normal = &material->maps[TB_NORMAL_MAP];
  assert_string_equal(base->image_path, "a b.png");
  assert_null(material->maps[TB_EMISSIVE_MAP].image_path);
  assert_true(base->wrap[0] == TB_WRAP_REPEAT && !base->is_pixelated && !base->skips_mipmaps);
  assert_true(normal->wrap[0] == TB_WRAP_MIRROR && normal->wrap[1] == TB_WRAP_CLAMP);
  assert_true(normal->is_pixelated && normal->skips_mipmaps);
  const double rows[2][3] = {{0, 0.25, 0}, {-0.5, 0, 1}};
  for (int i = 0; i < 6; i++) assert_near(base->transform[i / 3][i % 3], rows[i / 3][i % 3], 1e-6);

  const TbMeshPrimitive *primitive = mesh->model->primitives.items;
  assert_true(base->uv_set == 1 && normal->uv_set == 1 && material->maps[TB_OCCLUSION_MAP].uv_set == 0);
  assert_true(!primitive->uvs[0] && primitive->uvs[1][0][1] == 2);
  assert_memory_equal(primitive->colors[1], ((float[]){1, 0, 0, 1}), 4 * sizeof(float));
  tb_mesh_free(mesh);
}

TEST(a_matrix_comes_apart_into_a_frame_that_does_the_same_even_if_it_mirrors_or_flattens) {
  for (int i = 0; i < 1000; i++) {
    TbVec3 scale = tb_times(random_point(3, 3), i % 2 ? TB_ONES : tb_sub(TB_ONES, tb_axis(i % 3)));
    if (i % 10 == 4) scale = tb_axis(i % 3);
    TbAffine matrix = tb_affine_from_frame((TbFrame){random_point(3, 5), random_rotation(3), scale});
    TbAffine again = tb_affine_from_frame(tb_affine_to_frame(&matrix)), inverse = tb_affine_invert(&matrix);
    TbVec3 point = random_point(3, 5), moved = tb_affine_apply(&matrix, point);
    assert_vec3_near(tb_affine_apply(&again, point), moved, 1e-9);
    if (i % 2) assert_vec3_near(tb_affine_apply(&inverse, moved), point, 1e-6);
  }
}

// Triangles that overlapped, or left the face, would have more area than it.
static void check_cover(const TbVec3 *points, int count) {
  TbInts triangles = {0};
  tb_triangulate(points, count, &triangles);
  assert_int_equal(triangles.count, 3 * (count - 2));
  double area = 0;
  for (const int *at = triangles.items; at < triangles.items + triangles.count; at += 3)
    area += tb_length(tb_polygon_area((TbVec3[]){points[at[0]], points[at[1]], points[at[2]]}, 3));
  assert_near(area, tb_length(tb_polygon_area(points, count)), 1e-9);
  tb_array_free(&triangles);
}

TEST(a_concave_face_is_covered_exactly_from_any_corner_and_in_any_plane) {
  // A square with a hole that an edge leads to, and a corner in the middle of a side.
  const TbVec3 frame[] = {{0, 0, 0}, {2, 0, 0}, {4, 0, 0}, {4, 4, 0}, {0, 4, 0}, {0, 0, 0},
                          {1, 1, 0}, {1, 3, 0}, {3, 3, 0}, {3, 1, 0}, {1, 1, 0}};
  TbVec3 points[40];
  for (int trial = 0; trial < 500; trial++) {
    TbQuat plane = random_rotation(3);
    int count = 4 + trial % 37;
    for (int i = 0; i < count; i++) {
      double angle = 2 * TB_PI * i / count;
      points[i] = tb_rotate(plane, tb_scale(tb_vec3(cos(angle), sin(angle), 0), uniform(0.1, 2)));
    }
    check_cover(points, count);
    for (int i = 0; i < TB_COUNT(frame); i++)
      points[i] = tb_rotate(plane, frame[(i + trial) % TB_COUNT(frame)]);
    check_cover(points, TB_COUNT(frame));
  }
}

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(nodes_are_listed_depth_first_with_names_of_their_own_and_their_triangles),
      cmocka_unit_test(a_clip_keeps_its_keys_in_order_of_target_and_only_a_rotations_value_is_normalized),
      cmocka_unit_test(a_material_has_its_factors_and_its_maps_with_their_sets_transforms_and_samplers),
      cmocka_unit_test(a_matrix_comes_apart_into_a_frame_that_does_the_same_even_if_it_mirrors_or_flattens),
      cmocka_unit_test(a_concave_face_is_covered_exactly_from_any_corner_and_in_any_plane),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
