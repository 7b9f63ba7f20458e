// Materials, with their textures, samplers and images.
#include "assets/meshes/gltf.h"

#include "assets/image.h"
#include "base/hash.h"

#include <string.h>

enum { NEAREST = 9728, LINEAR = 9729, CLAMP_TO_EDGE = 33071, MIRRORED_REPEAT = 33648 };

// Takes the bytes.
static void keep_image(TbGltf *gltf, TbText bytes) {
  TbEmbeddedImage kept = {.image.path = tb_model_data_keep(gltf->model, tb_copy_text(gltf->job->path), 0)};
  TbText why = {0};
  if (tb_image_measure(&kept.image, tb_text_get(&bytes), bytes.count, &why)) {
    kept.bytes = bytes.items;
    kept.size = bytes.count;
    kept.image.key = tb_hash_bytes((uint64_t)kept.size, kept.bytes, (size_t)kept.size);
  } else if (gltf->job->warning->count == 0) {
    tb_text_append(gltf->job->warning, "an image inside it %s", tb_text_get(&why));
  }
  tb_array_free(&why);
  tb_model_data_keep(gltf->model, bytes.items, 0);
  // Maps point into the list, so it must never move.
  tb_array_reserve(&gltf->model->images, gltf->lists[TB_GLTF_IMAGES].count);
  tb_array_push(&gltf->model->images, kept);
}

static TbText copy_view(TbGltf *gltf, const TbValue *image) {
  const TbGltfItem *item = tb_gltf_item(gltf, TB_GLTF_VIEWS, tb_gltf_required(gltf, image, "bufferView"));
  TbGltfBytes view = item ? tb_gltf_view(gltf, item->json) : (TbGltfBytes){0};
  if (!view.items || !tb_gltf_spend(gltf, view.count)) return (TbText){0};
  return (TbText){memcpy(tb_alloc((size_t)view.count), view.items, (size_t)view.count), view.count,
                  view.count};
}

static void read_image(TbGltf *gltf, TbGltfItem *image, TbTextureMap *map) {
  const char *uri = tb_gltf_text(gltf, image->json, "uri", NULL);
  if (uri && !tb_gltf_is_data_uri(uri)) {
    if (tb_gltf_spend(gltf, (double)strlen(uri)))
      map->image_path = tb_model_data_keep(gltf->model, tb_gltf_path(gltf, uri), 0);
    return;
  }
  if (image->slot == TB_NONE) {
    TbText bytes = uri ? (TbText){0} : copy_view(gltf, image->json);
    if (uri) tb_gltf_decode_data_uri(gltf, tb_gltf_member(gltf, image->json, "uri"), &bytes);
    image->slot = gltf->model->images.count;
    keep_image(gltf, bytes);
  }
  map->embedded = &gltf->model->images.items[image->slot];
}

static void read_sampler(TbGltf *gltf, const TbValue *sampler, TbTextureMap *map) {
  for (int i = 0; i < 2; i++) {
    double wrap = tb_gltf_number(gltf, sampler, i == 0 ? "wrapS" : "wrapT", 0);
    map->wrap[i] = wrap == CLAMP_TO_EDGE     ? TB_WRAP_CLAMP
                   : wrap == MIRRORED_REPEAT ? TB_WRAP_MIRROR
                                             : TB_WRAP_REPEAT;
  }
  double shrinking = tb_gltf_number(gltf, sampler, "minFilter", 0);
  map->is_pixelated = tb_gltf_number(gltf, sampler, "magFilter", 0) == NEAREST;
  map->skips_mipmaps = shrinking == NEAREST || shrinking == LINEAR;
}

// The turn is anticlockwise with v running down, as the extension's text and example have it.
static void read_transform(TbGltf *gltf, const TbValue *transform, TbTextureMap *map) {
  double offset[2] = {0, 0}, scale[2] = {1, 1}, angle = tb_gltf_number(gltf, transform, "rotation", 0);
  tb_gltf_numbers(gltf, transform, "offset", offset, 2);
  tb_gltf_numbers(gltf, transform, "scale", scale, 2);
  double c = cos(angle), s = sin(angle);
  float rows[2][3] = {{c * scale[0], s * scale[1], offset[0]}, {-s * scale[0], c * scale[1], offset[1]}};
  memcpy(map->transform, rows, sizeof rows);
  map->uv_set = tb_gltf_whole(gltf, tb_gltf_member(gltf, transform, "texCoord"), map->uv_set);
}

// Returns the textureInfo.
static const TbValue *read_map(TbGltf *gltf, const TbValue *owner, const char *key, TbTextureMap *map) {
  const TbValue *info = tb_gltf_member(gltf, owner, key);
  const TbGltfItem *texture = tb_gltf_item(gltf, TB_GLTF_TEXTURES, tb_gltf_required(gltf, info, "index"));
  if (!texture) return NULL;
  TbGltfItem *image = tb_gltf_item(gltf, TB_GLTF_IMAGES, tb_gltf_member(gltf, texture->json, "source"));
  if (image)
    read_image(gltf, image, map);
  else
    tb_gltf_omit(gltf, "a texture that has no PNG or JPEG");
  read_sampler(gltf, tb_gltf_follow(gltf, texture->json, "sampler", TB_GLTF_SAMPLERS), map);
  map->uv_set = tb_gltf_whole(gltf, tb_gltf_member(gltf, info, "texCoord"), 0);
  read_transform(gltf, tb_gltf_extension(gltf, info, "KHR_texture_transform"), map);
  return info;
}

