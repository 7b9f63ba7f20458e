local Sandbox = require "tests.spec.support.sandbox"

describe("--profile", function()
  local box

  before_each(function()
    box = Sandbox.new()
    box:write("actions.lua", "return {\n  land = function() end,\n}")
    box:write(
      "ticker.lua",
      [[
      local Ticker = {}
      function Ticker:start() self:every(0.5, self.ring) end
      function Ticker:update() end
      function Ticker:ring() end
      function Ticker:draw() end
      return Ticker]]
    )
    local ball = {
      RigidBody2D = true,
      Collider2D = true,
      OnCollision2D = { onEnter = "land" },
      Script = { path = "ticker.lua" },
    }
    box:game { ball, { Script = { path = "ticker.lua" } }, { Transform = { y = 150 }, Collider2D = true } }
  end)
  after_each(function() box:remove() end)

  it("counts each script's functions, timers and actions, and its shares add up", function()
    local report = box:run(". --screenshot s.png --ticks 60 --profile").stdout
    local calls, shares = {}, 0
    for count, name in report:gmatch("(%d+)  (%S+%.lua:%d+)") do
      calls[name] = tonumber(count)
    end
    assert.same({
      ["ticker.lua:2"] = 2,
      ["ticker.lua:3"] = 120,
      ["ticker.lua:4"] = 2,
      ["ticker.lua:5"] = 2,
      ["actions.lua:2"] = 1,
    }, calls)
    for share in report:match("phase\n(.-)\n\n"):gmatch("([%d.]+)%%") do
      shares = shares + share
    end
    assert.near(100, shares, 1)
    assert.matches("^60 ticks.*physics: solve.*drawing", report)
  end)

  it("leaves the run as it is, with the hash still last", function()
    local plain = box:run(". --headless --ticks 60 --hash").stdout
    assert.equal(plain, box:run(". --headless --ticks 60 --hash --profile").stdout:match("%x+\n$"))
  end)
end)
