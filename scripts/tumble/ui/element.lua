-- One element of a menu or a HUD. Its fields lie in a table apart, so that each write is checked and noticed.
local errors = require "tumble.ffi.errors"
local fields = require "tumble.ui.fields"
local theme = require "tumble.ui.theme"

---Its children come in its list part. A string there is a label.
---@class tumble.ElementDefinition: tumble.ElementFields
---@field type? tumble.ElementType
---@field [integer] tumble.ElementDefinition|string|false

---@class tumble.Element: tumble.ElementFields
---@field type tumble.ElementType
---@field parent? tumble.Element
---@field alive boolean false once it has been removed
---@field _ui tumble.Ui
---@field _type tumble.ElementType
---@field _fields table
---@field _children tumble.Element[]
---@field _parent tumble.Element|false
---@field _isAlive boolean
---@field _focus tumble.Element|false of a top element: what it last had in focus
---@field _isScripts boolean of a top element: it ends with the scene
local Element = {}

local METATABLE = {}
local DEEPEST = 32

---Only what a rule has accepted comes here, so it has an end.
---@param value any
---@return any
local function clone(value)
  if type(value) ~= "table" then return value end
  local copy = {}
  for key, member in pairs(value) do
    copy[key] = clone(member)
  end
  return copy
end

---A field, or its default, with no copy made.
---@param name string
---@return any
function Element:_get(name)
  local value = self._fields[name]
  if value == nil then return fields.KINDS[self._type].defaults[name] end
  return value
end

---@return string
function METATABLE.__tostring(self)
  return self._fields.id and ('%s "%s"'):format(self._type, self._fields.id) or self._type
end

---@param self tumble.Element
---@param name any
---@return any
function METATABLE.__index(self, name)
  if Element[name] then return Element[name] end
  if name == "type" then return self._type end
  if name == "parent" then return self._parent or nil end
  if name == "alive" then return self._isAlive end
  if name == "data" then return self._fields.data end
  if name == "value" and self._type == "choice" then return self._fields.value or self:_get("options")[1] end
  local value = self:_get(name)
  if value == nil and fields.LOOK[name] then value = self:_look()[name] end
  return (clone(value))
end

---@return tumble.Look look
---@return tumble.Look? bequeathed
function Element:_look()
  local inherited = self._parent and select(2, self._parent:_look()) or nil
  return theme.lookOf(self._ui:_theme(), self._type, self._fields, inherited)
end

---@param name any
---@param value any
---@return string? fault
function Element:_store(name, value)
  local fault = fields.faultOf(fields.KINDS[self._type].rules, name, value)
    or theme.faultOfFile(self._ui._world, name, value)
  if fault then return fault end
  if name ~= "data" then value = clone(value) end
  self._fields[name] = value
end

---@param self tumble.Element
---@param name any
---@param value any
local function assign(self, name, value)
  local fault = name == "style" and type(value) == "string" and theme.faultOfStyle(self._ui:_theme(), value)
    or self:_store(name, value)
  if fault then errors.fail("ui: %s: %s", tostring(self), fault) end
end

---@param self tumble.Element
---@param name any
---@param value any
function METATABLE.__newindex(self, name, value)
  if value ~= nil and type(value) ~= "table" and rawequal(value, self._fields[name]) then return end
  assign(self, name, value)
  if not fields.KEEPS_LAYOUT[name] then self._ui:_changed(self) end
end

---One with no fields, that is not yet part of anything.
---@param ui tumble.Ui
---@param kind tumble.ElementType
---@return tumble.Element
function Element._new(ui, kind)
  local self = { _ui = ui, _type = kind, _fields = {}, _children = {}, _parent = false }
  self._isAlive, self._focus, self._isScripts = true, false, false
  return setmetatable(self, METATABLE)
end

---@param item any
---@return boolean
function Element._is(item) return getmetatable(item) == METATABLE end

---@return integer
function Element:_depth() return self._parent and self._parent:_depth() + 1 or 1 end

