-- Runs the examples in the docs. A whole Lua program runs as it is, and a fragment in a setting that suits it.
local Sandbox = require "tests.spec.support.sandbox"
local Workbench = require "tests.spec.support.workbench"
local assert = require "luassert"
local figures = require "tests.spec.support.figures"
local gltf = require "tests.spec.support.gltf"
local json = require "dkjson"
local lfs = require "lfs"
local scratch = require "tests.spec.support.scratch"
local tumble = require "tumble"

local examples = {}

local MAP = [[
<map orientation="orthogonal" width="1" height="1" tilewidth="16" tileheight="16">
  <properties><property name="music" value="cave"/></properties>
  <tileset firstgid="1" name="t" tilewidth="16" tileheight="16" tilecount="1" columns="1">
    <image source="../art/tree.png" width="16" height="16"/>
    <tile id="0" class="ladder"><properties><property name="speed" type="int" value="3"/></properties></tile>
  </tileset>
  <layer name="ladders" width="1" height="1"><data encoding="csv">1</data></layer>
  <objectgroup name="o">
    <object id="1" class="coin" x="4" y="4"><properties><property name="worth" type="int" value="5"/></properties></object>
  </objectgroup>
</map>]]

local DYING = {
  Renderable2D = { image = "art/bat.png" },
  SpriteAnimator = { frameW = 16, frameH = 16, clips = { die = { 0, 1 } } },
}

-- A game with every file that an example names.
local function game(files)
  local picture, tone = scratch.read("scenes/images/bricks.png"), scratch.read("tests/spec/support/tone.ogg")
  files = files or {}
  for name, contents in pairs {
    ["game.json"] = '{ "scene": "scenes/cave.json" }',
    ["scenes/cave.json"] = '{ "entities": [] }',
    ["maps/cave.tmx"] = MAP,
    ["prefabs/crate.json"] = '{ "RigidBody2D": {}, "Collider2D": {} }',
    ["scripts/hero.lua"] = "return {}",
    ["scripts/ball.lua"] = "return {}",
    ["art/stairs.glb"] = gltf.glb { nodes = { { mesh = gltf.box(1, 1, 1) } } },
    ["art/tree.png"] = picture,
    ["art/bat.png"] = picture,
    ["art/cave.png"] = picture,
    ["art/bricks.png"] = picture,
    ["art/hero.png"] = picture,
    ["art/hero.json"] = [[{ "frames": [{ "frame": { "x": 0, "y": 0, "w": 8, "h": 8 }, "duration": 100 }], "meta": {
      "image": "hero.png", "frameTags": [{ "name": "idle", "from": 0, "to": 0 }, { "name": "die", "from": 0, "to": 0 }] } }]],
    ["music/cave.ogg"] = tone,
    ["sounds/coin.wav"] = scratch.read("demos/ember_hop/sounds/coin.wav"),
    ["sounds/engine.wav"] = scratch.read("demos/ember_hop/sounds/coin.wav"),
  } do
    files[name] = files[name] or contents
  end
  return scratch.folder(files)
end

local function withModels(files)
  local knight = figures.person()
  for _, name in ipairs { "2H_Sword", "1H_Sword_Offhand", "Round_Shield" } do
    table.insert(knight.nodes, { name = name, parent = "slot.l" })
  end
  files["knight.glb"], files["doorway.glb"] = gltf.glb(knight), gltf.glb(figures.doorway())
  return files
end

local function run(code, globals)
  return assert(load(code, "=example", "t", setmetatable(globals or {}, { __index = _G })))()
end

-- The world, and the instance of a behaviour on an entity with these traits.
local function behaviour(source, traits)
  local world = tumble.load(game {
    ["it.lua"] = source,
    ["game.json"] = '{ "scene": "scenes/cave.json", "input": { "pause": ["p"], "quit": ["q"] } }',
  })
  local definition = require "tumble.util.shallow_copy"(traits or {})
  definition.Script = { path = "it.lua" }
  return world, world:spawn(definition).script
end

local function methodsOf(class, code) return ("local %s = {}\n%s\nreturn %s"):format(class, code, class) end

local function inStart(code)
  local world = behaviour(("return { start = function(self) local speed = 1\n%s\nend }"):format(code))
  world:step(2)
  return world
end

local function asSpec(folder, code)
  scratch.write(folder, "spec/example_spec.lua", 'local tumble = require "tumble"\n' .. code)
  local status, output = scratch.tumble { "test", folder }
  assert(status == 0 and output:find("^%S*\n1 success"), output)
