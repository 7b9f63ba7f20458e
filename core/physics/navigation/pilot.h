// An agent as the physics has it in this step. Lengths are in metres.
#pragma once

#include "physics/navigation/navmesh.h"

// A collider, seen as an upright cylinder.
typedef struct TbBulk {
  TbVec3 feet;
  double radius, height;
} TbBulk;

TbBulk tb_bulk_of(const TbFixture *fixture);

typedef struct TbPilot {
  TbAgent *agent;
  TbCharacter *controller;
  const TbFixture *fixture;
  TbBulk bulk;
  double speed;          // its greatest
  double left;           // of its way, until it stops
  TbVec3 wish, velocity; // along its path, and after giving way to others
  TbVec3 own_move;       // the controller's, which it gets back
} TbPilot;

// False unless the entity is a character with a controller, and on its feet. `why` says what it lacks.
bool tb_pilot_begin(TbPilot *pilot, TbSpace *space, TbEntity entity, const char **why);
TbNavmesh *tb_pilot_navmesh(const TbPilot *pilot, TbSpace *space);
// It walks onto or over what is no higher than this.
double tb_pilot_highest_kerb(const TbPilot *pilot, const TbSpace *space);
// Across the map, in the last step.
TbVec3 tb_fixture_velocity_across(const TbSpace *space, const TbFixture *fixture);
