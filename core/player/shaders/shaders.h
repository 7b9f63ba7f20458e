// The .glsl files of this folder and those below, which the build embeds with each `#include "FILE"` written
// out. A name has no folder in it.
#pragma once

typedef struct TbShaderFile {
  const char *name, *source;
} TbShaderFile;

// It ends at one with no name.
extern const TbShaderFile TB_SHADER_FILES[];