---@param child tumble.Element
---@return string? fault
function Element:_faultOfChild(child)
  if not fields.KINDS[self._type].flow then
    return "it cannot hold other elements; put both in a row or a column"
  end
  if self:_depth() >= DEEPEST then return ("elements are nested over %d deep"):format(DEEPEST) end
  if child._fields.pauses then return tostring(child) .. " must be a top element, since it pauses" end
end

---Raises the first fault of the definition. The parent does not yet list it.
---@param ui tumble.Ui
---@param definition any
---@param parent tumble.Element|false
---@return tumble.Element
function Element._build(ui, definition, parent)
  if type(definition) == "string" then definition = { type = "label", text = definition } end
  if type(definition) ~= "table" or Element._is(definition) then
    errors.fail(
      'ui: an element is made from a table such as { type = "button", text = "Play" }, not %s',
      tostring(definition)
    )
  end
  local kind = definition.type
  if not fields.KINDS[kind] then
    local advice = errors.options(kind or "", errors.namesIn(fields.KINDS))
    errors.fail(
      "ui: %s%s",
      kind and ('no type "%s"'):format(tostring(kind)) or "an element needs a type",
      advice
    )
  end
  local self = Element._new(ui, kind)
  if definition.id ~= nil then assign(self, "id", definition.id) end
  for _, name in ipairs(errors.namesIn(definition)) do
    if name ~= "type" then assign(self, name, definition[name]) end
  end
  local fault = parent and parent:_faultOfChild(self)
  if fault then errors.fail("ui: %s: %s", tostring(parent), fault) end
  self._parent = parent
  local places = {}
  for key, child in pairs(definition) do
    places[#places + 1] = type(key) == "number" and child and key or nil
  end
  table.sort(places)
  for i, place in ipairs(places) do
    self._children[i] = Element._build(ui, definition[place], self)
  end
  return self
end

---@return tumble.Element top
function Element:_root() return self._parent and self._parent:_root() or self end

---Whether a flag is true of it and of all that it lies in.
---@param name "visible"|"enabled"
---@return boolean
function Element:_isWholly(name)
  return self._isAlive and self._fields[name] ~= false and (not self._parent or self._parent:_isWholly(name))
end

function Element:_end()
  self._isAlive = false
  for _, child in ipairs(self._children) do
    child:_end()
  end
end

---@param self any
---@param call string
local function checkAlive(self, call)
  if not Element._is(self) then errors.fail("write :%s(...) with a colon, not a dot", call) end
  if not self._isAlive then errors.fail("ui: %s: %s has been removed", call, tostring(self)) end
end

---Adds a child after the rest, or in place of one with the same id.
---@param definition tumble.ElementDefinition|string
---@return tumble.Element
function Element:add(definition)
  checkAlive(self, "add")
  return (self._ui:_insert(Element._build(self._ui, definition, self)))
end

---Takes it away, with its children. It may be called twice.
function Element:remove()
  if self._isAlive then self._ui:_remove(self) end
end

---Removes its children.
function Element:clear()
  for _, child in ipairs(self._children) do
    child:_end()
  end
  self._children = {}
  self._ui:_changed(self)
end

---@return tumble.Element[]
function Element:children() return table.move(self._children, 1, #self._children, 1, {}) end

---@param id string
---@param mustShow boolean
---@return tumble.Element?
function Element:_search(id, mustShow)
  if mustShow and self._fields.visible == false then return nil end
  if self._fields.id == id then return self end
  for _, child in ipairs(self._children) do
    local found = child:_search(id, mustShow)
    if found then return found end
  end
end

---Itself, or the first within it, that has this id. One that is shown comes before one that is hidden.
---@param id string
---@return tumble.Element?
function Element:find(id)
  errors.expect(id, "string", "find", "the id")
  return self:_search(id, true) or self:_search(id, false)
end

---Gives it the focus, and scrolls it into sight.
function Element:focus()
  checkAlive(self, "focus")
  if not (fields.KINDS[self._type].isControl or self._type == "list") then
    errors.fail("ui: focus: %s is not a control", tostring(self))
  end
  self._ui:_moveFocus(self)
end

---Where it is in screen space.
---@return number? x nil if it is not shown
---@return number? y
---@return number? width
---@return number? height
function Element:bounds() return self._ui._layout:boundsOf(self) end

return Element
