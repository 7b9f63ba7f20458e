-- The list of jobs. Each says how far it has got, and what to point at.

---@class farm.Job
---@field name string
---@field text string
---@field hint string
---@field goal integer
---@field count fun(world: tumble.World): integer
---@field place fun(world: tumble.World, held?: tumble.Entity, isDriving: boolean): tumble.Entity?

---@param entities tumble.Entity[]
---@param test fun(entity: tumble.Entity): boolean
---@return integer
local function countWhere(entities, test)
  local count = 0
  for _, entity in ipairs(entities) do
    if test(entity) then count = count + 1 end
  end
  return count
end

---@param entity tumble.Entity
---@return boolean
local function isToppled(entity) return entity.script:isToppled() end

---@param stack tumble.Entity[] from the bottom up
---@return tumble.Entity?
local function topOf(stack)
  for i = #stack, 1, -1 do
    if not isToppled(stack[i]) then return stack[i] end
  end
end

---@type farm.Job[]
return {
  {
    name = "eggs",
    text = "Gather the eggs",
    hint = "Crouch under the henhouse",
    goal = 3,
    count = function(world) return 3 - #world:tagged("egg") end,
    place = function(world) return world:tagged("egg")[1] end,
  },
  {
    name = "pumpkins",
    text = "Load the pumpkins",
    hint = "Carry them to the cart",
    goal = 3,
    count = function(world)
      local load = assert(world:find("cart/load")):overlapping()
      return countWhere(
        load,
        function(entity) return entity:hasTag("pumpkin") and not entity.script.carrier end
      )
    end,
    place = function(world, held)
      if held and held:hasTag("pumpkin") then return world:find("cart/load") end
      for _, pumpkin in ipairs(world:tagged("pumpkin")) do
        if #pumpkin:overlapping() == 0 then return pumpkin end
      end
    end,
  },
  {
    name = "scarecrow",
    text = "Hang up the scarecrow",
    hint = "His post is among the pumpkins",
    goal = 1,
    count = function(world) return assert(world:find("peg")).Joint3D and 1 or 0 end,
    place = function(world, held)
      local chest = world:find("scarecrow/chest")
      return held == chest and world:find("peg") or chest
    end,
  },
  {
    name = "tins",
    text = "Knock down the tins",
    hint = "Throw apples at them",
    goal = 6,
    count = function(world) return countWhere(world:tagged("tin"), isToppled) end,
    place = function(world, held) return topOf(world:tagged(held and "tin" or "apple")) end,
  },
  {
    name = "crates",
    text = "Flatten the crates",
    hint = "Drive up to the windmill",
    goal = 10,
    count = function(world) return countWhere(world:tagged("crate"), isToppled) end,
    place = function(world, _, isDriving)
      return isDriving and topOf(world:tagged("crate")) or world:find("truck")
    end,
  },
  {
    name = "truck",
    text = "Put the truck away",
    hint = "Park in the barn, and get out",
    goal = 1,
    count = function(world)
      local truck, inBay = assert(world:find("truck")), assert(world:find("barn/bay")):overlapping()
      return truck.script.isDriven and 0 or countWhere(inBay, function(entity) return entity == truck end)
    end,
    place = function(world, _, isDriving) return world:find(isDriving and "barn/bay" or "truck") end,
  },
}
