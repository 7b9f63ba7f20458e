#define _GNU_SOURCE // NOLINT: for sched_setaffinity
#include "process.h"

#include "base/file.h"
#include "base/workers.h"
#include "platform/threads.h"

#include <fenv.h>
#include <ftw.h>
#include <sched.h>
#include <stdatomic.h>
#include <sys/stat.h>

enum { THREADS = 8, MOST_ITEMS = 3000 };

typedef struct Tally {
  int visits[MOST_ITEMS];
  int totals[TB_MAX_WORKERS]; // unguarded, since no two calls have one number at a time
} Tally;

static void visit(void *context, int first, int end, int worker) {
  Tally *tally = context;
  for (int i = first; i < end; i++) tally->visits[i]++, tally->totals[worker]++;
}

static bool visits_each_once(int count, int grain) {
  Tally tally = {0};
  tb_parallel_for(visit, &tally, count, grain);
  int total = 0;
  for (int i = 0; i < TB_MAX_WORKERS; i++) total += tally.totals[i];
  for (int i = 0; i < MOST_ITEMS; i++)
    if (tally.visits[i] != (i < count)) return false;
  return total == count;
}

typedef struct Meeting {
  atomic_int arrived;
  int expected, roundings[TB_MAX_WORKERS];
} Meeting;

static void attend(void *context, int first, int end, int worker) {
  Meeting *meeting = context;
  volatile float one = 1, tiny = 1e-20f;
  meeting->roundings[worker] = one + tiny > one ? FE_UPWARD : FE_TONEAREST;
  meeting->arrived += end - first;
  for (int i = 0; i < 1000 && meeting->arrived < meeting->expected; i++) nap();
}

// Has every thread take one item. One that was just falling asleep sits a loop out, so it tries again.
static bool all_meet(int threads) {
  for (int attempt = 0; attempt < 30; attempt++) {
    Meeting meeting = {.expected = threads};
    memset(meeting.roundings, -1, sizeof meeting.roundings);
    tb_parallel_for(attend, &meeting, threads, 1);
    int present = 0;
    for (int i = 0; i < threads; i++) present += meeting.roundings[i] == fegetround();
    if (present == threads) return true;
  }
  return false;
}

TEST(each_item_is_done_once_whatever_the_count_and_grain) {
  static const int grains[] = {0, 1, 2, 7, 64, 1000, INT32_MAX};
  for (int count = 0; count < MOST_ITEMS; count += 1 + count / 20)
    for (int i = 0; i < TB_COUNT(grains); i++) assert_true(visits_each_once(count, grains[i]));
}

TEST(every_thread_works_and_rounds_as_the_caller_does) {
  assert_true(all_meet(THREADS));
#ifdef __x86_64__
  fesetround(FE_UPWARD);
  bool all_round_up = all_meet(THREADS);
  fesetround(FE_TONEAREST);
  assert_true(all_round_up);
  assert_true(all_meet(THREADS));
#endif
}

static void loop_inside(void *failures, int first, int end, int worker __attribute__((unused))) {
  for (int i = first; i < end; i++) *(atomic_int *)failures += !visits_each_once(100 + i, 1);
}

static void loop_often(void *failures) { loop_inside(failures, 0, 1000, 0); }

TEST(loops_may_nest_and_come_from_several_threads) {
  atomic_int failures = 0;
  TbThread *hosts[3];
  for (int i = 0; i < TB_COUNT(hosts); i++) hosts[i] = tb_thread_start(loop_often, &failures);
  for (int i = 0; i < 10; i++) tb_parallel_for(loop_inside, &failures, 64, 1);
  for (int i = 0; i < TB_COUNT(hosts); i++) tb_thread_join(hosts[i]);
  assert_int_equal(failures, 0);
}

// As the kernel sees them: a thread that spins or yields is in state R.
static int running_threads(void) {
  int count = 0;
  DIR *tasks = opendir("/proc/self/task");
  for (struct dirent *task; tasks && (task = readdir(tasks)) != NULL;) {
    char text[512];
    snprintf(text, sizeof text, "/proc/self/task/%s/stat", task->d_name);
    FILE *file = task->d_name[0] == '.' ? NULL : fopen(text, "r");
    if (!file) continue;
    count += fgets(text, sizeof text, file) && strstr(text, ") R ");
    fclose(file);
  }
  if (tasks) closedir(tasks);
  return count;
}

TEST(idle_threads_sleep_and_wake_again) {
  assert_true(all_meet(THREADS));
  for (int i = 0; i < 30000 && running_threads() > 1; i++) nap();
  assert_int_equal(running_threads(), 1);
  assert_true(all_meet(THREADS));
}

static int do_nothing(const void *context __attribute__((unused))) { return thread_count(); }

static int meet(const void *context __attribute__((unused))) {
  return all_meet(THREADS) ? thread_count() : 0;
}

TEST(a_forked_child_exits_cleanly_and_can_start_threads_of_its_own) {
  SKIP_UNDER_THREAD_SANITIZER();
  assert_true(all_meet(THREADS));
  assert_int_equal(in_child(do_nothing, NULL), 1);
  assert_int_equal(in_child(meet, NULL), THREADS);
  assert_true(all_meet(THREADS));
}

