// The fields of Light.
#include "tumble/light.h"
#include "world/schema/rows.h"

// clang-format off
#define TRAIT TbLight
#define DISTANCE RANGE(0, TB_MAX_POSITION, "units")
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
  END,
};
// clang-format on
