-- One open scene and all that the editor knows about it. It has no window: `editor.app` draws it.
local Assets = require "editor.model.files.assets"
local DiskFile = require "editor.model.disk_file"
local History = require "editor.model.history"
local Outline = require "editor.model.outline"
local Recovery = require "editor.model.files.recovery"
local Stage = require "editor.model.stage"
local View = require "editor.view.view"
local disk = require "editor.model.files.disk"
local errors = require "tumble.ffi.errors"
local gridMemory = require "editor.view.grid_memory"
local layout = require "editor.json.layout"
local locate = require "editor.model.files.locate"
local prefabFile = require "editor.model.prefab_file"
local realTime = require "tumble.ffi.real_time"
local registry = require "editor.commands.registry"
local schema = require "tumble.ffi.schema"
local upkeep = require "editor.model.upkeep"

---An entity of the scene's file by its uid, or any other by its id.
---@alias editor.Key integer|string

---@alias editor.Clipboard { read: (fun(): string), write: fun(text: string) }

---@class editor.Question
---@field text string
---@field field? string the argument that is typed in, if any
---@field typed? string
---@field answers { label: string, command?: string, given?: table }[] the first is the usual one

---@class editor.Editor
---@field root string the game's folder
---@field files table<"scene"|"game", editor.DiskFile>
---@field outer editor.Suspended[] the scene and the prefabs that wait behind an open prefab, from the scene on
---@field history editor.History
---@field outline editor.Outline
---@field stage editor.Stage
---@field assets editor.Assets
---@field recovery editor.Recovery
---@field recoveryFolder string
---@field backedUp? editor.Version the last whose unsaved work is safe
---@field diskFault? string why the scene's own file or game.json, changed by something else, cannot be read
---@field view editor.View
---@field clipboard editor.Clipboard its own, until a window gives it the system's
---@field selection editor.Key[] the last is the one that the inspector shows
---@field isSelected table<editor.Key, boolean>
---@field part? integer[] the way down to a part of the selected instance, which the inspector shows in its place
---@field preview? editor.Preview
---@field wantedTab? string of the drawer
---@field gesture? table while it stands, edits are one step of undo
---@field play? editor.Play
---@field appliesFromHere? boolean a file that is saved while the game is paused applies from that tick
---@field question? editor.Question
---@field log { text: string, isError: boolean, time: number }[]
---@field hasQuit boolean
---@field interrupted? tumble.Interrupted
local Editor = {}
Editor.__index = Editor

local LOG_LENGTH = 500

