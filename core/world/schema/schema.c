// The list of traits, and look-ups in it.
#include "tumble/tumble.h"
#include "world/schema/rows.h"

#include <string.h>

#define TWINS(trait, label, Type, rows, text, ...)                                                           \
  [trait##_2D] = {label "2D", text, sizeof(Type), rows, 2, __VA_ARGS__},                                     \
  [trait##_3D] = {label "3D", text, sizeof(Type), rows, 3, __VA_ARGS__}

// A trait that is removed and added again between two steps must leave none of its old values behind.
enum {
  WHOLE_BODY = TB_DIRTY_STRUCTURE | TB_DIRTY_VELOCITY | TB_DIRTY_BODY | TB_DIRTY_MASS,
  WHOLE_COLLIDER = TB_DIRTY_STRUCTURE | TB_DIRTY_SHAPE | TB_DIRTY_MATERIAL | TB_DIRTY_FILTER | TB_DIRTY_MASS,
};

// clang-format off
static const TbTraitSchema schemas[TB_TRAIT_COUNT] = {
  [TB_TRANSFORM] = {"Transform", "Position, rotation and scale, local to the parent. Every entity has one.",
                    sizeof(TbPlacement), tb_transform_fields, REDO(STRUCTURE)},
  TWINS(TB_PHYSICS, "Physics", TbPhysicsSettings, tb_physics_fields,
        "The settings of one dimension. A world has at most one; without it the defaults hold.",
        .is_unique = true, REDO(SETTINGS)),
  TWINS(TB_RIGID_BODY, "RigidBody", TbRigidBody, tb_rigid_body_fields,
        "Lets physics move the entity, with its own collider and those below it.",
        .is_solid = true, .invalidates = WHOLE_BODY),
  TWINS(TB_COLLIDER, "Collider", TbCollider, tb_collider_fields,
        "A shape that collides or senses. It belongs to the nearest body at or above it, else it is static.",
        .is_solid = true, .invalidates = WHOLE_COLLIDER),
  TWINS(TB_JOINT, "Joint", TbJoint, tb_joint_fields,
        "Ties two entities together. It may sit on any entity, and is active while both its ends exist.",
        .needs = TB_CAN_JOINTS, REDO(NEW_JOINT)),
  TWINS(TB_CHARACTER, "CharacterController", TbCharacter, tb_character_fields,
        "Walks and jumps an entity that has a kinematic body and a convex collider.", REDO(STRUCTURE)),
  TWINS(TB_FORCE_FIELD, "ForceField", TbForceField, tb_force_field_fields,
        "Accelerates the dynamic bodies that overlap the entity's sensor.", REDO(MATERIAL)),
  TWINS(TB_FLUID, "Fluid", TbFluid, tb_fluid_fields,
        "Fills the entity's sensor, and floats and drags the dynamic bodies in it.", REDO(MATERIAL)),
  [TB_SIMULATION_FOCUS] = {"SimulationFocus", "Keeps the bodies near the entity at full rate, and slows or stops the rest.",
                           sizeof(TbFocus), tb_focus_fields},
  [TB_NAVIGATION_AGENT_3D] = {"NavigationAgent3D", "Walks a CharacterController3D to a point or after an entity, round walls and others.",
                              sizeof(TbAgent), tb_agent_fields, 3},
  [TB_VEHICLE_3D] = {"Vehicle3D", "Drives a dynamic body on the wheels that are its children. It faces its own -Z.",
                     sizeof(TbVehicle), tb_vehicle_fields, 3, .needs = TB_CAN_RAYCAST, REDO(BODY)},
  [TB_WHEEL_3D] = {"Wheel3D", "A sprung ray under its parent's Vehicle3D. Each step writes its Transform.",
                   sizeof(TbWheel), tb_wheel_fields, 3},
  [TB_ANIMATOR] = {"Animator", "Plays keyframes on the numeric fields of the entity's traits.",
                   sizeof(TbAnimator), tb_animator_fields},
  TWINS(TB_ON_COLLISION, "OnCollision", TbOnCollision, tb_on_collision_fields,
        "Runs named actions when a contact or a sensor overlap begins or ends.", .invalidates = 0),
  TWINS(TB_RENDERABLE, "Renderable", TbRenderable, tb_renderable_fields,
        "Draws the entity. With no fields set, it draws the entity's own collider.", REDO(SHAPE)),
  [TB_SPRITE_ANIMATOR] = {"SpriteAnimator", "Plays named clips of a sprite sheet on the entity's Renderable2D, or on its billboard.",
                          sizeof(TbSpriteAnimator), tb_sprite_animator_fields},
  [TB_CHARACTER_ANIMATOR_2D] = {"CharacterAnimator2D", "Picks a SpriteAnimator's clip by what a character is doing.",
                                sizeof(TbCharacterAnimator), tb_character_animator_fields, 2},
  [TB_PARTICLES_2D] = {"Particles2D", "Gives off particles, which nothing in the simulation feels.",
                       sizeof(TbParticles), tb_particles_fields, 2},
  [TB_MODEL_ANIMATOR] = {"ModelAnimator", "Plays the clips of the Renderable3D's mesh.",
                         sizeof(TbModelAnimator), tb_model_animator_fields, 3},
  [TB_CHARACTER_ANIMATOR_3D] = {"CharacterAnimator3D", "Picks a model's clip by what a character is doing, and turns it to face its way.",
                                sizeof(TbCharacterAnimator3D), tb_character_animator_3d_fields, 3, REDO(SHAPE)},
  [TB_MODEL_NODE] = {"ModelNode", "Stands for a node or a bone of the parent's mesh: it follows that, or moves it.",
                     sizeof(TbNodeLink), tb_node_link_fields, 3, .invalidates = TB_DIRTY_SHAPE | TB_DIRTY_FILTER},
  [TB_RAGDOLL_3D] = {"Ragdoll3D", "How the model at or below the entity falls when a script calls `ragdoll`, which adds this if need be.",
                     sizeof(TbRagdoll), tb_ragdoll_fields, 3, REDO(FILTER)},
  [TB_TILEMAP] = {"Tilemap", "Loads a Tiled map as the entity's children.", sizeof(TbTilemap), tb_tilemap_fields, 2},
  [TB_TILE_LAYER] = {"TileLayer", "A grid of tiles with its own colliders. The entity's Renderable2D draws it.",
                     sizeof(TbTileLayer), tb_tile_layer_fields, 2},
  [TB_TILE_COLLIDER] = {"TileCollider", "Marks a collider that its parent's TileLayer has made, and reshapes as tiles change.",
                        sizeof(TbTileCollider), tb_tile_collider_fields, 2},
  [TB_MAP_OBJECT] = {"MapObject", "What a Tiled map says of the object or the layer that became this entity.",
                     sizeof(TbMapObject), tb_map_object_fields, 2},
  TWINS(TB_CAMERA, "Camera", TbCamera, tb_camera_fields,
        "Shows the world from the entity's place, and can move it to follow another.", .invalidates = 0),
  [TB_LIGHT] = {"Light", "The sun, the sky and the fog. A world has at most one; without it the defaults hold.",
                sizeof(TbLight), tb_light_fields, 3, .is_unique = true},
  [TB_LIGHT_2D] = {"Light2D", "Shines from the entity's place, all round or in a cone. Colliders and tiles cast shadows.",
                   sizeof(TbLight2D), tb_light_2d_fields, 2},
  [TB_LIGHT_3D] = {"Light3D", "Shines from the entity's place, all round or along its -Z. What is drawn casts shadows.",
                   sizeof(TbLight3D), tb_light_3d_fields, 3},
  [TB_AMBIENT_2D] = {"AmbientLight2D", "Darkens the 2D world wherever no Light2D reaches. A world has at most one.",
                     sizeof(TbAmbient2D), tb_ambient_2d_fields, 2, .is_unique = true},
  [TB_SCRIPT] = {"Script", "Gives the entity a behaviour.", sizeof(TbScript), tb_script_fields},
  [TB_EFFECT_2D] = {"Effect2D", "Flashes, outlines or dissolves the entity's Renderable2D, or draws it through a shader.",
                    sizeof(TbEffect), tb_effect_fields, 2},
  [TB_NINE_SLICE] = {"NineSlice", "Stretches only the middle of the entity's image, so that its corners keep their shape.",
                     sizeof(TbNineSlice), tb_nine_slice_fields, 2},
  [TB_SCREEN_SHADER] = {"ScreenShader", "Passes the whole picture through a shader.", sizeof(TbScreenShader), tb_screen_shader_fields},
  [TB_PARTICLES_3D] = {"Particles3D", "Gives off particles, which nothing in the simulation feels.",
                       sizeof(TbParticles), tb_particles_fields, 3},
  [TB_EFFECT_3D] = {"Effect3D", "Flashes or dissolves the entity's Renderable3D, or draws it through a shader.",
                    sizeof(TbEffect), tb_effect_fields, 3},
};
// clang-format on

const TbTraitSchema *tb_trait_schema(TbTrait trait) { return &schemas[trait]; }

const char *tb_trait_name(TbTrait trait) { return schemas[trait].name; }

const char *tb_trait_help(TbTrait trait) { return schemas[trait].help; }

const TbField *tb_trait_next_field(TbTrait trait, const TbField *previous) {
  const TbField *field = previous ? previous + 1 : schemas[trait].fields;
  while (field->dimensions && field->dimensions != schemas[trait].dimensions) field++;
  return field->name ? field : NULL;
}

const TbField *tb_trait_field(TbTrait trait, const char *name) {
  tb_each_field (field, trait) {
    if (field->name[0] == name[0] && strcmp(field->name, name) == 0) return field;
  }
  return NULL;
}

const char *tb_capability_name(TbCapability capability) {
  switch (capability) {
  case TB_CAN_BOX: return "box";
  case TB_CAN_BALL: return "ball";
  case TB_CAN_RAYCAST: return "raycast";
  case TB_CAN_WIDE_SOLVER: return "wideSolver";
  case TB_CAN_LIBRARY_SOLVER: return "librarySolver";
  case TB_CAN_AXIS_LOCKS: return "axisLocks";
  case TB_CAN_CONVEYORS: return "conveyors";
  case TB_CAN_CAPSULE: return "capsule";
  case TB_CAN_CONVEX: return "convex";
  case TB_CAN_CYLINDER: return "cylinder";
  case TB_CAN_CONE: return "cone";
  case TB_CAN_JOINTS: return "joints";
  case TB_CAN_CCD: return "ccd";
  default: return NULL;
  }
}
