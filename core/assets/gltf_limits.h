// Measures a glTF or GLB file from its JSON alone, as a small one can use its meshes any number of times.
#pragma once

#include "base/text.h"

// On failure the reason is appended to `why`.
bool tb_gltf_is_within_limits(const char *file, TbText *why);
