-- A save keeps all that was there, or leaves the old file as it was.
local Sandbox = require "tests.spec.support.sandbox"
local files = require "tumble.util.files"
local scratch = require "tests.spec.support.scratch"
local tumble = require "tumble"

after_each(scratch.clean)

describe("numbers in extensions", function()
  local NUMBERS = "[76561198012345678901,1e999,-1E+999,1e-999,0.1234567890123456789012,"
    .. ("9"):rep(80)
    .. ",null,2.5]"
  local function countIn(file)
    return select(2, scratch.read(file):gsub("%s", ""):gsub(NUMBERS:gsub("%p", "%%%0"), ""))
  end

  it("are saved as they were spelt, from a scene, an entity and a prefab", function()
    local folder = scratch.folder {
      ["p.json"] = ('{"extensions":{"deep":%s}}'):format(NUMBERS),
      ["a.json"] = ('{"extensions":%s,"entities":[{"extensions":%s},{"prefab":"p.json"}]}'):format(
        NUMBERS,
        NUMBERS
      ),
    }
    tumble.load(folder .. "/a.json"):save("b.json")
    assert.equal(3, countIn(folder .. "/b.json"))
  end)

  it("are saved so from game.json, after a reload and a write too", function()
    local folder = scratch.folder { ["game.json"] = '{"scene":"a.json"}', ["a.json"] = '{"entities":[]}' }
    local world = tumble.load(folder)
    scratch.write(folder, "game.json", ('{"scene":"a.json","extensions":%s}'):format(NUMBERS))
    assert.same({}, world:reload())
    world.game.title = "New"
    world:saveGame("copy.json")
    assert.equal(1, countIn(folder .. "/copy.json"))
  end)
end)

it("an infinity in the extensions of a spawn is saved", function()
  local world = tumble.world { root = scratch.folder() }
  world:spawn { extensions = { range = -math.huge } }
  world:save("a.json")
  assert.matches("-1e999", scratch.read(world.root .. "/a.json"), 1, true)
end)

it("a screenshot that finds no room leaves the old one", function()
  local box = Sandbox.new()
  box:game {}
  box:write("out/shot.png", "old")
  local result = box:shell([[trap "" XFSZ; ulimit -f 2; "$TUMBLE" run . --screenshot out/shot.png]])
  assert.same({ 2, "old" }, { result.status, box:read("out/shot.png") })
  assert.matches("cannot write out/shot.png: File too large", result.stderr)
  assert.same({ "shot.png" }, files.namesIn(box.folder .. "/out"))
end)

it("saves that are killed leave nothing behind once one has finished", function()
  local box = Sandbox.new()
  box:write("out/a.json", "old")
  box:write(
    "save.lua",
    [[local world = require("tumble").world()
    for _ = 1, 2000 do world:spawn { Collider2D = {} } end
    -- The program ignores SIGXFSZ, which otherwise ends a process in the middle of a write.
    require("ffi").cdef "void *signal(int, void *);"
    require("ffi").C.signal(25, nil)
    world:save("out/a.json")]]
  )
  for _ = 1, 3 do
    assert.is_true(box:shell([[ulimit -c 0; ulimit -f 8; "$TUMBLE" lua save.lua]]).status > 128)
    assert.equal("old", box:read("out/a.json"))
    assert.is_true(#files.namesIn(box.folder .. "/out") <= 2)
  end
  assert.equal(0, box:shell([["$TUMBLE" lua save.lua]]).status)
  assert.same({ "a.json" }, files.namesIn(box.folder .. "/out"))
end)
