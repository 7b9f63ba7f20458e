-- Builds the cave from a plan, and breaks it.
local plan = require "lib.plan"

---@class deep.Cave: tumble.Behaviour
---@field entrance deep.Spot
local Cave = {}

local DUST =
  { speed = 70, size = 2.5, lifetime = 0.5, gravityY = 400, shape = "square", color = "#8a6246", order = 5 }

---@param prefab string
---@param spot deep.Spot
---@param definition? table
---@return tumble.Entity
function Cave:place(prefab, spot, definition)
  local x, y = self.entity:cellPosition(spot.column, spot.row)
  definition = definition or {}
  definition.prefab, definition.Transform = "prefabs/" .. prefab .. ".json", { x = x, y = y }
  return self.world:spawn(definition)
end

---@param corner deep.Spot
function Cave:flood(corner)
  local halfW, halfH = plan.LAKE_COLUMNS * plan.TILE / 2, plan.LAKE_ROWS * plan.TILE / 2
  local lake = self:place("lake", corner, { Collider2D = { halfW = halfW, halfH = halfH - 2 } }).Transform
  lake.x, lake.y = lake.x + halfW - plan.TILE / 2, lake.y + halfH - plan.TILE / 2 + 2
  for i = 1, 3 do
    self:place("crate", { column = corner.column + 3 * i - 2, row = corner.row - 1 })
  end
end

function Cave:start()
  local made, layer = plan.make(), self.entity
  layer:fillTerrain(0, 0, plan.COLUMNS, plan.ROWS, "earth")
  for row, line in pairs(made.cells) do
    for column, cell in pairs(line) do
      if cell == false then layer:setTerrain(column, row, nil) end
      if type(cell) == "number" then layer:setTile(column, row, cell) end
    end
  end
  for prefab, spots in pairs { crystal = made.crystals, bat = made.roosts } do
    for _, spot in ipairs(spots) do
      self:place(prefab, spot)
    end
  end
  for _, corner in ipairs(made.lakes) do
    self:flood(corner)
  end
  local lift = self:place("lift", made.lift, { id = "lift" }).Transform
  lift.y, self.entrance = lift.y - 10, made.start
end

---@param column integer
---@param row integer
---@param isBlast? boolean it breaks stone too
---@return boolean broke
function Cave:strike(column, row, isBlast)
  local tile = self.entity:getTile(column, row)
  if not tile or tile == plan.BEDROCK or (tile == plan.STONE and not isBlast) then return false end
  local x, y = self.entity:cellPosition(column, row)
  self.entity:setTerrain(column, row, nil)
  self.world:burst(x, y, 8, DUST)
  self.world:emit("dug", { column = column, row = row, isOre = tile == plan.ORE })
  return true
end

return Cave
