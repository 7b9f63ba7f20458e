// A ragdoll is ordinary entities: children of the model, each with a body, a collider, a joint, and a
// ModelNode by which it drives its bone. The script's side spawns and destroys them.
#include "features/models/ragdoll.h"

#include "base/json.h"
#include "features/models/hiding.h"
#include "features/models/poser.h"
#include "features/models/rig/limbs.h"
#include "tumble/character.h"
#include "world/hierarchy.h"
#include "world/trait.h"

// Of the model's size: it thickens each limb, so that a flat one has a volume.
#define PADDING 0.002
// In metres: a character is stood this far clear of the floor.
#define CLEARANCE 0.03

// Any other body above a model may be a ship that it stands on.
static int find_owner(const TbWorld *world, int slot) {
  for (int at = slot; at != TB_NONE; at = tb_record(world, at)->parent) {
    const TbRecord *record = tb_record(world, at);
    if (tb_record_trait(record, TB_RAGDOLL_3D) || tb_record_trait(record, TB_CHARACTER_3D)) return at;
    if (tb_record_trait(record, TB_RIGID_BODY_3D)) break;
  }
  return slot;
}

TbEntity tb_ragdoll_owner(TbWorld *world, TbEntity model) {
  return tb_record(world, find_owner(world, tb_slot_of(model)))->entity;
}

bool tb_ragdoll_is_limp(const TbWorld *world, int slot) {
  return world->with_trait[TB_RAGDOLL_3D].size > 0 &&
         tb_record_is_limp(tb_record(world, find_owner(world, slot)));
}

static int find_first_limb(const TbWorld *world, int slot) {
  tb_each_child (child, world, slot) {
    const TbNodeLink *link = tb_record_trait(tb_record(world, child), TB_MODEL_NODE);
    int found = link && link->is_limb ? child : find_first_limb(world, child);
    if (found != TB_NONE) return found;
  }
  return TB_NONE;
}

bool tb_ragdoll_find_place(const TbWorld *world, int owner, TbVec3 *place) {
  const TbRagdoll *ragdoll = tb_record_trait(tb_record(world, owner), TB_RAGDOLL_3D);
  int limb = find_first_limb(world, owner);
  if (limb != TB_NONE) *place = tb_add(tb_frame_in_world(world, limb).position, tb_vec3(0, ragdoll->lift, 0));
  return limb != TB_NONE;
}

static void add_vector(TbValue *fields, const char *prefix, const char *axes, TbVec3 v) {
  for (int axis = 0; axis < 3; axis++) {
    TbText name = {0};
    tb_text_append(&name, "%s%c", prefix, axes[axis]);
    cJSON_AddNumberToObject(fields, name.items, tb_component(v, axis));
    tb_array_free(&name);
  }
}

static void describe_collider(TbValue *fields, const TbRig *rig, const TbLimb *limb, double friction) {
  TbPose rest = tb_limb_rest(rig, limb->node);
  cJSON_AddStringToObject(fields, "shape", "convex");
  cJSON_AddNumberToObject(fields, "friction", friction);
  TbValue *points = cJSON_AddArrayToObject(fields, "points");
  for (int i = 0; i < TB_LIMB_CORNERS; i++) {
    TbVec3 p =
        tb_pose_unapply(rest, tb_add_scaled(limb->corners[i], tb_limb_direction(i), PADDING * rig->size));
    cJSON_AddItemToArray(points, cJSON_CreateDoubleArray((double[]){p.x, p.y, p.z}, 3));
  }
}

// A is the limb, and B its parent. They are held as they are now, and turn from where they rest.
static void describe_joint(TbValue *fields, TbPoser *poser, const TbLimb *limb, const TbLimb *parent) {
  const TbRig *rig = poser->rig;
  TbFrame own = tb_poser_socket(poser, limb->node), above = tb_poser_socket(poser, parent->node);
  TbQuat rest = tb_quat_multiply(tb_quat_inverse(tb_limb_rest(rig, limb->node).rotation),
                                 tb_limb_rest(rig, parent->node).rotation);
  TbQuat now = tb_quat_multiply(rest, tb_quat_multiply(tb_quat_inverse(above.rotation), own.rotation));
  TbLimbRange range = tb_limb_range(rig, limb, now);
  cJSON_AddStringToObject(fields, "type", range.is_hinge ? "revolute" : "spherical");
  add_vector(fields, "anchorB", "XYZ", tb_frame_localize(above, tb_frame_pose(own)).position);
  // The joint measures B against A, which is the other way round. So does a mirror turn an angle round.
  TbFrame mirror = {TB_ZERO, TB_NO_ROTATION, tb_frame_in_world(poser->world, poser->slot).scale};
  add_vector(fields, "axis", "XYZ",
             tb_scale(range.axis, mirror.scale.x * mirror.scale.y * mirror.scale.z < 0 ? 1 : -1));
  rest = tb_frame_compose(mirror, (TbFrame){TB_ZERO, rest, TB_ONES}).rotation;
  add_vector(fields, "restR", "XYZ", tb_quat_to_angles(rest));
  cJSON_AddBoolToObject(fields, "hasRest", true);
  cJSON_AddBoolToObject(fields, "limitsEnabled", true);
  if (!range.is_hinge) cJSON_AddNumberToObject(fields, "limitMax", range.swing);
  cJSON_AddNumberToObject(fields, range.is_hinge ? "limitMin" : "twistMin", range.low);
  cJSON_AddNumberToObject(fields, range.is_hinge ? "limitMax" : "twistMax", range.high);
}

