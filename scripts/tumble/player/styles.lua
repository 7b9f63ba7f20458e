-- The options of each of `g`'s calls, and their checks.
local color = require "tumble.ffi.color"
local errors = require "tumble.ffi.errors"
local typesetter = require "tumble.ffi.typesetter"

local styles = {}

---@class tumble.Style
---@field color? tumble.Color white
---@field opacity? number 1; it is held between 0 and 1
---@field blend? "alpha"|"add"|"multiply"

---@class tumble.ShapeStyle: tumble.Style
---@field stroke? number draws only a band this wide, inside the edge
---@field radius? number of a rectangle's corners

---@class tumble.LineStyle: tumble.Style
---@field width? number 1

---@class tumble.ImageStyle: tumble.Style
---@field regionX? number
---@field regionY? number
---@field regionW? number
---@field regionH? number
---@field width? number
---@field height? number
---@field scale? number
---@field rotation? number radians
---@field pivotX? number 0
---@field pivotY? number 0
---@field flipX? boolean
---@field flipY? boolean
---@field filter? "smooth"|"pixel"
---@field slice? number|number[] pixels at each edge that do not stretch, or `{ left, top, right, bottom }`
---@field sliceScale? number 1

---@class tumble.TextLook
---@field color? tumble.Color
---@field size? number 20
---@field bold? boolean
---@field italic? boolean
---@field underline? boolean
---@field font? string|string[] a file in the game's folder, or several to try in turn

---@class tumble.TextStyle: tumble.Style, tumble.TextLook
---@field align? tumble.Align
---@field valign? "top"|"middle"|"bottom"
---@field wrap? number the width at which lines break
---@field lineHeight? number multiplies the font's own
---@field outline? tumble.Color
---@field outlineWidth? number
---@field shadow? tumble.Color
---@field rotation? number radians, about x and y
---@field scale? number
---@field reveal? number how many characters are drawn
---@field filter? "smooth"|"pixel"
---@field ligatures? boolean true

---@alias tumble.StyleRule { wanted: string, accepts: fun(value: any): boolean }

---@param value any
---@return boolean
function styles.isFinite(value) return type(value) == "number" and math.abs(value) < math.huge end

---@param ... string
---@return tumble.StyleRule
local function oneOf(...)
  local names, known = { ... }, {}
  for _, name in ipairs(names) do
    known[name] = true
  end
  local wanted = ('"%s" or "%s"'):format(table.concat(names, '", "', 1, #names - 1), names[#names])
  return { wanted = wanted, accepts = function(value) return known[value] == true end }
end

local NUMBER = { wanted = "a finite number", accepts = styles.isFinite }
local LENGTH =
  { wanted = "a number, 0 or more", accepts = function(n) return styles.isFinite(n) and n >= 0 end }
-- At or under 0 it leaves nothing to draw, which is no error: a tween may overshoot.
local SIZE = { wanted = NUMBER.wanted, accepts = styles.isFinite }
local BORDERS = {
  wanted = "a number, 0 or more, or { left, top, right, bottom }",
  accepts = function(value)
    local isLength = LENGTH.accepts
    if type(value) ~= "table" then return isLength(value) end
    return #value == 4
      and isLength(value[1])
      and isLength(value[2])
      and isLength(value[3])
      and isLength(value[4])
  end,
}
local COLOR = { wanted = color.FORMS, accepts = color.isValid }
local FLAG = { wanted = "true or false", accepts = function(value) return type(value) == "boolean" end }
local PATH = { wanted = "the path of a file", accepts = function(value) return type(value) == "string" end }
local FONTS = {
  wanted = ("the path of a file, or a list of up to %d"):format(typesetter.MAX_FONTS),
  accepts = function(value)
    if type(value) ~= "table" then return PATH.accepts(value) and value ~= "" end
    for i = 1, #value do
      if not PATH.accepts(value[i]) or value[i] == "" then return false end
    end
    return #value > 0 and #value <= typesetter.MAX_FONTS
  end,
}

---@type table<string, table<string, tumble.StyleRule>>
local RULES = {
  rectangle = { stroke = SIZE, radius = NUMBER },
  circle = { stroke = SIZE },
  polygon = { stroke = SIZE },
  line = { width = SIZE },
  image = {
    regionX = LENGTH,
    regionY = LENGTH,
    regionW = SIZE,
    regionH = SIZE,
    width = SIZE,
    height = SIZE,
    scale = SIZE,
    rotation = NUMBER,
    pivotX = NUMBER,
    pivotY = NUMBER,
    flipX = FLAG,
    flipY = FLAG,
    slice = BORDERS,
    sliceScale = LENGTH,
    filter = oneOf("smooth", "pixel"),
  },
  text = {
    size = SIZE,
    align = oneOf("left", "center", "right"),
    valign = oneOf("top", "middle", "bottom"),
    wrap = NUMBER,
    bold = FLAG,
    outline = COLOR,
    outlineWidth = NUMBER,
    shadow = COLOR,
    font = FONTS,
    italic = FLAG,
    underline = FLAG,
    lineHeight = SIZE,
    rotation = NUMBER,
    scale = SIZE,
    reveal = { wanted = "a number", accepts = function(n) return type(n) == "number" and n == n end },
    filter = oneOf("smooth", "pixel"),
    ligatures = FLAG,
  },
}
for _, rules in pairs(RULES) do
  rules.color, rules.opacity, rules.blend = COLOR, NUMBER, oneOf("alpha", "add", "multiply")
end
RULES.measure = RULES.text
styles.RULES, styles.oneOf = RULES, oneOf

local PLAIN = {}

---@param value any
---@return string
local function spell(value)
  if type(value) ~= "table" then return tostring(value) end
  local items = {}
  for i = 1, math.min(#value, 5) do
    items[i] = type(value[i]) == "number" and tostring(value[i]) or "a " .. type(value[i])
  end
  return items[1] and "{ " .. table.concat(items, ", ") .. " }" or "a table"
end

---Raises the first fault, by name, so that it is the same one in every run.
---@param style table
---@param call string
local function refuse(style, call)
  local rules = RULES[call]
  errors.checkOptions(style, rules, "g:" .. call)
  for _, name in ipairs(errors.namesIn(style)) do
    if not rules[name].accepts(style[name]) then
      errors.fail("g:%s: %s must be %s, not %s", call, name, rules[name].wanted, spell(style[name]))
    end
  end
end

---@param call string
---@param style any a table of options, a colour, or nil
---@return any style as a table
---@return boolean hasSize false if one of its sizes is at or under 0
function styles.check(call, style)
  if style == nil then return PLAIN, true end
  if type(style) == "string" or type(style) == "number" or (type(style) == "table" and style[1]) then
    style = { color = style }
  end
  if type(style) ~= "table" then
    errors.fail('g:%s: the options must be a table, such as { color = "#ffd75e" }, not %s', call, type(style))
  end
  local rules, hasSize = RULES[call], true
  for name, value in pairs(style) do
    local rule = rules[name]
    if not (rule and rule.accepts(value)) then refuse(style, call) end
    if rule == SIZE and value <= 0 then hasSize = false end
  end
  return style, hasSize
end

return styles
