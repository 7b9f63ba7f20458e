// The plain types that the rest of the API passes around.
#pragma once

// TB_FFI is set when these headers are preprocessed for LuaJIT, which has the standard types built in.
#ifdef TB_FFI
#define TB_API
#else
#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>
#ifdef _WIN32
#define TB_API __declspec(dllexport)
#else
#define TB_API __attribute__((visibility("default")))
#endif
#endif

typedef struct TbWorld TbWorld;

/// A generational handle: it stays invalid once its entity is destroyed, even when the slot is reused.
/// The slot is in the low TB_SLOT_BITS, and the whole fits in 53 bits, so a Lua number holds it exactly.
typedef uint64_t TbEntity;
enum { TB_NO_ENTITY = 0, TB_SLOT_BITS = 22 };

/// A list that the world owns. It lasts until the next call that returns a list.
typedef struct TbEntityList {
  TbEntity *items;
  int count, capacity;
} TbEntityList;

/// In 2D, z is 0 in lengths and is the only component of rotations.
typedef struct TbVec3 {
  double x, y, z;
} TbVec3;

typedef struct TbQuat {
  double x, y, z, w;
} TbQuat;

/// Maps a local point by scaling it, then rotating it, then adding the position.
typedef struct TbFrame {
  TbVec3 position;
  TbQuat rotation;
  TbVec3 scale;
} TbFrame;
