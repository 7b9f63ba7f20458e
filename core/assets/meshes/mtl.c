#include "assets/meshes/mtl.h"

#include <string.h>

// Exporters repeat the file of map_Kd in the first two, which then ask for nothing more.
static const struct {
  const char *keyword, *feature;
} OTHER_MAPS[] = {
    {"map_d", "a separate opacity map (map_d)"},
    {"map_Ka", "an ambient map (map_Ka)"},
    {"map_Ks", "a specular map (map_Ks)"},
    {"map_Ns", "a shininess map (map_Ns)"},
    {"map_Ke", "an emissive map (map_Ke)"},
    {"map_emissive", "an emissive map (map_Ke)"},
    {"map_bump", "a bump map (bump)"},
    {"bump", "a bump map (bump)"},
    {"norm", "a normal map (norm)"},
    {"map_Kn", "a normal map (norm)"},
    {"disp", "a displacement map (disp)"},
    {"map_disp", "a displacement map (disp)"},
    {"decal", "a decal (decal)"},
    {"refl", "a reflection map (refl)"},
    {"map_refl", "a reflection map (refl)"},
    {"map_Pr", "a roughness map (map_Pr)"},
    {"map_Pm", "a metallic map (map_Pm)"},
    {"map_Ps", "a sheen map (map_Ps)"},
};

enum { MAPS_THAT_MAY_REPEAT = 2 };

// One of OTHER_MAPS. It is judged at the end of its material, since map_Kd may follow it.
typedef struct Map {
  char *path;
  int line;
} Map;

static const TbMtl UNSET = {.color = {0.6f, 0.6f, 0.6f, 1}, .scale = {1, 1, 1}};

int tb_mtls_add(TbMtls *materials, const char *name) {
  TbMtl material = UNSET;
  material.name = tb_copy_text(name);
  tb_map_put_name(&materials->by_name, material.name, materials->all.count);
  tb_array_push(&materials->all, material);
  return materials->all.count - 1;
}

// One number stands for all three.
static bool read_color(TbStatements *reader, float color[3], TbText *omissions) {
  float levels[3];
  int count = tb_statement_numbers(reader, levels, 3);
  if (count != 1 && count != 3) {
    tb_statement_omit(reader, "a colour that is not RGB", omissions);
    return false;
  }
  for (int i = 0; i < 3; i++) color[i] = levels[count == 1 ? 0 : i];
  return true;
}

// `d` is the format's own, and exporters disagree on which way round `Tr` is, so `d` wins.
static void read_dissolve(TbStatements *reader, TbMtl *material, TbText *omissions) {
  bool is_dissolve = tb_statement_is(reader, "d");
  float amount = 0;
  if (!tb_statement_numbers(reader, &amount, 1)) {
    tb_statement_omit(reader, "an opacity that is not one number, such as a halo", omissions);
  } else if (is_dissolve || !material->has_dissolve) {
    material->color[3] = is_dissolve ? amount : 1 - amount;
    material->has_dissolve = is_dissolve;
  }
}

static bool takes_option(TbStatements *reader, const char *option) {
  size_t length = strlen(option);
  bool is_next = strncmp(reader->rest, option, length) == 0 && strspn(reader->rest + length, " \t") > 0;
  return is_next && tb_statement_word(reader);
}

// For those that only tune filtering, or that only other maps use. Each has one word.
static bool skips_option(TbStatements *reader) {
  static const char *const options[] = {"-blendu",  "-blendv", "-bm",   "-boost",     "-cc",
                                        "-imfchan", "-texres", "-type", "-colorspace"};
  for (int i = 0; i < TB_COUNT(options); i++)
    if (takes_option(reader, options[i])) return tb_statement_word(reader);
  return false;
}

