-- The scene's entities as a tree, to search, select and rearrange.
local actions = require "editor.window.actions"
local paths = require "editor.paths"
local schema = require "tumble.ffi.schema"
local ui = require "editor.window.ui"

---@class editor.Hierarchy
---@field app editor.App
---@field private search string
---@field private isFolded table<integer, boolean> by uid
---@field private rows? editor.Entry[] those that are listed
---@field private listed? editor.Outline what `rows` came from
---@field private revealed? editor.Key the selected entity that was last scrolled to
---@field private showsSpawned? boolean
local Hierarchy = {}
Hierarchy.__index = Hierarchy

local INDENT, MOST_SPAWNED = "    ", 500

---@param app editor.App
---@return editor.Hierarchy
function Hierarchy.new(app) return setmetatable({ app = app, search = "", isFolded = {} }, Hierarchy) end

---An entity with no id goes by a file that it uses, or else by the last of its traits.
---@param node table
---@return string
local function nameOf(node)
  if type(node.id) == "string" then return node.id end
  local file, kind = node.prefab, node.children and "group" or "entity"
  for _, trait in ipairs(schema.traitNames) do
    local fields = type(node[trait]) == "table" and node[trait]
    file = file or fields and (fields.mesh or fields.image or fields.path)
    if fields and trait ~= "Transform" and not (trait:find("^Renderable") and kind ~= "entity") then
      kind = type(fields.shape) == "string" and fields.shape or trait:find("^Collider") and "box" or trait
    end
  end
  return ("(%s)"):format(type(file) == "string" and paths.stem(file) or kind)
end

