local scratch = require "tests.spec.support.scratch"
local tumble = require "tumble"

after_each(scratch.clean)

-- Prints how often a loop in a large frame miscounts, when it is entered at many depths of a new stack.
local COUNT_KEYS = [[
  local set, wrong = { a = 1, b = 2, c = 3, d = 4 }, 0
  local function count()
    local keys%s = 0
    for _ in %s do keys = keys + 1 end
    return keys
  end
  local function countAfterCallToC()
    os.time()
    return (count())
  end
  local function descend(depth) return (depth > 0 and descend(depth - 1) or countAfterCallToC()) end
  jit.off(descend)
  for _ = 1, 2000 do count() end
  for run = 1, 10000 do
    if coroutine.wrap(descend)(run %% 40) ~= 4 then wrong = wrong + 1 end
  end
  print(wrong)]]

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
    for _ = 1, 5000 do
      if gap() ~= 4 then wrong = wrong + 1 end
    end
    assert.equal(0, wrong)
  end)

  for _, iterator in ipairs { "pairs(set)", "next, set" } do
    it("visits every key of " .. iterator .. " when the stack has to grow first", function()
      local folder = scratch.folder { ["count.lua"] = COUNT_KEYS:format((", _"):rep(40), iterator) }
      assert.same({ 0, "0\n", "" }, { scratch.tumble { "lua", folder .. "/count.lua" } })
    end)
  end

  it("blames the caller for pairs of what is no table", function()
    local _, fault = pcall(assert(loadstring("for _ in pairs(nil) do end", "@mine.lua")))
    assert.matches("^mine.lua:1: bad argument #1 to 'pairs'", fault)
  end)
end)
