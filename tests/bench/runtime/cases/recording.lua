-- A tick that is recorded, and so hashes the whole world, beside one that is not.
local kit = require "tests.bench.runtime.kit"
local tumble = require "tumble"

local TICKS = 120

local function timer(path, isRecorded)
  return function()
    local world = tumble.load(path)
    if isRecorded then world:record() end
    world:step(2)
    local seconds = kit.time(function() world:step(TICKS) end)
    world:destroy()
    return 1e3 * seconds / TICKS
  end
end

for _, game in ipairs { { "ember_hop", "demos/ember_hop" }, { "10000 balls", kit.gridGame(10000) } } do
  local ratio, ms, plainMs = kit.ratio(7, timer(game[2], true), timer(game[2], false))
  kit.report("recording, " .. game[1], ratio, nil, "%.2f ms a tick, plain %.2f ms", ms, plainMs)
end
