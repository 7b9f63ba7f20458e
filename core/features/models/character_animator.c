// Picks a model's clip and facing from what its character is doing.
#include "features/animation/gait.h"
#include "features/models/animator.h"
#include "features/models/layer.h"
#include "features/models/names.h"
#include "features/models/ragdoll.h"
#include "world/hierarchy.h"
#include "world/trait.h"

// A drop that is over within this many seconds is a stair.
#define STAIR_DROP 0.18
// It runs on down to this share of `runAbove`, so that it does not dither there.
#define RUN_HYSTERESIS 0.9
// Beside a run, a walk suits this share of `runAbove`.
#define WALKING_PACE 0.6
#define SLOWEST_RATE 0.5
#define FASTEST_RATE 1.7

typedef struct Character {
  TbWorld *world;
  int slot;
  const TbCharacterAnimator3D *picker;
  TbModelAnimator *animator;
  const TbCharacter *controller;
  const TbRig *rig;
  const TbModelClip *playing, *clips[TB_GAIT_COUNT_3D]; // each may be NULL
} Character;

// Returns whether all that were asked for by name are there.
static bool find_clips(Character *self) {
  bool has_all = true;
  for (int gait = 0; gait < TB_GAIT_COUNT_3D; gait++) {
    self->clips[gait] = tb_rig_gait(self->rig, self->picker, gait);
    has_all &= !self->picker->clips[gait] || self->clips[gait];
  }
  self->playing = tb_rig_clip(self->rig, self->animator->base.clip_name);
  return has_all;
}

static bool plays_a_scripts_clip(const Character *self) {
  if (!self->playing || self->animator->base.is_finished) return false;
  for (int gait = 0; gait < TB_GAIT_COUNT_3D; gait++)
    if (self->clips[gait] == self->playing) return false;
  return true;
}

static void switch_to(const Character *self, const TbModelClip *clip, bool loops) {
  TbClipLayer *layer = &self->animator->base;
  if (clip != self->playing)
    tb_layer_start(self->world, self->rig, self->animator, layer, clip ? clip->name : NULL,
                   self->animator->fade);
  layer->loops = loops;
  layer->rate_gain = 0;
}

static void walk(const Character *self) {
  const TbModelClip *walk = self->clips[TB_GAIT_WALK], *run = self->clips[TB_GAIT_RUN],
                    *playing = self->playing;
  TbClipLayer *layer = &self->animator->base;
  double pace = tb_gait_pace(self->controller, 3), top = self->controller->speed,
         limit = self->picker->run_above;
  // Against a wall it goes on as it is being steered.
  pace = tb_max(pace,
                top * tb_min(tb_length(self->controller->move), 1) * (self->controller->acceleration == 0));
  bool runs = run && (!walk || pace > limit * (playing == run ? RUN_HYSTERESIS : 1));
  const TbModelClip *clip = runs ? run : walk;
  bool was_striding = playing && (playing == walk || playing == run) && playing->duration > 0;
  double phase = was_striding ? layer->time / playing->duration : 0;
  switch_to(self, clip, true);
  if (clip != playing && was_striding) layer->time = phase * clip->duration;
  double suits = runs || !run || run == walk ? top : tb_min(top, WALKING_PACE * limit);
  if (suits > 0) layer->rate_gain = tb_clamp(pace / suits, SLOWEST_RATE, FASTEST_RATE) - 1;
}

// A controller may change speed at once, which a blend must not.
static void ease_pace(const Character *self) {
  TbModelAnimator *animator = self->animator;
  double gap = tb_min(tb_gait_pace(self->controller, 3), TB_MAX_SPEED) - animator->pace;
  double most = animator->fade > 0
                    ? tb_max(self->controller->speed, fabs(gap)) * self->world->tick_length / animator->fade
                    : INFINITY;
  animator->pace += tb_clamp(gap, -most, most);
}

