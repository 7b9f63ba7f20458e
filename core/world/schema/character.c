// The fields of character controllers.
#include "tumble/character.h"
#include "world/schema/rows.h"

// clang-format off
#define TRAIT TbCharacter
#define INPUT WITHIN(1, "")
#define SPEED RANGE(0, TB_MAX_SPEED, "units/s")
#define RATE RANGE(0, 1e9, "units/s²")
#define SECONDS RANGE(0, 60, "s")
#define DISTANCE RANGE(0, TB_MAX_SIZE, "units")
#define VELOCITY KEPT, WITHIN(TB_MAX_SPEED, "units/s")
#define TIMER KEPT, RANGE(0, 1e12, "s")
#define SLOPE DEFAULT(46), RANGE(0, 89, "degrees")
const TbField tb_character_fields[] = {
  FIELD(NUMBER, "moveX", move.x, "Input: the share of its speed along X.", INPUT),
  FIELD(NUMBER, "moveY", move.y, "Input: the same along Y, where there is no gravity.", INPUT),
  FIELD(NUMBER, "moveZ", move.z, "Input: the same along Z.", ONLY_3D, INPUT),
  FIELD(BOOL, "jump", jump, "Input: asks for a jump. The next step consumes it.", BOTH),
  FIELD(BOOL, "jumpHeld", jump_held, "Input: clear it to cut a jump short.", DEFAULT(true)),
  FIELD(BOOL, "drop", drop, "Input: falls through the one-way platform under it. It is consumed.", ONLY_2D),
  FIELD(INTEGER, "player", player, "Whose input sets those fields. With 0, scripts do.", RANGE(0, 8, "")),
  FIELD(NUMBER, "speed", speed, "How fast it walks.", ONLY_2D, DEFAULT(300), SPEED),
  FIELD(NUMBER, "speed", speed, "How fast it walks.", ONLY_3D, DEFAULT(5), SPEED),
  FIELD(NUMBER, "acceleration", acceleration, "How quickly it changes speed on the ground. 0 is at once.", RATE),
  FIELD(NUMBER, "airAcceleration", air_acceleration, "The same in the air. 0 is as on the ground.", RATE),
  FIELD(NUMBER, "jumpSpeed", jump_speed, "How fast a jump begins.", ONLY_2D, DEFAULT(650), SPEED),
  FIELD(NUMBER, "jumpSpeed", jump_speed, "How fast a jump begins.", ONLY_3D, DEFAULT(6), SPEED),
  FIELD(NUMBER, "jumpCut", jump_cut, "The share of its rising speed that it loses when the jump is let go.",
        RANGE(0, 1, "")),
  FIELD(INTEGER, "airJumps", air_jumps, "How many more jumps it has before it lands.", RANGE(0, 1e9, "")),
  FIELD(NUMBER, "coyoteTime", coyote_time, "How long after walking off an edge it can still jump.", SECONDS),
  FIELD(NUMBER, "jumpBufferTime", jump_buffer_time, "How long before landing a jump may be asked for.", SECONDS),
  FIELD(NUMBER, "gravityScale", gravity_scale, "Multiplies gravity.", DEFAULT(1), RANGE(0, 1e4, "")),
  FIELD(NUMBER, "maxFallSpeed", max_fall_speed, "0 is no limit.", SPEED),
  FIELD(NUMBER, "skin", skin, "The gap that it keeps from everything.", ONLY_2D, DEFAULT(2), DISTANCE),
  FIELD(NUMBER, "skin", skin, "The gap that it keeps from everything.", ONLY_3D, DEFAULT(0.02), DISTANCE),
  FIELD(NUMBER, "maxSlopeClimbDeg", climb_degrees, "The steepest slope that it can walk up.", SLOPE),
  FIELD(NUMBER, "minSlopeSlideDeg", slide_degrees, "On a steeper slope than this it slides down.", SLOPE),
  FIELD(NUMBER, "autostepHeight", step_height, "The highest ledge that it steps onto.", DISTANCE),
  FIELD(NUMBER, "autostepMinWidth", step_width, "The room that there must be on top of that ledge.", DISTANCE),
  FIELD(NUMBER, "snapToGroundDist", snap_distance, "The largest drop that it walks down without falling.", DISTANCE),
  FIELD(NUMBER, "pushMass", push_mass, "It pushes dynamic bodies as if it had this mass. 0 uses `mass`.",
        RANGE(0, 1e12, "kg")),
  FIELD(NUMBER, "mass", mass, "With a mass it presses on its ground, and hits throw it. With 0 nothing moves it.",
        RANGE(0, 1e12, "kg")),
  FIELD(NUMBER, "grip", grip, "With a mass: on the ground, a knock slows by this times gravity.", DEFAULT(1),
        RANGE(0, 1e4, "")),
  FIELD(BOOL, "turnsWithGround", turns_with_ground, "Whether it tilts as its ground does.", ONLY_2D),
  FIELD(BOOL, "turnsWithGround", turns_with_ground, "Whether it turns about the vertical as its ground does.", ONLY_3D),
  FIELD(BOOL, "grounded", is_grounded, "Whether it stands on ground that it does not slide down.", KEPT),
  FIELD(NUMBER, "groundNormalX", ground_normal.x, "The normal of that ground; zero in the air.", KEPT, WITHIN(2, "")),
  FIELD(NUMBER, "groundNormalY", ground_normal.y, "The same along Y.", KEPT, WITHIN(2, "")),
  FIELD(NUMBER, "groundNormalZ", ground_normal.z, "The same along Z.", ONLY_3D, KEPT, WITHIN(2, "")),
  FIELD(NUMBER, "velX", velocity.x, "Its own velocity, apart from its drift and its knock.", VELOCITY),
  FIELD(NUMBER, "velY", velocity.y, "The same along Y.", VELOCITY),
  FIELD(NUMBER, "velZ", velocity.z, "The same along Z.", ONLY_3D, VELOCITY),
  FIELD(NUMBER, "driftX", drift.x, "The velocity of its ground, which it keeps in the air.", VELOCITY),
  FIELD(NUMBER, "driftY", drift.y, "The same along Y.", VELOCITY),
  FIELD(NUMBER, "driftZ", drift.z, "The same along Z.", ONLY_3D, VELOCITY),
  FIELD(NUMBER, "knockX", knock.x, "The velocity that hits have given it.", VELOCITY),
  FIELD(NUMBER, "knockY", knock.y, "The same along Y.", VELOCITY),
  FIELD(NUMBER, "knockZ", knock.z, "The same along Z.", ONLY_3D, VELOCITY),
  FIELD(BOOL, "isJumping", is_rising, "Whether it is rising in a jump that has not been cut short.", KEPT),
  FIELD(BOOL, "isSlipping", is_slipping, "Whether its ground is too steep to rest on.", KEPT),
  FIELD(BOOL, "isCrushed", is_crushed, "Whether it is squeezed between two things.", KEPT),
  FIELD(BOOL, "hasStood", has_stood, "Whether it has stood since its last jump, as `coyoteTime` needs.", KEPT),
  FIELD(NUMBER, "airTime", air_time, "How long it has been off the ground.", TIMER),
  FIELD(NUMBER, "airJumpsUsed", air_jumps_used, "Since it last stood.", KEPT, RANGE(0, 1e9, "")),
  FIELD(NUMBER, "jumpWait", jump_wait, "How much longer a jump that was asked for waits for a landing.", TIMER),
  END,
};
// clang-format on
