-- The fixture game, saved as people and their tools save files.
local Editor = require "editor.editor"
local fixture = require "tests.spec.support.fixture"
local scratch = require "tests.spec.support.scratch"
local tumble = require "tumble"

local fails = scratch.fails
local SCENE, GAME, PREFAB = "scenes/main.json", "game.json", "prefabs/crate.json"
local MAP, TILESET, SHEET = "maps/yard.tmj", "maps/terrain.tsx", "art/hero.json"
local JSON, DATA = { SCENE, GAME, PREFAB, MAP, SHEET }, { SCENE, GAME, PREFAB, MAP, SHEET, TILESET }
local TEXTS = { "scripts/keeper.lua", "actions.lua", unpack(DATA) }

after_each(scratch.clean)

local function utf16(encoding, mark)
  return function(text)
    local folder = scratch.folder { text = text }
    os.execute(("cd %s && iconv -f UTF-8 -t %s text > wide"):format(folder, encoding))
    return mark .. scratch.read(folder .. "/wide")
  end
end

local function numbers(form)
  return function(text)
    if text:find("^<") then return text:gsub('="(%d+)"', '="%1.0"') end
    -- What is never read has no types, so there a string is a string.
    return text:gsub("([ %[])(%-?%d[%d.]*)%f[^%w.]", function(before, number)
      if number ~= "7" and number ~= "2.5" then return before .. form(number) end
    end)
  end
end

local function shouted(text)
  local keys = "bodyType shape type mode ease solver filter cursor direction orientation draworder axis"
  for key in keys:gmatch("%S+") do
    text = text:gsub(
      "(" .. key .. '"?[:=] ?")(%w+)',
      function(before, name) return before .. name:upper() end
    )
  end
  return text
end

local function slashes(spelt)
  return function(text)
    return text:gsub('"[%w./]+%.%a+"', function(path) return (path:gsub("/", spelt)) end)
  end
end

local WAYS = {
  { "a byte-order mark", TEXTS, function(text) return "\239\187\191" .. text end },
  { "UTF-16", TEXTS, utf16("UTF-16LE", "\255\254") },
  { "big-endian UTF-16", TEXTS, utf16("UTF-16BE", "\254\255") },
  { "UTF-16 with no mark", TEXTS, utf16("UTF-16LE", "") },
  { "CRLF", TEXTS, function(text) return text:gsub("\n", "\r\n") end },
  { "comments and CR", JSON, function(text) return text:gsub("\n", ' // "a", /* [\r') end },
  { "block comments", JSON, function(text) return "/**/" .. text:gsub('":', '"/* // \n" **/:') end },
  { "trailing commas", JSON, function(text) return text:gsub("([^[{%s])%f[%s%]}](%s*)%f[%]}]", "%1,%2") end },
  { "numbers in quotes", JSON, numbers(function(number) return '"' .. number .. '"' end) },
  {
    "1.0 for an integer",
    DATA,
    numbers(function(number) return number:find("%.") and number or number .. ".0" end),
  },
  { "other letter case in choices", { SCENE, GAME, PREFAB, MAP, SHEET }, shouted },
  { "backslashes", { SCENE, GAME, MAP, TILESET }, slashes("\\\\") },
  { "backslashes that are not doubled", { SCENE, GAME, MAP, TILESET }, slashes("\\") },
}

local function changed(paths, change)
  local files = fixture.files()
  for _, path in ipairs(paths) do
    local text = change(files[path])
    assert.are_not.equal(files[path], text, path)
    files[path] = text
  end
  return files
end

local function outcome(folder)
  local world = tumble.load(folder)
  world.input:set("moveX", 1)
  world:step(20)
  world:save("saved.json")
  local hero = world:find("hero")
  world.game.input.moveX.axis = world.game.input.moveX.axis:lower()
  return { world:hash(), scratch.read(folder .. "/saved.json"), world.game, hero.script.patience }
end

local function edited(folder)
  local editor = Editor.open(folder, { recoveryFolder = scratch.folder() })
  local shown = editor.stage.world:hash()
  assert(editor:run("select.set", { ids = { "cup", "first", "hero" } }))
  assert(editor:run("entity.duplicate"))
  assert(editor:run("field.set", { trait = "Transform", field = "y", value = -90 }))
  assert(editor:run("file.save") and not editor.question)
  assert(editor:run("play.start"))
  editor:close()
  return { shown, outcome(folder) }
end

