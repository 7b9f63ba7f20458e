// Characters: kinematic bodies that collide and slide, and the controller that walks and jumps them.
#pragma once

#include "tumble/types.h"

/// The CharacterController traits. Up is against gravity; with none, a character is top-down.
typedef struct TbCharacter {
  TbVec3 move; ///< each from -1 to 1
  bool jump, jump_held, drop;
  double player;
  double speed, acceleration, air_acceleration;
  double jump_speed, jump_cut, air_jumps, coyote_time, jump_buffer_time;
  double gravity_scale, max_fall_speed;
  double skin, climb_degrees, slide_degrees;
  double step_height, step_width, snap_distance;
  double push_mass, mass, grip;
  bool turns_with_ground;

  bool is_grounded, is_rising, is_slipping, is_crushed;
  bool has_stood; ///< since its last jump
  TbVec3 velocity, ground_normal;
  TbVec3 drift; ///< its ground's velocity, which it keeps in the air
  TbVec3 knock; ///< what hits have given it, over its ground
  double air_time, air_jumps_used, jump_wait;
} TbCharacter;

/// What a move did.
typedef struct TbMove {
  TbVec3 travel;
  bool is_grounded, hit_ceiling, hit_wall;
} TbMove;

/// Collides and slides at once, with no gravity. The entity needs a kinematic body and a convex collider; its
/// controller's settings apply, or the defaults if it has none.
TB_API bool tb_character_move(TbWorld *world, TbEntity entity, const TbVec3 *travel, TbMove *move);
/// Sets its controller's velocity, as a spring or a blow would. That is no jump, so it cannot be cut short.
TB_API bool tb_character_launch(TbWorld *world, TbEntity entity, double x, double y, double z);
/// Sets the half height of its collider, keeping its feet in place. Returns 1, or 0 if there is no room, or
/// -1 with an error.
TB_API int tb_character_resize(TbWorld *world, TbEntity entity, double half_height);
/// The collider that it stands on, or TB_NO_ENTITY.
TB_API TbEntity tb_character_ground(TbWorld *world, TbEntity entity);
