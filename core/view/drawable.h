// What there is to draw: each visible Renderable, or each collider, with its shape, place and colour.
#pragma once

#include "base/maths/maths.h"
#include "base/memory.h"
#include "tumble/effects.h"
#include "tumble/inspect.h"
#include "tumble/renderable.h"
#include "tumble/schema.h"
#include "view/deform.h"

typedef enum TbRole {
  TB_ROLE_STATIC,
  TB_ROLE_KINEMATIC,
  TB_ROLE_AWAKE,
  TB_ROLE_ASLEEP,
  TB_ROLE_SENSOR,
  TB_ROLE_COUNT
} TbRole;

// A layer of tiles and a map's text are both TILES. In 3D, a SPRITE is a billboard.
typedef enum TbDrawnKind { TB_DRAWN_SHAPE, TB_DRAWN_SPRITE, TB_DRAWN_TILES } TbDrawnKind;

typedef struct TbDrawable {
  TbEntity entity;
  const TbRenderable *look; // NULL for a collider
  const TbEffect *effect;   // these two may be NULL
  const TbNineSlice *slices;
  TbShapeView shape;
  const TbMesh *mesh; // if set, it is drawn in place of the shape
  TbWorld *posed_in;  // the world to ask for its pose, or NULL if all of it is shown and at rest
  double alpha;       // the moment between ticks that it shows
  TbDrawnKind kind;
  const TbImage *image; // of a sprite
  TbRectangle region;   // of the image
  TbRectangle area;     // what a sprite or tiles cover, before `scale`. A flip makes its size negative
  TbPose pose;
  TbVec3 scale;  // the entity's, which the shape has in it already
  TbColor color; // without the look's opacity
  TbRole role;
  bool has_collider, is_one_way;
  bool can_turn;
  double order;
  uint64_t index; // in creation order
} TbDrawable;

typedef TB_ARRAY(TbDrawable) TbDrawables;

// Each replaces the list's contents, in creation order. They last until the world next changes.
TB_API void tb_drawables_gather_art(TbDrawables *list, TbWorld *world, int dimensions, double alpha);
// These have no colour yet.
TB_API void tb_drawables_gather_colliders(TbDrawables *list, TbWorld *world, int dimensions);
// The 2D Renderables that reach into `view`, moved by their parallax, in drawing order. Returns how many it
// had to look at, which leaves out those that are still and elsewhere.
TB_API int tb_drawables_gather_in_sight(TbDrawables *list, TbWorld *world, TbBounds view, double alpha);
// An entity that has a Renderable. False if that is not visible, or has no size.
bool tb_drawable_describe(TbDrawable *drawable, TbWorld *world, TbEntity entity, int dimensions,
                          double alpha);
TB_API bool tb_drawable_describe_collider(TbDrawable *drawable, TbWorld *world, TbEntity entity,
                                          int dimensions);
// Makes it a sprite of the image, as its look's fields say.
TB_API void tb_drawable_show_image(TbDrawable *drawable, const TbImage *image);
// For qsort: by `order`, then by creation.
TB_API int tb_drawable_compare(const void *first, const void *second);

// A plane has no bounds, and must not be asked for them. What repeats counts once.
TB_API TbBounds tb_drawable_bounds(const TbDrawable *drawable);
// A mesh's triangles as they are drawn, in its own axes. A posed one's are kept in `room`, for the caller to
// free.
const TbVec3 *tb_drawable_triangles(const TbDrawable *drawable, TbTriangles *room, int *point_count);

static inline bool tb_drawable_is_billboard(const TbDrawable *drawable) {
  return drawable->kind == TB_DRAWN_SPRITE && drawable->look->billboard;
}

static inline bool tb_drawable_is_plane(const TbDrawable *drawable) {
  return !drawable->mesh && drawable->shape.kind == TB_SHAPE_PLANE;
}

static inline TbColor tb_color_shade(TbColor color, double light) {
  return (TbColor){color.r * light, color.g * light, color.b * light, color.a, true};
}

static inline TbColor tb_color_fade(TbColor color, double opacity) {
  color.a = (uint8_t)(color.a * opacity + 0.5);
  return color;
}
