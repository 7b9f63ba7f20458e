// The fields of the traits that move a model's nodes.
#include "tumble/model.h"
#include "world/schema/rows.h"

// clang-format off
#define TRAIT TbModelAnimator
#define PLAYHEAD RANGE(0, TB_MAX_CLIP_TIME, "s")
const TbField tb_model_animator_fields[] = {
  FIELD(TEXT, "clip", base.clip_name, "The clip to play. A new one fades in from its start. Empty plays `blend`, or rests.", NAMES("clip")),
  FIELD(NUMBER, "speed", speed, "Multiplies time. Below 0 it plays backward.", DEFAULT(1), WITHIN(1e6, "")),
  FIELD(BOOL, "loop", base.loops, "Without it, the clip stays at its end.", DEFAULT(true)),
  FIELD(NUMBER, "fade", fade, "How long one clip takes to give way to the next.", DEFAULT(0.2), RANGE(0, 1e6, "s")),
  FIELD(NUMBER, "time", base.time, "How far the clip has played, or from 0 to 1 for `blend`. Write it to seek.", PLAYHEAD),
  FIELD(BOOL, "playing", is_playing, "Clear it to pause.", DEFAULT(true)),
  FIELD(NUMBER, "duration", base.duration, "How long the clip takes.", READING("s")),
  FIELD(BOOL, "finished", base.is_finished, "Whether a clip that does not loop has ended.", READING("")),
  FIELD(DATA, "blend", blend, "By clip, the pace that it suits. The two round `pace` are mixed, in step.", NAMES("blend")),
  FIELD(NUMBER, "pace", pace, "How fast the model is moving, for `blend`.", WITHIN(TB_MAX_SPEED, "units/s"), WHEN("blend")),
  FIELD(TEXT, "upperClip", upper.clip_name, "A second clip, for the upper body alone. It is cleared when it ends.", NAMES("clip")),
  FIELD(BOOL, "upperLoop", upper.loops, "Whether that loops.", WHEN("upperClip")),
  FIELD(TEXT, "upperBone", upper_bone, "It moves this node and those below it. Empty finds the spine by its name.", NAMES("node"),
        WHEN("upperClip")),
  FIELD(NUMBER, "upperWeight", upper_weight, "How much of it shows.", DEFAULT(1), RANGE(0, 1, ""), .saturates = true, WHEN("upperClip")),
  FIELD(NUMBER, "upperTime", upper.time, "How far it has played.", PLAYHEAD, WHEN("upperClip")),
  FIELD(DATA, "events", events, "By clip and then by name, a time or a list of times at which scripts hear `clipEvent`.", NAMES("clipEvents")),
  FIELD(DATA, "morphs", morphs, "By morph target, a weight from -1 to 1 in place of the clips'.", NAMES("morphs")),
  FIELD(BOOL, "rootMotion", has_root_motion, "A clip that travels moves the character, and not the model away from it.", BOTH),
  FIELD(TEXT, "rootBone", root_bone, "The node that travels. Empty finds the highest that does.", NAMES("node"), WHEN("rootMotion")),
  FIELD(GRID, "fallenPose", fallen_pose, "Where its ragdoll lay, while it rises from that.", READING(""), .max = 256, WHEN("Ragdoll3D")),
  END,
};
#undef TRAIT

