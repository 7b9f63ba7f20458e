-- The scene's entities as a tree, to search, select and rearrange.
local actions = require "editor.window.actions"
local copy = require "tumble.util.shallow_copy"
local layout = require "editor.json.layout"
local overrides = require "editor.model.overrides"
local paths = require "editor.model.files.paths"
local realTime = require "tumble.ffi.real_time"
local schema = require "tumble.ffi.schema"
local ui = require "tumble.ffi.ui"

---An entity that an instance gets from its prefab.
---@class editor.PartRow
---@field owner editor.Entry
---@field part integer[] the way down to it
---@field definition table

---@class editor.Hierarchy
---@field app editor.App
---@field private search string
---@field private isFolded table<integer, boolean> by uid
---@field private showsParts table<integer, boolean> by uid
---@field private rows? (editor.Entry|editor.PartRow)[] those that are listed
---@field private listed? editor.Outline what `rows` came from
---@field private revealed? editor.Key the selected entity that was last scrolled to
---@field private hidesMade? boolean
---@field private made? tumble.Entity[] those that are listed of the entities that play has made
---@field private seen { take?: editor.Take, world?: tumble.World, tick?: integer, due?: number } of play, for the rows
local Hierarchy = {}
Hierarchy.__index = Hierarchy

local INDENT = "    "
-- Listing a running game again waits this many times as long as it took, so that a crowd stays playable.
local REST_FACTOR = 20

---@param app editor.App
---@return editor.Hierarchy
function Hierarchy.new(app)
  return setmetatable({ app = app, search = "", isFolded = {}, showsParts = {}, seen = {} }, Hierarchy)
end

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

---An id such as "#12" says little, so its tags go with it.
---@param entity tumble.Entity
---@return string
local function labelOf(entity)
  local isUnnamed = entity.id:sub(1, 1) == "#" and entity.tags[1]
  return isUnnamed and ("%s (%s)"):format(entity.id, table.concat(entity.tags, ", ")) or entity.id
end

