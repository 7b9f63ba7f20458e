-- The selected entity's traits, made from the schema.
local Play = require "editor.play.play"
local actions = require "editor.window.actions"
local anchors = require "editor.model.anchors"
local authoring = require "tumble.ffi.authoring"
local errors = require "tumble.ffi.errors"
local layout = require "editor.json.layout"
local props = require "editor.panels.props"
local schema = require "tumble.ffi.schema"
local ui = require "tumble.ffi.ui"
local underway = require "editor.panels.underway"
local widgets = require "editor.panels.widgets"

---@class editor.Inspector
---@field app editor.App
---@field private key editor.Key
---@field private entity tumble.Entity
---@field private node table its JSON, or an empty table if the scene's file does not have it
local Inspector = {}
Inspector.__index = Inspector

local LABEL_SHARE = 0.46
local SET_BY_PLAY = { turns = true, hasAnchorB = true, hasTarget = true }
local DEPTH_FIELDS = { z = true, rx = true, ry = true, sz = true }
-- Maps and tile layers make these.
local IS_NOT_OFFERED = { TileCollider = true, MapObject = true }

-- What is tuned most comes first, and the long list of a body's fields last.
local RANKS = {
  Transform = -3,
  Script = -2,
  TileLayer = -1,
  Collider2D = -1,
  Collider3D = -1,
  RigidBody2D = 100,
  RigidBody3D = 100,
}
local ORDER = { unpack(schema.traitNames) }
table.sort(
  ORDER,
  function(a, b)
    return (RANKS[a] or 0) * 100 + schema.traits[a].index < (RANKS[b] or 0) * 100 + schema.traits[b].index
  end
)

---@param app editor.App
---@return editor.Inspector
function Inspector.new(app) return setmetatable({ app = app }, Inspector) end

---@param field tumble.FieldFacts
---@return string
local function helpFor(field)
  local lines = { field.help }
  if not field.isReadOnly and (field.type == "number" or field.type == "integer") then
    lines[2] = ("From %g to %g %s. The default is %g.")
      :format(field.min, field.max, field.unit, field.default)
      :gsub(" %.", ".")
  end
  return table.concat(lines, "\n")
end

---A name and its widget. The name is bright if the scene sets the value, and warm if it has been tuned in play.
---@param trait string
---@param field tumble.FieldFacts
---@param value any
---@param isSet boolean
---@param reset fun()
---@return any changed
---@private
function Inspector:drawLine(trait, field, value, isSet, reset)
  local editor = self.app.editor
  local tuned = editor.play and editor.play.tuned[self.key]
  local isTuned = tuned
    and tuned[trait]
    and tuned[trait][field.name] ~= nil
    and editor.outline.byUid[self.key]
  local width = ui.room().width
  ui.label(field.name, isTuned and ui.WARM or isSet and ui.TEXT or ui.DIM)
  ui.help(helpFor(field))
  ui.contextMenu("menu of " .. field.name, function()
    if ui.menuItem("Reset", nil, false, not isSet or editor.play) then reset() end
    local isProp, label = trait == Play.PROPS, ("Apply %s to prefab"):format(field.name)
    if self.node.prefab and ui.menuItem(label, nil, false, not isSet or editor.play) then
      editor:run("prefab.apply", isProp and { prop = field.name } or { trait = trait, field = field.name })
    end
  end)
  ui.sameLine(width * LABEL_SHARE)
  if field.isReadOnly then
    return ui.label(
      type(value) == "number" and ("%.5g %s"):format(value, field.unit) or tostring(value),
      ui.DIM
    )
  end
  if isTuned then
    local keeps = ui.button("Keep")
    ui.help("Puts this value in the scene, so that it outlasts Stop.")
    if keeps then editor:run("play.keep", { trait = trait, field = field.name }) end
    ui.sameLine()
  end
  return widgets[field.type](self.app, field, value)
end

---@param trait string
---@param name string
---@private
function Inspector:drawField(trait, name)
  local editor, field = self.app.editor, schema.describe(trait, name) --[[@as tumble.FieldFacts]]
  local isSet = layout.isObject(self.node[trait]) and self.node[trait][name] ~= nil
  -- There may be millions of cells, so their count stands for them.
  if field.type == "cells" then return end
  isSet = isSet or name == "tileCount"
  local isFlat = trait == "Transform" and editor.view.dimensions == 2 and DEPTH_FIELDS[name]
  if
    not isSet
    and (
      isFlat
      or ((field.isReadOnly or SET_BY_PLAY[name]) and not editor.play)
      or not schema.applies(trait, name, self.entity[trait])
    )
  then
    return
  end
  -- A joint measures some of its own fields, even on the stage, but of those the scene has only its world anchor.
  local value = authoring.read(self.entity, trait, name)
  if not (isSet or editor.play) then
    value = anchors.measured(self.entity, trait, editor.stage.world)[name]
      or editor.stage:baseline(self.node, trait, name)
  end
  local changed = self:drawLine(
    trait,
    field,
    value,
    isSet,
    function() editor:run("field.reset", { trait = trait, field = name }) end
  )
  if changed ~= nil then
    self.app:edit(trait .. name, "field.set", { trait = trait, field = name, value = changed })
  end
