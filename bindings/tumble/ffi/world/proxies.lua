-- A world's proxies: one for each entity that Lua has met, which stays the same object through any restore.
local entity = require "tumble.ffi.world.entity"
local ffi = require "ffi"
local heap = require "tumble.ffi.heap"
local C = require("tumble.ffi.library").C

---Snapshots leave proxies and views out. Instead it notes the slots whose proxies change, and after a restore
---makes just those agree with the core.
---@class tumble.Proxies
---@field era integer snapshots taken so far
---@field private world tumble.CoreWorld
---@field private core ffi.cdata* TbWorld *
---@field private bySlot table<integer, tumble.Entity>
---@field private handles table<integer, number|false> of those proxies, so that finding one need not fetch it
---@field private ids table<integer, string|false> theirs, once read
---@field private gone table<number, tumble.Entity> by birth: those that are closed, and may come back
---@field private eraOf table<integer, integer> by slot, in which it last changed
---@field private changes integer[] a slot and then its era, oldest first. Only the last for a slot counts
---@field private changedCount integer of slots
local Proxies = {}
Proxies.__index = heap.exemptKind(Proxies)

local SLOTS = 2 ^ C.TB_SLOT_BITS
-- A proxy holds no state, so one that nothing refers to can go, and be made again.
local WEAK_VALUES = { __mode = "v" }

---@param world tumble.CoreWorld
---@return tumble.Proxies
function Proxies.new(world)
  local self =
    { world = world, core = world._handle, handles = {}, ids = {}, era = 0, eraOf = {}, changes = {} }
  self.bySlot, self.gone, self.changedCount = setmetatable({}, WEAK_VALUES), setmetatable({}, WEAK_VALUES), 0
  return setmetatable(self, Proxies)
end

---@param era integer
---@return integer[] slots that have changed in it or since, the latest first
---@private
function Proxies:changedSince(era)
  local slots, changes = {}, self.changes
  for i = #changes, 2, -2 do
    if changes[i] < era then break end
    if self.eraOf[changes[i - 1]] == changes[i] then slots[#slots + 1] = changes[i - 1] end
  end
  return slots
end

---@param handle number of an entity whose proxy or views have opened or closed
function Proxies:note(handle)
  local slot = handle % SLOTS + 1
  if self.era == 0 or self.eraOf[slot] == self.era then return end
  if #self.changes > 8 * self.changedCount then
    local slots, kept = self:changedSince(0), {}
    for i = #slots, 1, -1 do
      kept[#kept + 1], kept[#kept + 2] = slots[i], self.eraOf[slots[i]]
    end
    self.changes = kept
  end
  if not self.eraOf[slot] then self.changedCount = self.changedCount + 1 end
  local count = #self.changes
  self.changes[count + 1], self.changes[count + 2], self.eraOf[slot] = slot, self.era, self.era
end

---@param handle number
---@return tumble.Entity?
function Proxies:find(handle)
  local slot = handle % SLOTS + 1
  return self.handles[slot] == handle and self.bySlot[slot] or nil
end

---@param handle number of a live entity that has none
---@param old? tumble.Entity a closed one, to use again
---@return tumble.Entity
function Proxies:open(handle, old)
  local slot = handle % SLOTS + 1
  -- Only a forged saved game names an entity that there is no word of.
  if not C.tb_entity_alive(self.core, handle) then
    return entity.departed(handle, { id = "?", serial = 0, tags = {} })
  end
  local proxy = old and entity.reopen(old, self.world) or entity.open(self.world, handle)
  if self.handles[slot] ~= handle then self.ids[slot] = false end
  self.bySlot[slot], self.handles[slot] = proxy, handle
  self:note(handle)
  return proxy
end

---@param handle number of a live entity that has a proxy
---@return string
function Proxies:idOf(handle)
  local ids, slot = self.ids, handle % SLOTS + 1
  if not ids[slot] then
    -- The core may make the id up just now.
    ids[slot] = ffi.string(C.tb_entity_id(self.core, handle))
    self:note(handle)
  end
  return ids[slot] --[[@as string]]
end

---@param proxy tumble.Entity whose entity is about to go
---@param mayReturn? boolean it is not being destroyed
function Proxies:close(proxy, mayReturn)
  local handle = proxy._handle
  entity.close(proxy, mayReturn)
  self.bySlot[handle % SLOTS + 1], self.handles[handle % SLOTS + 1] = nil, false
  if self.era > 0 then self.gone[C.tb_entity_birth(self.core, handle)] = proxy end
  self:note(handle)
end

---@param mayReturn? boolean
---@return tumble.Entity[] closed
function Proxies:closeAll(mayReturn)
  local closed = {}
  for _, proxy in pairs(self.bySlot) do
    closed[#closed + 1] = proxy
    self:close(proxy, mayReturn)
  end
  for _, handle in pairs(self.handles) do
    if handle then self:note(handle) end
  end
  self.handles, self.ids = {}, {}
  return closed
end

---@param snapshot ffi.cdata* TbSnapshot *
---@param era integer that began with it
function Proxies:restore(snapshot, era)
  local core, slots = self.core, self:changedSince(era)
  for _, slot in ipairs(slots) do
    local proxy = self.bySlot[slot]
    if proxy and C.tb_entity_birth(core, proxy._handle) ~= C.tb_snapshot_birth_at(snapshot, slot - 1) then
      self:close(proxy, true)
    end
    self.ids[slot] = false
    self:note(slot - 1)
  end
  C.tb_world_restore(core, snapshot)
  for _, slot in ipairs(slots) do
    local proxy, returning = self.bySlot[slot], self.gone[C.tb_snapshot_birth_at(snapshot, slot - 1)]
    if proxy then
      entity.followTraits(proxy)
    elseif returning then
      self:open(returning._handle, returning)
    end
  end
end

return Proxies
