#include "platform/windows/system.h"
#include "tumble/platform.h"

double tb_clock_seconds(void) {
  LARGE_INTEGER count, frequency;
  QueryPerformanceCounter(&count);
  QueryPerformanceFrequency(&frequency);
  return (double)count.QuadPart / (double)frequency.QuadPart;
}

void tb_clock_sleep(double seconds) { Sleep((DWORD)(seconds * 1000)); }
