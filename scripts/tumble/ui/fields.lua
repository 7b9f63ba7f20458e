-- The types of element, the fields that each has, and the checks of those.
local errors = require "tumble.ffi.errors"
local setOf = require "tumble.util.set_of_words"
local styles = require "tumble.player.styles"
local text = require "tumble.player.text"

local fields = {}

---@alias tumble.ElementType "menu"|"column"|"row"|"box"|"list"|"label"|"image"|"bar"|tumble.ControlType
---@alias tumble.ControlType "button"|"toggle"|"slider"|"choice"|"field"
---@alias tumble.Anchor "topLeft"|"top"|"topRight"|"left"|"center"|"right"|"bottomLeft"|"bottom"|"bottomRight"

---What a theme gives an element, and what an element may give itself.
---@class tumble.Look
---@field color? tumble.Color of its text; an image's tint
---@field accent? tumble.Color of its ring, and of what it has filled
---@field track? tumble.Color of what it has not
---@field background? tumble.Color
---@field border? tumble.Color
---@field borderWidth? number
---@field ring? number the width of the band that shows the focus
---@field radius? number
---@field skin? string an image, drawn as a nine-slice in place of the background
---@field slice? number|number[]
---@field sliceScale? number
---@field backdrop? tumble.Color covers the screen behind a top element
---@field padding? number|number[] one for all sides, `{ x, y }`, or `{ left, top, right, bottom }`
---@field margin? number|number[] the same, between it and the edges that it is anchored to
---@field gap? number between its children
---@field width? number|string a length, or a part of its parent such as "50%"
---@field height? number|string
---@field minWidth? number
---@field align? tumble.Align of its text
---@field size? number
---@field font? string|string[]
---@field bold? boolean
---@field italic? boolean
---@field lineHeight? number
---@field outline? tumble.Color
---@field shadow? tumble.Color
---@field filter? "smooth"|"pixel"
---@field focusSound? string
---@field pressSound? string
---@field focused? tumble.Look
---@field pressed? tumble.Look
---@field disabled? tumble.Look

---@class tumble.ElementFields: tumble.Look
---@field id? string
---@field style? string the name of one of the theme's styles
---@field anchor? tumble.Anchor
---@field x? number moves it from where the layout puts it
---@field y? number
---@field grow? number its share of the spare room in a row or a column
---@field visible? boolean
---@field enabled? boolean
---@field opacity? number
---@field data? any the game's own
---@field modal? boolean it takes the keys, the pads and the pointer from all below it
---@field pauses? boolean the world is paused while it is shown
---@field items? "start"|"center"|"end"|"stretch" where its children lie across it
---@field justify? "start"|"center"|"end"|"spread" where they lie along it
---@field scroll? number
---@field text? tumble.Text
---@field reveal? number
---@field image? string
---@field region? number[] `{ x, y, width, height }` of the image
---@field value? any
---@field min? number
---@field max? number
---@field step? number
---@field options? string[]
---@field placeholder? string
---@field maxLength? integer
---@field onPress? fun(element: tumble.Element)
---@field onChange? fun(value: any, element: tumble.Element)
---@field onSubmit? fun(value: string, element: tumble.Element)
---@field onFocus? fun(element: tumble.Element)
---@field onCancel? fun(element: tumble.Element)
---@field onDraw? fun(g: tumble.Graphics, width: number, height: number, element: tumble.Element)

-- No sum of lengths can overflow.
local LONGEST = 1e9

---@param value any
---@return boolean
local function isNumber(value) return type(value) == "number" and math.abs(value) <= LONGEST end

---@param value any
---@return boolean
local function isLength(value) return isNumber(value) and value >= 0 end

---@param kind type
---@param wanted string
---@return tumble.StyleRule
local function ofType(kind, wanted)
  return { wanted = wanted, accepts = function(value) return type(value) == kind end }
end

---@param value any
---@param accepts fun(item: any): boolean
---@return integer? count nil unless it is a list of such items
local function countOf(value, accepts)
  local count = 0
  for _, item in pairs(type(value) == "table" and value or { false }) do
    if not accepts(item) then return nil end
    count = count + 1
  end
  return count == #value and count or nil
end

local TEXT, IMAGE, oneOf = styles.RULES.text, styles.RULES.image, styles.oneOf
local COLOR, FLAG = TEXT.color, TEXT.bold
local STRING, HANDLER = ofType("string", "a string"), ofType("function", "a function")
local NUMBER = { wanted = "a number from -1e9 to 1e9", accepts = isNumber }
local LENGTH = { wanted = "a number from 0 to 1e9", accepts = isLength }
local POSITIVE = { wanted = "a number above 0", accepts = function(n) return isLength(n) and n > 0 end }
local WHOLE = {
  wanted = "a whole number, 1 or more",
  accepts = function(n) return isLength(n) and n >= 1 and n % 1 == 0 end,
}
local EXTENT = {
  wanted = 'a number, or a part of its parent such as "50%"',
  accepts = function(value)
    return isNumber(value)
      or type(value) == "string" and isLength(tonumber(value:match("^([%d.]+)%%$") or ""))
  end,
}
local SIDES = {
  wanted = "a number, { x, y } or { left, top, right, bottom }",
  accepts = function(value)
    return isLength(value) or countOf(value, isLength) == 2 or countOf(value, isLength) == 4
  end,
}
local WORDS = {
  wanted = "a string, a number or a list of spans",
  accepts = function(value) return text.flatten(value) ~= nil end,
}

---@param ... table
---@return table
local function union(...)
  local all = {}
  for _, rules in ipairs { ... } do
    for name, rule in pairs(rules) do
      all[name] = rule
    end
  end
  return all
end

