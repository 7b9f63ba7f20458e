-- What the pointer, the keys and the pads do to the elements in one tick, and which of them the game must not see.
local Layout = require "tumble.ui.layout"
local editing = require "tumble.ui.editing"
local fields = require "tumble.ui.fields"
local focus = require "tumble.ui.focus"
local setOf = require "tumble.util.set_of_words"

local controls = {}

---@type table<string, "up"|"down"|"left"|"right"|"next"|"accept"|"cancel">
local MEANINGS = {}
for meaning, group in pairs {
  up = { "up", "w", "pad:dpup", "pad:lefty-" },
  down = { "down", "s", "pad:dpdown", "pad:lefty+" },
  left = { "left", "a", "pad:dpleft", "pad:leftx-" },
  right = { "right", "d", "pad:dpright", "pad:leftx+" },
  next = { "tab" },
  accept = { "return", "keypad enter", "space", "pad:a" },
  cancel = { "escape", "pad:b", "pad:start" },
} do
  for _, control in ipairs(group) do
    MEANINGS[control] = meaning
  end
end
local WAYS = { up = { 0, -1 }, down = { 0, 1 }, left = { -1, 0 }, right = { 1, 0 } }
local FOR_TYPING = setOf "w a s d space left right"
local STICK = { "pad:leftx", "pad:lefty" }
local POINTER = { "mouse:left", "mouse:right", "mouse:middle", "mouse:wheelup", "mouse:wheeldown" }
local SCROLL_STEP, SLIDER_STEPS = 48, 20

---@param slider tumble.Element
---@param value number
---@param step? number
local function slideTo(slider, value, step)
  local low, high = slider:_get("min"), slider:_get("max")
  -- Twelve digits leave 0.1 * 3 as 0.3.
  if step then
    value = tonumber(("%.12g"):format(low + math.floor((value - low) / step + 0.5) * step)) or low
  end
  slider._ui:_change(slider, math.max(low, math.min(value, high)))
end