static void pick(const Character *self) {
  const TbModelClip *const *clips = self->clips;
  const TbModelClip *jump = clips[TB_GAIT_JUMP], *fall = clips[TB_GAIT_FALL];
  bool was_in_air = self->playing && (self->playing == jump || self->playing == fall);
  TbGait gait = tb_gait_pick(self->world, self->controller, 3, was_in_air ? 0 : STAIR_DROP);
  const TbModelClip *flying = gait == TB_GAIT_JUMP   ? (jump ? jump : fall)
                              : gait == TB_GAIT_FALL ? (fall ? fall : jump)
                                                     : NULL;
  if (flying)
    switch_to(self, flying, flying == fall);
  else if (self->animator->blend)
    switch_to(self, NULL, true);
  else if (gait != TB_GAIT_IDLE && (clips[TB_GAIT_WALK] || clips[TB_GAIT_RUN]) &&
           (gait == TB_GAIT_WALK || tb_gait_pace(self->controller, 3) > 0))
    walk(self);
  else
    switch_to(self, clips[TB_GAIT_IDLE], true);
}

// It turns about its parent's Y, until its forward is the way that it is steered.
static void face(const Character *self) {
  TbWorld *world = self->world;
  TbVec3 way = self->controller->move;
  if (self->picker->turn_speed == 0 || way.x * way.x + way.z * way.z <= TB_STANDING * TB_STANDING) return;
  int parent = tb_record(world, self->slot)->parent;
  if (parent != TB_NONE) way = tb_unrotate(tb_frame_in_world(world, parent).rotation, way);
  TbQuat rotation = tb_frame_local(world, self->slot).rotation;
  TbVec3 front = tb_rotate(rotation, tb_vec3(0, 0, -1));
  double turn = atan2(front.z * way.x - front.x * way.z, front.x * way.x + front.z * way.z);
  if (fabs(turn) < 1e-9) return;
  double most = self->picker->turn_speed * world->tick_length;
  turn = tb_clamp(turn, -most, most);
  TbVec3 *angles = &tb_placement_move(world, self->slot)->angles;
  if (angles->x == 0)
    angles->y = tb_angle_add(angles->y, turn);
  else
    *angles = tb_quat_to_angles(tb_quat_turn(rotation, tb_vec3(0, turn, 0)));
  tb_world_mark(world, self->slot, TB_DIRTY_POSE);
}

static TbModelAnimator *animator_of(TbWorld *world, int slot) {
  TbModelAnimator *animator = tb_record_trait(tb_record(world, slot), TB_MODEL_ANIMATOR);
  return animator ? animator : tb_record_add_trait(world, slot, TB_MODEL_ANIMATOR, NULL);
}

static void warn_of_faults(const Character *self, TbCharacterAnimator3D *picker, bool has_all) {
  bool has_none = !self->clips[TB_GAIT_IDLE] && !self->clips[TB_GAIT_WALK] && !self->clips[TB_GAIT_RUN];
  if (!self->rig || !self->controller)
    tb_world_warn(self->world, self->slot, "its CharacterAnimator3D needs %s; add one",
                  self->rig ? "a CharacterController3D, on it or above it"
                            : "a Renderable3D with a mesh beside it");
  else if (!has_all)
    tb_model_warn_of_fault(self->world, self->slot, TB_CHARACTER_ANIMATOR_3D);
  else if (has_none && !self->animator->blend)
    tb_world_warn(
        self->world, self->slot,
        "its CharacterAnimator3D found no clip named as an idle, a walk or a run is; set those fields");
  else
    return;
  picker->has_warned = true;
}

void tb_model_character_animate(TbWorld *world, int slot) {
  TbCharacterAnimator3D *picker = tb_record_trait(tb_record(world, slot), TB_CHARACTER_ANIMATOR_3D);
  if (!picker->is_active || tb_ragdoll_is_limp(world, slot)) return;
  Character self = {world, slot, picker, .controller = tb_gait_controller(world, slot, 3),
                    .rig = tb_rig_at(world, slot)};
  if (self.rig && self.controller) self.animator = animator_of(world, slot);
  bool has_all = self.animator && find_clips(&self);
  if (!picker->has_warned) warn_of_faults(&self, picker, has_all);
  if (!self.animator) return;
  face(&self);
  if (self.animator->blend) ease_pace(&self);
  if (!plays_a_scripts_clip(&self)) pick(&self);
}