#define TRAIT TbCharacterAnimator3D
static const TbChoice facings[] = {{"+z", 0}, {"-z", 0}, {"+x", 0}, {"-x", 0}, END};
const TbField tb_character_animator_3d_fields[] = {
  FIELD(TEXT, "idle", clips[TB_GAIT_IDLE], "The clip for standing still. Each that is empty is found by its name.", NAMES("clip")),
  FIELD(TEXT, "walk", clips[TB_GAIT_WALK], "The clip for moving on the ground.", NAMES("clip")),
  FIELD(TEXT, "run", clips[TB_GAIT_RUN], "The clip for moving fast.", NAMES("clip")),
  FIELD(TEXT, "jump", clips[TB_GAIT_JUMP], "The clip for the air.", NAMES("clip")),
  FIELD(TEXT, "fall", clips[TB_GAIT_FALL], "The clip for coming down.", NAMES("clip")),
  FIELD(NUMBER, "runAbove", run_above, "Faster than this, it runs.", DEFAULT(2.5), RANGE(0, TB_MAX_SPEED, "units/s")),
  FIELD(NUMBER, "turnSpeed", turn_speed, "How fast the entity turns to face its way. 0 leaves that to scripts.", DEFAULT(12),
        RANGE(0, 1e6, "rad/s")),
  FIELD(CHOICE, "faces", facing, "The way that the model was made facing: +z in glTF. It is turned to face the entity's forward.",
        .choices = facings, REDO(SHAPE)),
  FIELD(BOOL, "active", is_active, "While it is false, the clip and the facing are left to scripts.", DEFAULT(true)),
  END,
};
#undef TRAIT

#define TRAIT TbNodeLink
#define MOVE WITHIN(TB_MAX_SIZE, "units")
#define TURN WITHIN(TB_MAX_ANGLE, "rad")
#define STRETCH DEFAULT(1), WITHIN(1e3, "")
const TbField tb_node_link_fields[] = {
  FIELD(TEXT, "node", node_name, "A node or a bone of the parent's mesh.", NAMES("node")),
  FIELD(BOOL, "drives", drives, "The node follows the entity. A dynamic body, or an Animator of the Transform, does so without it.", BOTH),
  FIELD(BOOL, "visible", is_visible, "Whether the node, and those below it, are drawn.", DEFAULT(true)),
  FIELD(NUMBER, "moveX", offset.position.x, "Moves the node along its own X, on top of any clip.", MOVE),
  FIELD(NUMBER, "moveY", offset.position.y, "The same along Y.", MOVE),
  FIELD(NUMBER, "moveZ", offset.position.z, "The same along Z.", MOVE),
  FIELD(NUMBER, "turnX", offset.angles.x, "Turns the node about its own X, on top of any clip.", TURN),
  FIELD(NUMBER, "turnY", offset.angles.y, "The same about Y.", TURN),
  FIELD(NUMBER, "turnZ", offset.angles.z, "The same about Z.", TURN),
  FIELD(NUMBER, "scaleX", offset.scale.x, "Stretches the node along its own X, on top of any clip.", STRETCH),
  FIELD(NUMBER, "scaleY", offset.scale.y, "The same along Y.", STRETCH),
  FIELD(NUMBER, "scaleZ", offset.scale.z, "The same along Z.", STRETCH),
  FIELD(BOOL, "isPlaced", is_placed, "Set once the entity has been put at its node.", BOTH),
  FIELD(BOOL, "isLimb", is_limb, "Whether it is a part of a ragdoll.", KEPT),
  END,
};
#undef TRAIT

#define TRAIT TbRagdoll
const TbField tb_ragdoll_fields[] = {
  FIELD(NUMBER, "mass", mass, "Of all its limbs. 0 is its controller's, or else what their volume gives.", RANGE(0, 1e6, "kg")),
  FIELD(NUMBER, "friction", friction, "Of its limbs.", DEFAULT(0.8), RANGE(0, 1e3, "")),
  FIELD(NUMBER, "riseTime", rise_seconds, "How long the blend back to its clips takes.", DEFAULT(0.6), RANGE(0, 1e6, "s")),
  FIELD(BOOL, "limp", is_limp, "Whether it is a ragdoll now.", KEPT),
  FIELD(BOOL, "wasDynamic", was_dynamic, "Whether its own body is dynamic when it is not.", KEPT, WHEN("limp")),
  FIELD(NUMBER, "lift", lift, "How far above its first limb the entity is kept.", KEPT, WITHIN(TB_MAX_POSITION, "units"), WHEN("limp")),
  END,
};
// clang-format on
