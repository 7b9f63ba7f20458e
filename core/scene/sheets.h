// Reading a SpriteAnimator's sheet and clips.
#pragma once

#include "features/sprites/sheet.h"
#include "scene/reader.h"

// For an entity that has all its traits: reads what its SpriteAnimator names, if it has one.
void tb_bind_sprite(TbReader *reader, int slot);
// A checked write of `sheet`, `clips` or `clip`, which trades that field with `draft`, where it was parsed.
bool tb_sprite_set(TbWorld *world, int slot, const TbField *field, TbSpriteAnimator *draft);

void tb_read_aseprite(TbReader *reader, const char *path, TbSheet *sheet);
// Adds to the sheet's clips, and changes those that it has.
void tb_read_clips(TbReader *reader, const TbValue *clips, TbSheet *sheet);

// A whole number in a range, or `min` after a fault. The key must be there.
int tb_read_whole(TbReader *reader, const TbValue *object, const char *key, double min, double max);
// The index of the string among `names`. TB_NONE if the key is absent, or after a fault.
int tb_read_option(TbReader *reader, const TbValue *object, const char *key, const char *const *names,
                   int count);
