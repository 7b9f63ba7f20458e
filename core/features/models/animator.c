// A tick of each ModelAnimator: a few sums, its events and its root motion. No pose is worked out here.
#include "features/models/animator.h"

#include "base/json.h"
#include "features/animation/gait.h"
#include "features/models/links.h"
#include "features/models/names.h"
#include "features/models/poser.h"
#include "features/models/ragdoll.h"
#include "features/models/rig/sample.h"
#include "world/hierarchy.h"
#include "world/trait.h"

#include <string.h>

static void release(void *annex) { tb_array_free((TbClipEvents *)annex); }

static const TbAnnexType EVENTS = {.size = sizeof(TbClipEvents), .release = release};

const TbClipEvents *tb_models_events(TbWorld *world) { return tb_world_annex(world, &EVENTS); }

static void report(TbWorld *world, int slot, const TbModelClip *clip, const char *name) {
  TbClipEvents *events = tb_world_annex(world, &EVENTS);
  tb_array_push(events, (TbClipEvent){tb_record(world, slot)->entity, clip->name, name});
}

// Whether the last step passed a time or landed on it. A clip's first step has its start too.
static bool has_passed(const TbMixedClip *played, double time, bool is_first_step) {
  double duration = played->clip->duration;
  double ago = (played->time - tb_min(time, duration)) * (played->step < 0 ? -1 : 1);
  if (played->loops) ago = tb_clip_time(ago, duration, true);
  return ago > -TB_CLIP_SLACK && ago < fabs(played->step) + (is_first_step ? TB_CLIP_SLACK : -TB_CLIP_SLACK);
}

// Only the clip that weighs most is heard, so a blend has one footfall for each step.
static void report_events(TbWorld *world, int slot, const TbValue *events, const TbMix *mix,
                          bool is_first_step) {
  const TbMixedClip *heard = NULL;
  for (const TbMixedClip *part = mix->items; part < mix->items + mix->count; part++)
    if (part->clip && !part->is_fading && (!heard || part->weight > heard->weight)) heard = part;
  if (!heard || heard->step == 0) return;
  const TbValue *own = tb_json_member(events, heard->clip->name);
  if (!cJSON_IsObject(own)) return;
  tb_json_each (event, own) {
    if (cJSON_IsNumber(event) && has_passed(heard, event->valuedouble, is_first_step))
      report(world, slot, heard->clip, event->string);
    tb_json_each (time, event) {
      if (has_passed(heard, tb_value_number(time), is_first_step))
        report(world, slot, heard->clip, event->string);
    }
  }
}

static void advance(TbWorld *world, int slot, const TbRig *rig, TbModelAnimator *animator,
                    TbClipLayer *layer) {
  bool was_finished = layer->is_finished, is_first_step = layer->step == 0 && layer->time == 0;
  tb_layer_advance(rig, animator, layer, animator->elapsed);
  if (animator->events) {
    TbMix mix;
    tb_layer_mix(rig, animator, layer, 1, &mix);
    report_events(world, slot, animator->events, &mix, is_first_step);
  }
  const TbModelClip *ended = layer->is_finished && !was_finished ? tb_rig_clip(rig, layer->clip_name) : NULL;
  if (!ended) return;
  report(world, slot, ended, NULL);
  if (layer == &animator->upper) tb_layer_start(world, rig, animator, layer, NULL, animator->fade);
}

// In the model's axes, over the last step, with each whole lap of it.
static TbVec3 root_travel(const TbRig *rig, const TbMixedClip *played, int bone, TbVec3 lap) {
  const TbModelChannel *channel = tb_clip_channel(played->clip, bone, TB_CHANNEL_TRANSLATION);
  double duration = played->clip->duration, unwrapped = played->time - played->step;
  double before = tb_clip_time(unwrapped, duration, played->loops);
  TbVec3 change = tb_sub(tb_sample_vector(channel, played->time), tb_sample_vector(channel, before));
  return tb_add_scaled(tb_rig_level_move(rig, bone, change), lap, round((before - unwrapped) / duration));
}

// With no controller, it is the nearest body that goes, or else the model.
static void carry(TbWorld *world, int model, TbVec3 velocity) {
  int slot = tb_slot_of(tb_model_carrier(world, tb_record(world, model)->entity));
  TbRigidBody *body = tb_record_trait(tb_record(world, slot), TB_RIGID_BODY_3D);
  if (body && body->type == TB_DYNAMIC) {
    body->velocity = tb_vec3(velocity.x, body->velocity.y, velocity.z);
    tb_world_mark(world, slot, TB_DIRTY_VELOCITY);
    return;
  }
  TbPose pose = tb_frame_pose(tb_frame_in_world(world, slot));
  pose.position = tb_add_scaled(pose.position, velocity, world->tick_length);
  tb_placement_move(world, slot)->position =
      tb_frame_localize(tb_frame_in_world(world, tb_record(world, slot)->parent), pose).position;
  tb_world_mark(world, slot, TB_DIRTY_POSE);
}