do
  local order =
    { "format", "version", "title", "scene", "window", "layers", "ignore", "id", "prefab", "tags" }
  table.move(schema.traitNames, 1, #schema.traitNames, #order + 1, order)
  for _, name in ipairs(schema.traitNames) do
    table.move(schema.traits[name].fieldNames, 1, #schema.traits[name].fieldNames, #order + 1, order)
  end
  for rank, key in ipairs(table.move({ "extensions", "children", "entities" }, 1, 3, #order + 1, order)) do
    layout.ranks[key] = layout.ranks[key] or rank
  end
end

---@param path string a game's folder, a prefab, or a scene file, which need not exist yet
---@param options? { recoveryFolder?: string }
---@return editor.Editor
function Editor.open(path, options)
  local root, scene = locate(path)
  local self = setmetatable({ root = root, log = {}, hasQuit = false, view = View.new() }, Editor)
  self.recoveryFolder = options and options.recoveryFolder or Recovery.usualFolder()
  self.stage = Stage.new(root, function(...) return self.interrupted ~= nil and self.interrupted(...) end)
  self.assets = Assets.new(root)
  local copied = ""
  self.clipboard = { read = function() return copied end, write = function(text) copied = text end }
  gridMemory.recall(self)
  self.outer = {}
  local first = select(2, locate(root))
  local isPrefab = scene ~= first and prefabFile.isPrefab(self, scene)
  self:load(isPrefab and first or scene)
  if isPrefab then registry.byName["prefab.open"].run(self, { path = scene }) end
  return self
end

---Drops the open scene for another. If that cannot be read, it raises an error and changes nothing.
---@param path string from the game's folder
function Editor:load(path)
  self:begin {
    scene = DiskFile.open(self.root, path, layout.from { version = 1, entities = layout.list() }),
    game = DiskFile.open(self.root, "game.json", layout.from { version = 1, scene = path }),
  }
  upkeep.offerPrefabs(self)
end

---Starts on a document, with no history.
---@param files table<"scene"|"game", editor.DiskFile>
function Editor:begin(files)
  local outline = Outline.new(files.scene.value)
  self.stage:show(outline, files.game.value)
  self.files, self.outline, self.diskFault, self.question = files, outline, nil, nil
  self.history = History.new { scene = files.scene.value, game = files.game.value }
  self:select {}
  self.view:survey(self.stage.world)
  upkeep.startRecovery(self)
end

---Whether a file is being edited, or waits behind the prefab that is.
---@param path string
---@return boolean
function Editor:hasOpen(path)
  for _, document in ipairs(self.outer) do
    if document.files.scene.path == path then return true end
  end
  return path == "game.json" or path == self.files.scene.path
end

function Editor:close()
  if self.play then self.play:close() end
  self.stage:close()
end

---@param text string
---@param isError? boolean
function Editor:say(text, isError)
  table.insert(self.log, { text = text, isError = isError == true, time = realTime() })
  if #self.log > LOG_LENGTH then table.remove(self.log, 1) end
end

---Runs a command. If it fails, the reason is also in the log.
---@param name string
---@param given? table its arguments
---@return boolean ran
---@return any result or the reason
function Editor:run(name, given)
  local command = registry.byName[name]
  if not command then
    error(('no command "%s"%s'):format(name, errors.options(name, errors.namesIn(registry.byName))), 2)
  end
  local ok, result = false, command.needs and command.needs(self)
  if not result then
    if self.preview and not self.preview:outlasts(name) then self:endPreview() end
    ok, result = pcall(command.run, self, given or {})
  end
  if not ok then
    result = tostring(result):gsub("^[^\n]-/runtime/[^:\n]*:%d+: ", "")
    self:say(result, true)
  end
  return ok, result
end

---The world that is on show.
---@return tumble.World
function Editor:world() return self.play and self.play.world or self.stage.world end

---@param key? editor.Key
---@return tumble.Entity?
function Editor:entityOf(key)
  if self.play then return self.play:entityOf(key) end
  return self.stage:entityOf(key)
end

---In play, any entity can be selected. Otherwise a part of a prefab or of a map stands for the whole.
---@param entity? tumble.Entity
---@return editor.Key?
function Editor:keyOf(entity)
  if self.play then return entity and self.play:keyOf(entity) end
  while entity and not self.stage.uidOf[entity] do
    entity = entity.parent
  end
  return self.stage.uidOf[entity]
end

---@param keys editor.Key[] those that name nothing are left out
function Editor:select(keys)
  self.selection, self.isSelected, self.part = {}, {}, nil
  for _, key in ipairs(keys) do
    if not self.isSelected[key] and (self.outline.byUid[key] or self:entityOf(key)) then
      self.selection[#self.selection + 1], self.isSelected[key] = key, true
    end
  end
  if self.preview and self.preview.uid ~= self:primary() then self:endPreview() end
end

function Editor:endPreview()
  if self.preview then self.preview:lift() end
  self.preview = nil
end

---@return editor.Key? key of the last entity to be selected
---@return tumble.Entity? entity
function Editor:primary()
  local key = self.selection[#self.selection]
  return key, self:entityOf(key)
end

---@param version editor.Version
function Editor:show(version)
  local outline = version.scene == self.outline.scene and self.outline or Outline.new(version.scene)
  if self.preview then self.preview:lift() end
  self.stage:show(outline, version.game)
  self.outline = outline
  if self.preview and not self.preview:lay() then self:endPreview() end
end

---Makes a rewrite or takes it back, for the next `show`. A file that it began stays, since others may use it by now.
---@param rewrite? editor.Rewrite
---@param step 1|-1
function Editor:rewrite(rewrite, step)
  if not rewrite then return end
  local bytes = disk.read(self.root .. "/" .. rewrite.path)
  local wanted = step > 0 and rewrite.new or rewrite.old
  if not wanted or bytes == wanted then return end
  if bytes and bytes ~= rewrite.old and bytes ~= rewrite.new then
    return self:say(rewrite.path .. " has been changed since, so it stays as it is.", true)
  end
  disk.write(self, rewrite.path, wanted, bytes)
  self.stage:invalidate()
end

---Makes an edit, unless it would break an entity that was whole.
---@param label string
---@param change { scene?: table, game?: table, rewrite?: editor.Rewrite, selection?: editor.Key[], mayBreak?: boolean }
function Editor:commit(label, change)
  local before, faulty = self.history.current, {}
  local version = { scene = change.scene or before.scene, game = change.game or before.game, label = label }
  if version.scene == before.scene and version.game == before.game and not change.rewrite then return end
  for uid in pairs(self.stage.faults) do
    faulty[uid] = true
  end
  if self.outer[1] and not change.mayBreak then
    local ok, rooted = pcall(prefabFile.rooted, self, version.scene, version.game)
    if not ok then
      self:show(before)
      error(rooted, 0)
    end
    version.scene = rooted
  end
  self:rewrite(change.rewrite, 1)
  self:show(version)
  for uid, fault in pairs(change.mayBreak and {} or self.stage.faults) do
    if not faulty[uid] then
      self:rewrite(change.rewrite, -1)
      self:show(before)
      error(fault, 0)
    end
  end
  -- The versions of a gesture replace each other, which would forget the file's old text.
  version.rewrite, version.gesture = change.rewrite, not change.rewrite and self.gesture or nil
  version.selectedBefore = self.selection
  self:select(change.selection or self.selection)
  version.selectedAfter = self.selection
  self.history:push(version)
end

---Makes all that `edits` commits one step of undo.
---@param edits fun()
function Editor:asOneStep(edits)
  local gesture = self.gesture
  self.gesture = gesture or {}
  local ok, fault = pcall(edits)
  self.gesture = gesture
  if not ok then error(fault, 0) end
end

function Editor:noteDiskFault() self.diskFault = self.files.scene.fault or self.files.game.fault end

---The text of each file that has unsaved edits.
---@return table<"scene"|"game", string>
function Editor:unsaved()
  local texts = {}
  for name, file in pairs(self.files) do
    local text = self.history.current[name] ~= file.value and file:spell(self.history.current[name])
    if text and text ~= file:spell(file.value) then texts[name] = text end
  end
  return texts
end

---Whether there are edits since the last save. It is quick, and counts those that were made and put right again.
---@return boolean
function Editor:isEdited()
  return self.history.current.scene ~= self.files.scene.value
    or self.history.current.game ~= self.files.game.value
end

Editor.poll = upkeep.poll

return Editor