static TbValue *describe_limb(TbPoser *poser, const TbLimbs *limbs, const TbLimb *limb,
                              const TbRagdoll *ragdoll) {
  TbValue *definition = cJSON_CreateObject(), *transform = cJSON_AddObjectToObject(definition, "Transform");
  TbValue *link = cJSON_AddObjectToObject(definition, "ModelNode");
  TbFrame frame = tb_poser_socket(poser, limb->node);
  add_vector(transform, "", "xyz", frame.position);
  add_vector(transform, "r", "xyz", tb_quat_to_angles(frame.rotation));
  add_vector(transform, "s", "xyz", frame.scale);
  cJSON_AddStringToObject(link, "node", poser->rig->model->nodes.items[limb->node].name);
  cJSON_AddBoolToObject(link, "drives", true);
  cJSON_AddBoolToObject(link, "isPlaced", true);
  cJSON_AddBoolToObject(link, "isLimb", true);
  cJSON_AddNumberToObject(cJSON_AddObjectToObject(definition, "RigidBody3D"), "angularDamping", 1.5);
  describe_collider(cJSON_AddObjectToObject(definition, "Collider3D"), poser->rig, limb, ragdoll->friction);
  if (limb->parent != TB_NONE)
    describe_joint(cJSON_AddObjectToObject(definition, "Joint3D"), poser, limb, &limbs->items[limb->parent]);
  return definition;
}

TbValue *tb_ragdoll_plan(TbWorld *world, TbEntity model) {
  const TbRig *rig = tb_rig_require(world, model);
  int slot = tb_slot_of(model);
  const TbRagdoll *ragdoll =
      rig ? tb_record_require_trait(world, find_owner(world, slot), TB_RAGDOLL_3D) : NULL;
  if (!ragdoll) return NULL;
  TbLimbs limbs = tb_limbs_find(rig, tb_model_hidden(world, slot, rig));
  TbPoser *poser = tb_poser_open(world, slot, rig, 1);
  TbValue *plan = limbs.count > 0 ? cJSON_CreateArray() : NULL;
  tb_array_each (limb, &limbs) {
    TbValue *item = cJSON_CreateObject();
    cJSON_AddItemToObject(item, "definition", describe_limb(poser, &limbs, limb, ragdoll));
    if (limb->parent != TB_NONE) cJSON_AddNumberToObject(item, "parent", limb->parent + 1);
    cJSON_AddItemToArray(plan, item);
  }
  tb_array_free(&limbs);
  if (!plan)
    tb_text_append(tb_world_new_error_at(world, slot),
                   "a ragdoll needs from 1 to %d bones or nodes with vertices that are shown",
                   TB_MAX_SKIN_JOINTS);
  return plan;
}

static void refilter(TbWorld *world, int slot) {
  tb_world_mark(world, slot, TB_DIRTY_FILTER);
  tb_each_child (child, world, slot) {
    if (!tb_record_trait(tb_record(world, child), TB_RIGID_BODY_3D)) refilter(world, child);
  }
}

static void set_limp(TbWorld *world, int owner, TbRagdoll *ragdoll, bool is_limp) {
  TbRigidBody *body = tb_record_trait(tb_record(world, owner), TB_RIGID_BODY_3D);
  TbCharacter *controller = tb_record_trait(tb_record(world, owner), TB_CHARACTER_3D);
  ragdoll->is_limp = is_limp;
  if (is_limp) ragdoll->was_dynamic = body && body->type == TB_DYNAMIC;
  if (body && ragdoll->was_dynamic) body->type = is_limp ? TB_KINEMATIC : TB_DYNAMIC;
  if (body) body->velocity = body->angular_velocity = TB_ZERO;
  if (controller) {
    controller->velocity = controller->knock = controller->drift = TB_ZERO;
    controller->jump = controller->is_rising = false;
    controller->air_time = 0;
  }
  tb_world_mark(world, owner, TB_DIRTY_BODY | TB_DIRTY_VELOCITY);
  refilter(world, owner);
}

void tb_ragdoll_go_limp(TbWorld *world, TbEntity model) {
  int owner = find_owner(world, tb_slot_of(model)), limb = find_first_limb(world, tb_slot_of(model));
  TbRagdoll *ragdoll = tb_record_trait(tb_record(world, owner), TB_RAGDOLL_3D);
  if (!ragdoll || limb == TB_NONE) return;
  ragdoll->lift =
      tb_clamp(tb_frame_in_world(world, owner).position.y - tb_frame_in_world(world, limb).position.y,
               -TB_MAX_POSITION, TB_MAX_POSITION);
  set_limp(world, owner, ragdoll, true);
}

