#define _GNU_SOURCE // NOLINT: for sched_getaffinity
#include "platform/threads.h"

#include <limits.h>
#include <math.h>
#include <sched.h>
#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

static FILE *open_in(const char *folder, const char *name) {
  char path[PATH_MAX];
  return snprintf(path, sizeof path, "%s/%s", folder, name) < (int)sizeof path ? fopen(path, "re") : NULL;
}

// The number at this place on the file's first line, or 0.
static double number_in(const char *folder, const char *name, int place) {
  char line[64], *rest = line;
  double number = 0;
  FILE *file = open_in(folder, name);
  if (!file) return 0;
  if (fgets(line, sizeof line, file))
    for (int i = 0; i <= place; i++) number = strtod(rest, &rest);
  fclose(file);
  return number;
}

// The least of a group and those above it. A container may see only the upper ones.
static double quota_of(const char *root, const char *group, bool is_version_2) {
  char folder[PATH_MAX];
  int top = snprintf(folder, sizeof folder, "%s/sys/fs/cgroup%s", root, is_version_2 ? "" : "/cpu");
  snprintf(folder + top, sizeof folder - top, "%s", group);
  for (double least = INFINITY;;) {
    double time = number_in(folder, is_version_2 ? "cpu.max" : "cpu.cfs_quota_us", 0);
    double period =
        is_version_2 ? number_in(folder, "cpu.max", 1) : number_in(folder, "cpu.cfs_period_us", 0);
    if (time > 0 && period > 0) least = fmin(least, time / period);
    char *slash = strrchr(folder + top, '/');
    if (!slash) return least;
    *slash = '\0';
  }
}

double tb_processor_quota(const char *root) {
  double least = INFINITY;
  FILE *groups = open_in(root, "proc/self/cgroup");
  if (!groups) return least;
  // Each line is NUMBER:CONTROLLERS:GROUP, and version 2 names no controllers.
  for (char line[PATH_MAX]; fgets(line, sizeof line, groups);) {
    line[strcspn(line, "\n")] = '\0';
    char *group = strchr(line, '/');
    if (!group) continue;
    bool is_version_2 = strncmp(line, "0::", 3) == 0;
    if (is_version_2 || strstr(line, ":cpu:") || strstr(line, ":cpu,"))
      least = fmin(least, quota_of(root, group, is_version_2));
  }
  fclose(groups);
  return least;
}

int tb_processor_count(void) {
  cpu_set_t allowed;
  // That fails if the machine has more processors than the set holds.
  long count = sched_getaffinity(0, sizeof allowed, &allowed) == 0 ? CPU_COUNT(&allowed)
                                                                   : sysconf(_SC_NPROCESSORS_ONLN);
  // Threads beyond a quota would spend it early, and then all would be stopped until its next period.
  return (int)fmax(1, fmin((double)count, tb_processor_quota("")));
}
