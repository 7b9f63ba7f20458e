// The fields of Renderable2D and Renderable3D.
#include "tumble/renderable.h"
#include "world/schema/shapes.h"

// clang-format off
#define TRAIT TbRenderable
#define PIXELS ONLY_2D, RANGE(0, 1e6, "pixels")
#define EXTENT DRAWN_SIZE(TB_MAX_SIZE, "units")
#define REGION_SIZE ONLY_2D, WITHIN(1e6, "pixels")
#define SPRITE_SIZE ONLY_2D, WITHIN(TB_MAX_SIZE, "units")
#define SHIFT ONLY_2D, WITHIN(TB_MAX_SIZE, "units")
#define FACTOR(initial) ONLY_2D, DEFAULT(initial), WITHIN(1e3, "")
#define HAS_PICTURE WHEN("image|SpriteAnimator|TileLayer|MapObject")
static const TbChoice figures_2d[] = {{"collider", 0}, {"box", 0}, {"circle", 0}, END};
#define FIGURE_3D(id, name_2d, name_3d, needs, source, ...) TB_IF_PRIMITIVE(source, {name_3d, 0},)
static const TbChoice figures_3d[] = {{"collider", 0}, TB_SHAPE_TYPES(FIGURE_3D) END};
#define IS_BILLBOARD ONLY_3D, WHEN("billboard=full|upright|fixed")
static const TbChoice billboards[] = {{"none", 0}, {"full", 0}, {"upright", 0}, {"fixed", 0}, END};
static const TbChoice filters[] = {{"smooth", 0}, {"pixel", 0}, END};
static const TbChoice blends[] = {{"alpha", 0}, {"add", 0}, {"multiply", 0}, END};
const TbField tb_renderable_fields[] = {
  FIELD(CHOICE, "shape", shape, "What to draw.", ONLY_2D, .choices = figures_2d),
  FIELD(CHOICE, "shape", shape, "What to draw.", ONLY_3D, .choices = figures_3d),
  FIELD(NUMBER, "halfW", half_size.x, "Half the width of a box.", ONLY_2D, DEFAULT(50), EXTENT,
        WHEN("shape=box image=")),
  FIELD(NUMBER, "halfH", half_size.y, "Half the height of a box.", ONLY_2D, DEFAULT(50), EXTENT,
        WHEN("shape=box image=")),
  FIELD(NUMBER, "radius", radius, "The radius of a circle.", ONLY_2D, DEFAULT(50), EXTENT,
        WHEN("shape=circle image=")),
  FIELD(NUMBER, "halfW", half_size.x, "Half the width of a box.", ONLY_3D, DEFAULT(0.5), EXTENT,
        WHEN("shape=box mesh=")),
  FIELD(NUMBER, "halfH", half_size.y, "Half the height of a box.", ONLY_3D, DEFAULT(0.5), EXTENT,
        WHEN("shape=box mesh=")),
  FIELD(NUMBER, "halfD", half_size.z, "Half the depth of a box.", ONLY_3D, DEFAULT(0.5), EXTENT,
        WHEN("shape=box mesh=")),
  FIELD(NUMBER, "radius", radius, "The radius of a round shape.", ONLY_3D, DEFAULT(0.5), EXTENT,
        WHEN(SHAPE_HAS(RADIUS) " mesh=")),
  FIELD(NUMBER, "halfHeight", half_height, "Half the height of a cylinder, a cone, or a capsule less its caps.", ONLY_3D, DEFAULT(0.5), EXTENT,
        WHEN(SHAPE_HAS(STEM) " mesh=")),
  FIELD(MESH, "mesh", mesh, "An OBJ or glTF file to draw in place of the shape.", ONLY_3D, REDO(SHAPE)),
  FIELD(TEXT, "hiddenNodes", hidden_nodes, "Nodes of the mesh to leave out, with commas between. `*` stands for any text.", ONLY_3D,
        NAMES("nodes"), REDO(SHAPE), WHEN("mesh")),
  FIELD(IMAGE, "image", image, "A PNG or JPEG file to draw in place of the shape.", ONLY_2D),
  FIELD(IMAGE, "image", image, "A PNG or JPEG file to cover the shape or the mesh with.", ONLY_3D),
  FIELD(NUMBER, "regionX", region.x, "The left of the part of the image to draw.", PIXELS, WHEN("image")),
  FIELD(NUMBER, "regionY", region.y, "Its top.", PIXELS, WHEN("image")),
  FIELD(NUMBER, "regionW", region.width, "Its width. 0 reaches the image's edge, and less draws nothing.", REGION_SIZE, WHEN("image")),
  FIELD(NUMBER, "regionH", region.height, "Its height. 0 reaches the image's edge, and less draws nothing.", REGION_SIZE, WHEN("image")),
  FIELD(NUMBER, "width", size[0], "How wide the image is drawn. 0 keeps its shape, and with no height a pixel is a unit. Less draws nothing.", SPRITE_SIZE,
        HAS_PICTURE),
  FIELD(NUMBER, "height", size[1], "How high the image is drawn. 0 keeps its shape, and less draws nothing.", SPRITE_SIZE, HAS_PICTURE),
  FIELD(NUMBER, "pivotX", pivot[0], "The point of the image that lies on the entity: 0 is its left, 1 its right.", FACTOR(0.5),
        HAS_PICTURE),
  FIELD(NUMBER, "pivotY", pivot[1], "0 is its top, 1 its bottom.", FACTOR(0.5), HAS_PICTURE),
  FIELD(NUMBER, "offsetX", offset[0], "Moves the image along the entity's X.", SHIFT, HAS_PICTURE),
  FIELD(NUMBER, "offsetY", offset[1], "Moves the image along the entity's Y.", SHIFT, HAS_PICTURE),
  FIELD(BOOL, "flipX", flip[0], "Mirrors the image about its pivot, left to right. No collider changes.", ONLY_2D,
        HAS_PICTURE),
  FIELD(BOOL, "flipY", flip[1], "The same, top to bottom.", ONLY_2D, HAS_PICTURE),
  FIELD(BOOL, "repeatX", repeat[0], "Repeats the image without end along X.", ONLY_2D, WHEN("image")),
  FIELD(BOOL, "repeatY", repeat[1], "The same along Y.", ONLY_2D, WHEN("image")),
  FIELD(NUMBER, "parallaxX", parallax[0], "How fast it scrolls along X: 1 with the world, 0 not at all.", FACTOR(1)),
  FIELD(NUMBER, "parallaxY", parallax[1], "The same along Y.", FACTOR(1)),
  FIELD(CHOICE, "billboard", billboard, "Draws the image flat, in place of the shape. \"full\" faces the camera, \"upright\" turns only about Y, and \"fixed\" turns with the entity.",
        ONLY_3D, .choices = billboards, WHEN("image|SpriteAnimator")),
  FIELD(NUMBER, "regionX", region.x, "The left of the part of the image to draw.", RANGE(0, 1e6, "pixels"), IS_BILLBOARD),
  FIELD(NUMBER, "regionY", region.y, "Its top.", RANGE(0, 1e6, "pixels"), IS_BILLBOARD),
  FIELD(NUMBER, "regionW", region.width, "Its width. 0 reaches the image's edge, and less draws nothing.", WITHIN(1e6, "pixels"), IS_BILLBOARD),
  FIELD(NUMBER, "regionH", region.height, "Its height. 0 reaches the image's edge, and less draws nothing.", WITHIN(1e6, "pixels"), IS_BILLBOARD),
  FIELD(NUMBER, "width", size[0], "How wide the billboard is. 0 keeps its shape, and less draws nothing.", WITHIN(TB_MAX_SIZE, "units"), IS_BILLBOARD),
  FIELD(NUMBER, "height", size[1], "How high it is. 0 keeps its shape, and with no width is a unit. Less draws nothing.", WITHIN(TB_MAX_SIZE, "units"), IS_BILLBOARD),
  FIELD(NUMBER, "pivotX", pivot[0], "The point of the image that lies on the entity: 0 is its left, 1 its right.", DEFAULT(0.5), WITHIN(1e3, ""), IS_BILLBOARD),
  FIELD(NUMBER, "pivotY", pivot[1], "0 is its top, 1 its bottom.", DEFAULT(0.5), WITHIN(1e3, ""), IS_BILLBOARD),
  FIELD(BOOL, "flipX", flip[0], "Mirrors the image about its pivot, left to right.", IS_BILLBOARD),
  FIELD(BOOL, "flipY", flip[1], "The same, top to bottom.", IS_BILLBOARD),
  FIELD(NUMBER, "tileSize", tile_size, "The image repeats at this distance. 0 fits it to the shape or the mesh.", ONLY_3D, RANGE(0, TB_MAX_SIZE, "units"),
        WHEN("image")),
  FIELD(CHOICE, "filter", filter, "How an image is scaled. \"pixel\" keeps pixel art sharp.", .choices = filters),
  FIELD(COLOR, "color", color, "It tints an image. Empty picks one by the entity's role.", BOTH),
  FIELD(COLOR, "colorKey", color_key, "The image's pixels of this colour are clear.", ONLY_2D, WHEN("image")),
  FIELD(NUMBER, "opacity", opacity, "Multiplies the colour's own. A fade that overshoots stops at 0 or 1.", DEFAULT(1), RANGE(0, 1, ""), .saturates = true),
  FIELD(CHOICE, "blend", blend, "\"add\" only brightens what is behind, and \"multiply\" only darkens it.", .choices = blends),
  FIELD(BOOL, "outline", outline, "Whether the shape of an entity that has a collider gets an edge.", ONLY_2D, DEFAULT(true)),
  FIELD(NUMBER, "order", order, "Higher orders are drawn in front.", ONLY_2D, WITHIN(1e9, "")),
  FIELD(NUMBER, "glow", glow, "How much of its colour shows with no light on it. Over 1 it is brighter still, and can bloom.", ONLY_3D, RANGE(0, 100, "")),
  FIELD(NUMBER, "gloss", gloss, "How strong its highlights are.", ONLY_3D, RANGE(0, 1, "")),
  FIELD(BOOL, "castShadow", casts_shadow, "Whether the entity's collider, or its tiles', blocks a Light2D.", ONLY_2D, DEFAULT(true)),
  FIELD(BOOL, "castShadow", casts_shadow, "Whether it blocks the sun, and each Light3D.", ONLY_3D, DEFAULT(true)),
  FIELD(BOOL, "visible", visible, "Whether it is drawn.", DEFAULT(true)),
  END,
};
// clang-format on
