// The fields of animators.
#include "tumble/animator.h"
#include "world/schema/rows.h"

// clang-format off
#define TRAIT TbAnimator
static const TbChoice modes[] = {{"loop", 0}, {"once", 0}, {"pingPong", 0}, END};
const TbField tb_animator_fields[] = {
  FIELD(TRACKS, "tracks", tracks, "A list of `{ field, keys, ease }`; a key is `{ time, value, ease }`.", BOTH),
  FIELD(CHOICE, "mode", mode, "What it does at the end.", .choices = modes),
  FIELD(NUMBER, "speed", speed, "Multiplies time. Below 0 it plays backward.", DEFAULT(1), WITHIN(1e6, "")),
  FIELD(NUMBER, "time", time, "How far it has played. Write it to seek.", RANGE(0, 2 * TB_MAX_KEY_TIME, "s")),
  FIELD(BOOL, "playing", is_playing, "Clear it to pause. \"once\" clears it at the end.", DEFAULT(true)),
  FIELD(NUMBER, "duration", tracks.duration, "The time of the last key.", READING("s")),
  END,
};
// clang-format on
