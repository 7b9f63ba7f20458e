-- A busted helper for a demo's playthrough. Every five seconds of play it writes the tick and the hash to the file that
-- HASHES names, and it records the run in the file that RECORDING names, if any.
local Game = require "tumble.game"

local step, hashes = Game.step, assert(io.open(os.getenv "HASHES", "w"))

function Game:step(count)
  if self.tick == 0 and os.getenv "RECORDING" then self:record(os.getenv "RECORDING") end
  for _ = 1, count or 1 do
    step(self)
    if self.tick % 300 == 0 then
      assert(hashes:write(self.tick, " ", self:hash(), "\n") and hashes:flush())
    end
  end
end
