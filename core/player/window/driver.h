#pragma once

// Mesa never frees a few blocks that its globals point to, and they look like leaks once it is unloaded.
// Keeping it loaded lets the leak checker run with nothing suppressed. Call this with a context open.
void tb_driver_keep_loaded(void);