// A higher set takes the place of one that no map uses.
static TbGltfUvSets assign_uv_sets(TbGltf *gltf, TbMaterial *material) {
  TbGltfUvSets sets = {{0, 1}};
  bool is_used[TB_UV_SETS] = {false};
  for (const TbTextureMap *map = material->maps; map < material->maps + TB_MAP_KINDS; map++)
    if ((map->image_path || map->embedded) && map->uv_set < TB_UV_SETS) is_used[map->uv_set] = true;
  for (TbTextureMap *map = material->maps; map < material->maps + TB_MAP_KINDS; map++) {
    int place = TB_UV_SETS - 1;
    if (map->uv_set <= place) continue;
    while (place >= 0 && is_used[place] && sets.sources[place] != map->uv_set) place--;
    if (place < 0) {
      tb_gltf_omit(gltf, "a map on a material's third set of texture coordinates");
      *map = tb_material_plain().maps[0];
      continue;
    }
    is_used[place] = true;
    sets.sources[place] = map->uv_set;
    map->uv_set = place;
  }
  return sets;
}

static float fraction(TbGltf *gltf, const TbValue *owner, const char *key) {
  return (float)tb_clamp(tb_gltf_number(gltf, owner, key, 1), 0, 1);
}

static void read_colors(TbGltf *gltf, const TbValue *json, const TbValue *pbr, TbMaterial *material) {
  double base[4] = {1, 1, 1, 1}, emissive[3] = {0, 0, 0};
  tb_gltf_numbers(gltf, pbr, "baseColorFactor", base, 4);
  tb_gltf_numbers(gltf, json, "emissiveFactor", emissive, 3);
  const TbValue *boost = tb_gltf_extension(gltf, json, "KHR_materials_emissive_strength");
  double strength = tb_max(0, tb_gltf_number(gltf, boost, "emissiveStrength", 1));
  for (int i = 0; i < 4; i++) material->base_color[i] = (float)tb_clamp(base[i], 0, 1);
  for (int i = 0; i < 3 && !material->is_unlit; i++)
    material->emissive[i] = (float)tb_clamp(emissive[i] * strength, 0, 1e6);
}

static void read_lit_maps(TbGltf *gltf, const TbValue *json, const TbValue *pbr, TbMaterial *material) {
  TbTextureMap *maps = material->maps;
  read_map(gltf, pbr, "metallicRoughnessTexture", &maps[TB_METALLIC_ROUGHNESS_MAP]);
  read_map(gltf, json, "emissiveTexture", &maps[TB_EMISSIVE_MAP]);
  const TbValue *normal = read_map(gltf, json, "normalTexture", &maps[TB_NORMAL_MAP]);
  const TbValue *occlusion = read_map(gltf, json, "occlusionTexture", &maps[TB_OCCLUSION_MAP]);
  material->normal_scale = (float)tb_gltf_number(gltf, normal, "scale", 1);
  material->occlusion_strength = fraction(gltf, occlusion, "strength");
}

static void read_alpha(TbGltf *gltf, const TbValue *json, TbMaterial *material) {
  const char *mode = tb_gltf_text(gltf, json, "alphaMode", "OPAQUE");
  if (strcmp(mode, "BLEND") == 0) material->alpha_mode = TB_ALPHA_MODE_BLEND;
  if (strcmp(mode, "MASK") != 0) return;
  material->alpha_mode = TB_ALPHA_MODE_MASK;
  material->cutoff = (float)tb_max(0, tb_gltf_number(gltf, json, "alphaCutoff", 0.5));
}

static void read_material(TbGltf *gltf, const TbValue *json, TbMaterial *material) {
  const TbValue *pbr = tb_gltf_member(gltf, json, "pbrMetallicRoughness");
  material->is_physical = gltf->model->is_painted = true;
  material->is_double_sided = tb_gltf_flag(gltf, json, "doubleSided");
  material->is_unlit = tb_gltf_extension(gltf, json, "KHR_materials_unlit");
  material->metallic = fraction(gltf, pbr, "metallicFactor");
  material->roughness = fraction(gltf, pbr, "roughnessFactor");
  read_colors(gltf, json, pbr, material);
  read_alpha(gltf, json, material);
  read_map(gltf, pbr, "baseColorTexture", &material->maps[TB_BASE_COLOR_MAP]);
  if (!material->is_unlit) read_lit_maps(gltf, json, pbr, material);
}

// The specification's default is bare metal. Here it is plain, so that it takes its entity's colour.
int tb_gltf_read_material(TbGltf *gltf, TbGltfItem *item) {
  int *slot = item ? &item->slot : &gltf->blank_material;
  if (*slot != TB_NONE) return *slot;
  if (gltf->model->materials.count >= TB_MAX_MATERIALS)
    tb_gltf_refuse(gltf, NULL, "it is over the limit of %d materials", TB_MAX_MATERIALS);
  TbMaterial material = tb_material_plain();
  if (item) read_material(gltf, item->json, &material);
  *slot = gltf->model->materials.count;
  tb_array_push(&gltf->uv_sets, assign_uv_sets(gltf, &material));
  tb_array_push(&gltf->model->materials, material);
  return *slot;
}
