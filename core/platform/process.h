// The running program. This is linked into the program, and not into the library.
#pragma once

// Call first. A write past the limit on a file's size then fails, as on a full disk, and does not end it.
void tb_process_prepare(void);
// The folder that holds the program's own file. The caller frees it. On failure it returns NULL and sets
// `fault`.
char *tb_process_folder(const char **fault);
