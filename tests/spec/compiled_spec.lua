local tumble = require "tumble"

describe("compiled Lua", function()
  it("keeps what one call returned when the next reuses its buffer", function()
    local world = tumble.world()
    local near, far = world:spawn { Transform = { x = 1 } }, world:spawn { Transform = { x = 5 } }
    local function gap()
      local nearX = near:worldPosition()
      local farX = far:worldPosition()
      return farX - nearX
    end
    local wrong = 0
    for _ = 1, 2000 do
      if gap() ~= 4 then wrong = wrong + 1 end
    end
    assert.equal(0, wrong)
  end)
end)
