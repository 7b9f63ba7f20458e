-- Draws the elements, with the same calls that a game has. It changes nothing.
local Layout = require "tumble.ui.layout"
local editing = require "tumble.ui.editing"
local fields = require "tumble.ui.fields"
local text = require "tumble.player.text"

---What one element is drawn with.
---@class tumble.Brush
---@field g tumble.Graphics
---@field ui tumble.Ui
---@field box tumble.Box
---@field look tumble.Look in its present state
---@field y number of its top, after scrolling
---@field opacity number

local DISABLED_OPACITY, FAINT, BLINK_SECONDS = 0.4, 0.5, 0.5
local SHEEN = { focused = "#ffffff14", pressed = "#00000033" }
local SHARES = { left = 0, center = 0.5, right = 1 }

---@param brush tumble.Brush
---@param color? tumble.Color
---@param x number
---@param y number
---@param width number
---@param height number
---@param radius? number
---@param stroke? number
local function fill(brush, color, x, y, width, height, radius, stroke)
  if not color then return end
  local style =
    { color = color, opacity = brush.opacity, radius = radius or brush.look.radius, stroke = stroke }
  brush.g:rectangle(x, y, width, height, style)
end

---@param brush tumble.Brush
---@param style tumble.TextStyle
---@param content tumble.Text
---@param x number
---@param opacity? number
local function write(brush, style, content, x, opacity)
  local look, box = brush.look, brush.box
  style.color, style.outline, style.shadow = look.color, look.outline, look.shadow
  style.opacity, style.valign = brush.opacity * (opacity or 1), "middle"
  if content ~= "" then brush.g:text(content, x, brush.y + (box.top + box.height - box.bottom) / 2, style) end
end

---@param brush tumble.Brush
---@param align? tumble.Align
---@param wraps? boolean
local function caption(brush, align, wraps)
  local box, style = brush.box, Layout.textStyle(brush.look)
  local room = box.width - box.left - box.right
  style.align, style.wrap, style.reveal =
    align or "left", wraps and math.max(room, 1) or nil, box.element._fields.reveal
  write(brush, style, box.element._fields.text or "", box.x + box.left + room * SHARES[style.align])
end

---@param element tumble.Element
---@return number part of its range, from 0 to 1
local function partOf(element)
  local low, high = element:_get("min"), element:_get("max")
  return high > low and math.max(0, math.min((element:_get("value") - low) / (high - low), 1)) or 0
end

---@type table<string, fun(brush: tumble.Brush)>
local PAINTERS = {}

function PAINTERS.label(brush) caption(brush, brush.look.align, true) end

function PAINTERS.button(brush)
  if not brush.box.children[1] then caption(brush, brush.look.align, true) end
end

function PAINTERS.image(brush)
  local box, own = brush.box, brush.box.element._fields
  local region = own.region or {}
  if not own.image then return end
  brush.g:image(own.image, box.x + box.left, brush.y + box.top, {
    width = box.width - box.left - box.right,
    height = box.height - box.top - box.bottom,
    regionX = region[1],
    regionY = region[2],
    regionW = region[3],
    regionH = region[4],
    color = own.color,
    opacity = brush.opacity,
    filter = brush.look.filter,
  })
end

function PAINTERS.bar(brush)
  local box, look, g = brush.box, brush.look, brush.g
  local x, y = box.x + box.left, brush.y + box.top
  local width, height = box.width - box.left - box.right, box.height - box.top - box.bottom
  fill(brush, look.track, x, y, width, height)
  g:push()
  g:clip(x, y, width * partOf(box.element), height)
  fill(brush, look.accent, x, y, width, height)
  g:pop()
  caption(brush, look.align)
end

function PAINTERS.toggle(brush)
  local box, look = brush.box, brush.look
  local left, width = Layout.controlOf(box)
  local isOn, size = box.element:_get("value"), width / 2
  local top, round = brush.y + (box.height - size) / 2, look.radius > 0 and size or 0
  caption(brush)
  fill(brush, isOn and look.accent or look.track, left, top, width, size, round)
  fill(
    brush,
    look.color,
    left + (isOn and size or 0) + size / 8,
    top + size / 8,
    size * 0.75,
    size * 0.75,
    round
  )
end

function PAINTERS.slider(brush)
  local box, look = brush.box, brush.look
  local left, width = Layout.controlOf(box)
  local size, middle = look.size or 0, brush.y + box.height / 2
  local knob, round = left + (width - size) * partOf(box.element), look.radius > 0 and size or 0
  caption(brush)
  fill(brush, look.track, left, middle - size * 0.15, width, size * 0.3, round)
  fill(brush, look.accent, left, middle - size * 0.15, knob + size / 2 - left, size * 0.3, round)
  fill(brush, look.color, knob, middle - size / 2, size, size, round)
end

function PAINTERS.choice(brush)
  local box, style = brush.box, Layout.textStyle(brush.look)
  local left, width = Layout.controlOf(box)
  local middle, y, reach = left + width / 2, brush.y + box.height / 2, brush.look.size * 0.3
  caption(brush)
  style.align = "center"
  write(brush, style, box.element.value or "", middle)
  for side = -1, 1, 2 do
    local tip = middle + side * width / 2
    local base = tip - side * 1.5 * reach
    brush.g:polygon(
      { tip, y, base, y - reach, base, y + reach },
      { color = brush.look.accent, opacity = brush.opacity }
    )
  end
