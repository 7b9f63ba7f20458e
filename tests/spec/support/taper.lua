-- A busted helper that writes the changes before each tick of a world, as a line of the file that TAPE names.
local Game = require "tumble.game"
local spell = require("tumble.util.plain_data").spell

local step, file = Game.step, assert(io.open(os.getenv "TAPE", "w"))

function Game:step(count)
  for _ = 1, count or 1 do
    file:write(spell(self:_pendingChanges() or {}), "\n")
    step(self)
  end
  file:flush()
end
