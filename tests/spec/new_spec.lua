local Graphics = require "tumble.player.graphics"
local dir, path, utils = require "pl.dir", require "pl.path", require "pl.utils"
local json = require "dkjson"
local scratch = require "tests.spec.support.scratch"
local tumble = require "tumble"

describe("tumble new", function()
  after_each(scratch.clean)

  it("titles the game after its folder, whatever the name holds #linux", function()
    local folder = scratch.folder() .. '/deep/my "100%" café_game'
    assert.equal(0, (scratch.tumble { "new", "--template=topdown", folder }))
    assert.equal('My "100%" Café Game', tumble.load(folder).game.title)
  end)

  it("refuses a wrong call, and writes nothing", function()
    local folder = scratch.folder { ["notes.txt"] = "mine" }
    local status, _, messages = scratch.tumble { "new", folder .. "/a", "--template", "platfromer" }
    assert.equal(2, status)
    assert.matches('did you mean "platformer"', messages)
    for _, call in ipairs {
      {},
      { folder },
      { folder .. "/notes.txt" },
      { folder, "--refresh" },
      { folder .. "/a", "--template" },
    } do
      assert.equal(2, (scratch.tumble { "new", unpack(call) }))
    end
    assert.same({ folder .. "/notes.txt" }, dir.getallfiles(folder))
  end)

  it("can be tried again after the disk was full", function()
    local box = require("tests.spec.support.sandbox").new()
    assert.equal(2, box:shell('(ulimit -f 4; "$TUMBLE" new game)').status)
    assert.equal(0, box:shell('"$TUMBLE" new game').status)
  end)

  it("refreshes the completion files, and keeps the designer's settings", function()
    local folder =
      scratch.folder { ["game.json"] = "{}", [".luarc.json"] = "{}", [".tumble/tumble.lua"] = "old" }
    assert.equal(0, (scratch.tumble { "new", folder, "--refresh" }))
    assert.equal("{}", scratch.read(folder .. "/.luarc.json"))
    assert.matches("^%-%-%-@meta tumble", scratch.read(folder .. "/.tumble/tumble.lua"))
    for _, entry in ipairs(json.decode(scratch.read(folder .. "/.vscode/settings.json"))["json.schemas"]) do
      assert.is_true(path.isfile(folder .. "/" .. entry.url))
    end
  end)
end)