describe("a game", function()
  local clean, cleanEdited
  setup(function()
    clean, cleanEdited = outcome(scratch.folder(fixture.files())), edited(scratch.folder(fixture.files()))
  end)

  for _, way in ipairs(WAYS) do
    it("is the same with " .. way[1] .. ", in the editor too", function()
      local folder = scratch.folder(changed(way[2], way[3]))
      assert.same(clean, outcome(folder))
      assert.same(cleanEdited, edited(folder))
    end)
  end

  it("has the same hash with its keys in another order", function()
    local files = changed(
      { SCENE },
      function(text) return text:gsub('("patience": 2.5), ("name": "Zoë")', "%2, %1") end
    )
    assert.equal(clean[1], outcome(scratch.folder(files))[1])
  end)

  it("sees no edit when its files are saved again in another encoding", function()
    scratch.quietly(finally)
    local folder = scratch.folder(fixture.files())
    local world = tumble.load(folder)
    local files = changed(TEXTS, function(text) return WAYS[2][3]((text:gsub("\n", "\r\n"))) end)
    for _, path in ipairs(TEXTS) do
      scratch.write(folder, path, files[path])
    end
    assert.same({ {}, {} }, { world:reload(), world:events("reload") })
    scratch.write(
      folder,
      GAME,
      WAYS[3][3]('{ "title": "😀", "tickRate": "50", "layers": ["Ghost",], } // so')
    )
    assert.same({ {}, "😀" }, { world:reload(), world.game.title })
  end)

  it("takes a prop in quotes as a number if its default is one", function()
    local files = changed({ SCENE }, function(text) return text:gsub(": 2%.5, (.-)Zoë", ': "2.5", %112') end)
    local script = tumble.load(scratch.folder(files)):find("hero").script
    assert.same({ 2.5, "12" }, { script.patience, script.name })
  end)

  it("may have spaces, accents, quotes, % and ## in its names", function()
    local files, name = {}, "Zoë's 100%s ## café"
    local function renamed(text)
      return (
        text:gsub("%f[%w](%a+)([/.])", function(word, after)
          if (" scenes prefabs maps art crate terrain sheet keeper main "):find(" " .. word .. " ") then
            return name .. word .. after
          end
        end)
      )
    end
    for path, text in pairs(fixture.files()) do
      files[name .. "/" .. renamed(path)] = path:find("png$") and text or renamed(text)
    end
    local found = outcome(scratch.folder(files) .. "/" .. name)
    assert.equal(renamed(clean[2]), found[2])
    local odd = '"%s%n" ##'
    fails(
      function() tumble.world():spawn { id = odd, [odd] = {} } end,
      ('spawn "%s": %s: no such'):format(odd, odd)
    )
  end)

  it("is the same when a script sets a locale with a decimal comma", function()
    local folder = scratch.folder(changed(JSON, WAYS[9][3]))
    assert(os.execute(("localedef -i de_DE -f ISO-8859-1 %s/de"):format(folder)))
    scratch.write(
      folder,
      "main.lua",
      [[
      assert(os.setlocale("de"))
      local world = require("tumble").load(...)
      world.input:set("moveX", 1)
      world:step(20)
      world:save("saved.json")
      require("tumble").load(... .. "/saved.json")
      print(world:hash(), select(2, pcall(world.spawn, world, { Collider2D = { radius = -1.5 } })))]]
    )
    local _, output, messages = scratch.tumble({ "lua", folder .. "/main.lua", folder }, "LOCPATH=" .. folder)
    assert.matches("^" .. clean[1] .. ".*not %-1%.5\n", output .. messages)
    assert.equal(clean[2], scratch.read(folder .. "/saved.json"))
  end)
end)