---@param choice tumble.Element
---@param step 1|-1
local function cycle(choice, step)
  local options, current, place = choice:_get("options"), choice.value, 0
  for i = #options, 1, -1 do
    if options[i] == current then place = i end
  end
  if options[1] then choice._ui:_change(choice, options[(math.max(place, 1) - 1 + step) % #options + 1]) end
end

---Does what Enter does to a control.
---@param element tumble.Element
function controls.activate(element)
  local ui, kind = element._ui, element._type
  if kind == "toggle" then
    ui:_change(element, not element:_get("value"))
  elseif kind == "choice" then
    cycle(element, 1)
  elseif kind == "button" or kind == "field" then
    ui:_announce("uiPress", element, nil)
    if kind == "button" then return ui:_call(element._fields.onPress, element) end
    if not element:_root():_get("modal") then element:_root()._focus = false end
    ui:_call(element._fields.onSubmit, element:_get("value"), element)
  end
end

---@param box tumble.Box
---@param distance number
---@return boolean hasMoved
local function scrollBy(box, distance)
  local before = Layout.scrollOf(box)
  box.element._fields.scroll = math.max(0, math.min(before + distance, box.overflow))
  return Layout.scrollOf(box) ~= before
end

---@param ui tumble.Ui
---@param x number
---@param y number
---@return tumble.Box? box
---@return boolean isTaken by that, or by a modal element
local function hit(ui, x, y)
  for i = #ui._roots, 1, -1 do
    local root = ui._layout:boxOf(ui._roots[i])
    local found = root and focus.hit(root, x, y)
    if found or root and root.element:_get("modal") then return found, true end
  end
  return nil, false
end

---@param ui tumble.Ui
---@param box tumble.Box that the button went down on
---@param x number
---@param y number
---@param isNew boolean
local function drag(ui, box, x, y, isNew)
  local element, caret = box.element, ui._caret
  if element._type == "slider" then
    local left, width = Layout.controlOf(box)
    local knob, low = box.look.size / 2, element:_get("min")
    if isNew and x < left - knob then
      ui._held = false
    elseif width > 2 * knob then
      local part = (x - left - knob) / (width - 2 * knob)
      slideTo(element, low + part * (element:_get("max") - low), element._fields.step)
    end
  elseif element._type == "list" and box.overflow > 0 then
    local top, height, travel = Layout.thumbOf(box)
    local along = y - Layout.topOf(box)
    if isNew then ui._grip = along >= top and along <= top + height and along - top or height / 2 end
    if travel > 0 then scrollBy(box, (along - ui._grip - top) / travel * box.overflow) end
  elseif caret and caret.field == element then
    caret.at, caret.movedAt = editing.byteAt(box, caret, x), ui._world.tick
    if isNew then caret.from = caret.at end
  end
end

---@param ui tumble.Ui
---@param under? tumble.Box
---@param control? tumble.Element
---@param x number
local function pressPointer(ui, under, control, x)
  for _, root in ipairs(ui._roots) do
    if not root:_get("modal") then root._focus = false end
  end
  local isOnBar = under
    and under.overflow > 0
    and x >= under.x + under.width - under.right - Layout.SCROLL_BAR
  ui._held = control or isOnBar and under and under.element or false
  -- A click on a HUD must not take the keys from the game, unless they are to type.
  if control and (control._type == "field" or control:_root():_get("modal")) then
    ui:_moveFocus(control, true)
  end
end

---@param ui tumble.Ui
---@param input tumble.Input
local function point(ui, input)
  local x, y = input:pointer()
  local hasMoved, isNew = x ~= ui._pointerX or y ~= ui._pointerY, input:controlPressed("mouse:left")
  ui._pointerX, ui._pointerY = x, y
  local isLooking = ui._world.cursor == "captured" and not ui._world.paused
  local under = not isLooking and hit(ui, x, y) or nil
  local isControl = under
    and fields.KINDS[under.element._type].isControl
    and under.element:_isWholly("enabled")
  local control = isControl and under and under.element or nil
  local isInMenu = control and control:_root():_get("modal")
  ui._hovered = not isInMenu and control or false
  if control and isInMenu and hasMoved and not ui._held and not ui._caret then
    ui:_moveFocus(control, true)
  end
  if isNew then pressPointer(ui, under, control, x) end

  local held = ui._held and ui._held:_isWholly("enabled") and ui._layout:boxOf(ui._held)
  if held and (isNew or hasMoved) then drag(ui, held, x, y, isNew) end
  if ui._held and not (held and input:_isHeld("keyboard", "mouse:left")) then
    local kind, isClick = ui._held._type, ui._held == control
    ui._held = false
    if held and isClick and kind == "choice" then
      local left, width = Layout.controlOf(held)
      cycle(held.element, x >= left and x < left + width / 2 and -1 or 1)
    elseif held and isClick and kind ~= "field" then
      controls.activate(held.element)
    end
  end
  while
    under
    and input:wheel() ~= 0
    and not (under.overflow > 0 and scrollBy(under, -SCROLL_STEP * input:wheel()))
  do
    under = under.parent
  end
end

---@param ui tumble.Ui
---@param box tumble.Box
---@param dx integer
---@param dy integer
local function move(ui, box, dx, dy)
  local element = box.element
  if dx ~= 0 and element._type == "slider" then
    local step = element._fields.step or (element:_get("max") - element:_get("min")) / SLIDER_STEPS
    if step > 0 then slideTo(element, element:_get("value") + dx * step, step) end
  elseif dx ~= 0 and element._type == "choice" then
    cycle(element, dx)
  elseif not (dy ~= 0 and element._type == "list" and scrollBy(box, dy * SCROLL_STEP)) then
    local target = focus.toward(box, dx, dy)
    if target then ui:_moveFocus(target.element) end
  end
end

---@param ui tumble.Ui
---@param input tumble.Input
local function edit(ui, input)
  local caret = ui._caret --[[@as tumble.Caret]]
  local box, value = ui._layout:boxOf(caret.field), caret.field:_get("value")
  ---@cast box tumble.Box
  editing.follow(box, caret, "")
  for _, stroke in ipairs(input:edits()) do
    local copied
    value, copied = editing.apply(box, caret, value, stroke)
    caret.movedAt = ui._world.tick
    if copied then input:copy(copied) end
  end
  ui:_change(caret.field, value)
end

---@param root tumble.Element
---@param element? tumble.Element that has the focus
---@return tumble.Element? canceller the nearest round it that has an `onCancel`
local function cancellerOf(root, element)
  element = element or root
  while element and not element._fields.onCancel do
    element = element._parent or nil
  end
  return element
end

---@param control string
---@param root tumble.Element that has the keys
---@param element? tumble.Element that has the focus
---@return string? meaning nil if the control is not the menu's just now
local function meaningOf(control, root, element)
  local meaning = MEANINGS[control]
  if control == "pad:start" and not root._fields.pauses then return nil end
  if meaning == "cancel" and root:_get("modal") and not cancellerOf(root, element) then return nil end
  return not (element and element._type == "field" and FOR_TYPING[control]) and meaning or nil
end

---@param ui tumble.Ui
---@param root tumble.Element that had the keys when the tick began
---@param control string
local function obey(ui, root, control)
  local element, holder = ui:_findFocus()
  -- What opens a menu must not also work it.
  local meaning = holder == root and meaningOf(control, root, element)
  local box, input = element and ui._layout:boxOf(element), ui._world.input
  if meaning == "cancel" then
    local canceller = cancellerOf(root, element)
    if not root:_get("modal") then root._focus = false end
    if canceller then ui:_call(canceller._fields.onCancel, canceller) end
  elseif box and meaning == "accept" then
    controls.activate(box.element)
  elseif box and meaning == "next" then
    local step = (input:controlDown("left shift") or input:controlDown("right shift")) and -1 or 1
    ui._repeating = control
    ui:_moveFocus(focus.following(ui._layout:boxOf(root) --[[@as tumble.Box]], box, step).element)
  elseif box and meaning then
    ui._repeating = control
    move(ui, box, unpack(WAYS[meaning]))
  end
end

---@param ui tumble.Ui
---@param input tumble.Input
---@param root tumble.Element
local function steer(ui, input, root)
  if ui._caret and ui._caret.field == ui:focused() then edit(ui, input) end
  local repeating = ui._repeating
  if input:pressedControl() then
    for _, press in ipairs(input:pressedControls()) do
      obey(ui, root, press.control)
    end
  elseif repeating and input:controlRepeated(repeating) then
    obey(ui, root, repeating)
  end
end

---@param ui tumble.Ui
function controls.update(ui)
  local input, listener = ui._world.input, ui._listener
  if listener then
    local control, device = input:pressedControl()
    if control then
      ui._listener = false
      ui:_call(listener, control ~= "escape" and control or nil, device)
    end
    return
  end
  local _, root = ui:_findFocus()
  -- A key that was held down in play must not repeat in a menu that opens.
  if not (root and ui._repeating and input:controlDown(ui._repeating)) then ui._repeating = false end
  point(ui, input)
  if root then steer(ui, input, root) end
end

---@param input tumble.Input
---@param group string[]
local function capture(input, group)
  for _, control in ipairs(group) do
    input:capture(control)
  end
end

---Keeps from the game's actions the controls that the next tick will use.
---@param ui tumble.Ui
function controls.claim(ui)
  local input, element, root = ui._world.input, ui:_findFocus()
  if ui._listener then input:capture("all") end
  local isLooking = ui._world.cursor == "captured" and not ui._world.paused
  if not isLooking and select(2, hit(ui, input:pointer())) then capture(input, POINTER) end
  if not root then return end
  capture(input, STICK)
  for control in pairs(MEANINGS) do
    if meaningOf(control, root, element) then input:capture(control) end
  end
  local caret = ui._caret
  local box = caret and ui._layout:boxOf(caret.field)
  if not (caret and box) then return end
  input:capture("keys")
  input:typed()
  input:placeCaret(editing.follow(box, caret, input:composing()), Layout.topOf(box), box.height)
end

return controls
