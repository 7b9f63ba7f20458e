-- One of the JSON files that the editor has open, as it last was on the disk.
local authoring = require "tumble.ffi.authoring"
local layout = require "editor.json.layout"
local parse = require "editor.json.parse"
local spell = require "editor.json.print"

---@class editor.DiskFile
---@field path string from the game's folder
---@field value table what the disk has, or what a new file starts as
---@field text? string nil while there is no such file
---@field private file string
---@field private style editor.Style
---@field private stamp any
local DiskFile = {}
DiskFile.__index = DiskFile

---@param file string
---@return string?
function DiskFile.read(file)
  local stream = io.open(file, "rb")
  if not stream then return nil end
  local text = stream:read("*a")
  stream:close()
  return text
end

---Raises an error that names the file.
---@param text string
---@return table value
---@return editor.Style
function DiskFile:parse(text)
  local ok, value, style = pcall(parse, text)
  if not ok then error(("%s:%s"):format(self.path, value), 0) end
  if not layout.isObject(value) then error(self.path .. ": must be a JSON object", 0) end
  if type(value.version) == "number" and value.version > 1 then
    error(
      ("%s: has version %s, which is newer than this editor; update Tumble"):format(self.path, value.version),
      0
    )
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
  local text = DiskFile.read(self.file)
  if text then
    self:adopt(text)
  elseif self.stamp ~= 0 then
    error(path .. ": cannot be read", 0)
  end
  return self
end

---@param text string what the disk now has
function DiskFile:adopt(text)
  self.value, self.style = self:parse(text)
  self.text = text
end

---@param value table
---@return string
function DiskFile:spell(value) return value == self.value and self.text or spell(value, self.style) end

---The file's text, once, if something else has changed it.
---@return string?
function DiskFile:poll()
  local stamp = authoring.stamp(self.file)
  if stamp == self.stamp then return nil end
  self.stamp = stamp
  local text = DiskFile.read(self.file)
  if text == nil then self.text = nil end
  return text ~= self.text and text or nil
end

---@param world tumble.World any, for its file functions
---@param value table
function DiskFile:save(world, value)
  local text = self:spell(value)
  if text ~= DiskFile.read(self.file) then authoring.write(world, self.file, text) end
  self.value, self.text, self.stamp = value, text, authoring.stamp(self.file)
end

return DiskFile