describe("a new game's", function()
  local folder
  setup(function()
    folder = scratch.folder()
    assert.equal(0, (scratch.tumble { "new", folder }))
  end)
  teardown(scratch.clean)

  it("definitions have every public member of the live objects, and no method that those lack", function()
    local text, world = scratch.read(folder .. "/.tumble/tumble.lua"), tumble.load(folder)
    local function membersOf(class)
      local members = {}
      while class do
        local parent, fields = text:match("\n%-%-%-@class " .. class .. "%f[:\n]:? ?([%w.]*)(.-)\n\n")
        for name in fields:gmatch("@field (%w+)") do
          members[name] = "field"
        end
        for name in text:gmatch("\nfunction " .. class:match("%w+$") .. "[:.](%w+)") do
          members[name] = "method"
        end
        class = parent:match(".+")
      end
      return members
    end
    scratch.quietly(finally)
    local objects = {
      tumble = tumble,
      ["tumble.World"] = world,
      ["tumble.Entity"] = world:find("hero"),
      ["tumble.Input"] = world.input,
      ["tumble.Sound"] = world.sound,
      ["tumble.Voice"] = world.sound:play("a.wav"),
      ["tumble.Progress"] = world.progress,
      ["tumble.Graphics"] = Graphics.headless(world),
    }
    for class, object in pairs(objects) do
      for name, kind in pairs(membersOf(class)) do
        assert(kind == "field" or type(object[name]) == "function", class .. " has no " .. name)
      end
    end
    -- The docs' spec holds the reference to the live objects.
    local reference = scratch.read("docs/api.md") .. "\n## "
    local sections =
      { tumble = "tumble", world = "tumble.World", entity = "tumble.Entity", g = "tumble.Graphics" }
    sections["world.input"], sections["world.sound"], sections["world.progress"] =
      "tumble.Input", "tumble.Sound", "tumble.Progress"
    for title, class in pairs(sections) do
      local members = membersOf(class)
      for names in reference:match("\n## " .. title .. "\n(.-)\n## "):gmatch("\n| (.-) |") do
        for name in names:gmatch("`(%w+)[^`]*`") do
          assert(members[name], ("the definitions lack %s.%s"):format(class, name))
        end
      end
    end
    for trait, fields in scratch.read("docs/traits.md"):gmatch("\n## (%w+)(.-|\n)%f[\n%z]") do
      assert(membersOf("tumble.Entity")[trait], trait)
      local members = membersOf("tumble." .. trait)
      for name in fields:gmatch("\n| `(%w+)`") do
        assert(members[name], trait .. "." .. name)
      end
    end
  end)

  -- Debian's validator names each file that it refuses.
  local function refused(kind, files)
    local command = { "/usr/bin/python3", "-m", "jsonschema", "--output", "pretty" }
    for _, file in ipairs(files) do
      table.insert(command, "--instance=" .. file)
    end
    table.insert(command, ("%s/.tumble/%s.schema.json"):format(folder, kind))
    local _, _, output, messages = utils.executeex(utils.quote_arg(command))
    local found = {}
    for _, file in ipairs(files) do
      local isAccepted = output:find("[SUCCESS]===(" .. file .. ")", 1, true)
      assert(isAccepted or messages:find("[ValidationError]===(" .. file .. ")", 1, true), messages)
      if not isAccepted then table.insert(found, file) end
    end
    return found
  end

  local BAD = {
    scene = {
      '{"version": 1}',
      '{"version": 2, "entities": []}',
      '{"entities": [{"Colider2D": {}}]}',
      '{"entities": [{"children": [{"Collider2D": {"radus": 1}}]}]}',
      '{"entities": [{"Collider2D": {"radius": -1}}]}',
      '{"entities": [{"Collider2D": {"shape": "sphere"}}]}',
      '{"entities": [{"RigidBody2D": {"isSleeping": true}}]}',
      '{"entities": [{"Renderable2D": {"color": "reddish"}}]}',
    },
    prefab = { '{"entities": []}', '{"tags": "coin"}', '{"Script": {"props": 3}}' },
    game = {
      '{"titel": "a"}',
      '{"window": {"width": 1}}',
      '{"input": {"a": {"plus": "x"}}}',
      '{"ignore": [["a"]]}',
    },
  }

  for kind, texts in tumble.sortedPairs(BAD) do
    it(("schema for a %s accepts the project's own, and refuses bad ones #linux"):format(kind), function()
      local files, bad = {}, {}
      for _, top in ipairs { "demos", "scenes", "templates" } do
        for _, file in ipairs(dir.getallfiles(top, "*.json")) do
          local found = file:match("/(game)%.json$")
            or file:match("/(prefab)s/")
            or file:match("(scene)s/[^/]*$")
          if found == kind then table.insert(files, file) end
        end
      end
      assert.is_true(#files >= 7)
      for i, text in ipairs(texts) do
        bad[i] = ("%s/%s_%d.json"):format(folder, kind, i)
        utils.writefile(bad[i], text)
        table.insert(files, bad[i])
      end
      assert.same(bad, refused(kind, files))
    end)
  end

  it("schema for game.json has the keys that the core lists", function()
    local schema = json.decode(scratch.read(folder .. "/.tumble/game.schema.json"))
    local axis = schema.properties.input.additionalProperties.anyOf[2]
    local levels =
      { ["%s"] = schema, ['{"window": %s}'] = schema.properties.window, ['{"input": {"a": %s}}'] = axis }
    for form, level in pairs(levels) do
      local game = scratch.folder { ["game.json"] = form:format('{"zzzzzzzzzzzzzzzz": 1}') }
      local listed =
        utils.split(scratch.fails(function() tumble.load(game) end):match("one of: (.-)%)"), ", ")
      table.sort(listed)
      assert.same(listed, require("tumble.ffi.errors").namesIn(level.properties))
    end
  end)
end)
