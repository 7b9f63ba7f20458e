-- Values to JSON text: what was not edited as it was read, and the rest in the manner of its neighbours.
local layout = require "editor.json.layout"

local WIDTH = 110
local ESCAPES = { ['"'] = '\\"', ["\\"] = "\\\\", ["\n"] = "\\n", ["\t"] = "\\t", ["\r"] = "\\r" }
local PLAIN = { before = "", after = "", step = "  ", newline = "\n" }

---@param item any
---@return string
local function scalar(item)
  if type(item) == "string" then
    return '"'
      .. item:gsub('[%c"\\]', function(c) return ESCAPES[c] or ("\\u%04x"):format(c:byte()) end)
      .. '"'
  end
  if type(item) ~= "number" then return tostring(item) end
  local digits
  for precision = 15, 17 do
    digits = ("%." .. precision .. "g"):format(item + 0)
    if tonumber(digits) == item then break end
  end
  return digits
end

---@param text string
---@param shape editor.Layout
---@param indent string
---@return string
local function reindented(text, shape, indent)
  if shape.indent == indent then return text end
  return (text:gsub("\n" .. shape.indent, "\n" .. indent))
end

---@type fun(item: any, indent: string, step: string, column: integer): string
local spell

---@param container table
---@param index integer
---@param indent string
---@param step string
---@return string
local function member(container, index, indent, step)
  local shape = getmetatable(container) --[[@as editor.Layout]]
  local key = shape.isList and index or shape.keys[index]
  local label = shape.isList and "" or scalar(key) .. (shape.colon or ": ")
  local spelling = shape.spellings and shape.spellings[key]
  if spelling and spelling.value == container[key] then return label .. spelling.text end
  return label .. spell(container[key], indent, step, #indent + #label)
end

---@param container table
---@param count integer
---@param indent string
---@param step string
---@return string inside what goes between the brackets
local function asBefore(container, count, indent, step)
  local shape, parts, lineIndent, note = getmetatable(container), {}, indent, nil
  for i = 1, count do
    local lead = reindented(shape.leads[i], shape, indent)
    -- A comment may run to the end of its line.
    if note and not lead:find("^[ \t]*\n") then lead = "\n" .. indent .. step .. lead:gsub("^[ \t]+", "") end
    lineIndent = lead:match("\n([ \t]*)[^\n]*$") or lineIndent
    note = shape.notes and shape.notes[shape.isList and i or shape.keys[i]]
    local comma = (i < count or shape.hasLastComma) and "," or ""
    parts[i] = lead .. member(container, i, lineIndent, step) .. comma .. (note or "")
  end
  local tail = reindented(shape.tail, shape, indent)
  return table.concat(parts) .. (note and not tail:find("^[ \t]*\n") and "\n" .. indent or "") .. tail
end

---On one line if it fits. Otherwise an object, or a list of them, has a line for each member, and other lists
---fill their lines.
---@param container table
---@param count integer
---@param indent string
---@param step string
---@param column integer
---@return string inside
local function afresh(container, count, indent, step, column)
  local parts, inner, isList = {}, indent .. step, layout.isList(container)
  for i = 1, count do
    parts[i] = member(container, i, inner, step)
  end
  local line, padding = table.concat(parts, ", "), isList and "" or " "
  local isRoster = isList and layout.isObject(container[1])
  if not isRoster and not line:find("\n") and column + #line + 5 <= WIDTH then
    return padding .. line .. padding
  end
  local width = WIDTH
  for i, part in ipairs(parts) do
    local fits = isList and not isRoster and width + #part + 3 <= WIDTH
    parts[i], width = (fits and " " or "\n" .. inner) .. part, (fits and width + 2 or #inner) + #part
  end
  return table.concat(parts, ",") .. "\n" .. indent
end

function spell(item, indent, step, column)
  local shape = layout.of(item)
  if not shape then return scalar(item) end
  if shape.source then return reindented(shape.source:sub(shape.from, shape.to), shape, indent) end
  local count = #(shape.keys or item)
  local inside = count == 0 and "" or shape.leads and asBefore(item, count, indent, step)
  -- One that was too long for a line already is meant to be so.
  local room = shape.width and column + shape.width <= WIDTH + 10 and WIDTH + 10 or math.huge
  if not inside or (shape.width and inside:find("\n")) or column + #inside > room then
    inside = afresh(item, count, indent, step, column)
  end
  return (shape.isList and "[%s]" or "{%s}"):format(inside)
end

---@param item any
---@param style? editor.Style
---@return string
return function(item, style)
  style = style or PLAIN
  local text = style.before .. spell(layout.from(item), "", style.step, 0) .. style.after
  return style.newline == "\n" and text or (text:gsub("\n", style.newline))
end
