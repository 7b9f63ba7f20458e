-- Where a world's saved games are: in a folder, or else in memory, for as long as the world lasts.
local file = require "tumble.saves.file"
local heap = require "tumble.ffi.heap"
local sources = require "tumble.ffi.sources"
local system = require "tumble.ffi.system"
local textFile = require "tumble.ffi.text_file"

---@class tumble.SaveStore
---@field private world tumble.World
---@field private folder? string
---@field private texts table<string, string> by slot, if it has none
local Store = {}
Store.__index = Store

local NO_SUCH_FILE = 2
local DEVICES = { con = true, prn = true, aux = true, nul = true, com = true, lpt = true }

---@param byte string
---@return string
local function escape(byte) return byte:find("%u") and "^" .. byte:lower() or ("%%%02x"):format(byte:byte()) end

---Any slot has a name of its own on every system, whether or not that tells capitals apart.
---@param slot string
---@return string
local function nameOf(slot)
  local name = slot:gsub("[^a-z0-9 _%-]", escape)
  if DEVICES[name:match("^(%l+)%d? *$")] then name = ("%%%02x"):format(name:byte()) .. name:sub(2) end
  return name .. ".save"
end

---@param name string
---@return string? slot
local function slotOf(name)
  local slot = (name:match("^(.+)%.save$") or ""):gsub("%^(%l)", string.upper)
  slot = slot:gsub("%%(%x%x)", function(pair) return string.char(tonumber(pair, 16)) end)
  return nameOf(slot) == name and slot or nil
end

---One in memory is part of the world's state, so that a rewind takes it back too.
---@param world tumble.World
---@param folder? string
---@return tumble.SaveStore
function Store.new(world, folder)
  local self = setmetatable({ world = world, folder = folder, texts = {} }, Store)
  return folder and heap.exempt(self) or self
end

---@param slot string
---@return string place that names it in a message
function Store:placeOf(slot)
  return self.folder and self.folder .. "/" .. nameOf(slot) or ('the slot "%s"'):format(slot)
end

---@return string[] slots sorted
function Store:list()
  local slots = {}
  for slot in pairs(self.texts) do
    slots[#slots + 1] = slot
  end
  for _, name in ipairs(self.folder and system.namesIn(self.folder) or {}) do
    slots[#slots + 1] = slotOf(name)
  end
  table.sort(slots)
  return slots
end

---@param slot string
---@return string? text
---@return string? fault nil too if there is no such game
function Store:read(slot)
  if not self.folder then return self.texts[slot] end
  local text, fault, code = textFile.read(self:placeOf(slot), file.MOST_MEGABYTES)
  return text, code ~= NO_SUCH_FILE and fault or nil
end

---@param slot string
---@param text string
---@return string? fault
function Store:write(slot, text)
  local fault = file.faultOfSize(text)
  if fault then return ("%s: the game %s"):format(self:placeOf(slot), fault) end
  if self.folder then return sources.write(self.world, self:placeOf(slot), text) end
  self.texts[slot] = text
end

---@param slot string
---@return string? fault
function Store:delete(slot)
  self.texts[slot] = nil
  if not self.folder then return nil end
  local _, fault, code = os.remove(self:placeOf(slot))
  return code ~= NO_SUCH_FILE and fault or nil
end

return Store
