local Sandbox = require "tests.spec.support.sandbox"

describe("the random numbers of a game", function()
  local box
  before_each(function()
    box = Sandbox.new()
    box:game { { Script = { path = "s.lua" } } }
    box:write("s.lua", "return { start = function() print(math.random()) end }")
  end)
  after_each(function() box:remove() end)

  local function firstOf(arguments)
    local result = box:shell('SDL_VIDEODRIVER=offscreen "$TUMBLE" ' .. arguments .. " --ticks 1")
    assert.equal(0, result.status, result.stderr)
    return assert(tonumber(result.stdout:match("%S+")))
  end

  it("are new at each launch in a window, and its recording repeats them", function()
    local first = firstOf("run . --record a.replay")
    assert.are_not.equal(first, firstOf("run ."))
    assert.equal(first, firstOf("replay . a.replay --headless"))
    assert.equal(first, firstOf("run . --seed " .. box:read("a.replay"):match('"seed":(%d+)')))
  end)

  it("come from seed 1 with no window", function()
    local first = firstOf("run . --seed 1")
    assert.same({ first, first }, { firstOf("run . --headless"), firstOf("run . --screenshot a.png") })
  end)
end)
