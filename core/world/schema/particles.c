// The fields of particle emitters.
#include "tumble/particles.h"
#include "world/schema/rows.h"

// clang-format off
#define TRAIT TbParticles
#define PIXELS RANGE(0, 1e6, "pixels")
#define EXTENT RANGE(0, TB_MAX_SIZE, "units")
static const TbChoice specks[] = {{"dot", 0}, {"circle", 0}, {"square", 0}, {"spark", 0}, END};
static const TbChoice filters[] = {{"smooth", 0}, {"pixel", 0}, END};
static const TbChoice blends[] = {{"alpha", 0}, {"add", 0}, {"multiply", 0}, END};
const TbField tb_particles_fields[] = {
  FIELD(NUMBER, "rate", rate, "Particles a second. At 0 it gives only bursts.", RANGE(0, 1e4, "1/s")),
  FIELD(BOOL, "prewarm", prewarm, "Whether it starts as if it had always been running.", BOTH),
  FIELD(NUMBER, "lifetime", lifetime, "How long a particle lasts, at most.", DEFAULT(1), RANGE(0, 60, "s")),
  FIELD(NUMBER, "speed", speed, "How fast it starts, at most.", ONLY_2D, DEFAULT(100), WITHIN(TB_MAX_SPEED, "units/s")),
  FIELD(NUMBER, "speed", speed, "How fast it starts, at most.", ONLY_3D, DEFAULT(2), WITHIN(TB_MAX_SPEED, "units/s")),
  FIELD(NUMBER, "directionDeg", direction_deg, "Which way it goes, from the entity's X. -90 is up.", ONLY_2D, DEFAULT(-90), WITHIN(1e9, "degrees")),
  FIELD(NUMBER, "directionX", direction.x, "Which way it goes, along the entity's X.", ONLY_3D, WITHIN(1e9, "")),
  FIELD(NUMBER, "directionY", direction.y, "The same along its Y.", ONLY_3D, DEFAULT(1), WITHIN(1e9, "")),
  FIELD(NUMBER, "directionZ", direction.z, "The same along its Z.", ONLY_3D, WITHIN(1e9, "")),
  FIELD(NUMBER, "spreadDeg", spread_deg, "The width of the fan or the cone of directions.", DEFAULT(360), RANGE(0, 360, "degrees")),
  FIELD(NUMBER, "variation", variation, "Each one's lifetime, speed and size are less by up to this part.", DEFAULT(0.5), RANGE(0, 1, "")),
  FIELD(NUMBER, "halfW", area.x, "Half the width of the box in which they start.", EXTENT),
  FIELD(NUMBER, "halfH", area.y, "Half its height.", EXTENT),
  FIELD(NUMBER, "halfD", area.z, "Half its depth.", ONLY_3D, EXTENT),
  FIELD(NUMBER, "gravityX", gravity.x, "Their acceleration along the world's X.", WITHIN(TB_MAX_SPEED, "units/s²")),
  FIELD(NUMBER, "gravityY", gravity.y, "The same along Y.", WITHIN(TB_MAX_SPEED, "units/s²")),
  FIELD(NUMBER, "gravityZ", gravity.z, "The same along Z.", ONLY_3D, WITHIN(TB_MAX_SPEED, "units/s²")),
  FIELD(NUMBER, "drag", drag, "How quickly they slow down.", RANGE(0, 1e3, "1/s")),
  FIELD(NUMBER, "spin", spin, "How fast they turn, at most, either way.", RANGE(0, 1e3, "rad/s")),
  FIELD(NUMBER, "size", size, "How wide one starts, at most.", ONLY_2D, DEFAULT(8), DRAWN_SIZE(TB_MAX_SIZE, "units")),
  FIELD(NUMBER, "size", size, "How wide one starts, at most.", ONLY_3D, DEFAULT(0.2), DRAWN_SIZE(TB_MAX_SIZE, "units")),
  FIELD(NUMBER, "endScale", end_scale, "Multiplies its size by the end of its life.", DEFAULT(1), DRAWN_SIZE(1e3, "")),
  FIELD(COLOR, "color", color, "At birth. Empty is white.", BOTH),
  FIELD(COLOR, "endColor", end_color, "Its colour by the end of its life. Empty keeps the first.", BOTH),
  FIELD(NUMBER, "endOpacity", end_opacity, "Multiplies its opacity by the end of its life.", RANGE(0, 1, "")),
  FIELD(CHOICE, "shape", shape, "A dot is soft, and a spark is stretched along its travel.", .choices = specks),
  FIELD(IMAGE, "image", image, "A PNG or JPEG file to draw in place of the shape.", BOTH),
  FIELD(NUMBER, "regionX", region.x, "The left of the part of the image to draw.", PIXELS, WHEN("image")),
  FIELD(NUMBER, "regionY", region.y, "Its top.", PIXELS, WHEN("image")),
  FIELD(NUMBER, "regionW", region.width, "Its width. 0 reaches the image's edge, and less draws nothing.", WITHIN(1e6, "pixels"), WHEN("image")),
  FIELD(NUMBER, "regionH", region.height, "Its height. 0 reaches the image's edge, and less draws nothing.", WITHIN(1e6, "pixels"), WHEN("image")),
  FIELD(CHOICE, "filter", filter, "How an image is scaled. \"pixel\" keeps pixel art sharp.", .choices = filters,
        WHEN("image")),
  FIELD(CHOICE, "blend", blend, "\"add\" only brightens what is behind, and \"multiply\" only darkens it.", .choices = blends),
  FIELD(NUMBER, "order", order, "As a Renderable2D's. At the same order, particles are in front.", ONLY_2D, WITHIN(1e9, "")),
  FIELD(NUMBER, "brightness", brightness, "Multiplies the light that it gives. Over 1, it can bloom.", ONLY_3D, DEFAULT(1), RANGE(0, 100, "")),
  END,
};
// clang-format on
