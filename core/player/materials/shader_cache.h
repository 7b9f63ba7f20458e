// A game's own shaders, compiled, and the values of their uniforms.
#pragma once

#include "player/gpu/program.h"
#include "player/gpu/texture_cache.h"
#include "tumble/effects.h"

enum { TB_MOST_SHADER_IMAGES = 8, TB_SHADER_FAULT_SIZE = 1024 };

typedef TB_ARRAY(float) TbFloats;

typedef struct TbUniformSlot {
  TbUniform uniform;
  int first; // of its numbers
} TbUniformSlot;

// One of Tumble's programs, which a game's shader extends.
typedef struct TbShaderHost {
  const char *name, *defines;
  int first_unit; // of those that are free for the game's images
} TbShaderHost;

// A file, as compiled for one host.
typedef struct TbCompiledShader {
  char *path, *defines;
  int first_unit;
  char *good_text;   // the last that compiled
  uint64_t key;      // of the text that was last tried
  TbProgram program; // of the last that compiled
  char fault[TB_SHADER_FAULT_SIZE];
  TB_ARRAY(TbUniformSlot) slots;
  TbFloats defaults;
} TbCompiledShader;

// A shader with values for its uniforms. All zero is no shader.
typedef struct TbShaderMaterial {
  const TbCompiledShader *shader;
  TbFloats numbers;
  TbTexture *images[TB_MOST_SHADER_IMAGES]; // from the host's first unit up
  int size_slot; // where the size of what is drawn goes among the numbers, or TB_NONE
} TbShaderMaterial;

// All zero is ready for use, once it has textures.
typedef struct TbShaderCache {
  TbTextureCache *textures;
  TB_ARRAY(TbCompiledShader *) all;
  double time; // in seconds

  // The worst fault since these were cleared. One that is not fatal is of a file whose old version still
  // runs.
  char fault[TB_SHADER_FAULT_SIZE];
  bool is_fatal;
} TbShaderCache;

// Compiles the file if its text is new. NULL, with a fault noted, if no version of it has compiled.
const TbCompiledShader *tb_shader_cache_get(TbShaderCache *cache, const TbShaderHost *host,
                                            const TbShader *source);
__attribute__((format(printf, 3, 4))) bool tb_shader_cache_blame(TbShaderCache *cache, bool is_fatal,
                                                                 const char *format, ...);
void tb_shader_cache_free(TbShaderCache *cache);

// False, with a fault noted and no shader in the material, if the file or the values will not do. `uniforms`
// may be NULL. The material's images last until the frame ends.
bool tb_material_set_for(TbShaderMaterial *material, TbShaderCache *cache, const TbShaderHost *host,
                         TbWorld *world, const char *path, const TbValue *uniforms);
// The same, for effect.frag.glsl.
bool tb_material_set(TbShaderMaterial *material, TbShaderCache *cache, TbWorld *world, const char *path,
                     const TbValue *uniforms);
void tb_material_copy(TbShaderMaterial *to, const TbShaderMaterial *from);
// Gives the shader, which is in use, these numbers and images.
void tb_material_upload(const TbCompiledShader *shader, const float *numbers, TbTexture *const *images,
                        TbSamplerCache *samplers);
