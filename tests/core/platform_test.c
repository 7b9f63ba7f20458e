#include "check.h"

#include <stdlib.h>

TEST(a_users_folder_is_the_one_they_chose_or_else_lies_in_their_home) {
  setenv("HOME", "/home/ann", 1);
  setenv("XDG_DATA_HOME", "/data", 1);
  unsetenv("XDG_STATE_HOME");
  assert_string_equal(tb_user_folder(TB_USER_DATA), "/data");
  assert_string_equal(tb_user_folder(TB_USER_STATE), "/home/ann/.local/state");
  setenv("XDG_DATA_HOME", "relative", 1);
  assert_string_equal(tb_user_folder(TB_USER_DATA), "/home/ann/.local/share");
  unsetenv("HOME");
  assert_null(tb_user_folder(TB_USER_DATA));
}

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(a_users_folder_is_the_one_they_chose_or_else_lies_in_their_home),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