end

local ROLLER = [[{ "entities": [{ "Transform": { "y": 100 }, "Collider2D": { "halfW": 900 } },
  { "id": "coin", "Transform": { "x": 300 }, "Collider2D": { "isSensor": true }, "OnCollision2D": { "onEnter": "take" } },
  { "id": "hero", "RigidBody2D": { "bodyType": "kinematic" }, "Collider2D": {}, "CharacterController2D": { "player": 1 } }] }]]

local function roller()
  return game {
    ["scenes/cave.json"] = ROLLER,
    ["actions.lua"] = "return { take = function(it) it.self:destroy() end }",
  }
end

-- By how the fragment begins.
local SETTINGS = {
  ['local tumble = require "tumble"\n'] = run,
  ["local Bomb"] = function(code)
    local world = behaviour(code)
    world:step(182)
    assert.equal(1, #world:events("boom"))
  end,
  ["local SPEED"] = function(code)
    local world, hero = behaviour(code)
    world:step(122)
    assert.equal(4, hero.lives)
  end,
  ["for name, enemy"] = function(code)
    local enemies = { bat = {} }
    run(code, { enemies = enemies, tumble = tumble })
    assert.is_number(enemies.bat.wait)
  end,
  ["self.world:burst"] = function(code) inStart("local x, y = 0, 0\n" .. code) end,
  ["self.world:loadScene"] = function(code) assert.equal(1, #inStart(code):events("sceneChange")) end,
  ["local sound"] = function(code) assert.equal(3, #inStart(code):events("sound")) end,
  ["function Chest"] = function(code)
    local world, chest = behaviour(methodsOf("Chest", code), { Renderable2D = {} })
    function chest:vanish() self.entity:destroy() end
    chest:open()
    assert.equal(48, world:stepUntil(function() return not chest.entity.alive end))
  end,
  ["function Hud:draw"] = function(code)
    local world, hud = behaviour("local SHOT_STYLE = {}\n" .. methodsOf("Hud", code))
    hud.health, hud.score, hud.shots = 0.5, 3, { { x = 0, y = 0, dx = 1, dy = 1 } }
    world:step()
    assert.equal(4, #world:draw())
  end,
  ['g:text({ "Well'] = function(code)
    local world, greeter = behaviour(methodsOf("Greeter", "function Greeter:draw(g)\n" .. code .. "end"))
    greeter.playerName = "[b]Ada"
    world:step()
    assert.equal("Well met, [b]Ada!", world:draw()[1].text)
  end,
  ["function Talk"] = function(code)
    local world, talk = behaviour(methodsOf("Talk", code))
    talk.line, talk.shown = "Hello", 0
    world:step(4)
    assert.near(2, world:draw()[1].reveal, 1e-9)
  end,
  ["function Panel"] = function(code)
    local world = behaviour(methodsOf("Panel", code))
    world:step()
    assert.is_true(#world:draw() > 0)
  end,
  ["local drawn"] = function(code)
    local world = behaviour('return { draw = function(_, g) g:text("Score 0", 16, 12, { size = 24 }) end }')
    world:step()
    run(code, { world = world, assert = assert })
  end,
  ["function Menu"] = function(code)
    local world = behaviour(methodsOf("Menu", code))
    world:hold("pause", 1, 2)
    world:hold("quit", 1, 1)
    assert.is_true(world.paused and world.hasQuit)
  end,
  ["function Bat"] = function(code)
    local world, bat = behaviour(methodsOf("Bat", code), DYING)
    bat:die()
    world:step(14)
    assert.is_false(bat.entity.alive)
  end,
  ["local Guard"] = function(code)
    local world = tumble.load(game(withModels { ["it.lua"] = code }))
    local guard = world:spawn { Renderable3D = { mesh = "knight.glb" }, Script = { path = "it.lua" } }
    guard.script:hit(1, 0)
    assert.equal(180, world:stepUntil(function() return not guard.Ragdoll3D.limp end))
  end,
  ["local cave"] = function(code)
    local world = tumble.load(game())
    require("tests.spec.support.tiled").image(world.root .. "/art/cave.png", 128, 96, function() return 0 end)
    run(code, { world = world, x = 168, y = 200 })
    local cave, layer = world:each("TileLayer")()
    assert.same({ 96 * 64 - 1 }, { layer.tileCount, cave:getTile(10, 12) })
  end,
  ["local level"] = function(code)
    local world, climbed = tumble.load(game()), nil
    world:spawn { id = "level", Tilemap = { path = "maps/cave.tmx" } }
    run(code, { world = world, x = 8, y = 8, climb = function(speed) climbed = speed end })
    assert.equal(3, climbed)
  end,
  ['it("rolls'] = function(code) asSpec(roller(), code) end,
  ['it("keeps'] = function(code)
    local folder = roller()
    lfs.mkdir(folder .. "/spec")
    scratch.tumble { "run", folder, "--headless", "--ticks", "9", "--record", folder .. "/spec/lava.replay" }
    asSpec(folder, code)
  end,
  ["for i = 1, 10 do"] = function(code)
    local bench = Workbench.open():select("ball"):run("console.run", { code = code })
    assert.equal(800, bench:find("ball-11").Transform.x)
    Workbench.closeAll()
  end,
  ["local Picture"] = function(code)
    local box = Sandbox.new()
    box:write("make.lua", code)
    assert.equal(
      0,
      box:shell(
        ('ln -s "%s/art" . && "$TUMBLE" lua make.lua && test -s build/art/tune.ogg'):format(lfs.currentdir())
      ).status
    )
  end,
}

function examples.lua(code)
  for start, setting in pairs(SETTINGS) do
    if code:sub(1, #start) == start then return setting(code) end
  end
  error("no setting in support/examples.lua for the example that begins: " .. code:match("[^\n]*"))
end

function examples.glsl(code)
  local status, output, messages = scratch.tumble { "check", game { ["a.glsl"] = code } .. "/a.glsl" }
  assert(status == 0 and not (output .. messages):find("a.glsl:"), output .. messages)
end

function examples.json(code)
  if code:find('^{"format"') then
    return assert.equal(
      1,
      assert(require("tumble.recording").read(game { ["a.replay"] = code } .. "/a.replay")).seed
    )
  end
  local text = code:find('^"') and "{" .. code .. "}" or code
  local value = assert(json.decode(text))
  if value.styles then
    local picture = scratch.read("scenes/images/bricks.png")
    local files = { ["theme.json"] = text, ["ui/button.png"] = picture, ["ui/button_lit.png"] = picture }
    files["ui/pixel.png"], files["ui/pixel.fnt"] =
      picture, scratch.read("docs/text.md"):match("\n(info size.-)```")
    return tumble.load(game(files)).ui:setTheme("theme.json")
  end
  if value.moveX then text = '{ "input": ' .. text .. " }" end
  local files = { ["scenes/cave.json"] = value.entities and text or '{ "entities": [' .. text .. "] }" }
  if value.moveX or value.input or value.window then
    files = { ["game.json"] = text:gsub("^{", '{ "scene": "scenes/cave.json",') }
  end
  local world = tumble.load(game(text:find("%.glb") and withModels(files) or files))
  world:step(2)
  assert.same({}, world:events("warning"))
end

-- What would wait for a person runs for a few ticks with no window. `./dev test` is what is running.
local SHELL = [[
  set -e
  ln -s "$PROJECT/demos" "$PROJECT/scenes" .
  mkdir -p bin build my_game/scenes spec
  echo 'it("runs", function() assert(require("tumble").world()) end)' >spec/a_spec.lua
  cat >bin/tumble <<'END'
#!/bin/sh
case "$*" in
  *--ticks* | path) exec "$TUMBLE" "$@" ;;
  run* | replay*) exec "$TUMBLE" "$@" --headless --ticks 5 ;;
  edit*) "$TUMBLE" "$@" 2>&1 | grep "no display" ;;
  *) exec "$TUMBLE" "$@" ;;
esac
END
  cat >dev <<'END'
#!/bin/sh
case $1 in
  play) shift; exec tumble run "${@:-demos/ember_hop}" ;;
  *) "$PROJECT/dev" help | grep "^  $1 " ;;
esac
END
  chmod +x bin/tumble dev
  cp bin/tumble build/
  PATH=$PWD/bin:$PATH
]]

function examples.sh(code)
  local box = Sandbox.new()
  box:write("example.sh", SHELL .. code:gsub(" busted ", " " .. scratch.hostEnvironment() .. " busted "))
  local result = box:shell(('PROJECT="%s" sh example.sh'):format(lfs.currentdir()))
  assert.equal(0, result.status, result.stdout .. result.stderr)
end

return examples
