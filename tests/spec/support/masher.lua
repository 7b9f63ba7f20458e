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
    if random(3) == 1 then world.input:set(names[random(#names)], ({ -1, 0, 0, 1, 1 })[random(5)]) end
    if random(10) == 1 then world.input:setPointer(random(800), random(500)) end
  end
end
