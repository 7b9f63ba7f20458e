// Tumble's C API. The Lua bindings take their FFI declarations from these headers.
//
// A call that can fail returns false, NULL or TB_NO_ENTITY, leaves the world as it was, and puts the reason
// in tb_world_error. Lengths are in world units, times in seconds and angles in radians. Worlds share no
// state. Use each from one thread at a time; a step may start threads of its own.
#pragma once

#include "tumble/animator.h"
#include "tumble/audit.h"
#include "tumble/authoring.h"
#include "tumble/camera.h"
#include "tumble/character.h"
#include "tumble/effects.h"
#include "tumble/entity.h"
#include "tumble/fields.h"
#include "tumble/files.h"
#include "tumble/focus.h"
#include "tumble/image.h"
#include "tumble/inspect.h"
#include "tumble/light.h"
#include "tumble/particles.h"
#include "tumble/paths.h"
#include "tumble/physics.h"
#include "tumble/platform.h"
#include "tumble/query.h"
#include "tumble/renderable.h"
#include "tumble/saved_state.h"
#include "tumble/scene.h"
#include "tumble/schema.h"
#include "tumble/scrutiny.h"
#include "tumble/snapshot.h"
#include "tumble/sprite.h"
#include "tumble/text.h"
#include "tumble/tilemap.h"
#include "tumble/traits.h"
#include "tumble/types.h"
#include "tumble/value.h"
#include "tumble/vehicle.h"
#include "tumble/world.h"