-- These move nothing, so a state may change them.
local PAINT =
  { color = COLOR, accent = COLOR, track = COLOR, background = COLOR, border = COLOR, skin = STRING }
PAINT.borderWidth, PAINT.ring, PAINT.outline, PAINT.shadow = LENGTH, LENGTH, COLOR, COLOR
local STATE = { wanted = "a table of colours", accepts = ofType("table", "").accepts }

fields.STATES = { "focused", "pressed", "disabled" }
fields.INHERITED = setOf "color size font bold italic lineHeight outline shadow filter accent track"
fields.LOOK = union(PAINT, {
  radius = LENGTH,
  slice = IMAGE.slice,
  sliceScale = POSITIVE,
  backdrop = COLOR,
  padding = SIDES,
  margin = SIDES,
  gap = LENGTH,
  width = EXTENT,
  height = EXTENT,
  minWidth = LENGTH,
  align = TEXT.align,
  size = POSITIVE,
  font = TEXT.font,
  bold = FLAG,
  italic = FLAG,
  lineHeight = POSITIVE,
  filter = TEXT.filter,
  focusSound = STRING,
  pressSound = STRING,
  focused = STATE,
  pressed = STATE,
  disabled = STATE,
})

local COMMON = union(fields.LOOK, {
  id = STRING,
  style = STRING,
  anchor = oneOf(
    "topLeft",
    "top",
    "topRight",
    "left",
    "center",
    "right",
    "bottomLeft",
    "bottom",
    "bottomRight"
  ),
  x = NUMBER,
  y = NUMBER,
  grow = LENGTH,
  visible = FLAG,
  enabled = FLAG,
  opacity = NUMBER,
  data = { wanted = "anything", accepts = function() return true end },
  onDraw = HANDLER,
})
local HOLDER = union(COMMON, { modal = FLAG, pauses = FLAG, onCancel = HANDLER })
local STACK = union(HOLDER, {
  items = oneOf("start", "center", "end", "stretch"),
  justify = oneOf("start", "center", "end", "spread"),
})
local CONTROL = union(COMMON, { onFocus = HANDLER })
local SETTING = union(CONTROL, { text = WORDS, onChange = HANDLER })
local RANGE = { value = NUMBER, min = NUMBER, max = NUMBER }
local REGION =
  { wanted = "{ x, y, width, height }", accepts = function(value) return countOf(value, isLength) == 4 end }
local OPTIONS =
  { wanted = "a list of strings", accepts = function(value) return countOf(value, STRING.accepts) ~= nil end }

---@class tumble.ElementKind
---@field rules table<string, tumble.StyleRule>
---@field defaults? table
---@field flow? "down"|"across"|"free" how it holds children, if it does
---@field isControl? boolean

---@type table<string, tumble.ElementKind>
fields.KINDS = {
  menu = { rules = STACK, flow = "down", defaults = { modal = true, anchor = "center" } },
  column = { rules = STACK, flow = "down" },
  row = { rules = STACK, flow = "across" },
  box = { rules = HOLDER, flow = "free" },
  list = { rules = union(STACK, { scroll = NUMBER }), flow = "down", defaults = { scroll = 0 } },
  label = { rules = union(COMMON, { text = WORDS, reveal = NUMBER }), defaults = { text = "" } },
  image = { rules = union(COMMON, { image = STRING, region = REGION }) },
  bar = { rules = union(COMMON, RANGE, { text = WORDS }), defaults = { value = 0, min = 0, max = 1 } },
  button = { rules = union(CONTROL, { text = WORDS, onPress = HANDLER }), flow = "across", isControl = true },
  toggle = { rules = union(SETTING, { value = FLAG }), defaults = { value = false }, isControl = true },
  slider = {
    rules = union(SETTING, RANGE, { step = POSITIVE }),
    defaults = { value = 0, min = 0, max = 1 },
    isControl = true,
  },
  choice = {
    rules = union(SETTING, { options = OPTIONS, value = STRING }),
    defaults = { options = {} },
    isControl = true,
  },
  field = {
    rules = union(CONTROL, {
      value = STRING,
      placeholder = STRING,
      maxLength = WHOLE,
      onChange = HANDLER,
      onSubmit = HANDLER,
    }),
    defaults = { value = "", maxLength = 256 },
    isControl = true,
  },
}
for _, kind in pairs(fields.KINDS) do
  kind.defaults =
    union({ visible = true, enabled = true, opacity = 1, x = 0, y = 0, grow = 0 }, kind.defaults or {})
end

-- A change to any other field needs a new layout.
fields.KEEPS_LAYOUT =
  setOf "value scroll reveal opacity enabled data min max step onPress onChange onSubmit onFocus onCancel onDraw"

---@param rules table<string, tumble.StyleRule>
---@param name any
---@param value any nil takes the default
---@return string? fault
---@return string? member of the value, if the fault is in that
function fields.faultOf(rules, name, value)
  local rule = rules[name]
  if not rule then
    local meant = errors.nearest(name, errors.namesIn(rules))
    return ('no field "%s"%s'):format(tostring(name), meant and (' (did you mean "%s"?)'):format(meant) or "")
  end
  if value == nil then return nil end
  if not rule.accepts(value) then
    if rule == WORDS then
      return (select(2, text.flatten(value))) --[[@as string]]
    end
    local given = type(value) == "string" and ('"%s"'):format(value:sub(1, 60))
      or type(value) == "table" and "this table"
    return ("%s must be %s, not %s"):format(name, rule.wanted, given or tostring(value))
  end
  for _, member in ipairs(rule == STATE and errors.namesIn(value) or {}) do
    local fault = fields.LOOK[member] and not PAINT[member] and member .. " cannot depend on a state"
      or fields.faultOf(PAINT, member, value[member])
    if fault then return ("%s: %s"):format(name, fault), member end
  end
end

return fields
