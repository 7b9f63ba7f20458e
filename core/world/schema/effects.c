// The fields of Effect2D, Effect3D, NineSlice and ScreenShader.
#include "tumble/effects.h"
#include "world/schema/rows.h"

// clang-format off
#define SHADER_FIELDS \
  FIELD(FILE, "shader", shader, "A GLSL file that defines `effect`.", NAMES("shader")), \
  FIELD(DATA, "uniforms", uniforms, "The values of its uniforms, by name.", WHEN("shader"))
#define AMOUNT RANGE(0, 1, ""), .saturates = true

#define TRAIT TbEffect
const TbField tb_effect_fields[] = {
  FIELD(NUMBER, "flash", flash, "How far its colours are replaced by `flashColor`.", AMOUNT),
  FIELD(COLOR, "flashColor", flash_color, "Empty is white.", BOTH),
  FIELD(COLOR, "outline", outline_color, "The colour of a band round what is not clear. Empty draws none.", ONLY_2D),
  FIELD(NUMBER, "outlineWidth", outline_width, "The width of that band, before the entity's scale.", ONLY_2D, DEFAULT(1), RANGE(0, 64, "units"), .saturates = true,
        WHEN("outline")),
  FIELD(NUMBER, "dissolve", dissolve, "How much of it has crumbled away.", AMOUNT),
  FIELD(COLOR, "dissolveColor", dissolve_color, "The colour of the crumbling edge. Empty draws none.", BOTH),
  FIELD(NUMBER, "dissolveSize", grain, "The size of the holes, before the entity's scale.", ONLY_2D, DEFAULT(6), RANGE(0.01, 1e6, "units")),
  FIELD(NUMBER, "dissolveSize", grain, "The size of the holes.", ONLY_3D, DEFAULT(0.15), RANGE(1e-4, 1e6, "units")),
  SHADER_FIELDS,
  END,
};
#undef TRAIT

#define TRAIT TbNineSlice
#define BORDER RANGE(0, 1e6, "pixels")
const TbField tb_nine_slice_fields[] = {
  FIELD(NUMBER, "left", before[0], "How much of the image's left keeps its width.", BORDER),
  FIELD(NUMBER, "top", before[1], "How much of its top keeps its height.", BORDER),
  FIELD(NUMBER, "right", after[0], "The same at its right.", BORDER),
  FIELD(NUMBER, "bottom", after[1], "The same at its bottom.", BORDER),
  FIELD(NUMBER, "scale", scale, "How large a pixel of those borders is drawn.", DEFAULT(1), DRAWN_SIZE(1e6, "units")),
  END,
};
#undef TRAIT

#define TRAIT TbScreenShader
const TbField tb_screen_shader_fields[] = {
  SHADER_FIELDS,
  FIELD(BOOL, "coversHud", covers_hud, "Whether it runs after `draw(g)` and the menus, and not before them.", BOTH),
  FIELD(NUMBER, "order", order, "Higher orders run later.", WITHIN(1e9, "")),
  FIELD(BOOL, "enabled", enabled, "Whether it runs.", DEFAULT(true)),
  END,
};
// clang-format on
