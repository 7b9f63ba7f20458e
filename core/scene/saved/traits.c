// Traits: every field of the schema, readings too, and the members that no field shows.
#include "scene/saved/parts.h"
#include "scene/sheets.h"
#include "tumble/tumble.h"
#include "world/hierarchy.h"

// Left out: whether it has warned, and pointers to assets and to what is parsed from its fields.
TB_SAVED_STRUCT(TbPlacement, 160);
TB_SAVED_STRUCT(TbPhysicsSettings, 64);
TB_SAVED_STRUCT(TbRigidBody, 144);
TB_SAVED_STRUCT(TbCollider, 176);
TB_SAVED_STRUCT(TbJoint, 400);
TB_SAVED_STRUCT(TbCharacter, 320);
TB_SAVED_STRUCT(TbForceField, 64);
TB_SAVED_STRUCT(TbFluid, 48);
TB_SAVED_STRUCT(TbFocus, 16);
TB_SAVED_STRUCT(TbAgent, 400);
TB_SAVED_STRUCT(TbVehicle, 248);
TB_SAVED_STRUCT(TbWheel, 248);
TB_SAVED_STRUCT(TbAnimator, 64);
TB_SAVED_STRUCT(TbSpriteAnimator, 136);
TB_SAVED_STRUCT(TbCharacterAnimator, 40);
TB_SAVED_STRUCT(TbModelAnimator, 600);
TB_SAVED_STRUCT(TbCharacterAnimator3D, 64);
TB_SAVED_STRUCT(TbNodeLink, 232);
TB_SAVED_STRUCT(TbRagdoll, 40);
TB_SAVED_STRUCT(TbParticles, 264);
TB_SAVED_STRUCT(TbTilemap, 104);
TB_SAVED_STRUCT(TbCamera, 392);
_Static_assert(TB_TRAIT_COUNT == 47,
               "save what the new trait has besides its fields, and then mend this count");

// A hidden member's name starts with an underscore, so that no later field can take it.
// clang-format off
#define OWNER TbPlacement
static const TbMember GLIDE[] = {
  SIGNED("_position", before.position, TB_SAVED_LOAD),
  SIGNED("_angles", before.angles, TB_MAX_ANGLE),
  SIGNED("_scale", before.scale, TB_MAX_SCALE),
  WHOLE("_movedTick", moved_tick),
  RANGED("_glideTicks", glide_ticks, 1, 2),
  FLAG("_jumped", jumped),
  {0},
};
#undef OWNER

#define OWNER TbJoint
static const TbMember JOINT[] = {FLAG("_unpinned", was_unpinned), {0}};
#undef OWNER

#define OWNER TbVehicle
static const TbMember VEHICLE[] = {
  SIGNED("_expectedVelocity", expected[0], 1e15),
  SIGNED("_expectedSpin", expected[1], 1e15),
  SIGNED("_unseenPush", unseen[0], TB_SAVED_SPEED),
  SIGNED("_unseenTwist", unseen[1], TB_SAVED_SPEED),
  DIGEST("_controls", controls),
  FLAG("_driven", was_driven),
  {0},
};
#undef OWNER

#define OWNER TbAgent
static const TbMember AGENT[] = {
  MEMBER_AS(TB_ELEMENT_DOUBLE, "_points", plan.points, .min = -TB_SAVED_LENGTH, .max = TB_SAVED_LENGTH),
  RANGED("_count", plan.count, 0, TB_PLAN_POINTS),
  RANGED("_next", plan.next, 0, TB_PLAN_POINTS),
  RANGED("_beyond", plan.beyond, 0, TB_SAVED_LOAD),
  RANGED("_shortfall", plan.shortfall, 0, TB_SAVED_LOAD),
  SIGNED("_life", plan.life, 60),
  SIGNED("_goal", plan.goal, TB_SAVED_LOAD),
  WHOLE("_followed", plan.target),
  FLAG("_whole", plan.is_whole),
  SIGNED("_headway", headway, 2),
  {0},
};
#undef OWNER

#define OWNER TbWheel
static const TbMember WHEEL[] = {SIGNED("_force", force, TB_SAVED_LOAD), {0}};
#undef OWNER

#define OWNER TbAnimator
static const TbMember ANIMATOR[] = {FLAG("_sought", was_sought), {0}};
#undef OWNER

#define OWNER TbModelAnimator
#define SECONDS(label, member) RANGED(label, member, 0, TB_MAX_CLIP_TIME)
#define FADING(label, clip) \
  DIGEST(label "Clip", clip.key), SECONDS(label "Time", clip.time), SIGNED(label "Step", clip.step, TB_SAVED_LOAD), \
  RANGED(label "Rate", clip.rate, 0, 10), RANGED(label "Share", clip.share, 0, 1), FLAG(label "Loops", clip.loops)