---@param node table
---@return string words that a search finds it by
local function wordsOf(node)
  local words =
    { nameOf(node), type(node.prefab) == "string" and node.prefab or "", unpack(getmetatable(node).keys) }
  for _, tag in ipairs(type(node.tags) == "table" and node.tags or {}) do
    words[#words + 1] = tostring(tag)
  end
  return table.concat(words, " ")
end

---@return editor.Entry[]
---@private
function Hierarchy:list()
  local outline, rows, index = self.app.editor.outline, {}, 1
  if self.rows and self.listed == outline then return self.rows end
  while outline.entries[index] do
    local entry = outline.entries[index]
    if self.search == "" or ui.matches(wordsOf(entry.node), self.search) then rows[#rows + 1] = entry end
    index = (self.search == "" and self.isFolded[entry.uid] and entry.last or index) + 1
  end
  self.rows, self.listed = rows, outline
  return rows
end

---Unfolds and scrolls to what has just been selected.
---@private
function Hierarchy:reveal()
  local editor = self.app.editor
  local entry = editor.outline.byUid[editor:primary()]
  if not entry or entry.uid == self.revealed then return end
  self.revealed = entry.uid
  local above = entry.parent
  while above do
    if self.isFolded[above.uid] then self.rows = nil end
    self.isFolded[above.uid], above = nil, above.parent
  end
  local room = ui.room()
  for i, row in ipairs(self:list()) do
    local y = (i - 1) * room.row_height
    local isHidden = y < room.scroll or y + room.row_height > room.scroll + room.view_height
    if row == entry and isHidden then ui.scrollTo(y - room.view_height / 2) end
  end
end

---@param rows editor.Entry[]
---@param index integer
---@private
function Hierarchy:choose(rows, index)
  local editor, keys, from = self.app.editor, {}, index
  for i, row in ipairs(ui.frame.shift and rows or {}) do
    if row.uid == editor:primary() then from = i end
  end
  for i = from, index, from < index and 1 or -1 do
    keys[#keys + 1] = rows[i].uid
  end
  editor:run(
    "select.set",
    { keys = keys, mode = ui.frame.ctrl and "toggle" or ui.frame.shift and "add" or nil }
  )
end

---A drop on the middle of a row goes inside that entity, and one on its edge beside it.
---@param entry editor.Entry
---@private
function Hierarchy:takeDrop(entry)
  local editor, item, carried = self.app.editor, ui.item(), self.app.carried
  if not carried or not item.is_under_pointer or (not carried.path and editor.isSelected[entry.uid]) then
    return
  end
  local part = carried.path and 0.5 or (ui.frame.y - item.top) / (item.bottom - item.top)
  local given = { parent = entry.uid }
  if part < 0.25 or part > 0.75 then
    local sibling = part < 0.25 and entry or editor.outline.entries[entry.last + 1]
    given = {
      parent = entry.parent and entry.parent.uid,
      before = sibling and sibling.parent == entry.parent and sibling.uid or nil,
    }
    local y = part < 0.25 and item.top or item.bottom
    ui.drawLine(item.left, y, item.right, y, ui.WARM, 2)
  else
    ui.drawBox(item.left, item.top, item.right, item.bottom, ui.WARM, 1)
  end
  if not self.app:dropped() then return end
  editor:run(
    carried.path and "asset.place" or "entity.reparent",
    carried.path and { path = carried.path, onto = entry.uid } or given
  )
end

---@param rows editor.Entry[]
---@param index integer
---@private
function Hierarchy:drawRow(rows, index)
  local editor, entry, frame = self.app.editor, rows[index], ui.frame
  local indent, x, y = INDENT:rep(self.search == "" and entry.depth or 0), ui.room().x, ui.room().y
  local isBranch, arrow = entry.last > entry.index and self.search == "", x + ui.textWidth(indent)
  local wasClicked = ui.row(indent .. INDENT .. nameOf(entry.node), editor.isSelected[entry.uid])
    and not self.app.carried
  local isHovered, right = ui.item().is_hovered, ui.item().right
  if isBranch then ui.drawText(arrow + 2, y, ui.DIM, self.isFolded[entry.uid] and "▸" or "▾") end
  local note = editor.stage.faults[entry.uid] and "fault"
    or editor.play and not editor:entityOf(entry.uid) and "gone"
    or entry.node.prefab and "prefab"
  if note then
    ui.drawText(right - ui.textWidth(note) - 6, y, note == "fault" and ui.ERROR or ui.DIM, note)
  end
  if wasClicked and isBranch and frame.x < arrow + ui.textWidth(INDENT) then
    self.isFolded[entry.uid], self.rows = not self.isFolded[entry.uid], nil
  elseif wasClicked or (isHovered and frame.pressed[1] and not editor.isSelected[entry.uid]) then
    self:choose(rows, index)
  elseif isHovered and frame.is_double_click and editor.isSelected[entry.uid] then
    editor:run("view.frame")
  end
  self.app:offer(function()
    if not editor.isSelected[entry.uid] then editor:run("select.set", { keys = { entry.uid } }) end
    return { text = editor.selection[2] and #editor.selection .. " entities" or nameOf(entry.node) }
  end)
  self:takeDrop(entry)
  ui.contextMenu("entity", function() actions.onSelection(editor) end)
end

---@param play editor.Play
---@private
function Hierarchy:drawSpawned(play)
  local editor, count = self.app.editor, 0
  if ui.row((self.showsSpawned and " ▾" or " ▸") .. " Made in play") then
    self.showsSpawned = not self.showsSpawned
  end
  if not self.showsSpawned then return end
  for entity in play.world:each("Transform") do
    if
      count < MOST_SPAWNED
      and not play.run.uids[entity]
      and (not entity.parent or entity.Script or entity.RigidBody2D or entity.RigidBody3D)
      and ui.matches(entity.id, self.search)
    then
      count = count + 1
      if ui.row(INDENT:rep(2) .. entity.id, editor.isSelected[entity.id]) then
        editor:run("select.set", { keys = { entity.id } })
      end
    end
  end
end

function Hierarchy:draw()
  local editor = self.app.editor
  local opens = ui.button("+")
  ui.help("Create an entity")
  ui.popup("create", opens, function() actions.creations(editor) end)
  ui.sameLine()
  local search = ui.textBox("search", self.search, "Search by id, tag or trait")
  if search ~= self.search then
    self.search, self.rows = search, nil
  end
  ui.scroller("entities", 0, function()
    self:reveal()
    local rows = self:list()
    ui.rows(#rows, function(index) self:drawRow(rows, index) end)
    if editor.play then self:drawSpawned(editor.play) end
    local below = ui.surface("below the entities", ui.room().width, math.max(ui.room().height, 16))
    if below.is_hovered and ui.frame.pressed[0] then editor:run("select.none") end
    local carried = self.app:dropped()
    if carried then
      editor:run(carried.path and "asset.place" or "entity.reparent", { path = carried.path })
    end
    ui.contextMenu("new", function() actions.creations(editor) end)
  end)
end

return Hierarchy
