-- The selected entity's traits, made from the schema.
local Play = require "editor.play.play"
local actions = require "editor.window.actions"
local anchors = require "editor.model.anchors"
local angles = require "editor.model.angles"
local authoring = require "tumble.ffi.authoring"
local errors = require "tumble.ffi.errors"
local fieldLine = require "editor.panels.fields.field_line"
local instance = require "editor.panels.fields.instance"
local layout = require "editor.json.layout"
local props = require "editor.panels.fields.props"
local rows = require "editor.model.rows"
local schema = require "tumble.ffi.schema"
local traitMenu = require "editor.panels.fields.trait_menu"
local ui = require "tumble.ffi.ui"
local underway = require "editor.panels.underway"

---@class editor.Inspector
---@field app editor.App
---@field private key editor.Key
---@field private entity tumble.Entity
---@field private node table its JSON, or an empty table if the scene's file does not have it
local Inspector = {}
Inspector.__index = Inspector

local NARROWEST_NAMES, WIDEST_NAMES = 0.2, 0.45 -- shares of the width
local SET_BY_PLAY = { turns = true, hasAnchorB = true, hasTarget = true }
local DEPTH_FIELDS = { z = true, rx = true, ry = true, sz = true }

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

---@param trait string
---@param name string
---@return editor.Cell? cell nil if the field is of no use now
---@private
function Inspector:cellOf(trait, name)
  local editor, field = self.app.editor, schema.describe(trait, name) --[[@as tumble.FieldFacts]]
  local isSet = layout.isObject(self.node[trait]) and self.node[trait][name] ~= nil
  -- There may be millions of cells, so their count stands for them.
  if field.type == "cells" then return nil end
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
    return nil
  end
  -- A joint measures some of its own fields, even on the stage, but of those the scene has only its world anchor.
  local value = authoring.read(self.entity, trait, name)
  local isKeyed = editor.preview ~= nil and editor.preview:hasTrack(self.key, trait, name)
  local isAtNode = trait == "Transform" and self.entity.ModelNode
  if not (isSet or editor.play or editor.part or isKeyed or isAtNode) then
    value = anchors.measured(self.entity, trait, editor.stage.world)[name]
      or editor.stage:baseline(self.node, trait, name)
  end
  return { field = angles.field(field, self.entity[trait]), value = value, isSet = isSet, isKeyed = isKeyed }
end

---@param lines editor.Line[] to add to
---@return string? fault of the script
---@private
function Inspector:addProps(lines)
  local declared, fault = self.app.editor.stage:propsOf(self.entity.Script.path)
  local own = layout.isObject(self.node.Script) and self.node.Script.props or {}
  ---@param cell editor.Cell
  local function change(cell, value)
    local name = cell.field.name
    self.app:edit("prop " .. name, "prop.set", { name = name, value = props.stored(cell.field, value) })
  end
  for _, prop in ipairs(props.list(self.entity, declared)) do
    local name = prop.field.name
    local cell = { field = prop.field, value = prop.value, isSet = layout.isObject(own) and own[name] ~= nil }
    table.insert(lines, { label = name, trait = Play.PROPS, cells = { cell }, change = change })
  end
  return fault
end

---@param trait string
---@return editor.Line[]
---@return string? fault
---@private
function Inspector:linesOf(trait)
  local lines, fault = {}, nil
  ---@param cell editor.Cell
  local function change(cell, value)
    local name = cell.field.name
    self.app:edit(trait .. name, "field.set", { trait = trait, field = name, value = value })
  end
  for _, row in ipairs(rows.of(trait)) do
    local cells = {}
    if trait == "Script" and row.label == "props" then fault = self:addProps(lines) end
    for part, name in ipairs(trait == "Script" and row.label == "props" and {} or row.names) do
      local cell = self:cellOf(trait, name)
      if cell then
        cells[#cells + 1], cell.part = cell, row.names[2] and part
      end
    end
    if cells[1] then
      local label = (cells[2] or trait == "Transform") and row.label or cells[1].field.name
      table.insert(lines, { label = label, trait = trait, cells = cells, change = change })
    end
  end
  return lines, fault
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
  if not (isOpen and self:find() and self.entity[trait]) then return end
  local lines, fault = self:linesOf(trait)
  local column = width * NARROWEST_NAMES
  for _, line in ipairs(lines) do
    column = math.max(column, math.min(ui.textWidth(line.label) + 8, width * WIDEST_NAMES))
  end
  for _, line in ipairs(lines) do
    local function draw() fieldLine.draw(self.app, line, column, self.node.prefab ~= nil) end
    if line.trait == Play.PROPS then
      ui.scope("props", draw)
    else
      draw()
    end
  end
  if fault then ui.text(fault, ui.ERROR) end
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
  for _, place in ipairs(not editor.play and editor.part or {}) do
    self.entity, self.node = self.entity:children()[place] or self.entity, {}
  end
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
  if self:find() and type(self.node.prefab) == "string" then
    instance.draw(editor, editor.outline.byUid[self.key])
  end
end

---A scene cannot set a part's fields, so they are only on show.
---@private
function Inspector:drawPart()
  local editor = self.app.editor
  local prefab = editor.outline.byUid[self.key].node.prefab
  ui.text(("%s is a part of %s. Change it there."):format(self.entity.id:match("[^/]*$"), prefab), ui.ACCENT)
  actions.button(editor, "prefab.edit")
  ui.disabled(true, function() self:drawTraits() end)
end

---@private
function Inspector:drawTraits()
  for _, trait in ipairs(ORDER) do
    if self:find() and self.entity[trait] then ui.scope(trait, function() self:drawTrait(trait) end) end
  end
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

function Inspector:draw()
  local editor = self.app.editor
  if not self:find() then return ui.text("Select an entity to see its traits.", ui.DIM) end
  if editor.part and not editor.play then return self:drawPart() end
  self:drawNames()
  if not self:find() then return end
  if not editor.play and editor.stage.faults[self.key] then
    return self:drawFault(editor.stage.faults[self.key])
  end
  ui.disabled(editor.play, function() traitMenu.draw(editor) end)
  self:drawTraits()
  if editor.play and self:find() then underway.draw(editor.play.world, self.entity) end
end

return Inspector