---@param node? table
---@param entity? tumble.Entity it has what a prefab or a script has added
---@return string words that a search finds it by
local function wordsOf(node, entity)
  local words = node and { nameOf(node), tostring(node.prefab or ""), unpack(getmetatable(node).keys) }
    or { entity and entity.id }
  for _, tags in ipairs { node and node.tags or {}, entity and entity.tags } do
    for _, tag in ipairs(type(tags) == "table" and tags or {}) do
      words[#words + 1] = tostring(tag)
    end
  end
  for _, trait in ipairs(entity and schema.traitNames or {}) do
    words[#words + 1] = entity and entity[trait] and trait or nil
  end
  return table.concat(words, " ")
end

---@param rows table[] to add to
---@param owner editor.Entry
---@param definitions table[]
---@param above integer[]
local function addParts(rows, owner, definitions, above)
  for place, definition in ipairs(definitions) do
    local part = { unpack(above) }
    part[#part + 1] = place
    rows[#rows + 1] = { owner = owner, part = part, definition = definition }
    addParts(rows, owner, definition.children or {}, part)
  end
end

---@return (editor.Entry|editor.PartRow)[]
---@private
function Hierarchy:list()
  local editor = self.app.editor
  local outline, rows, index = editor.outline, {}, 1
  if self.rows and self.listed == outline then return self.rows end
  while outline.entries[index] do
    local entry = outline.entries[index]
    if self.search == "" or ui.matches(wordsOf(entry.node, editor:entityOf(entry.uid)), self.search) then
      rows[#rows + 1] = entry
    end
    if self.showsParts[entry.uid] and self.search == "" and not editor.play then
      addParts(rows, entry, overrides.partsOf(editor.stage, entry.node), {})
    end
    index = (self.search == "" and self.isFolded[entry.uid] and entry.last or index) + 1
  end
  self.rows, self.listed = rows, outline
  return rows
end

---Lists again if the world on show has changed.
---@private
function Hierarchy:follow()
  local editor, seen, began = self.app.editor, self.seen, realTime()
  local play, world = editor.play, editor:world()
  local tick = play and play.run.tick
  local isSame = seen.world == world and seen.tick == tick and seen.take == (play and play.take)
  local isResting = play and (play.isRunning or play.goal) and seen.world == world and began < seen.due
  if self.made and (isSame or isResting) then return end
  self.made, self.rows = {}, self.search == "" and seen.world == world and self.rows or nil
  if play then
    for entity in world:each("Transform") do
      if
        not play.run.cast.uids[entity]
        and (self.search == "" or ui.matches(wordsOf(nil, entity), self.search))
      then
        table.insert(self.made, entity)
      end
    end
  end
  self:list()
  local due = began + (realTime() - began) * REST_FACTOR
  self.seen = { world = world, tick = tick, take = play and play.take, due = due }
end

---Unfolds and scrolls to what has just been selected.
---@private
function Hierarchy:reveal()
  local editor = self.app.editor
  local key = editor.selection[#editor.selection]
  if not key or key == self.revealed then return end
  local entry, place = editor.outline.byUid[key], nil
  self.revealed, self.hidesMade = key, entry and self.hidesMade
  local above = entry and entry.parent
  while above do
    if self.isFolded[above.uid] then self.rows = nil end
    self.isFolded[above.uid], above = nil, above.parent
  end
  local rows, room = self:list(), ui.room()
  local wanted = entry or editor:entityOf(key)
  for i, row in ipairs(entry and rows or self.made) do
    if row == wanted then place = entry and i or #rows + 1 + i end
  end
  local y = place and (place - 1) * room.row_height
  if y and (y < room.scroll or y + room.row_height > room.scroll + room.view_height) then
    ui.scrollTo(y - room.view_height / 2)
  end
end

---@param rows table[]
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
  local kind = carried.path and editor.assets:kindOf(carried.path)
  if kind == "prefab" or kind == "mesh" and entry.node.ModelNode then
    return editor:run("entity.nest", { path = carried.path, parent = entry.uid })
  end
  editor:run(
    carried.path and "asset.place" or "entity.reparent",
    carried.path and { path = carried.path, onto = entry.uid } or given
  )
end

---@param row editor.PartRow
---@private
function Hierarchy:drawPart(row)
  local editor, definition, x, y = self.app.editor, copy(row.definition), ui.room().x, ui.room().y
  local isChosen = editor.isSelected[row.owner.uid] and layout.equal(editor.part, row.part)
  definition.id = tostring(definition.id):match("/([^/]*)$")
  local name = nameOf(definition)
  local wasClicked = ui.blankRow("part " .. name, isChosen)
  ui.drawText(x + ui.textWidth(INDENT:rep(row.owner.depth + #row.part + 1)), y, ui.ACCENT, name)
  if wasClicked then editor:run("select.part", { key = row.owner.uid, part = row.part }) end
  if isChosen and ui.item().is_hovered and ui.frame.is_double_click then editor:run("prefab.edit") end
end

---@param entry editor.Entry
---@return string? note
---@return integer? color
---@private
function Hierarchy:noteOn(entry)
  local editor = self.app.editor
  if editor.stage.faults[entry.uid] then return "fault", ui.ERROR end
  if editor.play and not editor:entityOf(entry.uid) then return "gone", ui.DIM end
  if not entry.node.prefab then return nil end
  local count = #overrides.list(editor.stage, entry)
  if count == 0 then return "prefab", ui.DIM end
  return ("prefab +%d"):format(count), ui.ACCENT
end

---@param rows table[]
---@param index integer
---@private
function Hierarchy:drawRow(rows, index)
  local editor, entry, frame = self.app.editor, rows[index], ui.frame
  if entry.part then return self:drawPart(entry) end
  local indent, x, y = INDENT:rep(self.search == "" and entry.depth or 0), ui.room().x, ui.room().y
  local hasParts = not editor.play and overrides.partsOf(editor.stage, entry.node)[1] ~= nil
  local isBranch, arrow =
    (hasParts or entry.last > entry.index) and self.search == "", x + ui.textWidth(indent)
  local isFolded = hasParts and not self.showsParts[entry.uid] or not hasParts and self.isFolded[entry.uid]
  local isRoot = editor.outer[1] and entry.index == 1 and not entry.node.id
  local name = isRoot and ("(%s)"):format(paths.stem(editor.files.scene.path)) or nameOf(entry.node)
  local wasClicked = ui.row(indent .. INDENT .. name, editor.isSelected[entry.uid] and not editor.part)
    and not self.app.carried
  local isHovered, right = ui.item().is_hovered, ui.item().right
  if isBranch then ui.drawText(arrow + 2, y, ui.DIM, isFolded and "▸" or "▾") end
  local note, color = self:noteOn(entry)
  local noteLeft = note and right - ui.textWidth(note) - 6
  local isClear = note and (note == "fault" or noteLeft > arrow + ui.textWidth(INDENT .. name .. " "))
  if isClear then ui.drawText(noteLeft, y, color, note) end
  if wasClicked and isBranch and frame.x < arrow + ui.textWidth(INDENT) then
    self.isFolded[entry.uid], self.showsParts[entry.uid], self.rows = not isFolded, hasParts and isFolded, nil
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

---@param index integer 0 is the heading
---@private
function Hierarchy:drawMade(index)
  local editor, entity, frame = self.app.editor, self.made[index], ui.frame
  if index == 0 then
    local isClicked = ui.row((self.hidesMade and " ▸" or " ▾") .. " Made in play")
    self.hidesMade = (self.hidesMade == true) ~= isClicked
  elseif not entity.alive then
    ui.row(INDENT:rep(2) .. "(gone)")
  elseif ui.row(INDENT:rep(2) .. labelOf(entity), editor.isSelected[entity.id]) then
    editor:run(
      "select.set",
      { keys = { entity.id }, mode = frame.ctrl and "toggle" or frame.shift and "add" or nil }
    )
  elseif ui.item().is_hovered and frame.is_double_click and editor.isSelected[entity.id] then
    editor:run("view.frame")
  end
end

---Says which prefab is open, with the way back.
---@private
function Hierarchy:drawPrefabBar()
  local editor, width = self.app.editor, ui.room().width
  local outer = editor.outer[#editor.outer].files.scene.path
  local name = editor.files.scene.path:match("[^/]*$") .. (editor:isEdited() and " *" or "")
  ui.text("Editing the prefab " .. name, ui.ACCENT)
  if editor.stage.backdrop then
    actions.button(editor, "prefab.surroundings", "Backdrop")
    ui.sameLine()
    width = ui.room().width
  end
  actions.button(editor, "prefab.close", ui.shortened("← " .. outer:match("[^/]*$"), width - 12))
  ui.separator()
end

function Hierarchy:draw()
  local editor = self.app.editor
  if editor.outer[1] then self:drawPrefabBar() end
  local opens = ui.button("+")
  ui.help("Create an entity")
  ui.popup("create", opens, function() actions.creations(editor) end)
  ui.sameLine()
  local search = ui.textBox("search", self.search, "Search by id, tag or trait")
  if search ~= self.search then
    self.search, self.rows, self.made, self.hidesMade = search, nil, nil, nil
  end
  ui.scroller("entities", 0, function()
    self:follow()
    self:reveal()
    local rows = self:list()
    local madeRows = self.made[1] and 1 + (self.hidesMade and 0 or #self.made) or 0
    ui.rows(#rows + madeRows, function(index)
      if rows[index] then return self:drawRow(rows, index) end
      self:drawMade(index - #rows - 1)
    end)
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
