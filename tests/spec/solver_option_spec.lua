local Sandbox = require "tests.spec.support.sandbox"
local files = require "tumble.util.files"
local scratch = require "tests.spec.support.scratch"

after_each(scratch.clean)

it("--solver overrides the scene's, and a recording of it replays", function()
  local box = Sandbox.new()
  box:game {
    { Physics2D = { solver = "library" } },
    { Transform = { y = 200 }, Collider2D = { halfW = 500 } },
    { Transform = { rz = 0.3 }, RigidBody2D = true, Collider2D = true },
  }
  local function hash(options) return box:run(". --headless --ticks 60 --hash " .. options).stdout end
  assert.equal(hash(""), hash("--solver library"))
  assert.are_not.equal(hash(""), hash("--solver wide --record a.replay"))
  assert.equal(0, box:shell('"$TUMBLE" replay . a.replay --headless').status)
  assert.matches('--solver needs "wide" or "library"', box:run(". --solver fast").stderr, 1, true)
end)

for _, folder in ipairs { "scenes", "demos" } do
  for _, name in ipairs(files.namesIn(folder)) do
    if folder == "demos" or name:find("%.json$") and name ~= "game.json" then
      it(name .. " runs under the libraries' solvers", function()
        local status, _, messages = scratch.tumble {
          "run",
          folder .. "/" .. name,
          "--headless",
          "--ticks",
          "180",
          "--solver",
          "library",
        }
        assert.same({ 0, "" }, { status, messages })
      end)
    end
  end
end
