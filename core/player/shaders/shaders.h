// The .glsl files of this folder, which the build embeds with each `#include "FILE"` written out.
#pragma once

typedef struct TbShaderFile {
  const char *name, *source;
} TbShaderFile;

// It ends at one with no name.
extern const TbShaderFile TB_SHADER_FILES[];
