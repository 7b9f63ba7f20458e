#include "tumble/shape_types.h"

enum { NO, YES };

#define TYPE(id, name_2d, name_3d, needs, from, span, tall, round, top, volume)                              \
  [TB_SHAPE_##id] = {.names = {name_2d, name_3d},                                                            \
                     .source = TB_FROM_##from,                                                               \
                     .height = TB_HEIGHT_##tall,                                                             \
                     .radius = TB_RADIUS_##round,                                                            \
                     .has_top = (top),                                                                       \
                     .has_volume = (volume)},

const TbShapeType *tb_shape_type(TbShapeKind kind) {
  static const TbShapeType types[] = {TB_SHAPE_TYPES(TYPE)};
  return &types[kind];
}
