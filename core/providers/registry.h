// The providers that Tumble is built with. A new one is a folder beside these, and a line here.
#pragma once

#include "physics/seam/provider.h"

extern const TbProvider tb_chipmunk_provider;
extern const TbProvider tb_ode_provider;
