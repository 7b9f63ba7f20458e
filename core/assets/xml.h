// XML, through expat.
#pragma once

#include "base/json.h"

// The root element, as an object with "tag", "line", "attributes", "children" and "text". The caller frees
// it. NULL, with the line and the reason, on failure. Nothing outside the text is read.
TbValue *tb_xml_parse(const TbText *text, int *line, TbText *why);
