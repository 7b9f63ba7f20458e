#include "player/draw2d/shader_cache.h"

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

static int count_images(TbProgram program) {
  int count = -1; // the first is the picture's own
  TbUniform uniform;
  for (int i = 0; tb_program_uniform(program, i, &uniform); i++)
    if (uniform.type == TB_UNIFORM_TEXTURE) count += uniform.length;
  return count;
}

// Each use starts from the values that the text gives, so that none is left over from another.
static void list_uniforms(TbCompiledShader *shader) {
  shader->slots.count = shader->defaults.count = 0;
  TbUniform uniform;
  for (int i = 0, unit = 1; tb_program_uniform(shader->program, i, &uniform); i++) {
    if (strncmp(uniform.name, "tb_", strlen("tb_")) == 0) continue;
    int first = shader->defaults.count;
    tb_array_push(&shader->slots, (TbUniformSlot){uniform, first});
    if (uniform.width == 0) continue;
    tb_array_resize(&shader->defaults, first + uniform.width * uniform.length);
    tb_uniform_read(shader->program, &uniform, shader->defaults.items + first);
    for (int j = 0; uniform.type == TB_UNIFORM_TEXTURE && j < uniform.length; j++)
      shader->defaults.items[first + j] = (float)unit++;
  }
}

static void compile(TbCompiledShader *shader, const TbShader *source) {
  TbProgram program = tb_program_create_extended("effect", source->text);
  shader->key = source->key;
  if (!program.handle) {
    explain(shader, source, SDL_GetError());
  } else if (count_images(program) >= TB_MOST_SHADER_IMAGES) {
    snprintf(shader->fault, sizeof shader->fault, "%s:1: it may have at most %d of sampler2D", source->path,
             TB_MOST_SHADER_IMAGES - 1);
    tb_program_free(&program);
  } else {
    tb_program_free(&shader->program);
    shader->program = program;
    *shader->fault = '\0';
    list_uniforms(shader);
  }
}

static TbCompiledShader *find(TbShaderCache *cache, const char *path) {
  tb_array_each (shader, &cache->all) {
    if (strcmp((*shader)->path, path) == 0) return *shader;
  }
  TbCompiledShader *added = tb_alloc(sizeof *added);
  added->path = tb_copy_text(path);
  tb_array_push(&cache->all, added);
  return added;
}

const TbCompiledShader *tb_shader_cache_get(TbShaderCache *cache, const TbShader *source) {
  TbCompiledShader *shader = find(cache, source->path);
  if (shader->key != source->key) compile(shader, source);
  if (*shader->fault) tb_shader_cache_blame(cache, !shader->program.handle, "%s", shader->fault);
  return shader->program.handle ? shader : NULL;
}

void tb_shader_cache_free(TbShaderCache *cache) {
  tb_array_each (shader, &cache->all) {
    free((*shader)->path);
    tb_array_free(&(*shader)->slots);
    tb_array_free(&(*shader)->defaults);
    free(*shader);
  }
  tb_array_free(&cache->all);
}