#define LAYER(label, layer) \
  SIGNED(label "Step", layer.step, TB_SAVED_LOAD), RANGED(label "Gain", layer.rate_gain, -1, 9), FLAG(label "Looped", layer.looped), \
  SECONDS(label "FadeTime", layer.fade_time), SECONDS(label "FadeLength", layer.fade_length), \
  FADING(label "1", layer.fading[0]), FADING(label "2", layer.fading[1]), FADING(label "3", layer.fading[2])
static const TbMember MODEL_ANIMATOR[] = {
  LAYER("_base", base),
  LAYER("_upper", upper),
  SECONDS("_riseTime", rise_time),
  SECONDS("_riseLength", rise_length),
  SECONDS("_elapsed", elapsed),
  SIGNED("_rootVelocity", root_velocity, TB_MAX_SPEED),
  RANGED("_rootShare", root_share, 0, 4),
  FLAG("_hasRun", has_run),
  {0},
};
#undef OWNER

#define OWNER TbNodeLink
static const TbMember MODEL_NODE[] = {FLAG("_apart", is_apart), {0}};
#undef OWNER

#define OWNER TbParticles
static const TbMember PARTICLES[] = {FLAG("_started", has_started), {0}};
#undef OWNER

#define OWNER TbCamera
static const TbMember CAMERA[] = {
  FLAG("_hasRun", memory.has_run),
  FLAG("_hasTarget", memory.has_target),
  WHOLE("_followed", memory.followed),
  SIGNED("_anchor", memory.anchor, TB_SAVED_LENGTH),
  SIGNED("_focus", memory.focus, TB_SAVED_LENGTH),
  SIGNED("_eased", memory.eased, TB_SAVED_LENGTH),
  RANGED("_reach", memory.reach, 0, 1),
  RANGED("_zooms", memory.zooms, 0, TB_MAX_SCALE),
  {0},
};
#undef OWNER

static const TbMember *const HIDDEN[TB_TRAIT_COUNT] = {
  [TB_NAVIGATION_AGENT_3D] = AGENT,
  [TB_TRANSFORM] = GLIDE, [TB_JOINT_2D] = JOINT, [TB_JOINT_3D] = JOINT, [TB_VEHICLE_3D] = VEHICLE,
  [TB_WHEEL_3D] = WHEEL, [TB_ANIMATOR] = ANIMATOR, [TB_PARTICLES_2D] = PARTICLES, [TB_CAMERA_2D] = CAMERA,
  [TB_CAMERA_3D] = CAMERA, [TB_PARTICLES_3D] = PARTICLES,
  [TB_MODEL_ANIMATOR] = MODEL_ANIMATOR, [TB_MODEL_NODE] = MODEL_NODE,
};
// clang-format on

// The field as it is saved: one that only the simulation writes has no range of its own.
static TbField as_saved(const TbField *field) {
  TbField saved = *field;
  saved.read_only = false;
  if (field->read_only && !field->is_kept) {
    saved.min = -TB_SAVED_LOAD;
    saved.max = TB_SAVED_LOAD;
  }
  return saved;
}

static bool is_derived(TbTrait trait, const TbField *field) {
  return (trait == TB_ANIMATOR && field->offset == offsetof(TbAnimator, tracks.duration)) ||
         (trait == TB_TILE_LAYER && field->offset == offsetof(TbTileLayer, cells.count));
}

static void save_field(TbWriter *writer, const TbField *field, const void *data) {
  if (field->type == TB_FIELD_NUMBER || field->type == TB_FIELD_INTEGER) {
    double number = tb_field_scalar(field, data);
    if (number == field->initial && !signbit(number) == !signbit(field->initial)) return;
    TbField saved = as_saved(field);
    if (number != 0 || !field->may_be_zero) number = tb_writer_clamp(writer, number, saved.min, saved.max);
    tb_write_number(writer, field->name, number);
  } else if (!tb_field_is_default(field, data)) {
    TbValue *value = tb_field_to_value(field, data);
    tb_write_value(writer, field->name, value);
    tb_value_free(value);
  }
}

// A move within one tick is only drawn. One that is spread over two also leads cameras in the next.
static bool is_under_way(const TbWorld *world, const TbPlacement *placement) {
  return placement->glide_ticks > 1 && tb_placement_is_gliding(world, placement);
}

void tb_save_trait(TbWriter *writer, const TbWorld *world, TbTrait trait, const void *data) {
  tb_each_field (field, trait) {
    if (!is_derived(trait, field)) save_field(writer, field, data);
  }
  if (trait == TB_TRANSFORM && is_under_way(world, data))
    tb_write_members(writer, GLIDE, data,
                     &(TbPlacement){.before.scale = TB_ONES, .moved_tick = -1, .jumped = true});
  if (trait != TB_TRANSFORM && HIDDEN[trait]) tb_write_members(writer, HIDDEN[trait], data, NULL);
}