// What follows the options is the file's name, which may have spaces.
static void read_texture(TbStatements *reader, TbMtl *material, TbText *omissions) {
  for (;;) {
    float given[3] = {0, 0, 0};
    if (takes_option(reader, "-s")) {
      tb_statement_numbers(reader, material->scale, 3);
    } else if (takes_option(reader, "-o")) {
      tb_statement_numbers(reader, material->offset, 3);
    } else if (takes_option(reader, "-clamp")) {
      const char *word = tb_statement_word(reader);
      material->is_clamped = word && tb_names_match(word, "on");
    } else if (takes_option(reader, "-t")) {
      tb_statement_numbers(reader, given, 3);
      if (given[0] != 0 || given[1] != 0) tb_statement_omit(reader, "turbulence (-t)", omissions);
    } else if (takes_option(reader, "-mm")) {
      bool has_gain = tb_statement_numbers(reader, given, 2) == 2 && given[1] != 1;
      if (given[0] != 0 || has_gain) tb_statement_omit(reader, "a texture's base and gain (-mm)", omissions);
    } else if (!skips_option(reader)) {
      break;
    }
  }
  free(material->texture);
  material->texture = *reader->rest ? tb_statement_path(reader, reader->rest) : NULL;
}

static void note_other_map(TbStatements *reader, Map *maps) {
  for (int i = 0; i < TB_COUNT(OTHER_MAPS); i++) {
    if (!tb_statement_is(reader, OTHER_MAPS[i].keyword)) continue;
    TbMtl options = UNSET;
    TbText ignored = {0};
    read_texture(reader, &options, &ignored);
    tb_array_free(&ignored);
    free(maps[i].path);
    maps[i] = (Map){options.texture, reader->line};
  }
}

// Reads up to the next `newmtl`, and returns whether there is one.
static bool read_material(TbStatements *reader, TbMtl *material, TbText *omissions) {
  Map maps[TB_COUNT(OTHER_MAPS)] = {0};
  bool has_more;
  while ((has_more = tb_statements_next(reader)) && !tb_statement_is(reader, "newmtl")) {
    material->has_emission_map |=
        tb_statement_is(reader, "map_Ke") || tb_statement_is(reader, "map_emissive");
    if (tb_statement_is(reader, "Kd"))
      material->has_color = read_color(reader, material->color, omissions);
    else if (tb_statement_is(reader, "Ke"))
      read_color(reader, material->emission, omissions);
    else if (tb_statement_is(reader, "d") || tb_statement_is(reader, "Tr"))
      read_dissolve(reader, material, omissions);
    else if (tb_statement_is(reader, "map_Kd"))
      read_texture(reader, material, omissions);
    else
      note_other_map(reader, maps);
  }
  for (int i = 0; i < TB_COUNT(OTHER_MAPS); i++) {
    TbStatements place = {.path = reader->path, .line = maps[i].line};
    const char *harmless = i < MAPS_THAT_MAY_REPEAT && material->texture ? material->texture : "";
    if (maps[i].path && strcmp(maps[i].path, harmless) != 0)
      tb_statement_omit(&place, OTHER_MAPS[i].feature, omissions);
    free(maps[i].path);
  }
  if (material->texture && !material->has_color)
    material->color[0] = material->color[1] = material->color[2] = 1;
  // The colour of an emissive map, which is not read, would light the whole surface.
  if (material->has_emission_map) memset(material->emission, 0, sizeof material->emission);
  return has_more;
}

void tb_mtls_read(TbMtls *materials, TbStatements *reader, TbText *omissions) {
  for (bool has_more = tb_statements_next(reader); has_more && !tb_mtls_are_too_many(materials);) {
    if (tb_statement_is(reader, "newmtl") && tb_map_get_name(&materials->by_name, reader->rest) == TB_NONE) {
      int index = tb_mtls_add(materials, reader->rest);
      has_more = read_material(reader, &materials->all.items[index], omissions);
    } else {
      has_more = tb_statements_next(reader);
    }
  }
}

void tb_mtls_free(TbMtls *materials) {
  tb_array_each (material, &materials->all) {
    free(material->name);
    free(material->texture);
  }
  tb_array_free(&materials->all);
  tb_map_free(&materials->by_name);
}
