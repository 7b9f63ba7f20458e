// The nodes of a Renderable3D's mesh, the clips that move them, and ragdolls.
#pragma once

#include "tumble/sprite.h"
#include "tumble/traits.h"

enum { TB_MAX_FADING_CLIPS = 3 };

/// A clip that is fading out.
typedef struct TbFadingClip {
  uint64_t key; ///< a digest of its name
  double time, step, rate;
  double share; ///< of all that is fading, or 0 for an unused one
  bool loops;
} TbFadingClip;

/// One clip, and those that it is taking over from.
typedef struct TbClipLayer {
  char *clip_name;
  double time, duration;
  bool loops, is_finished;

  double step;      ///< how far `time` went in the last tick
  double rate_gain; ///< a CharacterAnimator3D plays it faster by this share
  bool looped;      ///< `loops`, as of the last tick
  double fade_time, fade_length;
  TbFadingClip fading[TB_MAX_FADING_CLIPS];
} TbClipLayer;

/// The ModelAnimator trait. A pose follows from these numbers alone, and is never stored.
typedef struct TbModelAnimator {
  TbClipLayer base, upper;
  double speed, fade;
  bool is_playing;
  TbValue *blend;
  double pace;
  char *upper_bone;
  double upper_weight;
  TbValue *events, *morphs;
  bool has_root_motion;
  char *root_bone;
  /// Where a ragdoll lay: a node, and its position and rotation under its parent, for each limb.
  TbTable fallen_pose;

  double rise_time, rise_length; ///< of the blend from that pose
  double elapsed;                ///< the last tick's length, or 0 if it stood still
  TbVec3 root_velocity;          ///< in the world
  double root_share;             ///< of the clips that travel
  bool has_run, has_warned;
} TbModelAnimator;

typedef enum TbFacing { TB_FACES_PLUS_Z, TB_FACES_MINUS_Z, TB_FACES_PLUS_X, TB_FACES_MINUS_X } TbFacing;

enum { TB_GAIT_RUN = TB_GAIT_COUNT, TB_GAIT_COUNT_3D };

/// The CharacterAnimator3D trait.
typedef struct TbCharacterAnimator3D {
  char *clips[TB_GAIT_COUNT_3D];
  double run_above, turn_speed;
  TbFacing facing;
  bool is_active;
  bool has_warned;
} TbCharacterAnimator3D;

/// The ModelNode trait.
typedef struct TbNodeLink {
  char *node_name;
  TbTransform offset;
  bool is_visible, drives;
  bool is_placed, is_limb;

  bool is_apart; ///< the model's own collider leaves the node out
  bool has_warned;
  bool has_ticked;
  TbTransform drawn[2]; ///< `offset`, before the last tick and after it
} TbNodeLink;

/// The Ragdoll3D trait.
typedef struct TbRagdoll {
  double mass, friction, rise_seconds;
  bool is_limp, was_dynamic;
  double lift; ///< of the entity above its first limb
} TbRagdoll;

typedef struct TbClipEvent {
  TbEntity entity;
  const char *clip;
  const char *name; ///< NULL for the end of a clip that does not loop
} TbClipEvent;

typedef struct TbClipEvents {
  TbClipEvent *items;
  int count, capacity;
} TbClipEvents;

/// Lets each CharacterAnimator3D pick a clip, advances every ModelAnimator by one tick, and moves what
/// follows a node. Returns how many events there were.
TB_API int tb_models_update(TbWorld *world);
/// Those events. Their texts last until the world next changes.
TB_API const TbClipEvents *tb_models_events(TbWorld *world);
/// After the physics: moves what follows the nodes that bodies drive.
TB_API void tb_models_catch_up(TbWorld *world);

/// Moves all that follows a node, for a world that does not run.
TB_API void tb_models_follow(TbWorld *world);
/// Whether a node decides the entity's Transform, rather than the other way round.
TB_API bool tb_model_is_follower(TbWorld *world, TbEntity entity);

/// The entity itself if it has a mesh, else the nearest one below it that has. TB_NO_ENTITY with an error.
TB_API TbEntity tb_model_find(TbWorld *world, TbEntity entity);
/// The nearest entity at or above a model that has a body, or else the model.
TB_API TbEntity tb_model_carrier(const TbWorld *world, TbEntity model);
/// The "nodes", "clips" and "morphs" of a mesh file, and the clips found for each of the "gaits". The caller
/// frees it. NULL with an error.
TB_API TbValue *tb_model_describe(TbWorld *world, const char *path);

// Each of these takes an entity that has a mesh, and fails with an error.

/// Where a node is in the world. Its scale is that over the one it has at rest.
TB_API bool tb_model_node_frame(TbWorld *world, TbEntity entity, const char *node, TbFrame *frame);
/// 1 or 0, or -1 with an error.
TB_API int tb_model_node_is_shown(TbWorld *world, TbEntity entity, const char *node);
/// The `hiddenNodes` that would show or hide one node, and leave the rest as they are. The caller frees it.
TB_API TbValue *tb_model_hidden_with(TbWorld *world, TbEntity entity, const char *node, bool is_shown);
/// Of the first morph target that has the name.
TB_API bool tb_model_morph_weight(TbWorld *world, TbEntity entity, const char *morph, double *weight);
/// Starts a clip of its ModelAnimator over, even if that is playing it already. NULL is none. Returns how
/// long it is, or -1.
TB_API double tb_model_play(TbWorld *world, TbEntity entity, const char *clip, bool is_upper, double fade);
/// Poses one entity of a world that does not run at a time of a clip, whatever its traits say. NULL ends
/// that.
TB_API bool tb_model_preview(TbWorld *world, TbEntity entity, const char *clip, double time);

/// The entity that a model's Ragdoll3D is on, or would be: itself, unless the nearest body above it has one
/// or is a character.
TB_API TbEntity tb_ragdoll_owner(TbWorld *world, TbEntity model);
/// A list of limbs, each with the "definition" of a child of the model, and the "parent" in the list, from 1,
/// that its joint's B must be. The caller frees it. The owner needs a Ragdoll3D.
TB_API TbValue *tb_ragdoll_plan(TbWorld *world, TbEntity model);
/// Once the limbs are there: takes the owner out of the physics, and stops the clips.
TB_API void tb_ragdoll_go_limp(TbWorld *world, TbEntity model);
/// Before the limbs are destroyed: stands the owner where they lie, no lower than `floor`, and starts the
/// blend. The model needs a ModelAnimator.
TB_API void tb_ragdoll_rise(TbWorld *world, TbEntity model, double floor, double seconds);
