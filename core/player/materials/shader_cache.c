#include "player/materials/shader_cache.h"

#include "player/gpu/glsl_names.h"

#include <SDL.h>
#include <stdio.h>
#include <string.h>

bool tb_shader_cache_blame(TbShaderCache *cache, bool is_fatal, const char *format, ...) {
  if (*cache->fault && (cache->is_fatal || !is_fatal)) return false;
  va_list arguments;
  va_start(arguments, format);
  SDL_vsnprintf(cache->fault, sizeof cache->fault, format, arguments);
  va_end(arguments);
  cache->is_fatal = is_fatal;
  return false;
}

// Drivers write "1:12(5): error: ...", "1(12) : error C0000: ..." or "ERROR: 1:12: ...". Returns what follows
// the place, or NULL if the line has none.
static const char *read_place(const char *message, long *source, long *line) {
  char *rest;
  if (strncmp(message, "ERROR: ", strlen("ERROR: ")) == 0) message += strlen("ERROR: ");
  *source = strtol(message, &rest, 10);
  if (rest == message || (*rest != ':' && *rest != '(')) return NULL;
  *line = strtol(rest + 1, &rest, 10);
  rest += strcspn(rest, ":\n");
  return rest + strspn(rest, ": ");
}

static long count_lines(const char *text) {
  long lines = 1;
  for (; *text; text++) lines += *text == '\n' && text[1];
  return lines;
}

// The first error alone, since the rest mostly follow from it.
static void explain(TbCompiledShader *shader, const TbShader *source, const char *log) {
  for (const char *message = log; *message; message += strcspn(message, "\n"), message += *message != '\0') {
    long part, line;
    const char *reason = read_place(message, &part, &line);
    if (!reason || strncmp(reason, "warning", strlen("warning")) == 0) continue;
    if (strncmp(reason, "error: ", strlen("error: ")) == 0) reason += strlen("error: ");
    // An error at the end of the text is put on the line after it.
    line = (long)tb_clamp((double)line, 1, (double)count_lines(source->text));
    const char *advice = strstr(source->text, "#version") ? "; leave out #version, which is always 330" : "";
    snprintf(shader->fault, sizeof shader->fault, "%s:%ld: %.*s%s", source->path, line,
             (int)strcspn(reason, "\n"), reason, advice);
    return;
  }
  if (strstr(log, "effect"))
    snprintf(shader->fault, sizeof shader->fault, "%s:1: it must define vec4 effect(vec4 color, vec2 uv)",
             source->path);
  else
    snprintf(shader->fault, sizeof shader->fault, "%s:1: %.*s", source->path, (int)strcspn(log, "\n"), log);
}

static int count_images(TbProgram program, const char *macros) {
  int count = 0;
  TbUniform uniform;
  for (int i = 0; tb_program_uniform(program, i, &uniform); i++)
    if (uniform.type == TB_UNIFORM_TEXTURE && !tb_glsl_is_reserved(macros, uniform.name))
      count += uniform.length;
  return count;
}

// Each use starts from the values that the text gives, so that none is left over from another.
static void list_uniforms(TbCompiledShader *shader, const char *macros) {
  shader->slots.count = shader->defaults.count = 0;
  TbUniform uniform;
  for (int i = 0, unit = shader->first_unit; tb_program_uniform(shader->program, i, &uniform); i++) {
    if (tb_glsl_is_reserved(macros, uniform.name)) continue;
    int first = shader->defaults.count;
    tb_array_resize(&shader->defaults, first + uniform.width * uniform.length);
    if (uniform.width > 0) tb_uniform_read(shader->program, &uniform, shader->defaults.items + first);
    for (int j = 0; uniform.type == TB_UNIFORM_TEXTURE && j < uniform.length; j++)
      shader->defaults.items[first + j] = (float)unit++;
    tb_glsl_restore_names(uniform.name);
    tb_array_push(&shader->slots, (TbUniformSlot){uniform, first});
  }
}

// A failure leaves the program as it was, and sets the fault.
static bool compile(TbCompiledShader *shader, const TbShaderHost *host, const TbShader *source) {
  char *macros = tb_program_reserve_names(host->name, host->defines);
  TbProgram program = tb_program_create_extended(host->name, host->defines, macros, source->text);
  if (!program.handle) {
    explain(shader, source, SDL_GetError());
    tb_glsl_restore_names(shader->fault);
  } else if (count_images(program, macros) >= TB_MOST_SHADER_IMAGES) {
    snprintf(shader->fault, sizeof shader->fault, "%s:1: it may have at most %d of sampler2D", source->path,
             TB_MOST_SHADER_IMAGES - 1);
    tb_program_free(&program);
  } else {
    tb_program_free(&shader->program);
    shader->program = program;
    free(shader->good_text);
    shader->good_text = tb_copy_text(source->text);
    list_uniforms(shader, macros);
  }
  free(macros);
  return program.handle != 0;
}

// A file may be broken by the time that a host first asks for it, and yet be running in another.
static void fall_back(const TbShaderCache *cache, TbCompiledShader *shader, const TbShaderHost *host) {
  tb_array_each (other, &cache->all) {
    bool is_alike = strcmp((*other)->path, shader->path) == 0 && (*other)->first_unit == host->first_unit;
    if (!shader->program.handle && is_alike && (*other)->good_text)
      compile(shader, host, &(TbShader){.path = shader->path, .text = (*other)->good_text});
  }
}

static TbCompiledShader *find(TbShaderCache *cache, const TbShaderHost *host, const char *path) {
  tb_array_each (shader, &cache->all) {
    if (strcmp((*shader)->path, path) == 0 && strcmp((*shader)->defines, host->defines) == 0) return *shader;
  }
  TbCompiledShader *added = tb_alloc(sizeof *added);
  added->path = tb_copy_text(path);
  added->defines = tb_copy_text(host->defines);
  added->first_unit = host->first_unit;
  tb_array_push(&cache->all, added);
  return added;
}

const TbCompiledShader *tb_shader_cache_get(TbShaderCache *cache, const TbShaderHost *host,
                                            const TbShader *source) {
  TbCompiledShader *shader = find(cache, host, source->path);
  if (shader->key != source->key) {
    shader->key = source->key;
    *shader->fault = '\0';
    if (!compile(shader, host, source)) fall_back(cache, shader, host);
  }
  if (*shader->fault) tb_shader_cache_blame(cache, !shader->program.handle, "%s", shader->fault);
  return shader->program.handle ? shader : NULL;
}

void tb_shader_cache_free(TbShaderCache *cache) {
  tb_array_each (shader, &cache->all) {
    free((*shader)->path);
    free((*shader)->defines);
    free((*shader)->good_text);
    tb_array_free(&(*shader)->slots);
    tb_array_free(&(*shader)->defaults);
    free(*shader);
  }
  tb_array_free(&cache->all);
}