static double lowest_of_limbs(const TbWorld *world, int model) {
  double lowest = INFINITY;
  tb_each_link (child, link, world, model) {
    const TbCollider *collider =
        link->is_limb ? tb_record_trait(tb_record(world, child), TB_COLLIDER_3D) : NULL;
    TbAffine frame = tb_affine_from_frame(tb_frame_in_world(world, child));
    for (int row = 0; collider && row < collider->points.rows; row++) {
      const double *p = &collider->points.numbers[(size_t)row * 3];
      lowest = tb_min(lowest, tb_affine_apply(&frame, tb_vec3(p[0], p[1], p[2])).y);
    }
  }
  return lowest;
}

// How far the owner must go in the world, for the model's feet to be on the floor under its first limb.
static TbVec3 find_stand(const TbWorld *world, int model, const TbRig *rig, double floor) {
  int limb = find_first_limb(world, model);
  floor = tb_max(floor, lowest_of_limbs(world, model));
  if (limb == TB_NONE || !isfinite(floor)) return TB_ZERO;
  const TbNodeLink *link = tb_record_trait(tb_record(world, limb), TB_MODEL_NODE);
  int node = tb_rig_node(rig, link->node_name);
  TbVec3 feet = node == TB_NONE ? TB_ZERO : rig->model->nodes.items[node].rest.translation;
  TbAffine frame = tb_affine_from_frame(tb_frame_in_world(world, model));
  feet = tb_rotate(tb_model_facing(tb_record(world, model)), feet);
  feet = tb_affine_apply(&frame, tb_vec3(feet.x, rig->rest_bounds.low.y, feet.z));
  TbVec3 hips = tb_frame_in_world(world, limb).position;
  return tb_sub(tb_vec3(hips.x, floor + CLEARANCE, hips.z), feet);
}

static bool is_below_a_limb(const TbPoser *poser, const TbInts *limbs, int node) {
  tb_array_each (limb, limbs) {
    if (node > *limb && node < poser->rig->model->nodes.items[*limb].end) return true;
  }
  return false;
}

// `shift` is how far the model is about to move, in its own axes.
static void keep_fallen_pose(TbPoser *poser, TbModelAnimator *animator, TbVec3 shift) {
  TbInts limbs = {0};
  TB_ARRAY(double) rows = {0};
  tb_each_link (child, link, poser->world, poser->slot) {
    int node = link->is_limb ? tb_rig_node(poser->rig, link->node_name) : TB_NONE;
    if (node != TB_NONE && limbs.count < TB_MAX_SKIN_JOINTS) tb_array_push(&limbs, node);
  }
  tb_array_each (node, &limbs) {
    int parent = poser->rig->model->nodes.items[*node].parent;
    TbAffine matrix = *tb_poser_node(poser, *node);
    TbAffine undo = tb_affine_invert(parent == TB_NONE ? &poser->facing : tb_poser_node(poser, parent));
    if (!is_below_a_limb(poser, &limbs, *node)) matrix.translation = tb_sub(matrix.translation, shift);
    matrix = tb_affine_compose(&undo, &matrix);
    TbFrame local = tb_affine_to_frame(&matrix);
    TbVec3 p = tb_limit(local.position, TB_MAX_SIZE);
    TbQuat q = local.rotation;
    double row[TB_FALLEN_COLUMNS] = {*node, p.x, p.y, p.z, q.x, q.y, q.z, q.w};
    // A table that is saved has two rows or more.
    for (int i = 0; i < TB_FALLEN_COLUMNS * (limbs.count == 1 ? 2 : 1); i++)
      tb_array_push(&rows, row[i % TB_FALLEN_COLUMNS]);
  }
  tb_table_store(poser->world->pools, &animator->fallen_pose,
                 (TbTable){rows.items, rows.count / TB_FALLEN_COLUMNS, rows.count ? TB_FALLEN_COLUMNS : 0});
  tb_array_free(&limbs);
  tb_array_free(&rows);
}

void tb_ragdoll_rise(TbWorld *world, TbEntity model, double floor, double seconds) {
  int slot = tb_slot_of(model), owner = find_owner(world, slot);
  TbRagdoll *ragdoll = tb_record_trait(tb_record(world, owner), TB_RAGDOLL_3D);
  TbModelAnimator *animator = tb_record_trait(tb_record(world, slot), TB_MODEL_ANIMATOR);
  const TbRig *rig = tb_rig_at(world, slot);
  if (!ragdoll || !animator || !rig) return;
  TbVec3 stand = find_stand(world, slot, rig, floor);
  TbFrame frame = tb_frame_in_world(world, slot);
  TbVec3 shift = tb_frame_localize(frame, (TbPose){tb_add(frame.position, stand), frame.rotation}).position;
  keep_fallen_pose(tb_poser_open(world, slot, rig, 1), animator, shift);
  animator->rise_time = 0;
  animator->rise_length = seconds;
  set_limp(world, owner, ragdoll, false);
  TbVec3 place = tb_limit(tb_add(tb_frame_in_world(world, owner).position, stand), TB_MAX_POSITION);
  tb_entity_teleport(world, tb_record(world, owner)->entity, place.x, place.y, place.z);
}