describe("what is ambiguous or wrong", function()
  it("in UTF-16, as half a pair, has its line in JSON and is harmless in a script's comment", function()
    local function damaged(text) return "\255\254" .. text:gsub(".", "%0\0"):gsub("~%z", "\0\216") end
    local folder = scratch.folder {
      ["scene.json"] = damaged('{ "entities": [\n{ "id": "~" }] }'),
      ["a.lua"] = damaged("-- ~\nprint('after')"),
    }
    fails(function() tumble.load(folder .. "/scene.json") end, "scene.json:2:", "is not UTF-8")
    assert.same({ 0, "after\n", "" }, { scratch.tumble { "lua", folder .. "/a.lua" } })
  end)

  local CASE = "differs in letter case from the file"
  for _, case in ipairs {
    { SCENE, '"patience": 2.5', '"name": "x"', 'duplicate key: "name"' },
    { GAME, '"tickRate"', '"title"', 'duplicate key: "title"' },
    { PREFAB, '"halfH": 12', '"halfW": 12', 'duplicate key: "halfW"' },
    { MAP, '"y": -64', '"x": -64', 'duplicate key: "x"' },
    { TILESET, 'id="1" type', 'id="1" id', "duplicate attribute" },
    {
      SCENE,
      '"airJumps"',
      '"airJump"',
      'entities[4].CharacterController2D.airJump: no such field (did you mean "airJumps"?)',
    },
    { GAME, '"height"', '"hieght"', 'window.hieght: no such key (did you mean "height"?)' },
    { MAP, '"y": -64', '"rotaton": 9', 'rotaton: no such field (did you mean "rotation"?)', line = 23 },
    { TILESET, "columns", "colums", 'colums: no such field (did you mean "columns"?)' },
    { SHEET, "duration", "duraton", 'frames[0].duraton: no such key (did you mean "duration"?)' },
    { SHEET, '"to": 1', '"to": 2', "meta.frameTags[1].to: must be from 0 to 1" },
    { SCENE, "prefabs/crate", "Prefabs/Crate", CASE .. ' "prefabs/crate.json"' },
    { SCENE, "art/sheet.png", "art/sheet.PNG", CASE .. ' "art/sheet.png"' },
    { SCENE, "keeper", "Keeper", CASE },
    { SCENE, "prefabs/crate", "prefabs/carte", '(did you mean "prefabs/crate.json"?)' },
    { SCENE, "wedge.obj", "Wedge.obj", CASE },
    { GAME, "main.json", "Main.json", CASE },
    { MAP, "terrain.tsx", "Terrain.tsx", CASE },
    { TILESET, "sheet.png", "Sheet.png", CASE, line = 2 },
    { SHEET, "sheet.png", "Sheet.png", CASE },
    { SCENE, '"version": 1', '"version": 2', "use a newer Tumble" },
    { GAME, '"version": 1', '"version": "2"', "use a newer Tumble" },
    { PREFAB, '"version": 1', '"version": 1.5', "use a newer Tumble" },
    { MAP, '"type": "map"', '"version": "2.0"', "use a newer Tumble", line = 1 },
    { SCENE, "12.5", '"12,5"', 'write "12,5" with a decimal point' },
    { SCENE, "12.5", '"0x10"', "must be a number, not a string" },
    { SCENE, "ë", "\235", "the byte 0xEB is not UTF-8" },
    { SCENE, "ë", "\\u0000", "cannot hold \\u0000" },
    { SCENE, "ë", "\0", "zero byte" },
    { GAME, 'One"', "One", "lacks its closing quote" },
    { GAME, '"layers"', '/* "layers"', "comment never ends" },
    { GAME, '"Default", "Ghost"', '"Default",, "Ghost"', "not valid JSON" },
    { GAME, '"Default", "Ghost"', ",", "not valid JSON" },
  } do
    local path, old, new, cause = unpack(case)
    it(("in %s has its line and cause: %s"):format(path, cause), function()
      local files = fixture.files()
      local from, to = files[path]:find(old, 1, true)
      local line = case.line or select(2, files[path]:sub(1, from):gsub("\n", "")) + 1
      files[path] = (files[path]:sub(1, from - 1) .. new .. files[path]:sub(to + 1)):gsub("\n", "\r\n")
      local message = fails(function() tumble.load(scratch.folder(files)) end, cause)
      assert.equal(("%s:%d:"):format(path, line), message:match("^%S+"))
    end)
  end

  it("in the case of a module's name is named", function()
    local folder = scratch.folder { ["actions.lua"] = 'require "Lib.util"', ["lib/util.lua"] = "" }
    fails(function() tumble.world { root = folder } end, "actions.lua:1:", CASE .. ' "lib/util.lua"')
  end)

  it("in how a name's accents are stored shows the name that the disk has", function()
    local apart, joined = "cre\u{300}me.json", "cr\u{e8}me.json"
    local world = tumble.world { root = scratch.folder { [apart] = "{}" } }
    fails(function() world:spawn { prefab = joined } end, ('(did you mean "%s"?)'):format(apart))
  end)

  it("in a prefab reaches the editor with its own file and line", function()
    local files = changed({ PREFAB }, function(text) return text:gsub("friction", "fricton") end)
    local editor = Editor.open(scratch.folder(files), { recoveryFolder = scratch.folder() })
    local fault = editor.stage.faults[editor.outline.byId.first.uid]
    editor:close()
    assert.equal('prefabs/crate.json:6: Collider2D.fricton: no such field (did you mean "friction"?)', fault)
  end)
end)
