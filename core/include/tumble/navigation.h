// Ways over the static colliders in 3D, and the characters that follow them. Up is +Y.
#pragma once

#include "tumble/paths.h"

/// What a mesh of the ground is made for.
typedef struct TbWalker {
  double radius, height;
  double step_height;    ///< the highest ledge that it gets onto
  double slope_degrees;  ///< the steepest ground that it walks up
  uint32_t groups, mask; ///< as a collider's: only what that would hit counts
} TbWalker;

/// A person with no width, whom every collider stops.
TB_API void tb_walker_default(TbWorld *world, TbWalker *walker);
/// Points on the ground, from under `from` to under `to`. NULL with an error if the query is not valid.
TB_API const TbRoute *tb_navigation_find(TbWorld *world, const TbVec3 *from, const TbVec3 *to,
                                         const TbWalker *walker);

typedef enum TbAgentState { TB_AGENT_IDLE, TB_AGENT_MOVING, TB_AGENT_ARRIVED, TB_AGENT_BLOCKED } TbAgentState;

enum { TB_PLAN_POINTS = 10 };

/// The start of an agent's path, in metres. It holds nothing of the mesh, which is only a cache.
typedef struct TbPlan {
  TbVec3 points[TB_PLAN_POINTS]; ///< where it stood, and then the corners
  int count, next;
  double beyond;    ///< the length of the path after the last of those
  double shortfall; ///< from the path's end to the goal, across the map
  double life;      ///< seconds until it is made again
  TbVec3 goal;
  TbEntity target;
  bool is_whole; ///< it leads to the goal, and not just as near as it can
} TbPlan;

/// The NavigationAgent3D trait.
typedef struct TbAgent {
  char *target;
  TbVec3 destination;
  double stop_distance, range, turn_speed;
  bool has_destination, avoids;

  TbAgentState state;
  double distance;
  double headway; ///< the share of its speed that it has lately made along its path
  TbPlan plan;
  bool has_warned;
} TbAgent;

/// Sends an agent after an entity, else to a point, or with neither stops it.
TB_API bool tb_agent_send(TbWorld *world, TbEntity entity, TbEntity target, const TbVec3 *point);

typedef enum TbNavigationLine { TB_LINE_MESH_EDGE, TB_LINE_MESH_BORDER, TB_LINE_PATH } TbNavigationLine;
typedef void TbLineDrawer(void *context, const TbVec3 *from, const TbVec3 *to, TbNavigationLine kind);

/// For the debug view: the mesh round each agent and wherever paths have been sought, and the agents' paths.
TB_API void tb_navigation_draw(TbWorld *world, TbLineDrawer *draw, void *context);
