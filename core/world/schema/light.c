// The fields of Light, Light2D, Light3D and AmbientLight2D.
#include "tumble/light.h"
#include "world/schema/rows.h"

// clang-format off
#define TRAIT TbLight
#define DISTANCE RANGE(0, TB_MAX_POSITION, "units")
static const TbChoice tone_mappings[] = {{"none", 0}, {"soft", 0}, {"filmic", 0}, END};
const TbField tb_light_fields[] = {
  FIELD(NUMBER, "sunX", to_sun.x, "The direction toward the sun, of any length.", DEFAULT(-0.4), WITHIN(1e9, "")),
  FIELD(NUMBER, "sunY", to_sun.y, "The same along Y, which is up.", DEFAULT(0.8), WITHIN(1e9, "")),
  FIELD(NUMBER, "sunZ", to_sun.z, "The same along Z.", DEFAULT(0.45), WITHIN(1e9, "")),
  FIELD(COLOR, "sunColor", sun_color, "Empty is a warm white.", BOTH),
  FIELD(NUMBER, "sunIntensity", sun_intensity, "At 1, a face turned to the sun gets its full colour from that alone.", DEFAULT(0.8), RANGE(0, 100, "")),
  FIELD(COLOR, "skyColor", sky_color, "The sky overhead. Empty is blue.", BOTH),
  FIELD(COLOR, "horizonColor", horizon_color, "The sky at the horizon. Empty is pale blue.", BOTH),
  FIELD(COLOR, "groundColor", ground_color, "The view below the horizon, where nothing is drawn. Empty is pale sand.", BOTH),
  FIELD(NUMBER, "ambient", ambient, "The strength of the light that reaches the shade.", DEFAULT(0.45), RANGE(0, 100, "")),
  FIELD(COLOR, "ambientSky", ambient_sky, "Its colour from above. Empty follows the sky.", BOTH),
  FIELD(COLOR, "ambientGround", ambient_ground, "Its colour from below. Empty follows groundColor.", BOTH),
  FIELD(COLOR, "fogColor", fog_color, "Empty is horizonColor.", BOTH),
  FIELD(NUMBER, "fogStart", fog_start, "The distance from the camera at which fog begins.", DISTANCE),
  FIELD(NUMBER, "fogEnd", fog_end, "The distance at which it hides everything. 0 is no fog.", DISTANCE),
  FIELD(BOOL, "shadows", has_shadows, "Whether the sun casts shadows.", DEFAULT(true)),
  FIELD(NUMBER, "shadowDistance", shadow_distance, "How far from the camera they reach. Less is sharper. 0 suits the camera.", DISTANCE),
  FIELD(IMAGE, "skyImage", sky_image, "An equirectangular PNG or JPEG: the backdrop, and the source of ambient light and reflections.", BOTH),
  FIELD(NUMBER, "skyAngle", sky_angle, "Turns that image about Y. At 0 its middle lies toward -Z.", WITHIN(TB_MAX_ANGLE, "rad"), WHEN("skyImage")),
  FIELD(NUMBER, "exposure", exposure, "Multiplies all the light that reaches the camera.", DEFAULT(1), DRAWN_SIZE(100, "")),
  FIELD(CHOICE, "toneMapping", tone_mapping, "How what is brighter than white is brought into range. \"none\" clips it.", .choices = tone_mappings),
  FIELD(NUMBER, "bloom", bloom, "The strength of the halo round what is brighter than white.", DRAWN_SIZE(10, "")),
  END,
};
#undef TRAIT