static uint32_t move_bits(const TbLoading *loading, uint32_t saved) {
  uint32_t bits = 0;
  for (int bit = 0; bit < TB_MAX_LAYERS; bit++) bits |= (saved >> bit & 1) << loading->layer_bits[bit];
  return bits;
}

static void follow_layers(const TbLoading *loading, TbCollider *collider) {
  if (collider->layer) return;
  collider->groups = move_bits(loading, collider->groups);
  collider->mask = move_bits(loading, collider->mask);
}

static void check_glide(TbLoading *loading, const TbPlacement *placement) {
  tb_require(loading, placement->moved_tick <= loading->world->tick, "_movedTick", "is yet to come");
}

static bool names_an_asset(const TbField *field, const TbValue *value) {
  return cJSON_IsString(value) && field->type >= TB_FIELD_LAYER && field->type <= TB_FIELD_IMAGE;
}

static void load_field(TbLoading *loading, TbTrait trait, const TbField *field, void *data,
                       const TbValue *value) {
  TbReader *reader = &loading->reader;
  TbField saved = as_saved(field);
  int mark = tb_reader_enter_key(reader, field->name);
  if (field->type == TB_FIELD_TRACKS) {
    tb_read_tracks(reader, value, tb_field_place(field, data));
  } else if (tb_field_is_scalar(field)) {
    // It is only stored, since a write to some of a joint's fields would change others.
    double scalar = 0;
    if (tb_scalar_parse(field, value, &scalar, &reader->why) &&
        tb_field_check_scalar(loading->world, trait, &saved, scalar, &reader->why))
      tb_field_store_scalar(field, data, scalar);
    else
      tb_reader_report(reader);
  } else if (!tb_field_parse(loading->world, trait, &saved, value, data, &reader->why)) {
    if (names_an_asset(field, value))
      tb_loading_warn(loading, "%s.%s is left out: %s", tb_trait_name(trait), field->name, reader->why.items);
    else
      tb_reader_report(reader);
    tb_text_truncate(&reader->why, 0);
  }
  tb_reader_leave(reader, mark);
}

void tb_load_trait(TbLoading *loading, TbTrait trait, void *data, const TbValue *fields) {
  if (!tb_read_typed(loading, fields, NULL, TB_VALUE_OBJECT)) return;
  tb_json_each (value, fields) {
    const TbField *field = tb_trait_field(trait, value->string);
    if (field && !is_derived(trait, field) && tb_loading_goes_on(loading))
      load_field(loading, trait, field, data, value);
    if (!field && !tb_member_named(HIDDEN[trait], value->string))
      tb_loading_warn(loading, "%s.%.80s is unknown, and is left out", tb_trait_name(trait), value->string);
  }
  if (trait == TB_TRANSFORM) ((TbPlacement *)data)->before = (TbTransform){.scale = TB_ONES};
  if (HIDDEN[trait]) tb_read_members(loading, HIDDEN[trait], data, fields);
  if (trait == TB_TRANSFORM) check_glide(loading, data);
  if (trait == TB_COLLIDER_2D || trait == TB_COLLIDER_3D) follow_layers(loading, data);
}

static bool try_to_bind(TbLoading *loading, int slot) {
  TbReader reader = tb_reader_begin(loading->world, NULL);
  tb_bind_sprite(&reader, slot);
  if (reader.fault_count > 0) tb_loading_warn(loading, "%s", reader.faults.items);
  tb_reader_release(&reader);
  return reader.fault_count == 0;
}

// Its readings are as of its last tick, which a write since then has not changed.
static void bind_sprite(TbLoading *loading, int slot, TbSpriteAnimator *sprite) {
  TbSpriteAnimator saved = *sprite;
  if (try_to_bind(loading, slot)) {
    sprite->frame = saved.frame;
    sprite->duration = saved.duration;
    sprite->is_finished = saved.is_finished;
    return;
  }
  tb_field_release(loading->world->pools, tb_trait_field(TB_SPRITE_ANIMATOR, "clip"), sprite);
  try_to_bind(loading, slot);
}

void tb_load_finish_traits(TbLoading *loading, int slot) {
  const TbRecord *record = tb_record(loading->world, slot);
  for (TbTrait trait = TB_COLLIDER_2D; trait <= TB_COLLIDER_3D; trait++)
    if (tb_loading_goes_on(loading)) tb_check_sizes(&loading->reader, trait, tb_record_trait(record, trait));
  TbSpriteAnimator *sprite = tb_record_trait(record, TB_SPRITE_ANIMATOR);
  if (sprite && tb_loading_goes_on(loading)) bind_sprite(loading, slot, sprite);
}
