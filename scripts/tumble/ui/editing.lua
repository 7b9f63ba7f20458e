-- Editing one line of text. Places in it are counts of bytes, and lie between clusters, so that a letter and its
-- accents move and go together.
local Layout = require "tumble.ui.layout"
local text = require "tumble.player.text"

---@class tumble.Caret
---@field field tumble.Element
---@field at integer
---@field from integer the other end of the selection
---@field shift number how far the text has moved left, to keep the caret in sight
---@field movedAt integer the tick, from which it blinks

---@alias tumble.CaretStop { byte: integer, x: number }

local editing = {}

---@param box tumble.Box
---@return tumble.TextStyle
function editing.style(box)
  local style = Layout.textStyle(box.look)
  style.ligatures = false
  return style
end

---@param box tumble.Box
---@param value string
---@return tumble.CaretStop[] stops in the order of the text
---@return number width
local function stopsOf(box, value)
  local _, _, layout = text.set(box.element._ui._world, "ui", value, editing.style(box))
  local clusters, stops = {}, {}
  for i = 0, layout.glyph_count - 1 do
    local glyph = layout.glyphs[i]
    if not clusters[glyph.byte] then
      clusters[glyph.byte] = { byte = glyph.byte, left = glyph.pen, isBackward = glyph.is_right_to_left }
      stops[#stops + 1] = clusters[glyph.byte]
    end
    clusters[glyph.byte].right = glyph.pen + glyph.advance
  end
  table.sort(stops, function(a, b) return a.byte < b.byte end)
  for _, stop in ipairs(stops) do
    stop.x = stop.isBackward and stop.right or stop.left
  end
  local last = stops[#stops]
  stops[#stops + 1] = { byte = #value, x = last and (last.isBackward and last.left or last.right) or 0 }
  if stops[1].byte > 0 then table.insert(stops, 1, { byte = 0, x = 0 }) end
  return stops, layout.width
end

---@param stops tumble.CaretStop[]
---@param byte integer
---@return integer index of the first at or after it
local function indexOf(stops, byte)
  for i, stop in ipairs(stops) do
    if stop.byte >= byte then return i end
  end
  return #stops
end

---@param box tumble.Box
---@param value string
---@param byte integer
---@return number x from the start of the text
function editing.xOf(box, value, byte)
  local stops = stopsOf(box, value)
  return stops[indexOf(stops, byte)].x
end

---@param box tumble.Box
---@param caret tumble.Caret
---@param x number in screen space
---@return integer byte
function editing.byteAt(box, caret, x)
  local stops = stopsOf(box, box.element:_get("value"))
  local best = stops[1]
  x = x - box.x - box.left + caret.shift
  for _, stop in ipairs(stops) do
    if math.abs(stop.x - x) < math.abs(best.x - x) then best = stop end
  end
  return best.byte
end

---The text as it is shown, with what an input method has so far in place of the selection.
---@param caret tumble.Caret
---@param composing string
---@return string shown
---@return integer from the ends of the selection, or of what is being composed
---@return integer to
function editing.shown(caret, composing)
  local value = caret.field:_get("value")
  local from, to = math.min(caret.from, caret.at, #value), math.min(math.max(caret.from, caret.at), #value)
  if composing == "" then return value, from, to end
  return value:sub(1, from) .. composing .. value:sub(to + 1), from, from + #composing
end

---Keeps the caret in the text, which a script may have changed, and in sight.
---@param box tumble.Box
---@param caret tumble.Caret
---@param composing string
---@return number x of the caret, in screen space
function editing.follow(box, caret, composing)
  local stops, width = stopsOf(box, caret.field:_get("value"))
  caret.at, caret.from = stops[indexOf(stops, caret.at)].byte, stops[indexOf(stops, caret.from)].byte
  local at = caret.at
  if composing ~= "" then
    local shown, _, to = editing.shown(caret, composing)
    at, stops, width = to, stopsOf(box, shown)
  end
  local x, room = stops[indexOf(stops, at)].x, box.width - box.left - box.right
  caret.shift = math.max(0, math.min(math.max(caret.shift, x - room), x, width - room))
  return box.x + box.left + x - caret.shift
end

---@param value string
---@param most integer
---@return string start of at most so many characters
---@return integer count
local function firstCharacters(value, most)
  local count = 0
  for at in value:gmatch("()[^\128-\191]") do
    if count >= most then return value:sub(1, at - 1), count end
    count = count + 1
  end
  return value, count
end

---@param value string
---@param caret tumble.Caret
---@param inserted string
---@return string value with that in place of the selection
local function replace(value, caret, inserted)
  local from, to = math.min(caret.from, caret.at), math.max(caret.from, caret.at)
  local before, after = value:sub(1, from), value:sub(to + 1)
  local _, kept = firstCharacters(before .. after, math.huge)
  inserted = firstCharacters(inserted, caret.field:_get("maxLength") - kept)
  caret.at, caret.from = from + #inserted, from + #inserted
  return before .. inserted .. after
end

---@param box tumble.Box
---@param value string
---@param at integer
---@param step 1|-1
---@param isByWord? boolean
---@return integer byte
local function move(box, value, at, step, isByWord)
  if isByWord and step > 0 then return value:match("^ *[^ ]*()", at + 1) - 1 end
  if isByWord then return at + 1 - value:sub(1, at):reverse():match("^ *[^ ]*()") end
  local stops = stopsOf(box, value)
  return (stops[indexOf(stops, at) + step] or { byte = at }).byte
end

local STEPS = { left = -1, right = 1, backspace = -1, delete = 1 }

---@param box tumble.Box
---@param caret tumble.Caret
---@param value string
---@param edit tumble.Edit
---@return string value
---@return string? copied for the clipboard
function editing.apply(box, caret, value, edit)
  local key, step, hasSelection = edit.key, STEPS[edit.key], caret.at ~= caret.from
  if edit.text then return replace(value, caret, edit.text) end
  if key == "backspace" or key == "delete" then
    if not hasSelection then caret.at = move(box, value, caret.at, step, edit.ctrl) end
    return replace(value, caret, "")
  elseif step or key == "home" or key == "end" then
    if step and hasSelection and not edit.shift then
      caret.at = (step < 0 and math.min or math.max)(caret.at, caret.from)
    else
      caret.at = step and move(box, value, caret.at, step, edit.ctrl) or key == "end" and #value or 0
    end
    if not edit.shift then caret.from = caret.at end
  elseif key == "a" then
    caret.from, caret.at = 0, #value
  elseif (key == "c" or key == "x") and hasSelection then
    local copied = value:sub(math.min(caret.from, caret.at) + 1, math.max(caret.from, caret.at))
    return key == "x" and replace(value, caret, "") or value, copied
  end
  return value
end

return editing
