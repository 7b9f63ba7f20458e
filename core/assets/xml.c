#include "assets/xml.h"

#include "base/memory.h"

#include <expat.h>

enum { MAX_DEPTH = 256, MAX_ELEMENTS = 1 << 21 };

typedef struct Element {
  TbValue *value, *children;
  TbText text;
} Element;

typedef struct Builder {
  XML_Parser parser;
  TB_ARRAY(Element) open;
  TbValue *root;
  int element_count;
  const char *refusal;
} Builder;

static void refuse(Builder *builder, const char *reason) {
  builder->refusal = reason;
  XML_StopParser(builder->parser, XML_FALSE);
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
  if (builder->open.count > MAX_DEPTH) refuse(builder, "elements nest too deep");
  if (++builder->element_count > MAX_ELEMENTS) refuse(builder, "has too many elements; split the file");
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

TbValue *tb_xml_parse(const TbText *text, int *line, TbText *why) {
  Builder builder = {.parser = XML_ParserCreate(NULL)};
  XML_SetUserData(builder.parser, &builder);
  XML_SetElementHandler(builder.parser, begin_element, end_element);
  XML_SetCharacterDataHandler(builder.parser, add_text);
  XML_SetStartDoctypeDeclHandler(builder.parser, begin_doctype);
  if (XML_Parse(builder.parser, text->items, text->count, XML_TRUE) != XML_STATUS_OK) {
    *line = (int)XML_GetCurrentLineNumber(builder.parser);
    if (builder.refusal)
      tb_text_append(why, "%s", builder.refusal);
    else
      tb_text_append(why, "this is not valid XML: %s at column %lu",
                     XML_ErrorString(XML_GetErrorCode(builder.parser)),
                     XML_GetCurrentColumnNumber(builder.parser) + 1);
    tb_value_free(builder.root);
    builder.root = NULL;
  }
  tb_array_each (element, &builder.open) tb_array_free(&element->text);
  tb_array_free(&builder.open);
  XML_ParserFree(builder.parser);
  return builder.root;
}
