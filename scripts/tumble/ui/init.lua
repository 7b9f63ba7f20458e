-- `world.ui`: menus and HUDs, as trees of elements that last from tick to tick.
local Element = require "tumble.ui.element"
local Layout = require "tumble.ui.layout"
local controls = require "tumble.ui.controls"
local errors = require "tumble.ffi.errors"
local fields = require "tumble.ui.fields"
local focus = require "tumble.ui.focus"
local paint = require "tumble.ui.paint"
local plainData = require "tumble.util.plain_data"
local theme = require "tumble.ui.theme"

---@class tumble.Ui
---@field _world tumble.World
---@field _layout tumble.Layout
---@field _roots tumble.Element[] from the bottom
---@field _themeSource string|table|false
---@field _isPausing boolean
---@field _listener function|false
---@field _caret tumble.Caret|false
---@field _held tumble.Element|false that the mouse's button went down on
---@field _hovered tumble.Element|false outside a modal element, where the pointer moves no focus
---@field _repeating string|false the control that last moved the focus, while it is held
---@field _grip number where a scroll bar's thumb is held, from its top
---@field _pointerX number in the last tick
---@field _pointerY number
local Ui = {}

local SEALED = errors.sealed(Ui, "world.ui", "call world.ui:add or world.ui:setTheme")

---@param world tumble.World
function Ui.attach(world)
  local self =
    { _world = world, _layout = Layout.new(world), _roots = {}, _themeSource = false, _isRuntime = true }
  self._isPausing, self._listener, self._caret, self._held, self._hovered = false, false, false, false, false
  self._repeating, self._grip, self._pointerX, self._pointerY = false, 0, 0, 0
  setmetatable(self, SEALED)
  world:_provide("ui", self)
  table.insert(world:_scripting().holdings, self._roots)
  local function forget() self._layout:forget() end
  world:_hook("restored", forget)
  world:_hook("assetChanged", forget)
  world:_hook("dataChanged", function(path)
    if path ~= self._themeSource then return nil end
    forget()
    return (select(2, theme.read(world, path)))
  end)
  world:_hook("inputSampled", function()
    if self._roots[1] or self._listener then controls.update(self) end
  end)
  world:_hook("tickEnded", function() self:_settle() end)
  world:_hook("sceneEnded", function() self:_dropScripts() end)
end

---@return tumble.Theme
function Ui:_theme() return self._layout:theme(self._themeSource) end

---Removes the top elements that the game's scripts have added.
function Ui:_dropScripts()
  for i = #self._roots, 1, -1 do
    if self._roots[i]._isScripts then table.remove(self._roots, i):_end() end
  end
  self._listener, self._isPausing, self._held, self._hovered, self._caret = false, false, false, false, false
  self._layout:forget()
end

---@return tumble.Element? element that has the focus
---@return tumble.Element? root that has the keys and the pads
function Ui:_findFocus()
  for i = #self._roots, 1, -1 do
    local root = self._roots[i]
    local element = root._focus
    if element and element:_isWholly("visible") and element:_isWholly("enabled") then return element, root end
    if root:_get("modal") and root:_get("visible") then
      local first = focus.first(self._layout:boxOf(root) --[[@as tumble.Box]])
      return first and first.element, root
    end
  end
end

function Ui:_followFocus()
  local element = self:_findFocus()
  if not (element and element._type == "field") then
    self._caret = false
  elseif not (self._caret and self._caret.field == element) then
    local length = #element:_get("value")
    self._caret = { field = element, at = length, from = length, shift = 0, movedAt = self._world.tick }
  end
end

---Readies the input for the next tick.
function Ui:_settle()
  if not (self._roots[1] or self._listener or self._caret) then return end
  self:_followFocus()
  controls.claim(self)
end

---@param element tumble.Element that has been added, removed, or changed so that things may move
function Ui:_changed(element)
  self._layout:forget(element:_root())
  local pauses = false
  for _, root in ipairs(self._roots) do
    pauses = pauses or root._fields.pauses == true and root:_get("visible")
  end
  if pauses ~= self._isPausing then
    self._isPausing, self._world.paused = pauses, pauses
  end
  if not self._world:_isInScript() and not element._parent then self:_settle() end
end

---@param siblings tumble.Element[]
---@param element tumble.Element
---@return integer place at which it replaces one, or else after the last
local function placeFor(siblings, element)
  for i = 1, element._fields.id and #siblings or 0 do
    if siblings[i]._fields.id == element._fields.id then return i end
  end
  return #siblings + 1
end

---@param element tumble.Element
---@return tumble.Element element
function Ui:_insert(element)
  local siblings = element._parent and element._parent._children or self._roots
  local place = placeFor(siblings, element)
  local old, root = siblings[place], element:_root()
  siblings[place] = element
  if root == element then
    self._repeating = old and self._repeating or false
    root._isScripts = self._world:_isInScript()
    self._pointerX, self._pointerY = self._world.input:pointer()
  end
  if old then
    local focused = old:_root()._focus
    old:_end()
    self._layout:forget(old)
    local heir = focused and not focused._isAlive and focused._fields.id and element:find(focused._fields.id)
    if heir and focused and heir._type == focused._type then root._focus = heir end
  end
  self:_changed(element)
  return element
end

---@param element tumble.Element
function Ui:_remove(element)
  local siblings = element._parent and element._parent._children or self._roots
  for i = #siblings, 1, -1 do
    if siblings[i] == element then
      table.remove(siblings, i)
      local root, neighbour = element:_root(), siblings[i] or siblings[i - 1]
      if root._focus == element and neighbour and fields.KINDS[neighbour._type].isControl then
        root._focus = neighbour
      end
      break
    end
  end
  element:_end()
  self:_changed(element)
