// What the runtime asks of the operating system.
#pragma once

#include "tumble/types.h"

/// Seconds from an arbitrary start, on a clock that never goes back.
TB_API double tb_clock_seconds(void);
TB_API void tb_clock_sleep(double seconds);

enum { TB_PROGRAM_NOT_STARTED = 127 };
/// Runs a program, with no shell between, and returns its exit status. The list ends with NULL.
TB_API int tb_program_run(const char *const *arguments);

typedef enum TbUserFolder {
  TB_USER_DATA,  ///< for what the user would miss, such as a player's progress
  TB_USER_STATE, ///< for what a program keeps between its runs, such as unsaved edits
} TbUserFolder;

/// Where programs keep this user's files, or NULL if the user has no home. The folder may not exist yet. The
/// text lasts until the next call.
TB_API const char *tb_user_folder(TbUserFolder kind);

/// Has the LuaJIT of this process take `math.sin`, `^` and the like from Tumble, whose results are the same
/// on every machine. Flush its compiled code afterwards.
TB_API void tb_libm_lend_to_lua(void);
