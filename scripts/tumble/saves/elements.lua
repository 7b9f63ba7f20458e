-- The elements of `world.ui` in a saved game. Those that a spec or the editor added are no part of one.
local Element = require "tumble.ui.element"
local damage = require "tumble.saves.damage"
local errors = require "tumble.ffi.errors"
local fields = require "tumble.ui.fields"

local elements = {}

---@param writer tumble.SaveWriter
---@param element tumble.Element
---@param description table
function elements.describe(writer, element, description)
  local own = {}
  for _, name in ipairs(errors.namesIn(element._fields)) do
    own[name] = writer:value(element._fields[name], name)
  end
  description.type, description.kind, description.fields = "element", element._type, own
  description.children = writer:values(element._children)
  description.focus = element._focus and writer:value(element._focus) or nil
end

---@param reader tumble.SaveReader
---@param spelt any
---@return tumble.Element
local function readElement(reader, spelt)
  local element = reader:value(spelt)
  return Element._is(element) and element or damage.raise("an element is expected")
end

---It is not alive until a top element is found to hold it.
---@param reader tumble.SaveReader
---@param description table
---@return tumble.Element
function elements.make(reader, description)
  if not fields.KINDS[description.kind] then damage.raise("there is no such type of element") end
  local element, values = Element._new(reader.world.ui, description.kind), {}
  element._isAlive = false
  reader:later(function()
    for name, spelt in pairs(damage.list(description.fields, "an element's fields")) do
      values[name] = reader:value(spelt)
    end
    for i, spelt in ipairs(damage.list(description.children, "an element's children")) do
      element._children[i] = readElement(reader, spelt)
    end
    element._focus = description.focus and readElement(reader, description.focus) or false
  end)
  -- By then the tables among the values are whole.
  reader:atLast(function()
    for _, name in ipairs(errors.namesIn(values)) do
      local fault = element:_store(name, values[name])
      if fault then reader:lose("%s: %s", tostring(element), fault) end
    end
  end)
  reader.elements[#reader.elements + 1] = element
  return element
end

---@param writer tumble.SaveWriter
---@param ui tumble.Ui
---@return table
function elements.describeAll(writer, ui)
  local roots, caret = {}, ui._caret
  writer:enter("world.ui")
  for _, root in ipairs(ui._roots) do
    roots[#roots + 1] = root._isScripts and root or nil
  end
  return {
    roots = writer:values(roots),
    theme = writer:value(ui._themeSource),
    listener = writer:value(ui._listener, "the listener"),
    caret = caret and { at = caret.at, from = caret.from } or nil,
  }
end

---@param element tumble.Element
---@param parent tumble.Element|false
local function revive(element, parent)
  if element._isAlive or parent and parent:_faultOfChild(element) then
    damage.raise("an element is in two places, or in one where it cannot be")
  end
  element._isAlive, element._parent = true, parent
  for _, child in ipairs(element._children) do
    revive(child, element)
  end
end

---@param reader tumble.SaveReader
---@param saved any
---@return fun() finish to call once the reader has finished
function elements.readAll(reader, saved)
  local ui, roots = reader.world.ui, {}
  saved = damage.list(saved, "the menus")
  for i, spelt in ipairs(damage.list(saved.roots, "the top elements")) do
    roots[i] = readElement(reader, spelt)
  end
  local source, listener = reader:value(saved.theme), reader:value(saved.listener)
  return function()
    ui:_dropScripts()
    local isSet, fault = pcall(ui.setTheme, ui, source or nil)
    if not isSet then reader:lose("%s", tostring(fault)) end
    for _, root in ipairs(roots) do
      revive(root, false)
      root._isScripts = true
      ui._isPausing = ui._isPausing or root._fields.pauses == true and root:_get("visible")
      table.insert(ui._roots, root)
    end
    for _, element in ipairs(reader.elements) do
      local focused = element._focus
      local canFocus = focused and (fields.KINDS[focused._type].isControl or focused._type == "list")
      element._focus = canFocus and focused and focused:_root() == element and focused or false
      if not element._isAlive then element._children = {} end
    end
    ui._listener = type(listener) == "function" and listener
    ui._pointerX, ui._pointerY = reader.world.input:pointer()
    ui:_followFocus()
    if ui._caret and saved.caret then
      local caret = damage.list(saved.caret, "the caret")
      ui._caret.at, ui._caret.from =
        damage.count(caret.at, "the caret"), damage.count(caret.from, "the caret")
    end
    ui:_settle()
  end
end

return elements