end

---@param handler? function the game's
---@param a any
---@param b any
function Ui:_call(handler, a, b)
  if handler then self._world:_scripting().guard:call(handler, a, b) end
end

---@param element tumble.Element
---@param name "pressSound"|"focusSound"
function Ui:_sound(element, name)
  local box = self._layout:boxOf(element)
  if box and box.look[name] then self._world.sound:play(box.look[name]) end
end

---@param event "uiPress"|"uiChange"
---@param element tumble.Element
---@param value any
function Ui:_announce(event, element, value)
  self._world:_journal(event, { id = element._fields.id, value = value })
  if event == "uiPress" or element._type == "toggle" or element._type == "choice" then
    self:_sound(element, "pressSound")
  end
end

---Sets a value as the player would.
---@param element tumble.Element
---@param value any
function Ui:_change(element, value)
  if value == element.value then return end
  element._fields.value = value
  self:_announce("uiChange", element, value)
  self:_call(element._fields.onChange, value, element)
end

---@param element tumble.Element
---@param isByPointer? boolean it is in sight already
function Ui:_moveFocus(element, isByPointer)
  local before, box = self:_findFocus(), not isByPointer and self._layout:boxOf(element)
  for _, root in ipairs(self._roots) do
    if not root:_get("modal") then root._focus = false end
  end
  element:_root()._focus = element
  if box then focus.reveal(box) end
  self:_followFocus()
  if not self._world:_isInScript() then self:_settle() end
  if element == before then return end
  self:_sound(element, "focusSound")
  self:_call(element._fields.onFocus, element)
end

---Adds a top element over the rest, or in place of one with the same id.
---@param definition tumble.ElementDefinition|string
---@return tumble.Element
function Ui:add(definition) return (self:_insert(Element._build(self, definition, false))) end

---The element with this id. Of several, it is the one that is shown and topmost.
---@param id string
---@return tumble.Element?
function Ui:find(id)
  errors.expect(id, "string", "ui:find", "the id")
  for _, mustShow in ipairs { true, false } do
    for i = #self._roots, 1, -1 do
      local found = self._roots[i]:_search(id, mustShow)
      if found then return found end
    end
  end
end

---The top elements, from the bottom.
---@return tumble.Element[]
function Ui:children() return table.move(self._roots, 1, #self._roots, 1, {}) end

---@return tumble.Element?
function Ui:focused() return (self:_findFocus()) end

---@param elements tumble.Element[]
---@param ids string[]
---@return string[] ids with theirs added
local function listIds(elements, ids)
  for _, element in ipairs(elements) do
    ids[#ids + 1] = fields.KINDS[element._type].isControl and element._fields.id or nil
    listIds(element._children, ids)
  end
  return ids
end

---@param element tumble.Element
---@return string? reason why a player could not press it
function Ui:_obstacleTo(element)
  if not fields.KINDS[element._type].isControl then return "is not a control" end
  if not element:_isWholly("visible") then return "is hidden" end
  if not element:_isWholly("enabled") then return "is disabled" end
  for i = #self._roots, 1, -1 do
    local root = self._roots[i]
    if root == element:_root() then return nil end
    if root:_get("modal") and root:_get("visible") then return "is behind " .. tostring(root) end
  end
end

---Does at once what Enter would do to a control. It is an error if a player could not.
---@param id string
function Ui:press(id)
  errors.expect(id, "string", "ui:press", "the id")
  local world, element = self._world, self:find(id)
  if not element then
    local advice = world.tick == world:_scene().tick and "; step once, so that `start` has run" or ""
    errors.fail(
      'ui:press: no element has the id "%s"%s%s',
      id,
      errors.options(id, listIds(self._roots, {})),
      advice
    )
  end
  ---@cast element tumble.Element
  local obstacle, guard = self:_obstacleTo(element), world:_scripting().guard
  if obstacle then errors.fail("ui:press: %s %s", tostring(element), obstacle) end
  world:_note { press = id }
  local repeats = world:_setRepeating(true)
  guard:call(function()
    if element:_root():_get("modal") then self:_moveFocus(element) end
    controls.activate(element)
  end)
  if not world:_isInScript() then world:_scene():changeIfAsked() end
  world:_setRepeating(repeats)
  self:_settle()
  guard:settle()
end

---Gives the next control that goes down to `handler`, and to nothing else. For Escape it gets nil.
---@param handler? fun(control: string?, device: string) with none, it stops listening
function Ui:listen(handler)
  if handler ~= nil then errors.expect(handler, "function", "ui:listen", "the handler") end
  self._listener = handler or false
  if not self._world:_isInScript() then self:_settle() end
end

---@param source? string|tumble.Theme the path of a JSON file, or what one would hold; with none, the built-in one
function Ui:setTheme(source)
  if source ~= nil and type(source) ~= "string" and type(source) ~= "table" then
    errors.fail("ui:setTheme: needs the path of a JSON file, or a table, not %s", type(source))
  end
  if source then
    local _, faults = theme.read(self._world, source)
    if faults then errors.fail("ui:setTheme: %s", faults) end
  end
  self._themeSource = type(source) == "table" and plainData.copy(source, "ui:setTheme") or source or false
  self._layout:forget()
end

---@param g tumble.Graphics
function Ui:_draw(g)
  local focused = self:_findFocus()
  for _, root in ipairs(self:children()) do
    local box = self._layout:boxOf(root)
    if box then paint(g, box, focused, 0, 1) end
  end
end

return Ui
