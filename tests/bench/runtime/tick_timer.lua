-- A busted helper that prints the CPU time of each tick, but for those that load a scene or start its scripts.
local Game = require "tumble.game"

local step = Game.step

function Game:step(count)
  for _ = 1, count or 1 do
    local began = os.clock()
    step(self)
    local seconds = os.clock() - began
    if self.tick > self:_scene().tick + 1 then io.write("\ntick ", self.tick, " ", seconds, "\n") end
  end
end
