-- One of the JSON files that the editor has open, as it last was on the disk.
local authoring = require "tumble.ffi.authoring"
local layout = require "editor.json.layout"
local meaning = require "editor.json.meaning"
local parse = require "editor.json.parse"
local spell = require "editor.json.print"
local textFile = require "tumble.ffi.text_file"

---@class editor.DiskFile
---@field path string from the game's folder
---@field value table what the disk has, or what a new file starts as
---@field text? string nil while there is no such file
---@field private file string
---@field private style editor.Style
---@field private spelt? { value: table, style: editor.Style, text: string }
---@field private stamp any
local DiskFile = {}
DiskFile.__index = DiskFile

---Its mark and its line ends stay as they are, but UTF-16 becomes UTF-8.
---@param file string
---@return string? text
---@return string? fault
function DiskFile.read(file)
  local bytes, fault = textFile.readBytes(file)
  if not (bytes and bytes:sub(1, 4):find("\0", 1, true)) then return bytes, fault end
  return (textFile.decode(bytes):gsub("\n", bytes:find("\r\0\n", 1, true) and "\r\n" or "\n"))
end

---Raises an error that names the file.
---@param text string
---@return table value
---@return editor.Style
function DiskFile:parse(text)
  local ok, value, style = pcall(parse, text)
  if not ok then error(("%s:%s"):format(self.path, value), 0) end
  if not layout.isObject(value) then error(self.path .. ": must be a JSON object", 0) end
  meaning.ofFile(value)
  if meaning.isFromNewerTumble(value) then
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
  local text, fault = DiskFile.read(self.file)
  if text then
    self:adopt(text)
  elseif self.stamp ~= 0 then
    error(fault, 0)
  end
  return self
end

---@param text string what the disk now has
function DiskFile:adopt(text)
  self.value, self.style = self:parse(text)
  self.text = text
end

---The last answer is kept, since a button may ask in every frame whether there is anything to save.
---@param value table
---@return string
function DiskFile:spell(value)
  if value == self.value and self.text then return self.text end
  if not (self.spelt and self.spelt.value == value and self.spelt.style == self.style) then
    self.spelt = { value = value, style = self.style, text = spell(value, self.style) }
  end
  return self.spelt.text
end

---The comments that the disk has and that saving `value` would drop.
---@param value table
---@return string[]
function DiskFile:commentsLostBy(value)
  local lost, kept = {}, {}
  if value == self.value or not (self.style.comments or lost)[1] then return lost end
  local _, style = parse(self:spell(value))
  for _, comment in ipairs(style.comments) do
    comment = comment:gsub("%s+", " ")
    kept[comment] = (kept[comment] or 0) + 1
  end
  for _, comment in ipairs(self.style.comments) do
    comment = comment:gsub("%s+", " ")
    kept[comment] = (kept[comment] or 0) - 1
    if kept[comment] < 0 then table.insert(lost, comment) end
  end
  return lost
end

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
  -- An undo may have brought comments back.
  self.style.comments = text:find("/[/*]") and select(2, parse(text)).comments or nil
end

---Becomes another file, and leaves this one as it is. If that cannot be written, nothing changes.
---@param world tumble.World
---@param path string from the game's folder
---@param value table
function DiskFile:saveAs(world, path, value)
  local file = self.file:sub(1, -#self.path - 1) .. path
  authoring.write(world, file, self:spell(value))
  self.path, self.file = path, file
  self:save(world, value)
end

return DiskFile
