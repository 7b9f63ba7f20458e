-- Plays through input alone: down to each floor, along it to the crystal, and on through it with a bomb.
local plan = require "lib.plan"

local bot = {}

local function steer(world, across, down, action)
  local input = world.input
  input:set("moveX", across)
  input:set("moveY", down)
  for _, name in ipairs { "dig", "bomb", "jump" } do
    input:set(name, name == action)
  end
  world:step()
end

local function nearestBat(world, place)
  for _, bat in ipairs(world:tagged "bat") do
    local dx, dy = bat.Transform.x - place.x, bat.Transform.y - place.y
    if dx * dx + dy * dy < 22 ^ 2 and bat.script.restsUntil < math.huge then return dx, dy end
  end
end

local function sign(number) return number > 0 and 1 or -1 end

-- One tick's worth of making for a point. Returns whether it stands on stone that is in the way.
local function approach(world, x, y)
  local place, cave = world:find("miner1").Transform, world:find "cave"
  local column, row = cave:cellAt(place.x, place.y)
  local side, batX, batY = sign(x - place.x), nearestBat(world, place)
  local below = cave:getTile(column, row + 1)
  if batX then
    local isAcross = math.abs(batX) > math.abs(batY)
    steer(world, isAcross and 0.01 * sign(batX) or 0, isAcross and 0 or sign(batY), "dig")
  elseif world:find("miner1").script:isSwimming() or below == plan.BEDROCK and y > place.y + plan.TILE then
    steer(world, side, world:find("miner1").script:isSwimming() and -1 or 0, "dig")
  elseif y > place.y + plan.TILE then
    local middle = cave:cellPosition(column, row)
    steer(world, math.abs(middle - place.x) > 2 and 0.4 * sign(middle - place.x) or 0, 1, "dig")
    return below == plan.STONE
  else
    steer(world, side, y < place.y - 12 and -1 or 0, "dig")
  end
end

local function blast(world)
  local place = world:find("miner1").Transform
  local x, y = place.x, place.y
  local away = x > plan.COLUMNS * plan.TILE / 2 and -1 or 1
  -- It digs its shelter first.
  for _, goal in ipairs { x + 70 * away, x } do
    for _ = 1, 300 do
      if math.abs(place.x - goal) > 3 then approach(world, goal, y) end
    end
  end
  steer(world, 0, 1, "bomb")
  for _ = 1, 125 do
    approach(world, x + 70 * away, y)
  end
  for _ = 1, 300 do
    if place.y < y + 12 then approach(world, x, y) end
  end
end

function bot.reach(world, entity, isDone)
  local x, y, deadline = entity.Transform.x, entity.Transform.y, world.tick + 5000
  while not isDone() do
    assert(world.tick < deadline and world:find "miner1", "the bot did not get there")
    if approach(world, x, y) then blast(world) end
  end
end

function bot.win(world)
  while world:tagged("crystal")[1] do
    local crystal = world:tagged("crystal")[1]
    bot.reach(world, crystal, function() return not crystal.alive end)
  end
  bot.reach(world, world:find "lift", function() return world.paused end)
end

return bot
