-- Snapshots of a whole world: the core's pools, and every Lua object that can be reached from the world.
local coreSnapshot = require "tumble.ffi.core_snapshot"
local errors = require "tumble.ffi.errors"
local heap = require "tumble.ffi.heap"

---@class tumble.Snapshot
---@field tick integer after which it was taken
---@field package owner tumble.Snapshots
---@field package core? tumble.CoreSnapshot nil once it is released
---@field package image? tumble.HeapImage
---@field package imageSize integer 0 if others share the image
---@field package base? tumble.HeapImage
---@field package baseSize integer
local Snapshot = {}
Snapshot.__index = heap.exemptKind(Snapshot)

---@class tumble.Snapshots
---@field private world tumble.World
---@field private chunks table<string, true>
---@field private full? tumble.HeapImage that new ones share with
---@field package fullSize integer
---@field private sharerCount integer
---@field package weight number bytes that the collector has been told of
local Snapshots = {}
Snapshots.__index = heap.exemptKind(Snapshots)

-- What a full image has is looked at in every snapshot, even once the game has dropped it.
local MOST_SHARERS = 256
local BYTES_A_COLLECTION = 32 * 2 ^ 20

---@param world tumble.World
---@param chunks table<string, true> the names of those whose functions are the game's
---@return tumble.Snapshots
function Snapshots.new(world, chunks)
  return setmetatable(
    { world = world, chunks = chunks, fullSize = 0, sharerCount = 0, weight = 0 },
    Snapshots
  )
end

---@return tumble.HeapImage image
---@return integer size
---@private
function Snapshots:capture()
  for _, library in pairs(self.full and {} or package.loaded) do
    if type(library) == "table" then heap.exempt(library) end
  end
  local image, size, newSize = heap.capture({ self.world }, self.chunks, self.full)
  if not self.full then
    self.full, self.fullSize, self.sharerCount = image, size, 0
    return image, size
  end
  self.sharerCount = self.sharerCount + 1
  if 4 * newSize > self.fullSize or self.sharerCount == MOST_SHARERS then self.full = nil end
  return image, size
end

---The collector frees the snapshots that are dropped, but cannot see how large they are.
---@param bytes number
local function hurryCollector(bytes)
  local heapSize = 1024 * collectgarbage("count")
  if bytes > 0 then collectgarbage("step", bytes * heapSize / (BYTES_A_COLLECTION + 2 * heapSize) / 1024) end
end

---@return tumble.Snapshot
function Snapshots:take()
  local world = self.world
  local base = self.full
  local image, size = self:capture()
  local snapshot = { owner = self, tick = world.tick, core = coreSnapshot.take(world), image = image }
  snapshot.imageSize = image == self.full and 0 or size
  snapshot.base, snapshot.baseSize = base or image, self.fullSize
  local coreSize = coreSnapshot.sizeOfAll(world)
  hurryCollector(coreSize + size - self.weight)
  self.weight = coreSize
  return setmetatable(snapshot, Snapshot)
end

---@param snapshot any
function Snapshots:check(snapshot)
  if getmetatable(snapshot) ~= Snapshot then
    errors.fail("restore: needs what world:snapshot returned, not a %s", type(snapshot))
  end
  if snapshot.owner ~= self then errors.fail("restore: this is a snapshot of another world") end
  if not snapshot.core then errors.fail("restore: this snapshot was released") end
end

---@param snapshot tumble.Snapshot
function Snapshots:restore(snapshot)
  coreSnapshot.restore(self.world, snapshot.core)
  heap.restore(snapshot.image)
end

---@return number bytes that the core holds for all of them
function Snapshots:coreSize() return coreSnapshot.sizeOfAll(self.world) end

---@return integer bytes of Lua's state that it alone holds
---@return tumble.HeapImage base that it shares with others
---@return integer baseBytes
function Snapshot:_scriptsSize() return self.imageSize, self.base, self.baseSize end

---Compresses the core's half, until it is next restored.
function Snapshot:_pack() coreSnapshot.pack(self.core) end

---Frees its memory now, rather than when it is collected. It may be called twice.
function Snapshot:release()
  if not self.core then return end
  coreSnapshot.release(self.core)
  if self.imageSize > 0 then heap.release(self.image) end
  self.core, self.image, self.base = nil, nil, nil
  self.owner.weight = self.owner.weight + self.imageSize
end

return Snapshots
