// The drawing calls of scripts. One is made at once, or is kept to be made among the sprites of each view.
#pragma once

#include "player/pen.h"

typedef struct TbCall TbCall;

typedef struct TbCallPart {
  const void *bytes;
  size_t size;
} TbCallPart;

struct TbCall {
  // A shading, if there is one, has only its material.
  void (*draw)(TbPlayer *player, const TbCall *call, TbShading *shading);
  TbPen pen;
  double numbers[5];
  const TbImage *image;
  TbCallPart parts[3]; // what else it needs, which is copied if it is kept
};

typedef struct TbKeptCall {
  TbCall call;
  TbTransform2D transform;
  double order;
  int sequence, scope;
} TbKeptCall;

typedef struct TbKeptScope {
  TbClips clips;
  TbShaderMaterial material;
  int serial; // of the pen's state
} TbKeptScope;

// All zero is ready for use.
typedef struct TbKeptCalls {
  TB_ARRAY(TbKeptCall) calls;
  TB_ARRAY(TbKeptScope) scopes;
  bool is_sorted;
} TbKeptCalls;

void tb_call_submit(TbPlayer *player, const TbCall *call);
// Makes the kept calls from `first` on whose order is under `order`, and returns the first that is left.
int tb_calls_draw_below(TbPlayer *player, int first, double order);
// Sorts the kept calls, and gives the index of the first that has at least this order.
int tb_calls_first_from(TbKeptCalls *kept, double order);
void tb_calls_free(TbKeptCalls *kept);
