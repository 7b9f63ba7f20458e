-- Coroutines that are suspended in every kind of place.
local ledger = require "ledger"
local tumble = require "tumble"

local Weaver = { props = { word = "tangle" } }

local function waitAndSum(first, ...)
  tumble.wait()
  ledger.add(first + select("#", ...) + (select(2, ...) or 0))
  return ...
end

local function descend(depth)
  if depth == 0 then return (waitAndSum(1, 2, 3, nil)) end
  return descend(depth - 1) + depth
end

-- Its closures share locals of the coroutine, which go out of scope.
function Weaver:share()
  local count = 0
  self.bump = function() count = count + 1 end
  self.peek = function() return count end
  for _ = 1, math.random(3) do
    tumble.wait()
    count = count * 2
  end
  ledger.add(count)
end

function Weaver:weave(rounds)
  while true do
    rounds = rounds + 1
    self:share()
    for letter in self.word:gmatch "." do
      ledger.add(letter:byte() + rounds)
      if math.random(3) == 1 then tumble.wait(0.03) end
    end
    ledger.add(descend(math.random(40)))
    for name, weight in pairs { oak = 1, ash = 2, elm = 3, [4] = 5 } do
      ledger.add(#tostring(name) * weight)
      tumble.wait()
    end
    for entity in self.world:each "Script" do
      ledger.add(#entity.id)
      if math.random(4) == 1 then tumble.wait() end
    end
    local _, fault = pcall(function()
      ledger.add(#{ rounds, waitAndSum(4, 5, 6) })
      error({ rounds })
    end)
    ledger.add(fault[1] + select(2, xpcall(waitAndSum, error, 7, 8, 9)))
  end
end

function Weaver:start()
  self:run(self.weave, 0)
  self.squares = coroutine.wrap(function()
    for i = 1, math.huge do
      coroutine.yield(i * i % 97)
    end
  end)
end

function Weaver:update()
  ledger.add(self.squares())
  if self.world.input:down "poke" then self.bump() end
  ledger.add(self.peek())
  if not self.job or coroutine.status(self.job) == "dead" then
    self.job = coroutine.create(function(given)
      for _, weight in ipairs { 1, 2, 3 } do
        given = given + weight * coroutine.yield(given)
      end
      return math.random(2) == 1 and given or error(given, 0)
    end)
  elseif math.random(2) == 1 then
    ledger.add(tonumber((select(2, coroutine.resume(self.job, self.world.tick)))) or 0)
  end
end

return Weaver
