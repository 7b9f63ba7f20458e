-- Where each element lies. It follows from the elements, the theme and the fonts alone, so it is the same headless and
-- in a window, and is only a cache: no snapshot has it.
local assets = require "tumble.ffi.assets"
local fields = require "tumble.ui.fields"
local heap = require "tumble.ffi.heap"
local text = require "tumble.player.text"
local theme = require "tumble.ui.theme"

---An element that is shown. Its place takes no account of scrolling.
---@class tumble.Box
---@field element tumble.Element
---@field look tumble.Look
---@field parent? tumble.Box
---@field children tumble.Box[]
---@field x number
---@field y number
---@field width number
---@field height number
---@field left number this and the next three are its padding
---@field top number
---@field right number
---@field bottom number
---@field overflow number how far it can scroll
---@field controlWidth number of the switch, track or option beside its text
---@field hasControls boolean it is one, or holds one
---@field measuredFor? number
---@field naturalWidth number
---@field naturalHeight number

---@class tumble.Layout
---@field private world tumble.World
---@field private source string|table|false|nil of the theme
---@field private chosen? tumble.Theme
---@field private boxes table<tumble.Element, table<tumble.Element, tumble.Box>> by top element
---@field private width number of the screen
---@field private height number
local Layout = {}
Layout.__index = heap.exemptKind(Layout)

local NONE = {}
local ANCHORS = {
  topLeft = { 0, 0 },
  top = { 0.5, 0 },
  topRight = { 1, 0 },
  left = { 0, 0.5 },
  center = { 0.5, 0.5 },
  right = { 1, 0.5 },
  bottomLeft = { 0, 1 },
  bottom = { 0.5, 1 },
  bottomRight = { 1, 1 },
}
local SHARES = { start = 0, center = 0.5, ["end"] = 1, stretch = 0, spread = 0, left = 0, right = 1 }
-- As parts of the text's size.
local SWITCH_WIDTH, TRACK_WIDTH, ARROW_WIDTH = 2, 8, 1.2
local SCROLL_BAR = 12
Layout.ARROW_WIDTH, Layout.SCROLL_BAR = ARROW_WIDTH, SCROLL_BAR

---@param world tumble.World
---@return tumble.Layout
function Layout.new(world) return setmetatable({ world = world, boxes = {}, width = 0, height = 0 }, Layout) end

---@param root? tumble.Element all of them and the theme, if left out
function Layout:forget(root)
  if root then
    self.boxes[root] = nil
  else
    self.boxes, self.source = {}, nil
  end
end

---A file that has been broken since it was chosen leaves the theme that it last gave.
---@param source string|table|false
---@return tumble.Theme
function Layout:theme(source)
  if self.source ~= source then
    self.chosen = source and (theme.read(self.world, source) or self.chosen) or NONE
    self.source, self.boxes = source, {}
  end
  return self.chosen
end

---@param sides? number|number[]
---@return number left
---@return number top
---@return number right
---@return number bottom
local function unpackSides(sides)
  if type(sides) ~= "table" then return sides or 0, sides or 0, sides or 0, sides or 0 end
  return sides[1], sides[2], sides[3] or sides[1], sides[4] or sides[2]
end

---@param extent? number|string
---@param whole number
---@return number? length nil if none is given, or if it is a part of what has no end
local function lengthOf(extent, whole)
  if type(extent) ~= "string" then return extent and math.max(0, extent) end
  return whole < math.huge and math.floor(whole * tonumber(extent:sub(1, -2)) / 100) or nil
end

---@param look tumble.Look
---@return tumble.TextStyle
function Layout.textStyle(look)
  return {
    size = look.size,
    font = look.font,
    bold = look.bold,
    italic = look.italic,
    lineHeight = look.lineHeight,
    filter = look.filter,
  }
end

