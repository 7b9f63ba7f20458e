// Checks of the names in game.json's "input".
#pragma once

#include "scene/reader.h"

// Only SDL knows the names of keys, so any will pass.
void tb_check_control(TbReader *reader, TbValue *value);
void tb_check_axis(TbReader *reader, TbValue *value);
