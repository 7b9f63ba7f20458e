-- A copy of unsaved work, kept outside the game's folder until it is saved or given up.
local authoring = require "tumble.ffi.authoring"
local spell = require "editor.json.print"
local textFile = require "tumble.ffi.text_file"
local value = require "tumble.ffi.value"

local FORMAT, VERSION = "tumble recovery", 1

---@class editor.Recovery
---@field private file string
---@field private scene string
local Recovery = {}
Recovery.__index = Recovery

---@return string
function Recovery.usualFolder()
  local state = os.getenv("XDG_STATE_HOME") or ""
  return (state:sub(1, 1) == "/" and state or (os.getenv("HOME") or ".") .. "/.local/state")
    .. "/tumble/recovery"
end

---@param folder string
---@param scene string the absolute path of its file
---@return editor.Recovery
function Recovery.new(folder, scene)
  local digest = 0
  for i = 1, #scene do
    digest = (digest * 257 + scene:byte(i)) % 35184372088777
  end
  local name = scene:match("([^/]*)$"):sub(1, 80)
  return setmetatable({ file = ("%s/%.0f-%s"):format(folder, digest, name), scene = scene }, Recovery)
end

---@param world tumble.World
---@param texts table<string, string> of the files that have unsaved edits, as "scene" and "game"
function Recovery:keep(world, texts)
  if next(texts) then
    authoring.write(
      world,
      self.file,
      spell { format = FORMAT, version = VERSION, of = self.scene, texts = texts }
    )
  else
    os.remove(self.file)
  end
end

---One that cannot be understood is put aside, so that the next does not replace it.
---@return table<string, string>? texts
---@return string? fault
function Recovery:find()
  local text = textFile.read(self.file)
  if not text then return nil end
  local kept = value.parse(text)
  if
    type(kept) == "table"
    and kept.format == FORMAT
    and kept.version == VERSION
    and type(kept.texts) == "table"
  then
    return kept.texts
  end
  os.rename(self.file, self.file .. ".unread")
  return nil, ("Some unsaved work could not be read. It is kept as %s.unread"):format(self.file)
end

return Recovery