end

---@param brush tumble.Brush
---@param caret tumble.Caret
local function paintEditing(brush, caret)
  local box, world, style = brush.box, brush.ui._world, editing.style(brush.box)
  local composing = world.input:composing()
  local shown, from, to = editing.shown(caret, composing)
  local left, top = box.x + box.left - caret.shift, brush.y + box.top
  local height = select(2, text.measure(world, "ui", "", style))
  local start, stop = editing.xOf(box, shown, from), editing.xOf(box, shown, to)
  local mark = { color = brush.look.accent, opacity = brush.opacity * (composing == "" and FAINT or 1) }
  local thickness = composing == "" and height or 1
  top = top + (box.height - box.top - box.bottom - height) / 2
  brush.g:rectangle(
    left + math.min(start, stop),
    top + height - thickness,
    math.abs(stop - start),
    thickness,
    mark
  )
  write(brush, style, shown, left)
  if (world.tick - caret.movedAt) * world.dt % (2 * BLINK_SECONDS) < BLINK_SECONDS then
    fill(
      brush,
      brush.look.accent,
      left + (composing == "" and caret.at == from and start or stop) - 1,
      top,
      2,
      height,
      0
    )
  end
end

function PAINTERS.field(brush)
  local box, g, caret = brush.box, brush.g, brush.ui._caret
  local value, isEditing = box.element:_get("value"), caret and caret.field == box.element
  g:push()
  g:clip(box.x + box.left - 1, brush.y, box.width - box.left - box.right + 2, box.height)
  if value == "" and not (isEditing and brush.ui._world.input:composing() ~= "") then
    write(brush, editing.style(box), box.element._fields.placeholder or "", box.x + box.left, FAINT)
  end
  if caret and isEditing then
    paintEditing(brush, caret)
  else
    write(brush, editing.style(box), value, box.x + box.left)
  end
  g:pop()
end

function PAINTERS.list(brush)
  local box, width = brush.box, Layout.SCROLL_BAR / 2
  if box.overflow == 0 then return end
  local x, top, height = box.x + box.width - box.right - width, Layout.thumbOf(box)
  fill(brush, brush.look.track, x, brush.y + box.top, width, box.height - box.top - box.bottom)
  fill(brush, brush.look.accent, x, brush.y + top, width, height)
end

---@param brush tumble.Brush
---@param state? string
local function paintSurface(brush, state)
  local box, look = brush.box, brush.look
  local x, y, width, height = box.x, brush.y, box.width, box.height
  if look.skin then
    local style = { width = width, height = height, slice = look.slice, sliceScale = look.sliceScale }
    style.opacity, style.filter = brush.opacity, look.filter
    brush.g:image(look.skin, x, y, style)
  else
    fill(brush, look.background, x, y, width, height)
  end
  -- A theme that has its own look for a state gets only that.
  if not (box.look[state] or look.skin) then fill(brush, SHEEN[state], x, y, width, height) end
  fill(brush, look.border, x, y, width, height, nil, look.borderWidth or 1)
  if SHEEN[state] then fill(brush, look.accent, x, y, width, height, nil, look.ring) end
end

---@param look tumble.Look
---@param changes? tumble.Look
---@return tumble.Look
local function varied(look, changes)
  if not changes then return look end
  local result = setmetatable({}, { __index = look })
  for name, value in pairs(changes) do
    result[name] = value
  end
  return result
end

---@param g tumble.Graphics
---@param box tumble.Box
---@param focused? tumble.Element
---@param scroll number of the lists that it lies in
---@param opacity number
local function paint(g, box, focused, scroll, opacity)
  local element, look, ui = box.element, box.look, box.element._ui
  local own, state = element._fields, nil
  if not element:_isWholly("enabled") then
    state = "disabled"
  elseif element == ui._held and fields.KINDS[element._type].isControl then
    state, look = "pressed", varied(look, look.focused)
  elseif element == focused or element == ui._hovered then
    state = "focused"
  end
  opacity = opacity
    * math.min(own.opacity or 1, 1)
    * (own.enabled == false and not look.disabled and DISABLED_OPACITY or 1)
  if opacity <= 0 then return end
  local brush =
    { g = g, ui = ui, box = box, look = varied(look, look[state]), y = box.y - scroll, opacity = opacity }
  if not box.parent then fill(brush, look.backdrop, 0, 0, g.width, g.height, 0) end
  paintSurface(brush, state)
  if PAINTERS[element._type] then PAINTERS[element._type](brush) end
  if own.onDraw then
    g:push()
    g:translate(box.x, brush.y)
    g:clip(0, 0, box.width, box.height)
    own.onDraw(g, box.width, box.height, element)
    g:pop()
  end
  local isList, scrolled = element._type == "list", Layout.scrollOf(box)
  if isList then
    g:push()
    g:clip(box.x, brush.y + box.top, box.width, box.height - box.top - box.bottom)
  end
  for _, child in ipairs(box.children) do
    local top = child.y - scrolled - box.y
    if not isList or top < box.height and top + child.height > 0 then
      paint(g, child, focused, scroll + scrolled, opacity)
    end
  end
  if isList then g:pop() end
end

return paint
