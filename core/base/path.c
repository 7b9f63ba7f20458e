#include "base/path.h"

#include "base/json.h"
#include "base/memory.h"
#include "platform/file_system.h"
#include "tumble/files.h"

#include <errno.h>
#include <string.h>

bool tb_path_is_folder(const char *path) { return tb_file_status(path).kind == TB_FILE_FOLDER; }

// JSON reads the backslash of "art\tree.png" as the start of a tab, which no file has in its name.
void tb_path_tidy_into(const char *path, char *tidy) {
  static const char escaped[] = "\b\f\n\r\t", letters[] = "bfnrt";
  for (; *path; path++) {
    const char *escape = (unsigned char)*path < ' ' ? strchr(escaped, *path) : NULL;
    *tidy++ = escape || *path == '\\' ? '/' : *path;
    if (escape) *tidy++ = letters[escape - escaped];
  }
  *tidy = '\0';
}

char *tb_path_tidy(const char *path) {
  char *tidy = tb_alloc(2 * strlen(path) + 1);
  tb_path_tidy_into(path, tidy);
  return tidy;
}

bool tb_path_is_absolute(const char *path) { return tb_path_root_length(path) > 0; }

const char *tb_path_real(const char *path) {
  static char kept[1 << 12];
  char *real = tb_path_canonical(path);
  bool is_found = real && snprintf(kept, sizeof kept, "%s", real) < (int)sizeof kept;
  free(real);
  return is_found ? kept : NULL;
}

char *tb_path_resolve(const char *path, TbText *why) {
  char *resolved = tb_path_canonical(path);
  if (!resolved) tb_text_append(why, "%s", errno == ENOENT ? "no such file or folder" : strerror(errno));
  return resolved;
}

// NULL if there is no such file.
static char *resolve_below(const char *root, const char *relative) {
  TbText joined = {0};
  tb_text_append(&joined, "%s/%s", root, relative);
  char *resolved =
      tb_path_is_spelt_as_stored(joined.items, strlen(root)) ? tb_path_canonical(joined.items) : NULL;
  tb_array_free(&joined);
  return resolved;
}

static bool lies_within(const char *root, const char *path) {
  size_t length = strlen(root);
  return strncmp(path, root, length) == 0 &&
         (path[length] == '/' || !path[length] || root[length - 1] == '/');
}

static bool climbs_out(const char *relative) {
  int depth = 0;
  for (const char *name = relative; *name && depth >= 0; name += strspn(name, "/")) {
    size_t length = strcspn(name, "/");
    bool is_dots = length <= 2 && strspn(name, ".") == length;
    depth += is_dots ? 1 - (int)length : 1;
    name += length;
  }
  return depth < 0;
}

typedef TB_ARRAY(char *) Names;

static void add_name(const char *name, void *names) { tb_array_push((Names *)names, tb_copy_text(name)); }

static int compare_names(const void *a, const void *b) {
  return strcmp(*(char *const *)a, *(char *const *)b);
}

// Sorted, so that a message is the same on any disk.
static Names list_folder(const char *folder) {
  Names names = {0};
  tb_folder_list(folder, add_name, &names);
  if (names.count > 1) qsort((void *)names.items, (size_t)names.count, sizeof *names.items, compare_names);
  return names;
}

static void free_names(Names *names) {
  tb_array_each (name, names) free(*name);
  tb_array_free(names);
}

TbValue *tb_folder_names(const char *path) {
  Names names = list_folder(path);
  TbValue *list = cJSON_CreateArray();
  tb_array_each (name, &names) cJSON_AddItemToArray(list, cJSON_CreateString(*name));
  free_names(&names);
  return list;
}

// Overwrites `name` with the folder's own spelling of it. False if the folder has none.
static bool respell(const char *folder, char *name) {
  Names names = list_folder(folder);
  int found = 0;
  while (found < names.count && !tb_names_match(names.items[found], name)) found++;
  bool is_found = found < names.count;
  if (is_found) memcpy(name, names.items[found], strlen(name) + 1);
  free_names(&names);
  return is_found;
}

// The path that a disk which ignores letter case would open, or NULL. The caller frees it.
static char *find_other_case(const char *root, const char *relative) {
  char *path = tb_copy_text(relative), *folder = tb_copy_text(root);
  for (char *name = path, *end = NULL; folder && *name; name = end + strspn(end, "/")) {
    end = name + strcspn(name, "/");
    char ending = *end;
    *end = '\0';
    char *below = resolve_below(folder, name);
    if (!below && respell(folder, name)) below = resolve_below(folder, name);
    *end = ending;
    free(folder);
    folder = below && lies_within(root, below) ? below : NULL;
    if (!folder) free(below);
  }
  bool is_found = folder != NULL;
  free(folder);
  if (is_found) return path;
  free(path);
  return NULL;
}

// A file that is simply not there gives NULL and no reason.
static char *look_up(const char *root, const char *relative, TbText *why) {
  bool is_absolute = tb_path_is_absolute(relative), leaves = is_absolute || climbs_out(relative);
  char *resolved = leaves ? NULL : resolve_below(root, relative);
  char *other = leaves || resolved ? NULL : find_other_case(root, relative);
  if (is_absolute)
    tb_text_append(why, "\"%s\" is an absolute path; give it relative to the game's folder", relative);
  else if (leaves || (resolved && !lies_within(root, resolved)))
    tb_text_append(why, "\"%s\" leaves the game's folder; move the file inside it", relative);
  else if (other)
    tb_text_append(why, "\"%s\" differs in letter case from the file \"%s\"; spell it as the disk does",
                   relative, other);
  else if (resolved && tb_path_is_folder(resolved))
    tb_text_append(why, "\"%s\" is a folder; name a file", relative);
  else
    return resolved;
  free(other);
  free(resolved);
  return NULL;
}

// Besides typos, this finds a name whose accents are stored apart from their letters, as macOS may do.
static void suggest_neighbour(const char *root, const char *relative, TbText *why) {
  const char *slash = strrchr(relative, '/');
  TbSuggestion suggestion = {.typed = slash ? slash + 1 : relative};
  char *above = tb_copy_text(relative);
  above[suggestion.typed - relative] = '\0';
  char *folder = resolve_below(root, above);
  Names names = folder && lies_within(root, folder) ? list_folder(folder) : (Names){0};
  tb_array_each (name, &names) {
    if (**name != '.') tb_suggestion_offer(&suggestion, *name);
  }
  // At no distance it is a broken link.
  if (suggestion.distance > 0) tb_text_append(why, " (did you mean \"%s%s\"?)", above, suggestion.best);
  free_names(&names);
  free(folder);
  free(above);
}

char *tb_path_resolve_within(const char *root, const char *relative, TbText *why) {
  int before = why->count;
  char *resolved = look_up(root, relative, why);
  if (resolved || why->count > before) return resolved;
  tb_text_append(why, "no file \"%s\" in the game's folder, %s", relative, root);
  suggest_neighbour(root, relative, why);
  return NULL;
}

bool tb_path_check_optional(const char *root, const char *relative, TbText *why) {
  int before = why->count;
  free(look_up(root, relative, why));
  return why->count == before;
}
