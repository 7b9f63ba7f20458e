// Cameras follow their targets, once a tick.
#include "view/camera.h"

#include "world/hierarchy.h"

static const double STEEPEST_PITCH = TB_PI / 2 - 0.01;
static const double BACKING_OUT_TIME = 0.3; // once a wall is out of the way
static const double FAINTEST_SHAKE = 1e-4;

typedef struct Pursuit {
  TbWorld *world;
  int slot;
  TbCamera *camera;
  TbFrame target; // where it was last seen, if it is gone
  TbVec3 velocity;
  bool is_found;
  bool cuts;     // straight to its place, with no easing
  TbPose *trial; // if set, it takes the pose in place of the entity
} Pursuit;

// The share of a gap that this tick closes.
static double easing(const Pursuit *pursuit, double time) {
  return pursuit->cuts || time == 0 ? 1 : 1 - exp(-pursuit->world->tick_length / time);
}

static bool has_jumped(const TbWorld *world, int slot) {
  for (; slot != TB_NONE; slot = tb_record(world, slot)->parent) {
    const TbPlacement *placement = tb_record_trait(tb_record(world, slot), TB_TRANSFORM);
    if (placement->jumped && placement->moved_tick == world->tick) return true;
  }
  return false;
}

// A target that has gone is ordinary. One that never comes is likely to be misspelt.
static int find_target(TbWorld *world, int slot, TbCamera *camera) {
  if (!camera->target) return TB_NONE;
  TbEntity found = tb_world_find(world, camera->target);
  int target = tb_world_slot(world, found);
  bool is_own = tb_entity_is_within(world, found, tb_record(world, slot)->entity);
  if (target != TB_NONE && !is_own) return target;
  if (!camera->memory.has_warned && (is_own || !camera->memory.has_target)) {
    camera->memory.has_warned = true;
    tb_world_warn(world, slot, "its camera cannot follow \"%s\": %s", camera->target,
                  is_own ? "that would move along with it; put the camera on an entity of its own"
                         : "no entity has that id");
  }
  return TB_NONE;
}

static Pursuit begin(TbWorld *world, int slot, TbCamera *camera) {
  TbCameraMemory *memory = &camera->memory;
  int target = find_target(world, slot, camera);
  Pursuit pursuit = {
      world, slot, camera, {memory->anchor, TB_NO_ROTATION, TB_ONES}, .cuts = !memory->has_run};
  if (target == TB_NONE) return pursuit;
  TbEntity entity = tb_record(world, target)->entity;
  pursuit.is_found = true;
  pursuit.target = tb_frame_as_drawn(world, target);
  pursuit.cuts = !memory->has_target || (entity == memory->followed && has_jumped(world, target));
  if (!pursuit.cuts && entity == memory->followed)
    pursuit.velocity = tb_scale(tb_sub(pursuit.target.position, memory->anchor), 1 / world->tick_length);
  memory->has_target = true;
  memory->followed = entity;
  memory->anchor = pursuit.target.position;
  return pursuit;
}

static void place(const Pursuit *pursuit, TbPose pose, int dimensions) {
  if (pursuit->trial) {
    *pursuit->trial = pose;
    return;
  }
  tb_placement_set(pursuit->world, pursuit->slot, pose, dimensions);
  if (pursuit->cuts) tb_placement_jump(pursuit->world, pursuit->slot);
  tb_world_mark(pursuit->world, pursuit->slot, TB_DIRTY_POSE);
}

// Returns the angle of the view.
static double turn_2d(const Pursuit *pursuit, TbQuat *rotation) {
  const TbCamera *camera = pursuit->camera;
  double angle = tb_camera_angle(camera, *rotation);
  if (camera->rotation != TB_TURN_TARGET) return angle;
  double turn = remainder(tb_camera_angle(camera, pursuit->target.rotation) - angle, 2 * TB_PI);
  angle += turn * easing(pursuit, camera->turn_smoothing);
  *rotation = tb_quat_from_angles(tb_vec3(0, 0, angle));
  return angle;
}

static void follow_2d(const Pursuit *pursuit) {
  TbCamera *camera = pursuit->camera;
  TbCameraMemory *memory = &camera->memory;
  memory->zooms[1] = memory->has_run ? memory->zooms[0] : camera->zoom;
  memory->zooms[0] = camera->zoom;
  if (!pursuit->is_found) return;
  TbPose pose = tb_frame_pose(tb_frame_in_world(pursuit->world, pursuit->slot));
  double angle = turn_2d(pursuit, &pose.rotation);
  TbVec3 offset = angle == 0 ? camera->offset : tb_rotate(pose.rotation, camera->offset);
  TbVec3 goal = tb_add(tb_add(memory->anchor, offset), tb_times(pursuit->velocity, camera->look_ahead));
  TbVec3 slack = tb_scale(camera->dead_zone, pursuit->cuts ? 0 : 0.5);
  memory->focus = tb_lowest(tb_highest(memory->focus, tb_sub(goal, slack)), tb_add(goal, slack));
  TbVec3 center = tb_camera_confine(camera, memory->focus, camera->zoom, angle, tb_screen_of(pursuit->world));
  pose.position = tb_lerp(pose.position, center, easing(pursuit, camera->smoothing));
  place(pursuit, pose, 2);
}

static double yaw_along(TbVec3 direction) { return atan2(-direction.x, -direction.z); }

static TbQuat rotation_of(double yaw, double pitch) {
  return tb_quat_multiply(tb_quat_from_angles(tb_vec3(0, yaw, 0)), tb_quat_from_angles(tb_vec3(pitch, 0, 0)));
}