#define TRAIT TbLight2D
#define SHARE RANGE(0, 1, ""), .saturates = true
static const TbChoice casters[] = {{"all", 0}, {"static", 0}, {"none", 0}, END};
const TbField tb_light_2d_fields[] = {
  FIELD(BOOL, "enabled", enabled, "Whether it shines.", DEFAULT(true)),
  FIELD(COLOR, "color", color, "Empty is white.", BOTH),
  FIELD(NUMBER, "intensity", intensity, "At 1, what lies beside it has its full colour.", DEFAULT(1), DRAWN_SIZE(100, "")),
  FIELD(NUMBER, "radius", radius, "The distance at which it has faded to nothing. The entity's scale does not change it.", DEFAULT(200), DRAWN_SIZE(TB_MAX_SIZE, "units")),
  FIELD(NUMBER, "falloff", falloff, "0 is even right up to the radius, and more gathers the light in the middle.", DEFAULT(2), RANGE(0, 100, "")),
  FIELD(NUMBER, "flicker", flicker, "The share of its intensity that comes and goes, as a flame's does.", SHARE),
  FIELD(NUMBER, "offsetX", offset.x, "Where it is on the entity.", WITHIN(TB_MAX_SIZE, "units")),
  FIELD(NUMBER, "offsetY", offset.y, "The same along Y.", WITHIN(TB_MAX_SIZE, "units")),
  FIELD(NUMBER, "coneDeg", cone_degrees, "The width of its beam. 360 shines every way.", DEFAULT(360), RANGE(0, 360, "degrees"), .saturates = true),
  FIELD(NUMBER, "coneSoftness", cone_softness, "The share of the beam over which its sides fade.", DEFAULT(0.3), SHARE),
  FIELD(NUMBER, "direction", direction, "Where the beam points, clockwise from the entity's own X axis.", WITHIN(TB_MAX_ANGLE, "rad")),
  FIELD(CHOICE, "shadows", shadows, "Which colliders block it.", .choices = casters),
  FIELD(NUMBER, "softness", softness, "The width of the flame or bulb, which blurs shadows. 0 makes them sharp.", DEFAULT(12), DRAWN_SIZE(TB_MAX_SIZE, "units"),
        WHEN("shadows=all|static")),
  FIELD(NUMBER, "wallDepth", wall_depth, "How far it reaches into what blocks it, to show the side that faces it.", DEFAULT(32), DRAWN_SIZE(TB_MAX_SIZE, "units"),
        WHEN("shadows=all|static")),
  END,
};
#undef TRAIT

#define TRAIT TbLight3D
static const TbChoice light_types[] = {{"point", 0}, {"spot", 0}, END};
const TbField tb_light_3d_fields[] = {
  FIELD(BOOL, "enabled", enabled, "Whether it shines.", DEFAULT(true)),
  FIELD(CHOICE, "type", type, "A point shines every way, and a spot along the entity's -Z.", .choices = light_types),
  FIELD(COLOR, "color", color, "Empty is white.", BOTH),
  FIELD(NUMBER, "intensity", intensity, "At 1, a face beside it and turned to it has its full colour.", DEFAULT(2), DRAWN_SIZE(100, "")),
  FIELD(NUMBER, "radius", radius, "The distance at which it has faded to nothing. The entity's scale does not change it.", DEFAULT(8), DRAWN_SIZE(TB_MAX_SIZE, "units")),
  FIELD(NUMBER, "falloff", falloff, "0 is even right up to the radius, and more gathers the light in the middle.", DEFAULT(2), RANGE(0, 100, "")),
  FIELD(NUMBER, "flicker", flicker, "The share of its intensity that comes and goes, as a flame's does.", SHARE),
  FIELD(NUMBER, "offsetX", offset.x, "Where it is on the entity.", WITHIN(TB_MAX_SIZE, "units")),
  FIELD(NUMBER, "offsetY", offset.y, "The same along Y.", WITHIN(TB_MAX_SIZE, "units")),
  FIELD(NUMBER, "offsetZ", offset.z, "The same along Z.", WITHIN(TB_MAX_SIZE, "units")),
  FIELD(NUMBER, "coneDeg", cone_degrees, "The width of its beam.", DEFAULT(60), RANGE(0, 180, "degrees"), .saturates = true, WHEN("type=spot")),
  FIELD(NUMBER, "coneSoftness", cone_softness, "The share of the beam over which its sides fade.", DEFAULT(0.3), SHARE, WHEN("type=spot")),
  FIELD(CHOICE, "shadows", shadows, "Which of the things that are drawn block it.", .choices = casters),
  END,
};
#undef TRAIT

#define TRAIT TbAmbient2D
const TbField tb_ambient_2d_fields[] = {
  FIELD(COLOR, "color", color, "Empty is white.", BOTH),
  FIELD(NUMBER, "intensity", intensity, "How much shows where no light reaches: 0 is black, and 1 is day.", DEFAULT(0.15), SHARE),
  FIELD(NUMBER, "unlitOrder", unlit_order, "What has this order or a higher one is drawn over the darkness.", DEFAULT(1e9), WITHIN(1e9, "")),
  END,
};
// clang-format on
