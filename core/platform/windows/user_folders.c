#include "platform/windows/user_folders.h"

#include "tumble/platform.h"

const char *tb_user_folder(TbUserFolder kind) {
  return tb_app_data(kind == TB_USER_DATA ? "APPDATA" : "LOCALAPPDATA");
}
