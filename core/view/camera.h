// What the files that move cameras and look through them share.
#pragma once

#include "tumble/camera.h"
#include "view/lens.h"
#include "world/world.h"

TbVec3 tb_screen_of(const TbWorld *world);
// The nearest centre from which a 2D camera sees nothing outside its bounds.
TbVec3 tb_camera_confine(const TbCamera *camera, TbVec3 center, double zoom, double angle, TbVec3 screen);
// How far a 2D camera turns its view, when its entity has this rotation in the world.
double tb_camera_angle(const TbCamera *camera, TbQuat rotation);
// The tangents of half a 3D camera's field of view.
TbVec3 tb_camera_spread(const TbCamera *camera, TbVec3 screen);
// How much of the way from `from` to `to` a ball of this radius can go before it meets a wall, from 0 to 1.
double tb_camera_clearance(TbWorld *world, TbEntity target, TbVec3 from, TbVec3 to, double radius);
// Where the first tick would put a camera, if no wall were in its way. It changes nothing.
TbPose tb_camera_first_pose(TbWorld *world, int slot, int dimensions);
void tb_cameras_aim_defaults(TbWorld *world);
// For the dimensions that have no camera.
TbViews *tb_default_views(TbWorld *world);
