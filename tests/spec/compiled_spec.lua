local scratch = require "tests.spec.support.scratch"
local tumble = require "tumble"
local utils = require "pl.utils"

after_each(scratch.clean)

describe("compiled Lua", function()
  it("outlives a trace that is too long, wherever its snapshots run out", function()
    local world, alive = tumble.world(), require("tumble.ffi.library").C.tb_entity_alive
    for padding = 0, 3 do
      local body = ("list.last = i if list[i] then return end i = i + 1 "):rep(padding)
        .. ("if alive(core, i) or list[i] then return end i = i + 1 "):rep(600)
      local run = load("local alive, core, list = ... for i = 1, 1200 do " .. body .. " end return true")
      assert.is_true(assert(run)(alive, world._handle, {}))
    end
  end)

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

  for _, fault in ipairs { "skipped_loop", "swapped_result" } do
    local file = ("cmake/luajit/%s.lua"):format(fault)

    it("passes " .. file .. " with Tumble's settings", function()
      local folder =
        scratch.folder { ["a.lua"] = ("require 'tumble' dofile %q print((jit.status()))"):format(file) }
      assert.same({ 0, "true\n", "" }, { scratch.tumble { "lua", folder .. "/a.lua" } })
    end)

    it("passes it under the system's luajit, with the compiler off if that is old", function()
      local script = ("require 'tumble' dofile %q print(jit.status(), jit.version)"):format(file)
      local _, _, output, messages = utils.executeex(
        ("LUA_PATH=$(%s path) %s luajit -e %s"):format(
          utils.quote_arg(tumble.program),
          scratch.hostEnvironment(),
          utils.quote_arg(script)
        )
      )
      assert.matches(output:find("beta") and "^false\t" or "^true\t", output .. messages)
    end)
  end
end)
