// The values of a shader's uniforms, from the JSON that a scene or a script gives.
#include "player/materials/shader_cache.h"
#include "tumble/schema.h"
#include "tumble/world.h"

#include <ctype.h>
#include <string.h>

typedef struct Filling {
  TbShaderMaterial *material;
  TbShaderCache *cache;
  TbWorld *world;
  const TbShader *source;
  const TbUniformSlot *slot;
  int count; // of its numbers so far
} Filling;

static bool is_part_of_name(char c) { return isalnum((unsigned char)c) || c == '_'; }

// The line on which the text first has a word, or 0. Of "lights[2].color" it looks for "lights".
static int line_of(const char *text, const char *name) {
  size_t length = strcspn(name, ".[");
  int line = 1;
  for (const char *at = text; *at && length > 0; line += *at++ == '\n') {
    if (strncmp(at, "//", 2) == 0) at += strcspn(at, "\n") - 1;
    if (strncmp(at, name, length) == 0 && !is_part_of_name(at[length]) &&
        (at == text || !is_part_of_name(at[-1])))
      return line;
  }
  return 0;
}

static const TbUniformSlot *find_slot(const TbCompiledShader *shader, const char *name) {
  tb_array_each (slot, &shader->slots) {
    if (strcmp(slot->uniform.name, name) == 0) return slot;
  }
  return NULL;
}

// A driver shortens an array to the part that is used, so more elements than it has are no fault.
static void add_number(Filling *filling, double number) {
  const TbUniformSlot *slot = filling->slot;
  if (filling->count < slot->uniform.width * slot->uniform.length)
    filling->material->numbers.items[slot->first + filling->count] = (float)tb_clamp(number, -3e38, 3e38);
  filling->count++;
}

static bool add_image(Filling *filling, const TbValue *value) {
  const char *path = tb_value_text(value);
  const TbImage *image = path && *path ? tb_world_image(filling->world, path) : NULL;
  if (image && filling->count < filling->slot->uniform.length) {
    int unit = (int)filling->material->numbers.items[filling->slot->first + filling->count++];
    filling->material->images[unit - filling->material->shader->first_unit] =
        tb_texture_cache_get(filling->cache->textures, image);
  }
  return image != NULL;
}

static bool takes_colors(const TbUniform *uniform) {
  return uniform->type == TB_UNIFORM_FLOATS && uniform->width >= 3;
}

static bool add_color(Filling *filling, const TbValue *value) {
  TbColor color;
  if (!takes_colors(&filling->slot->uniform) || !tb_color_from_value(value, &color)) return false;
  uint8_t channels[] = {color.r, color.g, color.b, color.a};
  for (int i = 0; i < filling->slot->uniform.width && i < TB_COUNT(channels); i++)
    add_number(filling, channels[i] / 255.0);
  return true;
}

static bool add_value(Filling *filling, const TbValue *value) {
  TbValueType type = tb_value_type(value);
  if (type == TB_VALUE_ARRAY) {
    for (const TbValue *item = NULL; (item = tb_value_next(value, item));)
      if (!add_value(filling, item)) return false;
    return true;
  }
  if (filling->slot->uniform.type == TB_UNIFORM_TEXTURE) return add_image(filling, value);
  if (type == TB_VALUE_STRING) return add_color(filling, value);
  add_number(filling, tb_value_number(value));
  return (type == TB_VALUE_NUMBER || type == TB_VALUE_BOOL) && isfinite(tb_value_number(value));
}

static bool fill_slot(Filling *filling, const TbValue *value) {
  const TbUniform *uniform = &filling->slot->uniform;
  if (uniform->type == TB_UNIFORM_OTHER) return false;
  if (tb_value_type(value) == TB_VALUE_NUMBER && takes_colors(uniform)) return add_color(filling, value);
  if (tb_value_type(value) == TB_VALUE_OBJECT)
    return !tb_value_next(value, NULL); // as Lua spells an empty list
  if (!add_value(filling, value)) return false;
  if (takes_colors(uniform) && uniform->width == 4 && filling->count == 3) add_number(filling, 1);
  bool is_color = takes_colors(uniform) && filling->count == 4;
  return is_color || filling->count % uniform->width == 0;
}

