// The fields of cameras.
#include "tumble/camera.h"
#include "world/schema/rows.h"

// clang-format off
#define TRAIT TbCamera
#define DELAY(initial) DEFAULT(initial), RANGE(0, 1e3, "s")
#define EXTENT RANGE(0, TB_MAX_POSITION, "units")
static const TbChoice modes[] = {{"follow", 0}, {"orbit", 0}, {"firstPerson", 0}, {"fixed", 0}, END};
#define SHARE RANGE(0, 1, ""), .saturates = true
static const TbChoice turns[] = {{"none", 0}, {"own", 0}, {"target", 0}, END};
const TbField tb_camera_fields[] = {
  FIELD(BOOL, "active", is_active, "Whether it is shown, unless one in front covers all its viewport.", DEFAULT(true)),
  FIELD(CHOICE, "mode", mode, "How it moves with its target.", ONLY_3D, .choices = modes),
  FIELD(ENTITY, "target", target, "The entity to follow.", BOTH),
  FIELD(NUMBER, "smoothing", smoothing, "The time in which it makes up 63% of the way to its target.", DELAY(0.12)),
  FIELD(NUMBER, "offsetX", offset.x, "How far to the right of the target it looks.", WITHIN(TB_MAX_SIZE, "units")),
  FIELD(NUMBER, "offsetY", offset.y, "How far below the target it looks.", ONLY_2D, WITHIN(TB_MAX_SIZE, "units")),
  FIELD(NUMBER, "offsetY", offset.y, "How far above the target it looks, or in first person looks from.", ONLY_3D, DEFAULT(0.7), WITHIN(TB_MAX_SIZE, "units")),
  FIELD(NUMBER, "zoom", zoom, "Units of screen space to a unit of the world.", ONLY_2D, DEFAULT(1), RANGE(1e-6, 1e6, "")),
  FIELD(CHOICE, "rotation", rotation, "Whose `rz` turns the view.", ONLY_2D, .choices = turns),
  FIELD(NUMBER, "turnSmoothing", turn_smoothing, "As `smoothing`, for how it turns with its target.", ONLY_2D, DELAY(0.35),
        WHEN("rotation=target")),
  FIELD(NUMBER, "deadZoneW", dead_zone.x, "The width of the box in which the target moves without the camera.", ONLY_2D, EXTENT),
  FIELD(NUMBER, "deadZoneH", dead_zone.y, "Its height.", ONLY_2D, EXTENT),
  FIELD(NUMBER, "lookAheadX", look_ahead.x, "It looks where the target will be along X after this time.", ONLY_2D, DELAY(0)),
  FIELD(NUMBER, "lookAheadY", look_ahead.y, "The same along Y.", ONLY_2D, DELAY(0)),
  FIELD(NUMBER, "boundsX", bounds.x, "The left of the area that the view stays in.", ONLY_2D, WITHIN(TB_MAX_POSITION, "units")),
  FIELD(NUMBER, "boundsY", bounds.y, "Its top.", ONLY_2D, WITHIN(TB_MAX_POSITION, "units")),
  FIELD(NUMBER, "boundsW", bounds.width, "Its width. 0 leaves X free.", ONLY_2D, EXTENT),
  FIELD(NUMBER, "boundsH", bounds.height, "Its height. 0 leaves Y free.", ONLY_2D, EXTENT),
  FIELD(NUMBER, "yaw", yaw, "Its turn to the left from looking along -Z. \"follow\" writes it.", ONLY_3D, WITHIN(TB_MAX_ANGLE, "rad")),
  FIELD(NUMBER, "pitch", pitch, "Its tilt upward. Each tick brings it back within a quarter turn.", ONLY_3D, DEFAULT(-0.3), WITHIN(TB_MAX_ANGLE, "rad")),
  FIELD(NUMBER, "distance", distance, "How far it stands back.", ONLY_3D, DEFAULT(6), RANGE(0, TB_MAX_SIZE, "units"),
        WHEN("mode=follow|orbit")),
  FIELD(NUMBER, "turnSmoothing", turn_smoothing, "As `smoothing`, for how \"follow\" swings behind its target.", ONLY_3D, DELAY(0.35),
        WHEN("mode=follow")),
  FIELD(BOOL, "avoidWalls", avoids_walls, "Whether it comes closer to keep its target in sight.", ONLY_3D, DEFAULT(true),
        WHEN("mode=follow|orbit")),
  FIELD(NUMBER, "fovDeg", field_of_view_degrees, "The field of view, from top to bottom.", ONLY_3D, DEFAULT(60), RANGE(1, 170, "degrees")),
  FIELD(NUMBER, "near", near, "Nothing closer than this is drawn.", ONLY_3D, DEFAULT(0.1), LENGTH),
  FIELD(NUMBER, "shake", shake, "How far the picture shakes. Add to it, and it dies away.", RANGE(0, TB_MAX_SIZE, "units")),
  FIELD(NUMBER, "shakeTime", shake_time, "The time in which a shake falls to a twentieth.", DELAY(0.4)),
  FIELD(NUMBER, "viewportX", viewport.x, "The left of its part of the screen, as a share of the screen's width.", SHARE),
  FIELD(NUMBER, "viewportY", viewport.y, "Its top, as a share of the height.", SHARE),
  FIELD(NUMBER, "viewportW", viewport.width, "Its width.", DEFAULT(1), SHARE),
  FIELD(NUMBER, "viewportH", viewport.height, "Its height.", DEFAULT(1), SHARE),
  FIELD(NUMBER, "order", order, "Higher orders are in front. Of equals, the newest is.", WITHIN(1e9, "")),
  FIELD(COLOR, "background", background, "Fills its viewport first, and may be see-through. Empty is the game's.", ONLY_2D),
  FIELD(BOOL, "lit", is_lit, "Whether it shows darkness and lights.", ONLY_2D, DEFAULT(true)),
  FIELD(BOOL, "showsDraw", shows_drawing, "Whether it shows what scripts draw in the world, or among sprites.", ONLY_2D, DEFAULT(true)),
  FIELD(NUMBER, "minOrder", min_order, "It leaves out what has a lower order.", ONLY_2D, DEFAULT(-1e9), WITHIN(1e9, "")),
  FIELD(NUMBER, "maxOrder", max_order, "It leaves out what has a higher order.", ONLY_2D, DEFAULT(1e9), WITHIN(1e9, "")),
  END,
};
// clang-format on
