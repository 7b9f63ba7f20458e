local scratch = require "tests.spec.support.scratch"
local tumble = require "tumble"

local world, ui, log

local function note(text)
  return function(value) table.insert(log, type(value) == "table" and text or text .. "=" .. tostring(value)) end
end

local function button(id, more)
  local definition = more or {}
  definition.type, definition.id, definition.text, definition.onPress = "button", id, id, note(id)
  return definition
end

local function press(...)
  for _, control in ipairs { ... } do
    world.input:press(control)
    world:step()
  end
end

local function pointAt(id, across, down)
  local x, y, width, height = ui:find(id):bounds()
  world.input:setPointer(x + width * (across or 0.5), y + height * (down or 0.5))
  world:step()
end

local function bounds(id) return { ui:find(id):bounds() } end

before_each(function()
  world, log = tumble.world { input = { fire = "mouse:left", pause = { "escape", "pad:start" } } }, {}
  ui = world.ui
end)
after_each(scratch.clean)

describe("a menu's layout", function()
  local function block(id, width, height, more)
    local definition = more or {}
    definition.type, definition.id, definition.width, definition.height = "box", id, width, height
    return definition
  end

  it("anchors to each edge and corner, inside the margin", function()
    for anchor, place in pairs {
      topLeft = { 10, 20 },
      top = { 430, 20 },
      right = { 850, 245 },
      center = { 430, 245 },
      bottomLeft = { 10, 470 },
      bottomRight = { 850, 470 },
    } do
      ui:add(block("a", 100, 50, { anchor = anchor, margin = { 10, 20 } }))
      assert.same({ place[1], place[2], 100, 50 }, bounds("a"))
    end
    assert.equal(1, #ui:children())
  end)

  it("shares a row among those that grow, and closes the gap that a hidden one leaves", function()
    ui:add {
      type = "row",
      width = "50%",
      padding = 10,
      gap = 20,
      block("a", 60, 40),
      block("b", 0, 10, { grow = 1 }),
      false,
      block("c", 0, 20, { grow = 2, y = 1 }),
    }
    assert.same(
      { { 10, 10, 60, 40 }, { 90, 25, 120, 10 }, { 230, 21, 240, 20 } },
      { bounds("a"), bounds("b"), bounds("c") }
    )
    ui:find("b").visible = false
    assert.same({ {}, { 90, 21, 380, 20 } }, { bounds("b"), bounds("c") })
  end)

  it("spreads, aligns and stretches in a column", function()
    local column =
      ui:add { type = "column", height = 200, justify = "spread", block("a", 80, 20), block("b", nil, 30) }
    assert.same({ 0, 170, 80, 30 }, bounds("b"))
    column.justify, column.items, ui:find("b").width = "center", "end", 20
    assert.same({ 60, 99, 20, 30 }, bounds("b"))
  end)

  it("wraps a label to its column, and moves what follows", function()
    ui:add {
      type = "column",
      width = 60,
      gap = 0,
      { type = "label", id = "a", text = "one" },
      block("b", 1, 1),
    }
    assert.equal(24, bounds("b")[2])
    ui:find("a").text = "one two three"
    assert.equal(math.ceil(3 * 20 * (1901 + 483) / 2048), bounds("b")[2])
  end)

  it("shrinks a list to keep its menu on the screen", function()
    local list = { type = "list" }
    for i = 1, 50 do
      list[i] = button("b" .. i)
    end
    ui:add { type = "menu", id = "menu", "Slots", { type = "column", list }, button("back") }
    assert.equal(540, bounds("menu")[4])
    assert.equal(540 - 24, bounds("back")[2] + bounds("back")[4])
  end)
end)

describe("the focus", function()
  local function focusAfter(...)
    press(...)
    return ui:focused().id
  end

  before_each(
    function()
      ui:add {
        type = "menu",
        id = "menu",
        pauses = true,
        onCancel = note("cancel"),
        button("a"),
        button("off", { enabled = false }),
        { type = "row", button("b"), button("c") },
        { type = "row", button("d"), button("e") },
      }
    end
  )

  it("moves by keys and pads, past what is disabled, and round the ends", function()
    assert.same(
      { "a", "b", "c", "e" },
      { focusAfter(), focusAfter("down"), focusAfter("d"), focusAfter("pad:dpdown") }
    )
    assert.same(
      { "e", "d", "a", "d" },
      { focusAfter("right"), focusAfter("pad:leftx-"), focusAfter("s"), focusAfter("up") }
    )
    assert.same({ "e", "a" }, { focusAfter("tab"), focusAfter("tab") })
    press("return", "space", "pad:a", "escape", "pad:b", "pad:start")
    assert.same({ "a", "a", "a", "cancel", "cancel", "cancel" }, log)
    assert.equal(0, world.time)
  end)

  it("follows a mouse that moves, and presses only what the button went down and up on", function()
    pointAt("c")
    assert.equal("e", focusAfter("down"))
    world.input:key("mouse:left", true)
    world:step()
    pointAt("a")
    world.input:key("mouse:left", false)
    world:step()
    pointAt("off")
    press("mouse:left")
    pointAt("d")
    press("mouse:left")
    assert.same({ "d" }, log)
  end)

  it("is the topmost menu's, and comes back to where it was", function()
    press("down")
    local above = ui:add { type = "menu", anchor = "top", button("yes") }
    pointAt("d")
    press("mouse:left", "return")
    scratch.fails(function() ui:press("d") end, "is behind menu")
    above:remove()
    assert.same({ { "yes" }, "b" }, { log, ui:focused().id })
  end)

  it("keeps from the game what it uses, even once that has closed the menu", function()
    ui:find("a").onPress = function() ui:find("menu"):remove() end
    press("escape")
    assert.is_false(world.input:pressed("pause"))
    world.input:key("space", true)
    world:step(2)
    assert.same({ false, false }, { world.paused, world.input:down("jump") })
    world.input:key("space", false)
    press("space")
    assert.is_true(world.input:pressed("jump"))
  end)

  it("obeys each press of one tick in turn, and no key that was held before it opened", function()
    for _, control in ipairs { "down", "down", "return" } do
      world.input:press(control)
    end
    world.input:key("up", true)
    world:step()
    assert.same({ { "d" }, "b" }, { log, ui:focused().id })
    ui:add { type = "menu", button("x"), button("y") }
    for _ = 1, 40 do
      world:step()
      assert.equal("x", ui:focused().id)
    end
  end)

  it("stays on its id when the menu is added again", function()
    press("down", "right")
    ui:add { type = "menu", id = "menu", button("z"), button("c") }
    assert.equal("c", ui:focused().id)
  end)
end)

describe("a HUD", function()
  it("takes only the clicks on its controls", function()
    ui:add { type = "row", { type = "label", id = "score", text = "Score" }, button("map") }
    pointAt("map")
    press("mouse:left")
    assert.is_false(world.input:pressed("fire"))
    press("space")
    assert.is_true(world.input:pressed("jump"))
    pointAt("score")
    press("mouse:left")
    assert.is_true(world.input:pressed("fire"))
    assert.same({ "map" }, log)
  end)
end)

describe("a control", function()
  it("that is a toggle or a choice changes by keys and clicks", function()
    ui:add {
      type = "menu",
      { type = "toggle", id = "t", onChange = note("t") },
      { type = "choice", id = "c", options = { "x", "y", "z" }, onChange = note("c") },
    }
    press("return", "down", "left", "return")
    pointAt("c", 0.9)
    press("mouse:left")
    ui:find("t").value = false
    assert.same({ "t=true", "c=z", "c=x", "c=y" }, log)
  end)

  it("that is a slider steps, repeats, stops at its ends, and follows a drag", function()
    local slider = ui:add({ type = "menu", { type = "slider", id = "s", step = 0.1 } }):find("s")
    press("right", "right", "right")
    assert.equal(0.3, slider.value)
    world.input:key("left", true)
    world:step(60)
    world.input:key("left", false)
    assert.equal(0, slider.value)
    pointAt("s")
    world.input:key("mouse:left", true)
    world:step()
    assert.equal(0.5, slider.value)
    pointAt("s", 3, 9)
    assert.equal(1, slider.value)
  end)

  it("in a list is scrolled into sight, and cannot be clicked while it is out of it", function()
    local list = { type = "list", id = "list", height = 100 }
    for i = 1, 20 do
      list[i] = button("b" .. i)
    end
    ui:add { type = "menu", list }
    pointAt("b4")
    press("mouse:left", "up")
    assert.equal(bounds("list")[2] + 100, bounds("b20")[2] + bounds("b20")[4])
    pointAt("b20")
    world.input:addWheel(1)
    world:step()
    press("mouse:left")
    assert.same({ "b19" }, log)
    pointAt("list", 0.99, 0.01)
    press("mouse:left")
    assert.equal(0, ui:find("list").scroll)
  end)

  it("that is a list of labels scrolls by keys, and then lets the focus go", function()
    ui:add {
      type = "menu",
      { type = "list", id = "list", height = 40, gap = 0, "a", "b", "c", "d" },
      button("ok"),
    }
    press("down", "down")
    assert.same({ "list", 4 * 24 - 40 }, { ui:focused().id, ui:find("list").scroll })
    press("down")
    assert.equal("ok", ui:focused().id)
  end)
end)

describe("a text field", function()
  local field
  local function typeText(text)
    world.input:type(text)
    world:step()
  end
  local function chord(modifier, ...)
    world.input:key(modifier, true)
    press(...)
    world.input:key(modifier, false)
  end

  before_each(
    function()
      field = ui:add({ type = "menu", { type = "field", id = "f", onSubmit = note("name") }, button("ok") })
        :find("f")
    end
  )

  it("edits by clusters, words and selections, in either direction of writing", function()
    typeText("fine\204\129 שלום")
    press("backspace", "home", "right", "delete")
    assert.equal("fne\204\129 שלו", field.value)
    chord("left ctrl", "right")
    press("backspace")
    chord("left shift", "end")
    typeText("!")
    press("return")
    chord("left ctrl", "a", "x")
    assert.same({ { "name=fn!" }, "" }, { log, field.value })
  end)

  it("keeps letters from the focus and from the game, and counts its limit in characters", function()
    field.maxLength = 3
    press("s", "space")
    assert.same({ "f", false }, { ui:focused().id, world.input:pressed("jump") })
    typeText("жжжж")
    assert.equal("жжж", field.value)
    field.value = "é"
    typeText("x")
    assert.equal("éx", field.value)
  end)

  it("puts the caret where it is clicked, however far the text has scrolled", function()
    typeText(("m"):rep(40) .. "W")
    local x, y, width = field:bounds()
    world.input:setPointer(x + width - 12 - 20, y + 5)
    press("mouse:left")
    typeText("_")
    assert.equal("m_W", field.value:sub(-3))
  end)
end)

describe("world.ui", function()
  it("refuses a wrong definition at its line, and adds none of it", function()
    for message, definition in pairs {
      ['no type "buton" (did you mean "button"?)'] = { type = "buton" },
      ['button "a": no field "onPres" (did you mean "onPress"?)'] = {
        type = "button",
        id = "a",
        onPres = print,
      },
      ['width must be a number, or a part of its parent such as "50%", not "wide"'] = {
        type = "box",
        width = "wide",
      },
      ['no style "titel"'] = { type = "label", style = "titel" },
      ['span 1: no option "colour"'] = { type = "label", text = { { "a", colour = "red" } } },
      ["focused: size cannot depend on a state"] = { type = "button", focused = { size = 3 } },
      ["it cannot hold other elements"] = { type = "bar", "a" },
      ["gone.png"] = { type = "image", image = "gone.png" },
      ["gone.ttf"] = { type = "label", font = "gone.ttf" },
    } do
      scratch.fails(function() ui:add { type = "column", "fine", definition } end, "menus_spec.lua:", message)
    end
    local endless = { type = "row" }
    endless[1] = endless
    scratch.fails(function() ui:add(endless) end, "over 32 deep")
    assert.same({}, ui:children())
  end)

  it("presses only what a player could", function()
    ui:add {
      type = "row",
      button("play"),
      button("off", { enabled = false }),
      button("away", { visible = false }),
    }
    scratch.fails(function() ui:press("paly") end, 'did you mean "play"')
    scratch.fails(function() ui:press("off") end, "is disabled")
    scratch.fails(function() ui:press("away") end, "is hidden")
    ui:press("play")
    assert.event(world, "uiPress", { id = "play" })
    assert.same({ "play" }, log)
  end)

  it("gives a listener the next control, and neither the menu nor the game", function()
    ui:add { type = "menu", onCancel = note("cancel"), button("a") }
    for _, control in ipairs { "space", "escape" } do
      ui:listen(note("got"))
      press(control)
      assert.is_false(world.input:pressed("jump") or world.input:pressed("pause"))
    end
    assert.same({ "got=space", "got=nil" }, log)
  end)

  it("lets a tween start from what the theme gives", function()
    local label = ui:add({ type = "row", color = "#000000", { type = "label", id = "a" } }):find("a")
    world:tween(label, { color = "#ff0000", size = 40 }, 1)
    world:step(30)
    assert.same({ "#800000", 30 }, { label.color, label.size })
  end)
end)
