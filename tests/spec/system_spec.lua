-- What each folder of core/platform must do alike.
local authoring = require "tumble.ffi.authoring"
local bytes = require "tumble.cli.pack.bytes"
local scratch = require "tests.spec.support.scratch"
local system = require "tumble.ffi.system"
local textFile = require "tumble.ffi.text_file"
local tumble = require "tumble"

describe("on every system", function()
  after_each(scratch.clean)

  it("UTF-16 is read in either order of bytes, and half a pair is marked", function()
    local little = "a\0\233\0\229\101\60\216\31\223"
    assert.equal(little, bytes.utf16("aé日🌟"))
    assert.equal("aé日🌟", textFile.decode(little))
    assert.equal("aé日🌟", textFile.decode((little:gsub("(.)(.)", "%2%1"))))
    assert.equal("a\255b\255", textFile.decode("a\0\60\216b\0c"))
  end)

  it("a file is replaced under a name in any script, and no draft stays", function()
    local folder = scratch.folder() .. "/é 日本"
    authoring.write(folder .. "/игра.json", "first\n")
    local stamp = authoring.stamp(folder .. "/игра.json")
    authoring.write(folder .. "/игра.json", "again\n")
    assert.equal("again\n", scratch.read(folder .. "/игра.json"))
    assert.are_not.equal(stamp, authoring.stamp(folder .. "/игра.json"))
    assert.same({ "игра.json" }, system.namesIn(folder))
    assert.same({}, system.namesIn(folder .. "/none"))
  end)

  it("a path in a game must have the disk's letter case, and stay inside", function()
    local root = scratch.folder { ["Art/a.json"] = "{}" }
    local world = tumble.world { root = root }
    assert.is_nil(world:_faultOfFile("Art/../Art/a.json"))
    assert.matches("differs in letter case", world:_faultOfFile("art/a.json"))
    assert.matches("differs in letter case", world:_faultOfFile("Art/A.json"))
    assert.matches("absolute path", world:_faultOfFile(root .. "/Art/a.json"))
    assert.matches("leaves the game", world:_faultOfFile("../a.json"))
  end)

  it("a program gets its arguments as they are, and its status comes back", function()
    local folder = scratch.folder {
      ["echo.lua"] = 'io.output(arg[1]) io.write(table.concat(arg, "|", 2)) os.exit(7)',
    }
    local words = { "", "a b", 'say "é"', "end\\", '\\\\"', "%PATH% $HOME & *" }
    assert.equal(
      7,
      system.run { tumble.program, "lua", folder .. "/echo.lua", folder .. "/out", unpack(words) }
    )
    assert.equal(table.concat(words, "|"), scratch.read(folder .. "/out"))
    assert.equal(127, system.run { folder .. "/none" })
  end)
end)
