-- Menus under reloads, snapshots, recordings, saved games and changes of scene; and their themes.
local Elements = require "editor.panels.elements"
local Live = require "tests.spec.support.live"
local runs = require "tests.spec.support.runs"
local scratch = require "tests.spec.support.scratch"
local tumble = require "tumble"

local SHOP = [[
local Shop = { props = { log = "" } }
local function buy(button) button.data.note(button.data.price * 1) button:remove() end
function Shop:start()
  local ui = self.world.ui
  local function note(value) self.log = self.log .. " " .. tostring(value) end
  local list = { type = "list", id = "list", height = 120 }
  for i = 1, 6 do
    list[i] = { type = "button", id = "b" .. i, text = { { "Item", bold = true }, i },
      data = { price = i, note = note }, onPress = buy }
  end
  ui:setTheme("theme.json")
  self.menu = ui:add { type = "menu", pauses = true, list,
    { type = "field", id = "name", onChange = note },
    { type = "slider", id = "level", onChange = note },
    { type = "button", id = "again", onPress = function() self.world:loadScene(self.world.scene) end } }
end
return Shop]]

local STEPS = {
  "down",
  "down",
  "return",
  "down",
  "down",
  "down",
  "text",
  "left",
  "text",
  "down",
  "right",
  "click",
  "click",
}

local function play(world, last)
  while world.tick < (last or #STEPS + 1) do
    local step = STEPS[world.tick]
    if step == "text" then
      world.input:type("é" .. world.tick)
    elseif step == "click" then
      world.input:setPointer(480, 180)
      world.input:press("mouse:left")
    elseif step then
      world.input:press(step)
    end
    world:step()
    world:draw()
  end
  return { runs.outcome(world).journal, world:find("shop").script.log, world:draw() }
end

describe("a game's menus", function()
  local game, world
  before_each(function()
    game, world = Live.new({ { id = "shop", Script = { path = "shop.lua" } } }, {
      ["shop.lua"] = SHOP,
      ["theme.json"] = scratch.read("tests/fixtures/version_1/theme.json"),
    })
  end)
  after_each(function()
    game:remove()
    scratch.clean()
  end)

  it("go on exactly from a snapshot or a saved game at any tick", function()
    local expected, saves = play(world), scratch.folder()
    assert.matches("^ 3 é7 éé97 0.05 %d %d$", expected[2])
    world = tumble.load(game.folder, { saves = saves })
    for tick = 1, #STEPS do
      play(world, tick)
      world.saves:write(1)
      local snapshot, other = world:snapshot(), tumble.load(game.folder, { saves = saves })
      other.saves:read(1)
      assert.same(expected, play(other))
      assert.same(expected, play(world))
      world:restore(snapshot)
    end
  end)

  it("replay with no frames, and with a spec's presses", function()
    local recorder = world:record(game.folder .. "/a.replay")
    play(world)
    world.ui:press("b1")
    world:step()
    recorder:stop()
    assert.equal(
      world:find("shop").script.log,
      tumble.replay(game.folder, game.folder .. "/a.replay"):find("shop").script.log
    )
  end)

  it("are as they were after a prediction", function()
    world:step()
    local before = world:draw()
    world:predict(function()
      world.ui:find("b1").visible = false
      world.ui:find("b2"):bounds()
    end)
    assert.same(before, world:draw())
  end)

  it("end with their scene, while a spec's stay", function()
    world:step()
    local old, own = world:find("shop").script.menu, world.ui:add("mine")
    world.ui:press("again")
    assert.same({ false, true, false }, { old.alive, own.alive, world.paused })
    world:step()
    assert.equal(2, #world.ui:children())
  end)

  it("call the newest code of a named function", function()
    world:step()
    game:edit("shop.lua", "price * 1", "price * 100")
    world.ui:press("b2")
    assert.equal(" 200", world:find("shop").script.log)
  end)

  it("follow their theme's file, and keep the old theme while it is broken", function()
    world:step()
    local function height() return (select(4, world.ui:find("b1"):bounds())) end
    assert.same({ 19 + 8, "orange" }, { height(), world.ui:find("level").accent })
    game:edit("theme.json", "[10, 4]", "[10, 9]")
    assert.equal(19 + 18, height())
    game:spoil("theme.json", '{\n"button": {\n"padding": "wide" } }', "theme.json:3: button: padding must be")
    assert.equal(19 + 18, height())
  end)

  it("name the line of each fault in a theme, to a script and to `tumble check`", function()
    game:write(
      "theme.json",
      [[{ "buton": {},
      "styles": { "big": { "size": 30,
        "focused": { "color": "red",
          "background": "bleu" } } },
      "all": { "font": "shop.lua" },
      "version": 2 }]]
    )
    local faults = {
      'theme.json:1: no section "buton" (did you mean "button"?)',
      "theme.json:4: styles.big: focused: background must be a colour",
      'theme.json:5: all: "shop.lua" is damaged',
      "theme.json:6: version must be 1",
    }
    scratch.fails(function() tumble.load(game.folder):step() end, "shop.lua:11: ui:setTheme", unpack(faults))
    local status, _, messages = scratch.tumble { "check", game.folder }
    assert.equal(1, status)
    scratch.fails(function() error(messages) end, unpack(faults))
    game:write("theme.json", '{\n"all": { "size": 3,, } }')
    scratch.fails(function() tumble.load(game.folder):step() end, "theme.json:2:")
  end)

  it("refuse a saved game whose elements hold themselves", function()
    world = tumble.load(game.folder, { saves = scratch.folder() })
    world:step()
    local list = world.ui:find("list")
    table.insert(list._children, list)
    world.saves:write(1)
    table.remove(list._children)
    scratch.fails(function() world.saves:read(1) end, "an element is in two places")
    world.ui:press("b1")
    assert.equal(" 1", world:find("shop").script.log)
  end)

  it("are listed in the editor", function()
    world:step()
    local rows = Elements.rows(world, world.ui:find("b1"))
    assert.matches('^ +button "b1", at %d+, %d+, %d+ by 27, in focus$', rows[3].text)
    assert.matches('^ +id = "b1"$', rows[5].text)
  end)
end)
