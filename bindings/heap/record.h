// What one table, function or coroutine held at some moment, as a run of words. Each word that is not a Lua
// value reads as a number, so the objects that a record refers to can be found with no regard to its kind.
#pragma once

#include "base/memory.h"
#include "heap/layout.h"

typedef TB_ARRAY(TbLuaValue) TbWords;

// Every record starts with its object, and then its length in words.
enum { TB_RECORD_OBJECT, TB_RECORD_LENGTH, TB_RECORD_HEAD };

// An upvalue that was open in a record, and has closed since. It cannot open again, so another takes its
// place.
typedef struct TbLapse {
  uintptr_t address;
  TbLuaThread *thread;
  int slot;
} TbLapse;

typedef struct TbRestoring {
  lua_State *lua;
  TB_ARRAY(TbLapse) lapses;
  bool has_rejoined; // some function has other upvalues than compiled code takes it to have
} TbRestoring;

typedef struct TbRecordEntry {
  TbLuaValue *value, *key; // no key in the array
} TbRecordEntry;

// Steps through a table's record, from an entry that is all zero. False past the last.
bool tb_record_next_entry(TbLuaValue *record, TbRecordEntry *entry);

void tb_record_write(TbWords *words, TbLuaValue object);
// `spare` is scratch.
bool tb_record_is_current(const TbLuaValue *record, TbWords *spare);
// Coroutines go first, and then `lapses` is sorted for the functions.
void tb_record_restore(TbRestoring *restoring, const TbLuaValue *record);
int tb_lapse_compare(const void *a, const void *b);
