-- Sets text in lines, with no window. Its arguments have been checked.
local assets = require "tumble.ffi.assets"
local color = require "tumble.ffi.color"
local ffi = require "ffi"
local C = require("tumble.ffi.library").C

---@class tumble.SpanRange
---@field start integer bytes before it
---@field stop integer
---@field look tumble.TextLook

local typesetter = {
  ---@type integer
  MAX_FONTS = C.TB_MAX_FONTS,
}

local START, MIDDLE, END = C.TB_ALIGN_START, C.TB_ALIGN_MIDDLE, C.TB_ALIGN_END
local ALIGNMENTS = { left = START, center = MIDDLE, right = END, top = START, middle = MIDDLE, bottom = END }
local DEFAULT_SIZE = 20

local shared = ffi.new("TbTextStyle") --[[@as any]]
---@type any, integer, any
local spans, spanCapacity, handle = nil, 0, nil

---@param look any a TbTextLook
---@param world tumble.CoreWorld
---@param font? string|string[]
---@return string? fault
local function setFonts(look, world, font)
  local count = type(font) == "table" and #font or font and 1 or 0
  for i = 1, count do
    local found, fault = assets.font(world, type(font) == "table" and font[i] or font --[[@as string]])
    if not found then return fault end
    look.fonts[i - 1] = found
  end
  if count < typesetter.MAX_FONTS then look.fonts[count] = nil end
end

---@param own? boolean
---@param inherited? boolean
---@return boolean
local function either(own, inherited) return own == true or own == nil and inherited == true end

---@param world tumble.CoreWorld
---@param style tumble.TextStyle
---@param ranges tumble.SpanRange[]
---@return string? fault
local function setSpans(world, style, ranges)
  if #ranges > spanCapacity then
    spans, spanCapacity = ffi.new("TbTextSpan[?]", 2 * #ranges), 2 * #ranges
  end
  for i, range in ipairs(ranges) do
    local span, own = spans[i - 1], range.look
    span.start, span["end"], span.look.size = range.start, range.stop, own.size or shared.look.size
    span.look.is_bold, span.look.is_italic = either(own.bold, style.bold), either(own.italic, style.italic)
    span.look.is_underlined = either(own.underline, style.underline)
    color.store(span.look.color, own.color)
    local fault = setFonts(span.look, world, own.font or style.font)
    if fault then return fault end
  end
  shared.spans, shared.span_count = spans, #ranges
end

---@param world tumble.CoreWorld? needed only for a font
---@param style tumble.TextStyle
---@param ranges? tumble.SpanRange[]
---@return any style a TbTextStyle, until the next call
---@return string? fault of a font
function typesetter.style(world, style, ranges)
  ---@cast world tumble.CoreWorld
  local look = shared.look
  local fault = setFonts(look, world, style.font)
  if fault then return nil, fault end
  local pixelSize = style.font and look.fonts[0].pixel_size or 0
  look.size = style.size or pixelSize > 0 and pixelSize or DEFAULT_SIZE
  look.is_bold, look.is_italic, look.is_underlined =
    style.bold == true, style.italic == true, style.underline == true
  shared.scale, shared.rotation = style.scale or 1, style.rotation or 0
  shared.width, shared.line_height = (style.wrap or 0) / shared.scale, style.lineHeight or 1
  shared.align, shared.vertical_align = ALIGNMENTS[style.align or "left"], ALIGNMENTS[style.valign or "top"]
  shared.is_pixelated = style.filter == "pixel" or not style.filter and pixelSize > 0
  shared.is_editable, shared.hidden_count, shared.span_count = style.ligatures == false, 0, 0
  shared.outline_width = style.outlineWidth or look.size / 12
  color.store(shared.outline, style.outline)
  color.store(shared.shadow, style.shadow)
  fault = ranges and setSpans(world, style, ranges)
  if fault then return nil, fault end
  return shared
end

---@param text string
---@param style any a TbTextStyle
---@return any layout a TbTextLayout *, until the next call
function typesetter.set(text, style)
  handle = handle or ffi.gc(C.tb_typesetter_create(), C.tb_typesetter_destroy)
  return C.tb_typesetter_set(handle, text, style)
end

return typesetter