// A target that points nearly straight up or down has no heading to speak of.
static void swing_behind(const Pursuit *pursuit) {
  TbCamera *camera = pursuit->camera;
  TbVec3 ahead = tb_rotate(pursuit->target.rotation, tb_vec3(0, 0, -1));
  if (fabs(ahead.y) > 0.95) return;
  double turn = remainder(yaw_along(ahead) - camera->yaw, 2 * TB_PI);
  camera->yaw = tb_angle_add(camera->yaw, turn * easing(pursuit, camera->turn_smoothing));
}

// A model's origin is at its feet, where any kerb would hide it.
static TbVec3 middle_of_target(const Pursuit *pursuit) {
  TbFrame target = pursuit->target;
  if (!pursuit->is_found) return target.position;
  const TbRecord *record = tb_record(pursuit->world, tb_slot_of(pursuit->camera->memory.followed));
  const TbCollider *collider = tb_record_trait(record, TB_COLLIDER_3D);
  if (!collider) return target.position;
  return tb_add(target.position, tb_rotate(target.rotation, tb_times(collider->offset, target.scale)));
}

// It darts in ahead of a wall, and backs out gently.
static TbVec3 stand_back(const Pursuit *pursuit, TbVec3 back) {
  TbCamera *camera = pursuit->camera;
  TbCameraMemory *memory = &camera->memory;
  TbVec3 pivot = memory->eased, arm = tb_scale(back, camera->distance);
  double clear = 1;
  if (camera->avoids_walls) {
    // The ball holds the corners of the near plane. The first is larger, so that the second starts free.
    TbVec3 spread = tb_camera_spread(camera, tb_screen_of(pursuit->world));
    double radius = 1.25 * camera->near * sqrt(1 + tb_length_squared(spread));
    TbEntity target = memory->followed;
    TbVec3 middle = middle_of_target(pursuit);
    pivot = tb_lerp(middle, pivot, tb_camera_clearance(pursuit->world, target, middle, pivot, 1.25 * radius));
    clear = tb_camera_clearance(pursuit->world, target, pivot, tb_add(pivot, arm), radius);
  }
  memory->reach = tb_min(clear, memory->reach + (clear - memory->reach) * easing(pursuit, BACKING_OUT_TIME));
  return tb_add_scaled(pivot, arm, memory->reach);
}

static void follow_3d(const Pursuit *pursuit) {
  TbCamera *camera = pursuit->camera;
  TbCameraMemory *memory = &camera->memory;
  TbCameraMode mode = camera->mode;
  if (!pursuit->is_found && (mode == TB_CAMERA_FOLLOW || mode == TB_CAMERA_FIXED)) return;
  if (mode == TB_CAMERA_FOLLOW) swing_behind(pursuit);
  camera->pitch = tb_clamp(camera->pitch, -STEEPEST_PITCH, STEEPEST_PITCH);
  TbPose pose = {tb_frame_in_world(pursuit->world, pursuit->slot).position,
                 rotation_of(camera->yaw, camera->pitch)};
  TbVec3 goal = tb_add(memory->anchor, tb_rotate(rotation_of(camera->yaw, 0), camera->offset));
  bool is_tight = mode == TB_CAMERA_FIRST_PERSON;
  memory->eased = tb_lerp(memory->eased, goal, easing(pursuit, is_tight ? 0 : camera->smoothing));
  if (mode == TB_CAMERA_FIXED) {
    TbVec3 sight = tb_sub(memory->eased, pose.position);
    camera->yaw = yaw_along(sight);
    camera->pitch = atan2(sight.y, hypot(sight.x, sight.z));
    pose.rotation = rotation_of(camera->yaw, camera->pitch);
  } else if (!is_tight) {
    pose.position = stand_back(pursuit, tb_rotate(pose.rotation, tb_axis(2)));
  } else if (pursuit->is_found) {
    pose.position = goal;
  }
  place(pursuit, pose, 3);
}

static void update(TbWorld *world, int slot, int dimensions) {
  TbCamera *camera = tb_record_trait(tb_record(world, slot), tb_twin(TB_CAMERA_2D, dimensions));
  Pursuit pursuit = begin(world, slot, camera);
  (dimensions == 2 ? follow_2d : follow_3d)(&pursuit);
  camera->memory.has_run = true;
  camera->shake *= camera->shake_time > 0 ? pow(0.05, world->tick_length / camera->shake_time) : 0;
  if (camera->shake < FAINTEST_SHAKE) camera->shake = 0;
}

TbPose tb_camera_first_pose(TbWorld *world, int slot, int dimensions) {
  TbCamera camera = *(TbCamera *)tb_record_trait(tb_record(world, slot), tb_twin(TB_CAMERA_2D, dimensions));
  camera.memory = (TbCameraMemory){.has_warned = true};
  camera.avoids_walls = false;
  TbPose pose = tb_frame_pose(tb_frame_in_world(world, slot));
  Pursuit pursuit = begin(world, slot, &camera);
  pursuit.trial = &pose;
  (dimensions == 2 ? follow_2d : follow_3d)(&pursuit);
  return pose;
}

void tb_cameras_update(TbWorld *world) {
  for (int dimensions = 2; dimensions <= 3; dimensions++) {
    tb_array_each (entry, &world->with_trait[tb_twin(TB_CAMERA_2D, dimensions)].entries) {
      if (entry->entity) update(world, tb_slot_of(entry->entity), dimensions);
    }
  }
  tb_cameras_aim_defaults(world);
}
