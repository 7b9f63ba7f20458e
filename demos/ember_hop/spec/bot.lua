-- Plays through input alone. It reads the world to steer, and writes nothing to it.
local Bot = {}
Bot.__index = Bot

function Bot.new(world)
  local hero = world:find("level/hero")
  return setmetatable(
    { world = world, hero = hero, at = hero.Transform, controller = hero.CharacterController2D },
    Bot
  )
end

function Bot:tick(moveX, jump)
  assert(
    self.world.tick < 9000,
    ("the bot is stuck at column %.1f, row %.1f"):format(self.at.x / 16, self.at.y / 16)
  )
  self.world.input:set("moveX", moveX)
  self.world.input:set("jump", jump and 1 or 0)
  self.world:step()
end

function Bot:waitUntil(condition)
  while not condition() do
    self:tick(0)
  end
end

-- Eases off as it nears x, so as to stop there.
function Bot:toward(x) return math.max(-1, math.min(1, (x - self.at.x - 0.06 * self.controller.velX) / 6)) end

-- Places are columns of the map.
function Bot:walk(column)
  while math.abs(16 * column - self.at.x) > 3 do
    self:tick(self:toward(16 * column))
  end
end

-- Jumps, and steers for a column or an entity until it lands.
function Bot:jump(target)
  local x
  self:tick(0)
  repeat
    x = type(target) == "number" and 16 * target or target.alive and target.Transform.x or x
    self:tick(self:toward(x), true)
  until self.controller.grounded
end

-- Drops onto a mushroom, and steers for a column from there.
function Bot:spring(mushroom, column)
  while self.controller.velY >= 0 do
    self:tick(self:toward(16 * mushroom))
  end
  self:jump(column)
end

function Bot:nearest(tag)
  local found = self.world:tagged(tag)
  table.sort(
    found,
    function(a, b) return math.abs(a.Transform.x - self.at.x) < math.abs(b.Transform.x - self.at.x) end
  )
  return found[1]
end

function Bot:stomp(tag, runUp)
  local enemy = self:nearest(tag)
  while enemy.Transform.x - self.at.x > (runUp or 36) do
    self:tick(1)
  end
  self:jump(enemy)
end

-- Boards a platform at the start of its way, and rides it to the end.
function Bot:ride(number)
  local platform = self.world:tagged("platform")[number]
  local trip = platform.Animator
  self:waitUntil(function() return trip.time > 2 * trip.duration - 0.5 end)
  self:jump(platform)
  self:waitUntil(function() return math.abs(trip.time - trip.duration) < 0.2 end)
end

return Bot
