// What changes how a Renderable, or the whole screen, is drawn.
#pragma once

#include "tumble/traits.h"
#include "tumble/types.h"
#include "tumble/value.h"

/// A GLSL file, which only the player compiles.
typedef struct TbShader {
  char *path;   ///< in the game's folder
  char *text;   ///< as it was last read
  uint64_t key; ///< changes with the text
} TbShader;

/// It lasts as long as the world. NULL, with an error, if the file cannot be read.
TB_API const TbShader *tb_world_shader(TbWorld *world, const char *path);
/// Reads the file again, if it has been used.
TB_API bool tb_world_refresh_shader(TbWorld *world, const char *path);

typedef struct TbEffect {
  char *shader;
  TbValue *uniforms;
  double flash, outline_width, dissolve, grain;
  TbColor flash_color, outline_color, dissolve_color;
} TbEffect;

typedef struct TbScreenShader {
  char *shader;
  TbValue *uniforms;
  double order;
  bool covers_hud, enabled;
} TbScreenShader;

typedef struct TbNineSlice {
  double before[2], after[2]; ///< the left and top, and the right and bottom, in the image's pixels
  double scale;               ///< units to each of those pixels
} TbNineSlice;

/// Reads a name, or a "#" and 3, 4, 6 or 8 hexadecimal digits.
TB_API bool tb_color_from_text(const char *text, TbColor *color);
/// The same, or 0xRRGGBB, or a list of three or four numbers from 0 to 1.
TB_API bool tb_color_from_value(const TbValue *value, TbColor *color);
/// The name of a colour, in alphabetical order. NULL past the last.
TB_API const char *tb_color_name(int index);
