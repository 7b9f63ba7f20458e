-- Presses a game's inputs at random, the same way each time, and leaves alone those that would end it.
local tumble = require "tumble"

local SPARED = { quit = true, leave = true, pause = true, restart = true }

-- Gives a function to call before each tick.
return function(seed)
  local function random(count)
    seed = seed * 16807 % 2147483647
    return seed % count + 1
  end
  return function(world)
    local names = {}
    for name in tumble.sortedPairs(world.input.bindings) do
      names[#names + 1] = not SPARED[name] and name or nil
    end
    if random(3) == 1 then
      local name = names[random(#names)]
      world.input:set(name, world.input.bindings[name].axis and random(3) - 2 or random(2) - 1)
    end
    if random(10) == 1 then world.input:setPointer(random(800), random(500)) end
  end
end
