#include "assets/xml.h"

#include "base/encoding.h"
#include "base/memory.h"

#include <expat.h>

enum { MAX_DEPTH = 256, MAX_ITEMS = 1 << 21 };

typedef struct Element {
  TbValue *value, *children;
  TbText text;
} Element;

typedef struct Builder {
  XML_Parser parser;
  TB_ARRAY(Element) open;
  TbValue *root;
  int depth, item_count;
  const char *refusal;
} Builder;

static void refuse(Builder *builder, const char *reason) {
  builder->refusal = reason;
  XML_StopParser(builder->parser, XML_FALSE);
}

static void count_in(void *context, const char *tag, const char **attributes) {
  (void)tag;
  Builder *builder = context;
  for (builder->item_count++; *attributes; attributes += 2) builder->item_count++;
  if (++builder->depth > MAX_DEPTH) refuse(builder, "elements nest too deep; the limit is 256");
  if (builder->item_count > MAX_ITEMS)
    refuse(builder, "the file has over 2097152 elements and attributes; split it, or compress its layers");
}

static void count_out(void *context, const char *tag) {
  (void)tag;
  ((Builder *)context)->depth--;
}

static void begin_element(void *context, const char *tag, const char **attributes) {
  Builder *builder = context;
  TbValue *value = cJSON_CreateObject();
  cJSON_AddStringToObject(value, "tag", tag);
  cJSON_AddNumberToObject(value, "line", (double)XML_GetCurrentLineNumber(builder->parser));
  TbValue *named = cJSON_AddObjectToObject(value, "attributes");
  for (; *attributes; attributes += 2) cJSON_AddStringToObject(named, attributes[0], attributes[1]);
  if (builder->open.count > 0)
    cJSON_AddItemToArray(builder->open.items[builder->open.count - 1].children, value);
  else
    builder->root = value;
  tb_array_push(&builder->open, (Element){value, cJSON_AddArrayToObject(value, "children"), {0}});
}

static void add_text(void *context, const char *text, int length) {
  Builder *builder = context;
  tb_text_append(&builder->open.items[builder->open.count - 1].text, "%.*s", length, text);
}

static void end_element(void *context, const char *tag) {
  (void)tag;
  Element element = tb_array_pop(&((Builder *)context)->open);
  cJSON_AddStringToObject(element.value, "text", tb_text_get(&element.text));
  tb_array_free(&element.text);
}

// That is where entities and default attributes are declared, with which a small file can fill all memory.
static void begin_doctype(void *context, const char *name, const char *system, const char *public,
                          int has_declarations) {
  (void)name, (void)system, (void)public;
  if (has_declarations) refuse(context, "a DOCTYPE may not declare entities or anything else; remove it");
}

// With `builds` false it only checks, which takes next to no memory.
static bool read_through(Builder *builder, const TbText *text, bool builds, int *line, TbText *why) {
  // What the file declares may be from before it was last saved, or decoded.
  XML_Parser parser = builder->parser = XML_ParserCreate(tb_text_find_non_utf8(text) ? NULL : "UTF-8");
  XML_SetUserData(parser, builder);
  XML_SetElementHandler(parser, builds ? begin_element : count_in, builds ? end_element : count_out);
  XML_SetCharacterDataHandler(parser, builds ? add_text : NULL);
  XML_SetStartDoctypeDeclHandler(parser, begin_doctype);
  bool is_read = XML_Parse(parser, text->items, text->count, XML_TRUE) == XML_STATUS_OK;
  *line = (int)XML_GetCurrentLineNumber(parser);
  if (builder->refusal)
    tb_text_append(why, "%s", builder->refusal);
  else if (!is_read)
    tb_text_append(why, "this is not valid XML: %s at column %lu", XML_ErrorString(XML_GetErrorCode(parser)),
                   XML_GetCurrentColumnNumber(parser) + 1);
  XML_ParserFree(parser);
  return is_read;
}

TbValue *tb_xml_parse(const TbText *text, int *line, TbText *why) {
  Builder builder = {0};
  bool is_read =
      read_through(&builder, text, false, line, why) && read_through(&builder, text, true, line, why);
  if (!is_read) tb_value_free(builder.root);
  tb_array_each (element, &builder.open) tb_array_free(&element->text);
  tb_array_free(&builder.open);
  return is_read ? builder.root : NULL;
}
