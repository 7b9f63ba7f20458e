// Tables of a struct's members, from which it is both written and read. Each table first defines OWNER as its
// struct, and has a row of zeros at its end.
//
// A member is left out where it equals that of a base. The reader starts from the same base: zeros, or what
// can be worked out from the rest of the state.
#pragma once

#include "scene/saved/loading.h"
#include "scene/saved/writer.h"

// Of a member, or of each of its elements.
typedef enum TbElement {
  TB_ELEMENT_DOUBLE,
  TB_ELEMENT_FLOAT,
  TB_ELEMENT_ROTATION, // the four doubles of a unit quaternion
  TB_ELEMENT_BOOL,
  TB_ELEMENT_INT, // or an enum
  TB_ELEMENT_BYTE,
  TB_ELEMENT_UINT32,
  TB_ELEMENT_UINT64, // under 2^53, as handles and serials are
  TB_ELEMENT_DIGEST, // any 64 bits, in hexadecimal
} TbElement;

// Which components of a vector must be zero in 2D.
typedef enum TbPlanarity { TB_ANY_WAY, TB_IN_PLANE, TB_ABOUT_Z } TbPlanarity;

typedef struct TbMember {
  const char *name;
  TbElement element;
  TbPlanarity planarity;
  size_t offset, size;
  double min, max;
  const char *const *names; // of an enum's values, from 0 to `max`
} TbMember;

#define TB_MAX_WHOLE (0x1p53 - 1)

// clang-format off
#define ELEMENT_OF(member) _Generic(((OWNER *)0)->member,                                                    \
  double: TB_ELEMENT_DOUBLE, double *: TB_ELEMENT_DOUBLE, TbVec3: TB_ELEMENT_DOUBLE,                         \
  float: TB_ELEMENT_FLOAT, float *: TB_ELEMENT_FLOAT, TbQuat: TB_ELEMENT_ROTATION, bool: TB_ELEMENT_BOOL,    \
  int: TB_ELEMENT_INT, uint8_t: TB_ELEMENT_BYTE, uint8_t *: TB_ELEMENT_BYTE, uint32_t: TB_ELEMENT_UINT32,    \
  int64_t: TB_ELEMENT_UINT64, uint64_t: TB_ELEMENT_UINT64, uint64_t *: TB_ELEMENT_UINT64)
#define MEMBER_AS(kind, label, member, ...)                                                                  \
  {.name = (label), .element = (kind), .offset = offsetof(OWNER, member), .size = sizeof(((OWNER *)0)->member), __VA_ARGS__}
// clang-format on

#define RANGED(label, member, low, high)                                                                     \
  MEMBER_AS(ELEMENT_OF(member), label, member, .min = (low), .max = (high))
#define SIGNED(label, member, limit) RANGED(label, member, -(limit), limit)
#define FLAG(label, member) RANGED(label, member, 0, 1)
#define WHOLE(label, member) RANGED(label, member, 0, TB_MAX_WHOLE)
#define ROTATION(label, member) SIGNED(label, member, 2)
#define LINEAR(label, member, limit)                                                                         \
  MEMBER_AS(ELEMENT_OF(member), label, member, .min = -(limit), .max = (limit), .planarity = TB_IN_PLANE)
#define ANGULAR(label, member, limit)                                                                        \
  MEMBER_AS(ELEMENT_OF(member), label, member, .min = -(limit), .max = (limit), .planarity = TB_ABOUT_Z)
#define DIGEST(label, member) MEMBER_AS(TB_ELEMENT_DIGEST, label, member, .min = 0)
#define NAMED(label, member, list)                                                                           \
  MEMBER_AS(TB_ELEMENT_INT, label, member, .max = TB_COUNT(list) - 1, .names = (list))

// The widest that the simulation's numbers may be, in metres, kilograms and seconds.
#define TB_SAVED_LENGTH 1e13
#define TB_SAVED_SPEED 1e11
#define TB_SAVED_LOAD 1e30

// Stops the build when a struct grows, until someone has decided whether the new member is state.
#define TB_SAVED_STRUCT(Type, bytes)                                                                         \
  _Static_assert(sizeof(void *) != 8 || sizeof(Type) == (bytes),                                             \
                 #Type " has changed: save what is new here, unless it is derived, and then mend this size")

// `base` is NULL for zeros.
void tb_write_members(TbWriter *writer, const TbMember *table, const void *data, const void *base);
// Overlays `data` with the members that an object has, and passes over its other keys.
void tb_read_members(TbLoading *loading, const TbMember *table, void *data, const TbValue *object);
// NULL if the table, which may be NULL, has no such row.
const TbMember *tb_member_named(const TbMember *table, const char *name);
// Warns of each key that is neither in the table nor among `others`, which end with NULL.
void tb_warn_of_unknown_keys(TbLoading *loading, const TbValue *object, const char *owner,
                             const TbMember *table, const char *const *others);