---@param box tumble.Box
---@param content tumble.Text
---@param room? number
---@return number width
---@return number height
---@private
function Layout:measureText(box, content, room)
  local style = Layout.textStyle(box.look)
  style.wrap = room and room < math.huge and math.max(room, 1) or nil
  local width, height = text.measure(self.world, "ui", content, style)
  return math.ceil(width), math.ceil(height)
end

---@param box tumble.Box
---@return number width
---@return number height
---@private
function Layout:measureImage(box)
  local own, look = box.element._fields, box.look
  local image = own.image and assets.image(self.world, own.image)
  if not image then return 0, 0 end
  local region = own.region or NONE
  local width, height = region[3] or image.width, region[4] or image.height
  local scale = type(look.width) == "number" and look.width / width
    or type(look.height) == "number" and look.height / height
    or 1
  if width == 0 or height == 0 then return 0, 0 end
  return width * scale, height * scale
end

---A toggle, a slider or a choice: its text, and its control to the right.
---@param box tumble.Box
---@return number width
---@return number height
---@private
function Layout:measureSetting(box)
  local element, size = box.element, box.look.size
  box.controlWidth = size
    * (element._type == "toggle" and SWITCH_WIDTH or element._type == "slider" and TRACK_WIDTH or 0)
  for _, option in ipairs(element._fields.options or NONE) do
    box.controlWidth = math.max(box.controlWidth, self:measureText(box, option) + 2 * ARROW_WIDTH * size)
  end
  local width, height = self:measureText(box, element._fields.text or "")
  return (width > 0 and width + box.look.gap or 0) + box.controlWidth, height
end

---@param box tumble.Box
---@return boolean isAnchored within its parent, rather than one of a row or a column
local function floats(box)
  return box.element:_get("anchor") ~= nil or fields.KINDS[box.parent.element._type].flow == "free"
end

---@param box tumble.Box
---@param room number
---@return number width
---@return number height
---@private
function Layout:measureChildren(box, room)
  local flow, width, height, gap = fields.KINDS[box.element._type].flow, 0, 0, 0
  for _, child in ipairs(box.children) do
    if flow == "free" or not floats(child) then
      local childWidth, childHeight = self:measure(child, flow == "across" and room - width - gap or room)
      width = flow == "across" and width + gap + childWidth or math.max(width, childWidth)
      height = flow == "down" and height + gap + childHeight or math.max(height, childHeight)
      gap = box.look.gap
    end
  end
  return width, height
end

---@param box tumble.Box
---@param room number
---@return number width
---@return number height
---@private
function Layout:measureContent(box, room)
  local element = box.element
  local kind, words = element._type, element._fields.text
  if kind == "label" or kind == "button" and not box.children[1] then
    return self:measureText(box, words or "", room)
  end
  if kind == "image" then return self:measureImage(box) end
  if kind == "field" then return self:measureText(box, "") end
  if kind == "list" then
    local width, height = self:measureChildren(box, room - SCROLL_BAR)
    return width + SCROLL_BAR, height
  end
  if fields.KINDS[kind].flow then return self:measureChildren(box, room) end
  if kind == "bar" then return 0, 0 end
  return self:measureSetting(box)
end

---@param box tumble.Box
---@param width number
---@return number height that it would like at that width
---@private
function Layout:heightAt(box, width)
  local given = lengthOf(box.look.height, math.huge)
  if given then return given end
  if width == box.naturalWidth and box.measuredFor then return box.naturalHeight end
  return select(2, self:measureContent(box, width - box.left - box.right)) + box.top + box.bottom
end

---The size that it would like.
---@param box tumble.Box
---@param room number the most width that there is
---@return number width
---@return number height
---@private
function Layout:measure(box, room)
  if box.measuredFor ~= room then
    local look, padding = box.look, box.left + box.right
    local given = lengthOf(look.width, room)
    local width, height = self:measureContent(box, (given or room) - padding)
    box.naturalWidth = given or math.max(width + padding, math.min(look.minWidth or 0, room))
    box.naturalHeight = lengthOf(look.height, math.huge) or height + box.top + box.bottom
    box.measuredFor = room
  end
  return box.naturalWidth, box.naturalHeight
