-- Unsaved work, kept outside the game's folder until it is saved or given up. Each editor that has a scene open
-- writes a file of its own, and never touches another's unasked.
local authoring = require "tumble.ffi.authoring"
local lfs = require "lfs"
local spell = require "editor.json.print"
local textFile = require "tumble.ffi.text_file"
local value = require "tumble.ffi.value"
local userFolder = require "tumble.ffi.user_folder"

local FORMAT, VERSION = "tumble recovery", 1

---Work that an editor left.
---@class editor.Leftover
---@field file string
---@field text string all of that file
---@field bases table<string, string> digests of the files that the edits were made to, where those are known

---@class editor.Recovery
---@field private folder string
---@field private name string of the first file for this scene; the others add a number
---@field private scene string
---@field private own? { file: string, text: string, stamp?: number }
local Recovery = {}
Recovery.__index = Recovery

---@return string
function Recovery.usualFolder() return (userFolder("state") or ".local/state") .. "/tumble/recovery" end

---@param text? string
---@return string
function Recovery.digest(text)
  if not text then return "no file" end
  local digest = 0
  for i = 1, #text do
    digest = (digest * 257 + text:byte(i)) % 35184372088777
  end
  return ("%.0f"):format(digest)
end

---@param folder string
---@param scene string the absolute path of its file
---@return editor.Recovery
function Recovery.new(folder, scene)
  local name = ("%s-%s"):format(Recovery.digest(scene), scene:match("([^/]*)$"):sub(1, 80))
  return setmetatable({ folder = folder, name = name, scene = scene }, Recovery)
end

---@param file string
---@return string file that one, or one with a number after it, which is free
local function free(file)
  local found, number = file, 1
  while authoring.stamp(found) ~= 0 do
    number = number + 1
    found = ("%s.%d"):format(file, number)
  end
  return found
end

---Whether something else has changed or removed what was kept.
---@return boolean
function Recovery:isDisturbed() return self.own ~= nil and authoring.stamp(self.own.file) ~= self.own.stamp end

---@param texts table<string, string> of the files that have unsaved edits, as "scene" and "game"
---@param bases? table<string, string>
function Recovery:keep(texts, bases)
  if self.own and textFile.read(self.own.file) ~= self.own.text then self.own = nil end
  if not next(texts) then
    if self.own then os.remove(self.own.file) end
    self.own = nil
    return
  end
  local file = self.own and self.own.file or free(self.folder .. "/" .. self.name)
  local text = spell { format = FORMAT, version = VERSION, of = self.scene, texts = texts, bases = bases }
  if self.own then self.own.stamp = authoring.stamp(file) end
  authoring.write(file, text)
  self.own = { file = file, text = text, stamp = authoring.stamp(file) }
end

---Makes a leftover this editor's own, for the next `keep` to replace or remove.
---@param leftover editor.Leftover
function Recovery:claim(leftover)
  self:keep({})
  self.own = { file = leftover.file, text = leftover.text }
end

---@return string? file the latest that another editor has left
function Recovery:latestFile()
  local latest, latestTime = nil, -math.huge
  local ok, names, state = pcall(lfs.dir, self.folder)
  for name in ok and names or next, ok and state or {} do
    local file = self.folder .. "/" .. name
    local isLeft = name:gsub("%.%d+$", "") == self.name and file ~= (self.own or {}).file
    local time = isLeft and lfs.attributes(file, "modification")
    if time and (time > latestTime or (time == latestTime and file > latest)) then
      latest, latestTime = file, time
    end
  end
  return latest
end

---The latest work that was left. Any that cannot be understood is put aside.
---@return table<string, string>? texts
---@return editor.Leftover|string? leftover or the fault
function Recovery:find()
  local file = self:latestFile()
  local text = file and textFile.read(file)
  if not (file and text) then return nil end
  local kept = value.parse(text)
  kept = type(kept) == "table" and kept.format == FORMAT and kept.version == VERSION and kept or {}
  local isWhole = type(kept.texts) == "table"
  for name, edited in pairs(isWhole and kept.texts or {}) do
    isWhole = isWhole and (name == "scene" or name == "game") and type(edited) == "string"
  end
  if isWhole then
    return kept.texts, { file = file, text = text, bases = type(kept.bases) == "table" and kept.bases or {} }
  end
  local aside = free(file .. ".unread")
  return nil,
    ("Some unsaved work could not be read. It is kept as %s"):format(os.rename(file, aside) and aside or file)
end

return Recovery