static void move_root(TbWorld *world, int slot, const TbRig *rig, TbModelAnimator *animator) {
  int bone = tb_animator_root_bone(rig, animator);
  if (bone == TB_NONE) return;
  TbMix mix;
  TbVec3 travel = TB_ZERO;
  tb_layer_mix(rig, animator, &animator->base, 1, &mix);
  for (const TbMixedClip *part = mix.items; part < mix.items + mix.count; part++) {
    TbVec3 lap = part->clip ? tb_rig_travel(rig, part->clip, bone) : TB_ZERO;
    if (tb_is_zero(lap)) continue;
    travel = tb_add_scaled(travel, root_travel(rig, part, bone, lap), part->weight);
    animator->root_share += part->weight;
  }
  if (tb_is_zero(travel)) return;
  TbFrame frame = tb_frame_in_world(world, slot);
  travel = tb_rotate(frame.rotation,
                     tb_times(tb_rotate(tb_model_facing(tb_record(world, slot)), travel), frame.scale));
  animator->root_velocity = tb_limit(tb_scale(travel, 1 / world->tick_length), TB_MAX_SPEED);
  if (!tb_gait_controller(world, slot, 3)) carry(world, slot, animator->root_velocity);
}

const TbModelAnimator *tb_model_find_leader(const TbWorld *world, int slot) {
  if (world->with_trait[TB_MODEL_ANIMATOR].size == 0) return NULL;
  const TbModelAnimator *animator = tb_record_trait(tb_record(world, slot), TB_MODEL_ANIMATOR);
  if (animator && animator->root_share > 0) return animator;
  tb_each_child (child, world, slot) {
    if (tb_record_trait(tb_record(world, child), TB_CHARACTER_3D)) continue;
    animator = tb_model_find_leader(world, child);
    if (animator) return animator;
  }
  return NULL;
}

static void warn_of_faults(TbWorld *world, int slot, const TbRig *rig, TbModelAnimator *animator) {
  const TbClipLayer *base = &animator->base, *upper = &animator->upper;
  bool lacks_clip = rig && ((base->clip_name && base->duration == 0 && !tb_rig_clip(rig, base->clip_name)) ||
                            (upper->clip_name && !tb_rig_clip(rig, upper->clip_name)));
  if (!rig)
    tb_world_warn(world, slot, "its ModelAnimator has no model; give its Renderable3D a `mesh`");
  else if (lacks_clip)
    tb_model_warn_of_fault(world, slot, TB_MODEL_ANIMATOR);
  else if (upper->clip_name && !animator->upper_bone && rig->upper_bone == TB_NONE)
    tb_world_warn(world, slot,
                  "ModelAnimator.upperClip: no bone is named as a spine or a chest is; set `upperBone`");
  else
    return;
  animator->has_warned = true;
}

static void rise(TbWorld *world, TbModelAnimator *animator) {
  if (animator->rise_time < animator->rise_length) {
    animator->rise_time += world->tick_length;
    return;
  }
  tb_table_store(world->pools, &animator->fallen_pose, (TbTable){0});
  animator->rise_time = animator->rise_length = 0;
}

static void play(TbWorld *world, int slot, TbModelAnimator *animator) {
  const TbRig *rig = tb_rig_at(world, slot);
  bool runs = rig && animator->is_playing && !tb_ragdoll_is_limp(world, slot);
  animator->elapsed = runs ? world->tick_length : 0;
  animator->root_velocity = TB_ZERO;
  animator->root_share = 0;
  animator->has_run = true;
  if (animator->fallen_pose.rows > 0) rise(world, animator);
  if (rig) {
    advance(world, slot, rig, animator, &animator->base);
    if (animator->upper.clip_name || animator->upper.fade_length > 0)
      advance(world, slot, rig, animator, &animator->upper);
  }
  if (runs) move_root(world, slot, rig, animator);
  if (!animator->has_warned) warn_of_faults(world, slot, rig, animator);
}

int tb_models_update(TbWorld *world) {
  TbClipEvents *events = tb_world_annex(world, &EVENTS);
  events->count = 0;
  tb_array_each (entry, &world->with_trait[TB_CHARACTER_ANIMATOR_3D].entries) {
    if (entry->entity) tb_model_character_animate(world, tb_slot_of(entry->entity));
  }
  tb_array_each (entry, &world->with_trait[TB_MODEL_ANIMATOR].entries) {
    int slot = tb_slot_of(entry->entity);
    if (entry->entity) play(world, slot, tb_record_trait(tb_record(world, slot), TB_MODEL_ANIMATOR));
  }
  tb_links_update(world);
  return events->count;
}

void tb_model_animator_switch(TbWorld *world, int slot, bool is_upper, const char *name) {
  TbModelAnimator *animator = tb_record_trait(tb_record(world, slot), TB_MODEL_ANIMATOR);
  TbClipLayer *layer = is_upper ? &animator->upper : &animator->base;
  if (strcmp(layer->clip_name ? layer->clip_name : "", name) != 0)
    tb_layer_start(world, tb_rig_at(world, slot), animator, layer, name, animator->fade);
}

void tb_model_animator_settle(TbWorld *world, int slot) {
  TbModelAnimator *animator = tb_record_trait(tb_record(world, slot), TB_MODEL_ANIMATOR);
  const TbRig *rig = animator ? tb_rig_at(world, slot) : NULL;
  if (!rig) return;
  const TbModelClip *clip = tb_rig_clip(rig, animator->base.clip_name);
  animator->base.duration = clip ? clip->duration : animator->blend != NULL;
}