end

---@param box tumble.Box
---@param x number this and the rest are of the area that it is anchored in
---@param y number
---@param width number
---@param height number
---@private
function Layout:anchor(box, x, y, width, height)
  local anchor = ANCHORS[box.element:_get("anchor") or "topLeft"]
  local left, top, right, bottom = unpackSides(box.look.margin)
  width, height = math.max(0, width - left - right), math.max(0, height - top - bottom)
  local ownWidth, ownHeight = self:measure(box, width)
  ownHeight = lengthOf(box.look.height, height)
    or math.min(ownHeight, box.children[1] and height or math.huge)
  self:place(
    box,
    x + left + (width - ownWidth) * anchor[1],
    y + top + (height - ownHeight) * anchor[2],
    ownWidth,
    ownHeight
  )
end

---@param box tumble.Box
---@return boolean
local function canShrink(box)
  if box.look.height then return false end
  for _, child in ipairs(box.children) do
    if canShrink(child) then return true end
  end
  return box.element._type == "list"
end

---Spare room goes to those that grow. Where height is short, lists give it up.
---@param children tumble.Box[]
---@param lengths number[]
---@param spare number
---@param isDown boolean
---@return number spare that is left
local function share(children, lengths, spare, isDown)
  local weights, total = {}, 0
  for i, child in ipairs(children) do
    weights[i] = spare < 0 and isDown and (canShrink(child) and lengths[i] or 0) or child.element:_get("grow")
    total = total + weights[i]
  end
  for i = 1, total > 0 and #children or 0 do
    lengths[i] = math.max(0, lengths[i] + spare * weights[i] / total)
  end
  return total > 0 and 0 or math.max(0, spare)
end

