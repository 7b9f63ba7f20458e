// Shorthand for the tables of fields. Each table first defines TRAIT as its struct.
#pragma once

#include "base/maths/maths.h"
#include "world/schema/schema.h"

#define FIELD(kind, label, member, text, ...)                                                                \
  { .name = (label), .type = TB_FIELD_##kind, .offset = offsetof(TRAIT, member), .help = (text), __VA_ARGS__ }
#define END                                                                                                  \
  { 0 }

#define ONLY_2D .dimensions = 2
#define ONLY_3D .dimensions = 3
#define BOTH .dimensions = 0
#define DEFAULT(value) .initial = (value)
#define RANGE(low, high, units) .min = (low), .max = (high), .unit = (units)
#define WITHIN(limit, units) RANGE(-(limit), limit, units)
#define LENGTH RANGE(1e-6, TB_MAX_SIZE, "units")
#define DRAWN_SIZE(high, units) RANGE(0, high, units), .is_size = true
#define READING(units) .read_only = true, .unit = (units)
#define KEPT .read_only = true, .is_kept = true
#define WHEN(terms) .when = (terms)
#define NAMES(kind) .names = (kind)
#define REDO(what) .invalidates = TB_DIRTY_##what

extern const TbField tb_transform_fields[], tb_on_collision_fields[], tb_renderable_fields[],
    tb_script_fields[];
extern const TbField tb_effect_fields[], tb_nine_slice_fields[], tb_screen_shader_fields[];
extern const TbField tb_physics_fields[], tb_rigid_body_fields[], tb_collider_fields[], tb_joint_fields[];
extern const TbField tb_character_fields[], tb_vehicle_fields[], tb_wheel_fields[], tb_animator_fields[];
extern const TbField tb_sprite_animator_fields[], tb_character_animator_fields[], tb_particles_fields[];
extern const TbField tb_tilemap_fields[], tb_tile_layer_fields[], tb_camera_fields[], tb_light_fields[];
extern const TbField tb_tile_collider_fields[], tb_agent_fields[];
extern const TbField tb_light_2d_fields[], tb_light_3d_fields[], tb_ambient_2d_fields[];
extern const TbField tb_model_animator_fields[], tb_character_animator_3d_fields[], tb_node_link_fields[],
    tb_ragdoll_fields[];
extern const TbField tb_map_object_fields[], tb_force_field_fields[], tb_fluid_fields[], tb_focus_fields[];
