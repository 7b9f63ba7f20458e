-- One of the JSON files that the editor has open, as it last was on the disk.
local authoring = require "tumble.ffi.authoring"
local comments = require "editor.json.comments"
local copy = require "tumble.util.shallow_copy"
local disk = require "editor.model.files.disk"
local layout = require "editor.json.layout"
local meaning = require "editor.json.meaning"
local parse = require "editor.json.parse"
local prefabFile = require "editor.model.prefab_file"
local spell = require "editor.json.print"

---@class editor.DiskFile
---@field path string from the game's folder
---@field value table what the disk has, or what a new file starts as
---@field text? string nil while there is no such file
---@field bytes? string of the file as last read, written or copied, and so all that a save may replace unasked
---@field fault? string why what something else has put there cannot be taken in
---@field reload? editor.Version the last that took in a change from outside, while the file still has that
---@field isPrefab? boolean its value is then a scene of one entity
---@field found? string the bytes that it last had from anything but this editor
---@field private isFrozen? boolean
---@field private file string
---@field private style editor.Style
---@field private spelt? { value: table, style: editor.Style, text: string }
---@field private stamp any
local DiskFile = { NAMES = { "game", "scene" } }
DiskFile.__index = DiskFile

---Raises an error that names the file.
---@param bytes string
---@return table value
---@return editor.Style
function DiskFile:parse(bytes)
  local ok, value, style = pcall(parse, disk.decode(bytes))
  if not ok then error(("%s:%s"):format(self.path, value), 0) end
  if not layout.isObject(value) then error(self.path .. ": must be a JSON object", 0) end
  meaning.ofFile(value)
  if meaning.isFromNewerTumble(value) then
    error(
      ("%s: has version %s, which is newer than this editor; update Tumble"):format(self.path, value.version),
      0
    )
  end
  if self.isPrefab then
    if value.entities then error(self.path .. ': is a scene, not a prefab: it has "entities"', 0) end
    return prefabFile.asScene(meaning.ofEntity(value)), style
  end
  if self.path ~= "game.json" and not layout.isList(value.entities) then
    local isMap = value.tilewidth or value.tileheight
    error(
      self.path
        .. (isMap and ": is a map; edit it in Tiled" or ': is not a scene: it has no list of "entities"'),
      0
    )
  end
  return value, style
end

---@param root string
---@param path string
---@param blank table what it holds if there is no such file yet
---@return editor.DiskFile
function DiskFile.open(root, path, blank)
  local self = setmetatable({ path = path, file = root .. "/" .. path, value = blank }, DiskFile)
  self.stamp, self.style =
    authoring.stamp(self.file), { before = "", after = "\n", step = "  ", newline = "\n" }
  local bytes = disk.read(self.file)
  if bytes then self:adopt(bytes) end
  return self
end

---@param root string
---@param path string
---@return editor.DiskFile
function DiskFile.openPrefab(root, path)
  local self = setmetatable({ path = path, file = root .. "/" .. path, isPrefab = true }, DiskFile)
  self.stamp = authoring.stamp(self.file)
  self:adopt(disk.read(self.file) or error(path .. ": there is no such file", 0))
  return self
end

---A stand-in that seems to hold `value` for good, while another document has the file and its edits.
---@param value table
---@return editor.DiskFile
function DiskFile:frozenAt(value)
  local frozen = setmetatable(copy(self), DiskFile)
  frozen.value, frozen.text, frozen.isFrozen = value, self:spell(value), true
  frozen.fault, frozen.reload = nil, nil
  return frozen
end

---@param bytes string what the disk now has
function DiskFile:adopt(bytes)
  self.value, self.style = self:parse(bytes)
  self.bytes, self.found, self.text, self.fault = bytes, bytes, disk.decode(bytes), nil
end

---Whether a save would take back a change from outside, because an undo has gone past it.
---@param history editor.History
---@return boolean
function DiskFile:isReloadUndone(history) return self.reload ~= nil and not history:hasDone(self.reload) end

---The last answer is kept, since a button may ask in every frame whether there is anything to save.
---@param value table
---@return string
function DiskFile:spell(value)
  if value == self.value and self.text then return self.text end
  if not (self.spelt and self.spelt.value == value and self.spelt.style == self.style) then
    local text = spell(self.isPrefab and prefabFile.asFile(value) or value, self.style)
    self.spelt = { value = value, style = self.style, text = text }
  end
  return self.spelt.text
end

---The comments that the disk has and that saving `value` would drop.
---@param value table
---@return string[]
function DiskFile:commentsLostBy(value)
  if value == self.value or not (self.style.comments or {})[1] then return {} end
  return comments.lost(self.style, self:spell(value))
end

---Lets the next save drop the disk's comments unasked, as there is a copy of them.
function DiskFile:waiveComments() self.style.comments = nil end

---The file's bytes, once, if something else has changed it.
---@param isThorough? boolean to read it even if its stamp is the same
---@return string?
function DiskFile:poll(isThorough)
  local stamp = authoring.stamp(self.file)
  if self.isFrozen or (stamp == self.stamp and not isThorough) then return nil end
  local ok, bytes = pcall(disk.read, self.file)
  self.stamp, self.fault = stamp, not ok and tostring(bytes) or nil
  if not ok then return nil end
  if not bytes then
    self.bytes, self.text, self.reload = nil, nil, nil
  end
  return bytes ~= self.bytes and bytes or nil
end

---Lets a save replace these bytes, once there is a copy of them.
---@param editor editor.Editor
---@param bytes string
function DiskFile:giveUp(editor, bytes)
  disk.keepCopy(editor, self.path, bytes, "the disk's")
  self.bytes, self.found, self.reload, editor.backedUp = bytes, bytes, nil, nil
end

---@param editor editor.Editor
---@param value table
function DiskFile:save(editor, value)
  local text = self:spell(value)
  local bytes = disk.read(self.file)
  if disk.decode(bytes) ~= text then
    disk.write(editor, self.path, text, self.bytes)
    bytes = text
  end
  self.bytes = bytes
  -- With no stamp, the next poll sees whatever has followed this write, however closely.
  self.value, self.text, self.stamp, self.fault = value, text, nil, nil
  -- An undo may have brought comments back.
  self.style.comments = text:find("/[/*]") and select(2, parse(text)).comments or nil
end

---Becomes another file, and leaves this one as it is. If that cannot be written, nothing changes.
---@param editor editor.Editor
---@param path string from the game's folder
---@param value table
---@param seen? string the bytes there that may go
function DiskFile:saveAs(editor, path, value, seen)
  disk.write(editor, path, self:spell(value), seen)
  self.path, self.file, self.reload = path, editor.root .. "/" .. path, nil
  self:save(editor, value)
end

return DiskFile
