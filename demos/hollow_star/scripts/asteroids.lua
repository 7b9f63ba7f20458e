-- An endless asteroid field, of which only the chunks near one entity exist. A chunk's rocks follow from its
-- place and the seed, so it is the same each time that it comes back.
local plane = require "scripts.plane"

local CELL, CELLS_ACROSS = 300, 2
local CHUNK = CELL * CELLS_ACROSS
-- Chunks leave farther out than they arrive, so that flying along a border does not churn them.
local ARRIVE_WITHIN, LEAVE_BEYOND = 2, 3
local ROCK_RADIUS = 100

---@class hollow.Chunk
---@field column integer
---@field row integer
---@field rocks tumble.Entity[]

---@class hollow.Asteroids: tumble.Behaviour
---@field around tumble.Entity
---@field seed integer
---@field chunks hollow.Chunk[]
local Asteroids = { props = { seed = 7, chunks = {} } }

---The world's own numbers would depend on the order in which chunks arrive.
---@param seed integer
---@param column integer
---@param row integer
---@return fun(low: number, high: number): number
local function randomFor(seed, column, row)
  local state = bit.bxor(seed, column * 73856093, row * 19349663)
  return function(low, high)
    state = bit.tobit(bit.bxor(state, bit.rshift(state, 15)) * 69069 + 1013904223)
    return low + (high - low) * (state / 2 ^ 32 + 0.5)
  end
end

function Asteroids:start()
  self.clearings = {}
  for i, entity in ipairs(self.world:tagged("clearing")) do
    local place = entity.Transform
    self.clearings[i] = { x = place.x, y = place.y, radius = entity.script.clearing }
  end
  repeat
  until not self:addMissingChunk()
end

---@param place hollow.Point
---@return boolean
function Asteroids:isInClearing(place)
  for _, clearing in ipairs(self.clearings) do
    if plane.distance(clearing, place) < clearing.radius then return true end
  end
  return false
end

---Small rocks are loose and can be shot apart; large ones turn on the spot.
---@param left number
---@param top number
---@param random fun(low: number, high: number): number
---@return tumble.Entity? # the rock of one cell, if it has one
function Asteroids:addRock(left, top, random)
  local scale = 0.22 + random(0, 1) ^ 2.5
  local margin, isLoose = scale * ROCK_RADIUS, scale < 0.45
  local x, y = left + random(margin, CELL - margin), top + random(margin, CELL - margin)
  local place = { x = x, y = y, rz = random(0, 2 * math.pi), sx = scale, sy = scale }
  if random(0, 1) < 0.35 or self:isInClearing(place) then return nil end
  return self.world:spawn {
    prefab = ("prefabs/rock_%d.json"):format(random(1, 5)),
    Transform = place,
    RigidBody2D = {
      bodyType = isLoose and "dynamic" or "kinematic",
      angularVel = random(-0.12, 0.12) / scale,
      linearDamping = 0.8,
    },
    Script = isLoose and { path = "scripts/rock.lua" } or nil,
  }
end

---@param column integer
---@param row integer
function Asteroids:addChunk(column, row)
  local random, rocks = randomFor(self.seed, column, row), {}
  for y = 0, CHUNK - CELL, CELL do
    for x = 0, CHUNK - CELL, CELL do
      rocks[#rocks + 1] = self:addRock(column * CHUNK + x, row * CHUNK + y, random)
    end
  end
  table.insert(self.chunks, { column = column, row = row, rocks = rocks })
end

---@return integer column, integer row
function Asteroids:middle()
  local place = self.around.Transform
  return math.floor(place.x / CHUNK), math.floor(place.y / CHUNK)
end

---@param column integer
---@param row integer
---@return boolean
function Asteroids:hasChunk(column, row)
  for _, chunk in ipairs(self.chunks) do
    if chunk.column == column and chunk.row == row then return true end
  end
  return false
end

---@return boolean wasMissing
function Asteroids:addMissingChunk()
  local middleColumn, middleRow = self:middle()
  for row = middleRow - ARRIVE_WITHIN, middleRow + ARRIVE_WITHIN do
    for column = middleColumn - ARRIVE_WITHIN, middleColumn + ARRIVE_WITHIN do
      if not self:hasChunk(column, row) then
        self:addChunk(column, row)
        return true
      end
    end
  end
  return false
end

function Asteroids:removeFarChunk()
  local column, row = self:middle()
  for i, chunk in ipairs(self.chunks) do
    if math.max(math.abs(chunk.column - column), math.abs(chunk.row - row)) > LEAVE_BEYOND then
      for _, rock in ipairs(table.remove(self.chunks, i).rocks) do
        rock:destroy()
      end
      return
    end
  end
end

-- One chunk each way in a tick, so that no tick takes long.
function Asteroids:update()
  self:addMissingChunk()
  self:removeFarChunk()
end

return Asteroids
