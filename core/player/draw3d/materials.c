#include "player/draw3d/materials.h"

static const struct {
  TbShaderFeature feature;
  const char *uniform;
} MAPS[TB_MAP_KINDS] = {
    [TB_BASE_COLOR_MAP] = {TB_TEXTURED, "image"},
    [TB_METALLIC_ROUGHNESS_MAP] = {TB_METALLIC_ROUGHNESS_MAPPED, "metallic_roughness_map"},
    [TB_NORMAL_MAP] = {TB_NORMAL_MAPPED, "normal_map"},
    [TB_OCCLUSION_MAP] = {TB_OCCLUSION_MAPPED, "occlusion_map"},
    [TB_EMISSIVE_MAP] = {TB_EMISSIVE_MAPPED, "emissive_map"},
};

int tb_material_features(const TbMaterial *material) {
  if (material->is_unlit) return TB_UNLIT;
  int features = material->is_physical ? TB_PHYSICAL : 0;
  for (TbMapKind kind = TB_BASE_COLOR_MAP + 1; kind < TB_MAP_KINDS; kind++)
    if (material->maps[kind].image || material->maps[kind].embedded) features |= MAPS[kind].feature;
  return features;
}

// The shaders' linear colours are squares, where a file's follow sRGB's curve.
static TbVec3 emission_of(const TbMaterial *material) {
  const float *given = material->emissive;
  double strength = tb_max(tb_max(given[0], given[1]), tb_max(given[2], 1));
  TbVec3 shown = {tb_srgb_from_linear(given[0] / strength), tb_srgb_from_linear(given[1] / strength),
                  tb_srgb_from_linear(given[2] / strength)};
  return tb_scale(tb_times(shown, shown), strength);
}

// The first two rows take u and v from both sets of a vertex's, and the third is added.
static void pack_transform(const TbTextureMap *map, float rows[3][4]) {
  for (int i = 0; i < 2; i++) {
    for (int j = 0; j < 2; j++) rows[i][2 * map->uv_set + j] = map->transform[i][j];
    rows[2][i] = map->transform[i][2];
  }
}

void tb_material_bind(const TbDrawItem *item, int features, TbProgram program, TbTextureCache *textures,
                      TbQuality quality) {
  static const TbTextureMap renderables_own = {.transform = {{1, 0, 0}, {0, 1, 0}}};
  const TbMaterial *material = item->material;
  const TbRenderable *look = item->drawable->look;
  float transforms[TB_MAP_KINDS][3][4] = {0};
  // Loading a texture disturbs the first unit, so that is bound last.
  for (int kind = TB_MAP_KINDS - 1; kind >= 0; kind--) {
    if (!(features & MAPS[kind].feature)) continue;
    bool is_base = kind == TB_BASE_COLOR_MAP;
    const TbTextureMap *map =
        is_base && (!item->drawable->mesh || look->image) ? &renderables_own : &material->maps[kind];
    TbSampler sampler = {.wrap = {map->wrap[0], map->wrap[1]},
                         .is_nearest = map->is_pixelated || look->filter == TB_SAMPLING_PIXEL};
    if (is_base) sampler = item->sampler;
    if (!map->skips_mipmaps) sampler.mipmaps = quality.is_fast ? TB_MIPMAPS_NEAREST : TB_MIPMAPS_LINEAR;
    sampler.is_anisotropic = true;
    tb_texture_bind(is_base ? item->texture : tb_texture_cache_get_map(textures, map, false), kind, sampler,
                    &textures->samplers);
    tb_uniform_texture_unit(program, MAPS[kind].uniform, kind);
    pack_transform(map, transforms[kind]);
  }
  tb_uniform_vec4s(program, "map_transforms", &transforms[0][0][0], 3 * TB_MAP_KINDS);
  if (features & TB_DEPTH_ONLY) return;
  const float factors[] = {material->metallic, material->roughness, material->normal_scale,
                           material->occlusion_strength};
  tb_uniform_vec4s(program, "material_factors", factors, 1);
  tb_uniform_vec3(program, "emission", emission_of(material));
}
