// The ways to write a colour.
#include "scene/reader.h"
#include "tumble/effects.h"

#include <ctype.h>
#include <string.h>

// clang-format off
// Those of CSS.
static const struct { const char *name, *digits; } NAMED[] = {
    {"aliceblue", "f0f8ff"}, {"antiquewhite", "faebd7"}, {"aqua", "00ffff"}, {"aquamarine", "7fffd4"},
    {"azure", "f0ffff"}, {"beige", "f5f5dc"}, {"bisque", "ffe4c4"}, {"black", "000000"},
    {"blanchedalmond", "ffebcd"}, {"blue", "0000ff"}, {"blueviolet", "8a2be2"}, {"brown", "a52a2a"},
    {"burlywood", "deb887"}, {"cadetblue", "5f9ea0"}, {"chartreuse", "7fff00"}, {"chocolate", "d2691e"},
    {"coral", "ff7f50"}, {"cornflowerblue", "6495ed"}, {"cornsilk", "fff8dc"}, {"crimson", "dc143c"},
    {"cyan", "00ffff"}, {"darkblue", "00008b"}, {"darkcyan", "008b8b"}, {"darkgoldenrod", "b8860b"},
    {"darkgray", "a9a9a9"}, {"darkgreen", "006400"}, {"darkgrey", "a9a9a9"}, {"darkkhaki", "bdb76b"},
    {"darkmagenta", "8b008b"}, {"darkolivegreen", "556b2f"}, {"darkorange", "ff8c00"},
    {"darkorchid", "9932cc"}, {"darkred", "8b0000"}, {"darksalmon", "e9967a"}, {"darkseagreen", "8fbc8f"},
    {"darkslateblue", "483d8b"}, {"darkslategray", "2f4f4f"}, {"darkslategrey", "2f4f4f"},
    {"darkturquoise", "00ced1"}, {"darkviolet", "9400d3"}, {"deeppink", "ff1493"}, {"deepskyblue", "00bfff"},
    {"dimgray", "696969"}, {"dimgrey", "696969"}, {"dodgerblue", "1e90ff"}, {"firebrick", "b22222"},
    {"floralwhite", "fffaf0"}, {"forestgreen", "228b22"}, {"fuchsia", "ff00ff"}, {"gainsboro", "dcdcdc"},
    {"ghostwhite", "f8f8ff"}, {"gold", "ffd700"}, {"goldenrod", "daa520"}, {"gray", "808080"},
    {"green", "008000"}, {"greenyellow", "adff2f"}, {"grey", "808080"}, {"honeydew", "f0fff0"},
    {"hotpink", "ff69b4"}, {"indianred", "cd5c5c"}, {"indigo", "4b0082"}, {"ivory", "fffff0"},
    {"khaki", "f0e68c"}, {"lavender", "e6e6fa"}, {"lavenderblush", "fff0f5"}, {"lawngreen", "7cfc00"},
    {"lemonchiffon", "fffacd"}, {"lightblue", "add8e6"}, {"lightcoral", "f08080"}, {"lightcyan", "e0ffff"},
    {"lightgoldenrodyellow", "fafad2"}, {"lightgray", "d3d3d3"}, {"lightgreen", "90ee90"},
    {"lightgrey", "d3d3d3"}, {"lightpink", "ffb6c1"}, {"lightsalmon", "ffa07a"}, {"lightseagreen", "20b2aa"},
    {"lightskyblue", "87cefa"}, {"lightslategray", "778899"}, {"lightslategrey", "778899"},
    {"lightsteelblue", "b0c4de"}, {"lightyellow", "ffffe0"}, {"lime", "00ff00"}, {"limegreen", "32cd32"},
    {"linen", "faf0e6"}, {"magenta", "ff00ff"}, {"maroon", "800000"}, {"mediumaquamarine", "66cdaa"},
    {"mediumblue", "0000cd"}, {"mediumorchid", "ba55d3"}, {"mediumpurple", "9370db"},
    {"mediumseagreen", "3cb371"}, {"mediumslateblue", "7b68ee"}, {"mediumspringgreen", "00fa9a"},
    {"mediumturquoise", "48d1cc"}, {"mediumvioletred", "c71585"}, {"midnightblue", "191970"},
    {"mintcream", "f5fffa"}, {"mistyrose", "ffe4e1"}, {"moccasin", "ffe4b5"}, {"navajowhite", "ffdead"},
    {"navy", "000080"}, {"oldlace", "fdf5e6"}, {"olive", "808000"}, {"olivedrab", "6b8e23"},
    {"orange", "ffa500"}, {"orangered", "ff4500"}, {"orchid", "da70d6"}, {"palegoldenrod", "eee8aa"},
    {"palegreen", "98fb98"}, {"paleturquoise", "afeeee"}, {"palevioletred", "db7093"},
    {"papayawhip", "ffefd5"}, {"peachpuff", "ffdab9"}, {"peru", "cd853f"}, {"pink", "ffc0cb"},
    {"plum", "dda0dd"}, {"powderblue", "b0e0e6"}, {"purple", "800080"}, {"rebeccapurple", "663399"},
    {"red", "ff0000"}, {"rosybrown", "bc8f8f"}, {"royalblue", "4169e1"}, {"saddlebrown", "8b4513"},
    {"salmon", "fa8072"}, {"sandybrown", "f4a460"}, {"seagreen", "2e8b57"}, {"seashell", "fff5ee"},
    {"sienna", "a0522d"}, {"silver", "c0c0c0"}, {"skyblue", "87ceeb"}, {"slateblue", "6a5acd"},
    {"slategray", "708090"}, {"slategrey", "708090"}, {"snow", "fffafa"}, {"springgreen", "00ff7f"},
    {"steelblue", "4682b4"}, {"tan", "d2b48c"}, {"teal", "008080"}, {"thistle", "d8bfd8"},
    {"tomato", "ff6347"}, {"transparent", "0000"}, {"turquoise", "40e0d0"}, {"violet", "ee82ee"},
    {"wheat", "f5deb3"}, {"white", "ffffff"}, {"whitesmoke", "f5f5f5"}, {"yellow", "ffff00"},
    {"yellowgreen", "9acd32"},
};
// clang-format on