end

---@private
function Inspector:drawProps()
  local editor = self.app.editor
  local declared, fault = editor.stage:propsOf(self.entity.Script.path)
  if fault then ui.text(fault, ui.ERROR) end
  local own = layout.isObject(self.node.Script) and self.node.Script.props or {}
  for _, prop in ipairs(props.list(self.entity, declared)) do
    local name = prop.field.name
    local isSet = layout.isObject(own) and own[name] ~= nil
    local changed = self:drawLine(
      Play.PROPS,
      prop.field,
      prop.value,
      isSet,
      function() editor:run("prop.set", { name = name }) end
    )
    if changed ~= nil then
      self.app:edit("prop " .. name, "prop.set", { name = name, value = props.stored(prop.field, changed) })
    end
  end
end

---@param trait string
---@private
function Inspector:drawTrait(trait)
  local editor, width = self.app.editor, ui.room().width
  local isOpen = ui.header(trait)
  ui.help(schema.help(trait))
  if trait ~= "Transform" and not editor.play then
    ui.sameLine(width - 12)
    local removes = ui.button("×")
    ui.help("Remove " .. trait)
    if removes then editor:run("trait.remove", { trait = trait }) end
  end
  for _, name in ipairs(isOpen and schema.traits[trait].fieldNames or {}) do
    if not self:find() or not self.entity[trait] then return end
    if trait == "Script" and name == "props" then
      ui.scope("props", function() self:drawProps() end)
    else
      self:drawField(trait, name)
    end
  end
end

---An edit may make the entity afresh, so it is looked up again before each use.
---@return boolean isFound
---@private
function Inspector:find()
  local editor = self.app.editor
  local key, entity = editor:primary()
  if not (key and entity) then return false end
  self.key, self.entity, self.node =
    key, entity, editor.outline.byUid[key] and editor.outline.byUid[key].node or {}
  return true
end

---@private
function Inspector:drawNames()
  local editor, width = self.app.editor, ui.room().width
  local id, tags = self.node.id or editor.play and self.entity.id, table.concat(self.entity.tags, ", ")
  if editor.selection[2] then
    ui.text(("%d entities are selected. An edit goes to all."):format(#editor.selection), ui.WARM)
  end
  ui.disabled(editor.play, function()
    ui.label("id")
    ui.sameLine(width * 0.2)
    id = ui.textField("id", type(id) == "string" and id or "", "none")
    if id then editor:run("entity.rename", { id = id }) end
    ui.label("tags")
    ui.sameLine(width * 0.2)
    local typed, list = ui.textField("tags", tags, "with commas between them"), {}
    for tag in (typed or ""):gmatch("[^,%s][^,]*") do
      list[#list + 1] = tag:gsub("%s+$", "")
    end
    if typed then editor:run("entity.tag", { tags = list }) end
  end)
  if type(self.node.prefab) ~= "string" then return end
  ui.text("An instance of " .. self.node.prefab, ui.ACCENT)
  actions.button(editor, "prefab.apply")
end

---An entity that does not load can still lose the key that is at fault.
---@param fault string
---@private
function Inspector:drawFault(fault)
  ui.text(fault, ui.ERROR)
  ui.text("Mend it in the scene's file, or take a part away here. It is saved as it is.", ui.DIM)
  for _, key in ipairs(errors.namesIn(self.node)) do
    if key ~= "id" and key ~= "children" and ui.button("Remove " .. key) then
      self.app.editor:run("trait.remove", { trait = key })
    end
  end
end

---@private
function Inspector:drawAddTrait()
  local editor = self.app.editor
  ui.popup("traits", ui.button("Add Trait", false, -1), function()
    for _, trait in ipairs(schema.traitNames) do
      local fits = not IS_NOT_OFFERED[trait] and not trait:find(5 - editor.view.dimensions .. "D$")
      if fits and self:find() and not self.entity[trait] then
        local isChosen = ui.menuItem(trait)
        ui.help(schema.help(trait))
        if isChosen then editor:run("trait.add", { trait = trait }) end
      end
    end
  end)
end

function Inspector:draw()
  local editor = self.app.editor
  if not self:find() then return ui.text("Select an entity to see its traits.", ui.DIM) end
  self:drawNames()
  if not self:find() then return end
  if not editor.play and editor.stage.faults[self.key] then
    return self:drawFault(editor.stage.faults[self.key])
  end
  ui.disabled(editor.play, function() self:drawAddTrait() end)
  for _, trait in ipairs(ORDER) do
    if self:find() and self.entity[trait] then ui.scope(trait, function() self:drawTrait(trait) end) end
  end
  if editor.play and self:find() then underway.draw(editor.play.world, self.entity) end
end

return Inspector
