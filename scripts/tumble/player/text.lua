-- What `g:text` and menus take as text: a string, or a list of spans. There is no markup, so no string is ever read
-- as anything but its letters.
local errors = require "tumble.ffi.errors"
local styles = require "tumble.player.styles"
local typesetter = require "tumble.ffi.typesetter"

---@class tumble.Span: tumble.TextLook
---@field [1]? string|number
---@field text? string|number in place of the first item

---@alias tumble.Text string|number|(string|number|tumble.Span)[]

local text = {}

local MOST_WARNINGS, MOST_NAMED = 8, 4

---The code points that each world has been warned of.
---@type table<tumble.World, table>
local warned = setmetatable({}, { __mode = "k" })

---@param item any
---@return string? words with no zero, at which C would stop
local function wordsOf(item)
  if type(item) == "number" then return tostring(item) end
  if type(item) ~= "string" then return nil end
  return item:find("\0", 1, true) and item:gsub("%z", "\1") or item
end

local TEXT = styles.RULES.text
local PIECE = { wanted = "a string or a number", accepts = wordsOf }
local SPAN =
  { PIECE, text = PIECE, color = TEXT.color, font = TEXT.font, bold = TEXT.bold, italic = TEXT.italic }
SPAN.underline = TEXT.underline
SPAN.size = { wanted = "a number, 0 or more", accepts = function(n) return styles.isFinite(n) and n >= 0 end }

---@param span table
---@return string? fault the same one in every run
local function faultOfSpan(span)
  local first
  for name, value in pairs(span) do
    local rule = SPAN[name]
    local fault = not rule
        and ('no option "%s"%s'):format(tostring(name), errors.options(name, errors.namesIn(SPAN)))
      or not rule.accepts(value) and ("%s must be %s"):format(name, rule.wanted)
    if fault and not (first and first < fault) then first = fault end
  end
  return first
end

---@param content any
---@return string? words nil if it is not text
---@return tumble.SpanRange[]|string|nil ranges or else the fault
function text.flatten(content)
  if type(content) ~= "table" then
    local words = wordsOf(content)
    return words,
      not words and "the text must be a string, a number or a list of spans, not " .. type(content) or nil
  end
  local pieces, ranges, length, count = {}, {}, 0, 0
  for _ in pairs(content) do
    count = count + 1
  end
  if count ~= #content then return nil, 'a span must be in a list, as in { { "Hello", bold = true } }' end
  for i = 1, count do
    local span = type(content[i]) == "table" and content[i]
    pieces[i] = wordsOf(span and (span[1] or span.text) or content[i])
    local fault = not pieces[i] and "it needs a string or a number" or span and faultOfSpan(span)
    if fault then return nil, ("span %d: %s"):format(i, fault) end
    ranges[#ranges + 1] = span and { start = length, stop = length + #pieces[i], look = span } or nil
    length = length + #pieces[i]
  end
  return table.concat(pieces), ranges
end

---@param world tumble.World
---@param call string names it in an error
---@param content any
---@param style tumble.TextStyle
---@return string words
---@return any style a TbTextStyle, until the next call
---@return any layout a TbTextLayout *, likewise
function text.set(world, call, content, style)
  local words, ranges = text.flatten(content)
  if not words then errors.fail("%s: %s", call, ranges) end
  ---@cast words string
  local prepared, fault = typesetter.style(world, style, ranges --[[@as tumble.SpanRange[]?]])
  if fault then errors.fail("%s: %s", call, fault) end
  local layout = typesetter.set(words, prepared)
  if style.reveal then
    prepared.hidden_count = math.max(0, layout.character_count - math.max(0, math.floor(style.reveal)))
  end
  return words, prepared, layout
end

---@param world tumble.World
---@param call string
---@param content any
---@param style tumble.TextStyle
---@return number width
---@return number height
---@return integer characters
function text.measure(world, call, content, style)
  local _, prepared, layout = text.set(world, call, content, style)
  return layout.width * prepared.scale, layout.height * prepared.scale, layout.character_count
end

---Warns of the characters that no font has, unless it has warned of them all.
---@param world tumble.World
---@param layout any a TbTextLayout *
---@param font? string|string[]
function text.warnOfMissing(world, layout, font)
  if layout.missing_count == 0 then return end
  warned[world] = warned[world] or { count = 0 }
  local known, names = warned[world], {}
  for i = 0, known.count < MOST_WARNINGS and layout.missing_count - 1 or -1 do
    local code = layout.missing[i]
    names[#names + 1], known[code] = not known[code] and ("U+%04X"):format(code) or nil, true
  end
  if not names[1] then return end
  known.count = known.count + 1
  world:_warn(
    ("%s no glyph for %s%s, so a box is drawn; list a font that has it in `font`"):format(
      font and ('"%s" and its fallbacks have'):format(type(font) == "table" and font[1] or font)
        or "the default font has",
      table.concat(names, ", ", 1, math.min(#names, MOST_NAMED)),
      #names > MOST_NAMED and " and more" or ""
    )
  )
end

return text