static bool refuse_value(const Filling *filling) {
  static const char *const numbers[] = {[1] = "a number, or true or false",
                                        [2] = "a list of 2 numbers",
                                        [3] = "a colour, or a list of 3 numbers",
                                        [4] = "a colour, or a list of 4 numbers",
                                        [9] = "a list of 9 numbers",
                                        [16] = "a list of 16 numbers"};
  const TbUniform *uniform = &filling->slot->uniform;
  const char *path = filling->source->path, *wanted = numbers[uniform->width];
  int line = line_of(filling->source->text, uniform->name);
  if (uniform->type == TB_UNIFORM_OTHER)
    return tb_shader_cache_blame(
        filling->cache, true,
        "%s:%d: the uniform \"%s\" cannot be set; make it a float, int, bool, vec, ivec, mat or sampler2D",
        path, line, uniform->name);
  if (uniform->type == TB_UNIFORM_TEXTURE)
    wanted = "the path of an image in the game's folder, or \"canvas:NAME\"";
  if (uniform->width == 4 && !takes_colors(uniform)) wanted = "a list of 4 numbers";
  return tb_shader_cache_blame(filling->cache, true, "%s:%d: the uniform \"%s\" is a %s, so %s must be %s",
                               path, line, uniform->name, uniform->type_name,
                               uniform->length > 1 ? "each of its values" : "its value", wanted);
}

static bool refuse_name(const Filling *filling, const char *name) {
  const char *path = filling->source->path;
  tb_array_each (slot, &filling->material->shader->slots) {
    const char *meant = slot->uniform.name;
    if (tb_spelling_distance(name, meant) >= 0)
      return tb_shader_cache_blame(filling->cache, true, "%s:%d: no uniform \"%s\" (did you mean \"%s\"?)",
                                   path, line_of(filling->source->text, meant), name, meant);
  }
  return tb_shader_cache_blame(filling->cache, true,
                               "%s:1: no uniform \"%s\"; declare it, or give it no value", path, name);
}

// Where a uniform of that name and so many floats begins, or TB_NONE.
static int find_floats(const TbCompiledShader *shader, const char *name, int width) {
  const TbUniformSlot *slot = find_slot(shader, name);
  return slot && slot->uniform.type == TB_UNIFORM_FLOATS && slot->uniform.width == width ? slot->first
                                                                                         : TB_NONE;
}

static void copy_numbers(TbFloats *to, const TbFloats *from) {
  to->count = 0;
  tb_array_each (number, from) tb_array_push(to, *number);
}

static bool fill(Filling *filling, const TbValue *uniforms) {
  TbShaderMaterial *material = filling->material;
  const TbCompiledShader *shader = material->shader;
  copy_numbers(&material->numbers, &shader->defaults);
  int time = find_floats(shader, "time", 1);
  if (time != TB_NONE) material->numbers.items[time] = (float)filling->cache->time;
  material->size_slot = find_floats(shader, "size", 2);
  for (const TbValue *value = NULL; uniforms && (value = tb_value_next(uniforms, value));) {
    const char *name = tb_value_key(value);
    filling->slot = find_slot(shader, name);
    filling->count = 0;
    // A driver drops a uniform that nothing reads, and an old version may lack a new one.
    if (!filling->slot && !*shader->fault && !line_of(filling->source->text, name))
      return refuse_name(filling, name);
    if (filling->slot && !fill_slot(filling, value)) return refuse_value(filling);
    if (strcmp(name, "size") == 0) material->size_slot = TB_NONE;
  }
  return true;
}

bool tb_material_set_for(TbShaderMaterial *material, TbShaderCache *cache, const TbShaderHost *host,
                         TbWorld *world, const char *path, const TbValue *uniforms) {
  const TbShader *source = tb_world_shader(world, path);
  *material = (TbShaderMaterial){source ? tb_shader_cache_get(cache, host, source) : NULL,
                                 .numbers = material->numbers};
  if (!source) return tb_shader_cache_blame(cache, true, "%s", tb_world_error(world));
  if (material->shader && !fill(&(Filling){material, cache, world, .source = source}, uniforms))
    material->shader = NULL;
  return material->shader != NULL;
}

bool tb_material_set(TbShaderMaterial *material, TbShaderCache *cache, TbWorld *world, const char *path,
                     const TbValue *uniforms) {
  static const TbShaderHost flat = {.name = "effect", .defines = "", .first_unit = 1};
  return tb_material_set_for(material, cache, &flat, world, path, uniforms);
}

void tb_material_copy(TbShaderMaterial *to, const TbShaderMaterial *from) {
  TbFloats numbers = to->numbers;
  *to = *from;
  to->numbers = numbers;
  copy_numbers(&to->numbers, &from->numbers);
}

void tb_material_upload(const TbCompiledShader *shader, const float *numbers, TbTexture *const *images,
                        TbSamplerCache *samplers) {
  tb_array_each (slot, &shader->slots) {
    if (slot->uniform.width > 0) tb_uniform_write(&slot->uniform, numbers + slot->first);
    for (int i = 0; slot->uniform.type == TB_UNIFORM_TEXTURE && i < slot->uniform.length; i++) {
      int unit = (int)numbers[slot->first + i];
      TbTexture *image = images[unit - shader->first_unit];
      tb_texture_bind(image ? image : &(TbTexture){0}, unit,
                      (TbSampler){.wrap = {TB_WRAP_REPEAT, TB_WRAP_REPEAT}}, samplers);
    }
  }
}