// A tween may overshoot 1, but 2 or more was surely meant to be out of 255.
static const double TOO_BRIGHT = 2;

const char *tb_color_name(int index) { return index < TB_COUNT(NAMED) ? NAMED[index].name : NULL; }

static bool read_digits(const char *digits, TbColor *color) {
  size_t count = strlen(digits), each = count > 4 ? 2 : 1;
  if ((count != 3 * each && count != 4 * each) || strspn(digits, "0123456789abcdefABCDEF") != count)
    return false;
  uint8_t channels[] = {0, 0, 0, 255};
  for (size_t i = 0; i < count; i += each)
    channels[i / each] = (uint8_t)strtoul((char[]){digits[i], digits[i + each - 1], 0}, NULL, 16);
  *color = (TbColor){channels[0], channels[1], channels[2], channels[3], true};
  return true;
}

static bool is_spelt(const char *text, const char *name) {
  while (*name && tolower((unsigned char)*text) == *name) text++, name++;
  return !*text && !*name;
}

bool tb_color_from_text(const char *text, TbColor *color) {
  if (*text == '#') return read_digits(text + 1, color);
  for (int i = 0; i < TB_COUNT(NAMED); i++)
    if (is_spelt(text, NAMED[i].name)) return read_digits(NAMED[i].digits, color);
  return false;
}

static bool read_list(const TbValue *list, TbColor *color) {
  uint8_t channels[] = {0, 0, 0, 255};
  int count = 0;
  tb_json_each (item, list) {
    if (count == 4 || !cJSON_IsNumber(item) || !(fabs(item->valuedouble) < TOO_BRIGHT)) return false;
    channels[count++] = (uint8_t)(255 * tb_clamp(item->valuedouble, 0, 1) + 0.5);
  }
  if (count >= 3) *color = (TbColor){channels[0], channels[1], channels[2], channels[3], true};
  return count >= 3;
}

bool tb_color_from_value(const TbValue *value, TbColor *color) {
  if (cJSON_IsString(value)) return tb_color_from_text(value->valuestring, color);
  if (cJSON_IsArray(value)) return read_list(value, color);
  double number = cJSON_IsNumber(value) ? value->valuedouble : -1;
  if (!(number >= 0 && number <= 0xffffff && number == floor(number))) return false;
  uint32_t bits = (uint32_t)number;
  *color = (TbColor){(uint8_t)(bits >> 16), (uint8_t)(bits >> 8), (uint8_t)bits, 255, true};
  return true;
}

static const char *nearest_name(const char *typed) {
  const char *nearest = NULL;
  for (int i = 0, least = INT32_MAX; i < TB_COUNT(NAMED); i++) {
    int distance = tb_spelling_distance(typed, NAMED[i].name);
    if (distance < 0 || distance >= least) continue;
    least = distance;
    nearest = NAMED[i].name;
  }
  return nearest;
}

bool tb_color_parse(const TbValue *value, TbColor *color, TbText *why) {
  const char *text = tb_value_text(value);
  if (text && !*text) *color = (TbColor){0};
  if ((text && !*text) || tb_color_from_value(value, color)) return true;
  if (cJSON_IsArray(value))
    return tb_text_refuse(why, "must have three or four numbers, each from 0 to 1; divide any others by 255");
  tb_text_append(why,
                 "must be a colour, such as \"orange\", \"#f80\", \"#ff8800cc\" or a list of numbers, not ");
  if (!text)
    return tb_text_refuse(why, "%s",
                          cJSON_IsNumber(value) ? "a number other than 0xRRGGBB" : tb_json_kind(value));
  tb_text_append(why, "\"%s\"", text);
  if (nearest_name(text)) tb_text_append(why, " (did you mean \"%s\"?)", nearest_name(text));
  return false;
}
