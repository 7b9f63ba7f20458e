#include "providers/registry.h"

#include "tumble/world.h"

TbWorld *tb_world_create(void) { return tb_world_create_on(&tb_chipmunk_provider, &tb_ode_provider); }