---@param box tumble.Box a row or a column
---@param children tumble.Box[] those that do not float
---@param x number this and the rest are of the area within its padding
---@param y number
---@param width number
---@param height number
---@private
function Layout:stack(box, children, x, y, width, height)
  local element, gap = box.element, box.look.gap or 0
  local isDown, isList = fields.KINDS[element._type].flow == "down", element._type == "list"
  local items = element._fields.items or isDown and "stretch" or "center"
  local justify = element._fields.justify or element._type == "button" and box.look.align or "start"
  local lengths, breadths, used = {}, {}, gap * (#children - 1)
  for i, child in ipairs(children) do
    local natural = self:measure(child, isDown and width or width - used)
    if isDown then
      breadths[i] = items == "stretch" and not child.look.width and child.element._type ~= "image" and width
        or natural
      lengths[i] = lengthOf(child.look.height, height) or self:heightAt(child, breadths[i])
    else
      lengths[i] = lengthOf(child.look.width, width - gap * (#children - 1)) or natural
    end
    used = used + lengths[i]
  end
  local spare = (isDown and height or width) - used
  box.overflow = isList and math.max(0, -spare) or 0
  spare = box.overflow > 0 and 0 or share(children, lengths, spare, isDown)
  if justify == "spread" and children[2] then gap = gap + spare / (#children - 1) end
  local along = spare * SHARES[justify]
  for i, child in ipairs(children) do
    if isDown then
      local across = child.look.align and items == "stretch" and child.look.align or items
      self:place(child, x + (width - breadths[i]) * SHARES[across], y + along, breadths[i], lengths[i])
    else
      local tall = lengthOf(child.look.height, height)
        or items == "stretch" and height
        or math.min(self:heightAt(child, lengths[i]), canShrink(child) and height or math.huge)
      self:place(child, x + along, y + (height - tall) * SHARES[items], lengths[i], tall)
    end
    along = along + lengths[i] + gap
  end
end

---@param box tumble.Box
---@param x number
---@param y number
---@param width number
---@param height number
---@private
function Layout:place(box, x, y, width, height)
  local element = box.element
  box.x, box.y = math.floor(x + element:_get("x") + 0.5), math.floor(y + element:_get("y") + 0.5)
  box.width, box.height = width, height
  x, y = box.x + box.left, box.y + box.top
  width = math.max(0, width - box.left - box.right - (element._type == "list" and SCROLL_BAR or 0))
  height = math.max(0, height - box.top - box.bottom)
  local stacked = {}
  for _, child in ipairs(box.children) do
    if floats(child) then
      self:anchor(child, x, y, width, height)
    else
      stacked[#stacked + 1] = child
    end
  end
  if stacked[1] then self:stack(box, stacked, x, y, width, height) end
end

---@param element tumble.Element
---@param parent? tumble.Box
---@param inherited? tumble.Look
---@param boxes table<tumble.Element, tumble.Box> to add to
---@return tumble.Box
---@private
function Layout:dress(element, parent, inherited, boxes)
  local look, bequeathed = theme.lookOf(self.chosen, element._type, element._fields, inherited)
  local box =
    { element = element, look = look, parent = parent, children = {}, overflow = 0, controlWidth = 0 }
  box.left, box.top, box.right, box.bottom = unpackSides(look.padding)
  box.hasControls, boxes[element] = fields.KINDS[element._type].isControl or false, box
  for _, child in ipairs(element._children) do
    if child._fields.visible ~= false then
      box.children[#box.children + 1] = self:dress(child, box, bequeathed, boxes)
      box.hasControls = box.hasControls or boxes[child].hasControls
    end
  end
  return box
end

---@param element tumble.Element
---@return tumble.Box? box nil if it is not shown
function Layout:boxOf(element)
  if not element:_isWholly("visible") then return nil end
  local root, width, height = element:_root(), self.world:_screenSize()
  if width ~= self.width or height ~= self.height then
    self.boxes, self.width, self.height = {}, width, height
  end
  element._ui:_theme()
  local boxes = self.boxes[root]
  if not boxes then
    boxes = {}
    self:anchor(self:dress(root, nil, nil, boxes), 0, 0, width, height)
    -- The end of a prediction undoes changes, and tells nobody.
    if not self.world:_scripting().isPredicting then self.boxes[root] = boxes end
  end
  return boxes[element]
end

---@param box tumble.Box
---@return number
function Layout.scrollOf(box)
  return math.floor(math.max(0, math.min(box.element._fields.scroll or 0, box.overflow)) + 0.5)
end

---@param box tumble.Box
---@return number y of its top in screen space
function Layout.topOf(box)
  local y, holder = box.y, box.parent
  while holder do
    y, holder = y - Layout.scrollOf(holder), holder.parent
  end
  return y
end

---@param element tumble.Element
---@return number? x
---@return number? y
---@return number? width
---@return number? height
function Layout:boundsOf(element)
  local box = self:boxOf(element)
  if box then return box.x, Layout.topOf(box), box.width, box.height end
end

---The stretch that the control of a toggle, a slider or a choice takes up. One with no text has it all.
---@param box tumble.Box
---@return number left
---@return number width
function Layout.controlOf(box)
  local inner = box.width - box.left - box.right
  local isAlone = (box.element._fields.text or "") == "" and box.element._type ~= "toggle"
  local width = math.max(0, isAlone and inner or math.min(inner, box.controlWidth))
  return box.x + box.width - box.right - width, width
end

---@param box tumble.Box a list that overflows
---@return number top of its scroll bar's thumb, from the box's
---@return number height
---@return number travel
function Layout.thumbOf(box)
  local track = box.height - box.top - box.bottom
  local height = math.min(track, math.max(2 * SCROLL_BAR, track * track / (track + box.overflow)))
  return box.top + (track - height) * Layout.scrollOf(box) / box.overflow, height, track - height
end

return Layout