static void quit(void *context __attribute__((unused)), int first, int end, int worker) {
  if (worker == 1) exit(end - first);
  for (int i = 0; i < 100; i++) nap();
}

static int quit_on_a_worker(const void *context __attribute__((unused))) {
  for (int i = 0; i < 300; i++) tb_parallel_for(quit, NULL, THREADS, 1);
  return 0;
}

// As happens when memory runs out.
TEST(a_worker_can_end_the_process) {
  SKIP_UNDER_THREAD_SANITIZER();
  assert_int_equal(in_child(quit_on_a_worker, NULL), 1);
}

enum { WARNED = 100 };

// Gives the count of threads, plus WARNED if there was a warning.
static int start_on_one_processor(const void *setting) {
  cpu_set_t one;
  CPU_ZERO(&one);
  CPU_SET(sched_getcpu(), &one);
  FILE *messages = tmpfile();
  if (!messages || sched_setaffinity(0, sizeof one, &one) != 0) return 0;
  dup2(fileno(messages), STDERR_FILENO);
  setenv("TUMBLE_THREADS", setting, 1);
  if (!visits_each_once(199, 100) || thread_count() != 1) return 0;
  for (int i = 0; i < 1000; i++)
    if (!visits_each_once(MOST_ITEMS, 10)) return 0;
  char line[200] = "";
  rewind(messages);
  bool warned = fgets(line, sizeof line, messages) && strstr(line, "TUMBLE_THREADS") && strstr(line, setting);
  fclose(messages);
  return thread_count() + (warned ? WARNED : 0);
}

TEST(the_count_is_the_settings_or_else_that_of_the_allowed_processors) {
  SKIP_UNDER_THREAD_SANITIZER();
  static const struct {
    const char *setting;
    int outcome;
  } cases[] = {{"", 1},
               {"1", 1},
               {"3", 3},
               {"99999999999999999999", TB_MAX_WORKERS},
               {"0", 1 + WARNED},
               {"-2", 1 + WARNED},
               {"2.5", 1 + WARNED},
               {"many", 1 + WARNED}};
  for (int i = 0; i < TB_COUNT(cases); i++)
    assert_int_equal(in_child(start_on_one_processor, cases[i].setting), cases[i].outcome);
}

static void put(const char *root, const char *name, const char *contents) {
  char path[200];
  snprintf(path, sizeof path, "%s/%s", root, name);
  for (char *slash = path + strlen(root); (slash = strchr(slash + 1, '/')) != NULL; *slash = '/') {
    *slash = '\0';
    mkdir(path, 0700);
  }
  assert_true(tb_file_replace(path, contents, &(TbText){0}));
}

static int remove_entry(const char *path, const struct stat *status, int kind, struct FTW *place) {
  (void)status, (void)kind, (void)place;
  return remove(path);
}

TEST(the_quota_is_the_least_of_the_control_groups_above_the_process) {
  char root[] = "/tmp/tumble-quota-XXXXXX";
  assert_non_null(mkdtemp(root));
  assert_true(isinf(tb_processor_quota(root)));
  put(root, "proc/self/cgroup", "0::/games/hop\n");
  put(root, "sys/fs/cgroup/games/hop/cpu.max", "max 100000\n");
  assert_true(isinf(tb_processor_quota(root)));
  put(root, "sys/fs/cgroup/games/cpu.max", "250000 100000\n");
  put(root, "sys/fs/cgroup/cpu.max", "200000 50000\n");
  assert_near(tb_processor_quota(root), 2.5, 0);

  put(root, "proc/self/cgroup", "5:cpuset:/other\n4:cpu,cpuacct:/hidden/from/here\n");
  put(root, "sys/fs/cgroup/cpu/other/cpu.cfs_quota_us", "1000\n");
  put(root, "sys/fs/cgroup/cpu/other/cpu.cfs_period_us", "100000\n");
  put(root, "sys/fs/cgroup/cpu/cpu.cfs_quota_us", "-1\n");
  put(root, "sys/fs/cgroup/cpu/cpu.cfs_period_us", "100000\n");
  assert_true(isinf(tb_processor_quota(root)));
  put(root, "sys/fs/cgroup/cpu/cpu.cfs_quota_us", "50000\n");
  assert_near(tb_processor_quota(root), 0.5, 0);
  nftw(root, remove_entry, 8, FTW_DEPTH | FTW_PHYS);
}

int main(void) {
  setenv("TUMBLE_THREADS", "8", 1);
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(each_item_is_done_once_whatever_the_count_and_grain),
      cmocka_unit_test(every_thread_works_and_rounds_as_the_caller_does),
      cmocka_unit_test(loops_may_nest_and_come_from_several_threads),
      cmocka_unit_test(idle_threads_sleep_and_wake_again),
      cmocka_unit_test(a_forked_child_exits_cleanly_and_can_start_threads_of_its_own),
      cmocka_unit_test(a_worker_can_end_the_process),
      cmocka_unit_test(the_count_is_the_settings_or_else_that_of_the_allowed_processors),
      cmocka_unit_test(the_quota_is_the_least_of_the_control_groups_above_the_process),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
