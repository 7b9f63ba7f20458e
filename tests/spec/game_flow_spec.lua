local Sandbox = require "tests.spec.support.sandbox"
local path = require "pl.path"
local scratch = require "tests.spec.support.scratch"
local tumble = require "tumble"

local fails = scratch.fails

local GAME = [[return {
  start = function(self)
    local world = self.world
    self.entity.Transform.x = world.sceneData.score or world.progress:get("score", 0)
    world:on("ping", function() world:emit("pong") end)
    world:system { update = function() world:emit("system") end }
    self:after(0.1, function() world:emit("timer") end)
  end,
  update = function(self)
    local world, input = self.world, self.world.input
    if input:pressed("jump") then
      world.progress:set("score", self.entity.Transform.x + 1)
      world:loadScene(self.next or world.scene, { score = self.entity.Transform.x + 1 })
      world:emit("alive", self.entity.alive)
    end
    if input:pressed("pause") then world.paused = true end
    if self.quitAt == world.tick then
      world.progress:set("score", self.entity.Transform.x + 1)
      world:quit()
    end
  end,
  pausedUpdate = function(self)
    if self.world.input:pressed("pause") then self.world.paused = false end
  end,
  onDestroy = function(self) self.world:spawn { tags = { "litter" } } end,
}]]

describe("a game's flow", function()
  local box, world
  local function write(props)
    box:game({
      { id = "game", Script = { path = "game.lua", props = props } },
      { id = "zone", Collider2D = { isSensor = true } },
      { id = "ball", Collider2D = true, RigidBody2D = true },
    }, { title = "Coin Run!", window = { width = 32, height = 32 }, input = { pause = "p" } })
  end
  local function tap(name) world:hold(name, true, 1) end
  before_each(function()
    box = Sandbox.new()
    box:write("game.lua", GAME)
    write()
    world = tumble.load(box.folder)
  end)
  after_each(function() box:remove() end)

  it("restarts at the end of the tick, with data and with nothing left over", function()
    local old, exits, fresh = world:find("ball"), 0, tumble.load(box.folder)
    world:on("sensorExit", function() exits = exits + 1 end)
    world:step(2)
    world.timeScale = 2
    tap("jump")
    assert.is_true(world:events("alive")[1].data)
    assert.same({ false, 1, 1, 3 }, { old.alive, exits, world.timeScale, world:count("Transform") })
    assert.same({ from = "scene.json", to = "scene.json" }, world:events("sceneChange")[1].data)
    world:step(10)
    fresh:step(10)
    assert.equal(fresh:find("ball").Transform.y, world:find("ball").Transform.y)
    world:emit("ping")
    assert.same({ 1, 1, 2 + 9 }, { #world:events("pong"), #world:events("timer"), #world:events("system") })
    assert.equal(1, world:find("game").Transform.x)
  end)

  it("aims the default view again", function()
    box:write("far.json", { version = 1, entities = { { Transform = { x = 9000 }, Renderable2D = true } } })
    world:spawn { Transform = { x = -9000 }, Renderable2D = {} }
    world:step()
    world:loadScene("far.json")
    world:step()
    assert.near(9000, world.input:pointerWorld(), 1e-6)
    assert.equal("far.json", tumble.load(box.folder .. "/./far.json").scene)
  end)

  it("takes a Tiled map as a scene, again and again", function()
    local objects =
      '<objectgroup name="things"><object id="1" class="crate" width="8" height="8"/></objectgroup>'
    local map = '<map orientation="%s" width="1" height="1" tilewidth="8" tileheight="8">'
      .. objects
      .. "</map>"
    box:write("cave.tmx", map:format("orthogonal"))
    box:write("slant.tmx", map:format("isometric"))
    for _ = 1, 2 do
      world:loadScene("cave.tmx")
      world:step()
      assert.same({ 1, "cave.tmx" }, { #world:tagged("crate"), world.scene })
    end
    fails(function() world:loadScene("slant.tmx") end, "isometric")
    assert.equal(1, #world:tagged("crate"))
  end)

  it("leaves the old scene as it was if the new one is broken", function()
    box:write("field.json", { version = 1, entities = { { Collider2D = { radus = 1 } } } })
    box:write("script.json", { version = 1, entities = { { Script = { path = "bad.lua" } } } })
    box:write("bad.lua", "return {")
    world:step()
    local hash = world:hash()
    for name, text in pairs { ["field.json"] = '"radius"?', ["script.json"] = "bad.lua:1", gone = "no file" } do
      fails(function() world:loadScene(name) end, "game_flow_spec.lua", text)
    end
    fails(function() world:loadScene("scene.json", { hero = world:find("ball") }) end, "keep its id")
    assert.equal(hash, world:hash())
    world:find("game").script.next = "field.json"
    fails(function() tap("jump") end, "game.lua:13: loadScene: field.json")
    world:step()
    assert.same({ 3, 0 }, { world.tick, #world:events("sceneChange") })
  end)

  it("pauses and resumes from input, as if the pause had not been", function()
    local plain = tumble.load(box.folder)
    tap("pause")
    world:advance(5 / 60)
    world:step(50)
    assert.same({ true, 56, world.dt }, { world.paused, world.tick, world.time })
    assert.same({}, world:events("timer"))
    tap("pause")
    world:step(9)
    plain:step(10)
    assert.equal(plain:hash(), world:hash())
    assert.equal(56 + plain:events("timer")[1].tick, world:events("timer")[1].tick)
  end)

  it("replays changes of scene, pauses and the progress that it began with", function()
    local file, saved = box.folder .. "/run.replay", box.folder .. "/progress.json"
    tumble.world({ progress = saved }).progress:set("score", 0.1 + 0.2)
    world = tumble.load(box.folder, { progress = saved })
    world:record(file)
    for _, name in ipairs { "jump", "pause", "jump", "pause", "jump" } do
      tap(name)
      world:step(7)
    end
    assert.equal(0.1 + 0.2 + 1 + 1, world:find("game").Transform.x)
    local text = box:read("progress.json")
    assert.equal(world:hash(), tumble.replay(box.folder, file, { ticks = 40 }):hash())
    tumble.replay(box.folder, file, { ticks = 5 })
    assert.equal(text, box:read("progress.json"))
  end)

  it("quits, and keeps progress in the data folder only from a window", function()
    write { quitAt = 3 }
    local saved = "data/tumble/coin-run/progress.json"
    assert.equal(0, box:run(". --headless --record run.replay").status)
    assert.equal(3, tumble.replay(box.folder, box.folder .. "/run.replay").tick)
    assert.is_false(path.exists(box.folder .. "/data"))
    assert.equal(0, box:shell('SDL_VIDEODRIVER=offscreen timeout 60 "$TUMBLE" run .').status)
    assert.equal(0, box:run(". --headless --progress " .. saved).status)
    assert.equal('{"format":"tumble progress","version":2,"data":{"score":2}}\n', box:read(saved))
  end)

  describe("progress", function()
    local function open() return tumble.world { progress = box.folder .. "/progress.json" } end

    it("comes back whole, as copies", function()
      local kept = { name = 'Zoë "\n\255', times = { 1 / 3, 1e-300 }, seen = { cave = false } }
      local progress = open().progress
      progress:set("slot", kept)
      progress:set("gone", 1)
      progress:set("gone", nil)
      progress:get("slot").name = "changed"
      assert.same({ slot = kept }, progress:all())
      assert.same({ slot = kept }, open().progress:all())
      fails(function() progress:set("best", { math.huge }) end, "game_flow_spec.lua", "cannot keep inf")
      fails(function() progress:set("best", print) end, "best: must be data")
    end)

    it("takes sparse tables, through its file, a recording and loadScene", function()
      local kept = {
        holes = { 1, nil, 3, [1000000] = { [2] = false } },
        mixed = { "first", ["1"] = "a name", ["[1]"] = 2, ["[[1]"] = 3, ["["] = 4, [""] = {} },
        ["[7]"] = {
          [0] = 1,
          [-3] = 2,
          [0.1 + 0.2] = 3,
          [2 ^ 53 + 2] = 4,
          [5e-324] = 5,
          [math.huge] = 6,
          [-math.huge] = 7,
        },
      }
      local progress, file = open().progress, box.folder .. "/run.replay"
      for key, item in pairs(kept) do
        progress:set(key, item)
      end
      assert.same(kept, open().progress:all())
      world = tumble.load(box.folder, { progress = kept })
      world:record(file)
      world:step()
      assert.same(kept, tumble.replay(box.folder, file).progress:all())
      world:loadScene("scene.json", { [3] = kept })
      assert.same({ [3] = kept }, world.sceneData)
    end)

    it("says where a table has what it cannot keep", function()
      local progress, loop = open().progress, {}
      loop[5], loop.again = loop, loop
      fails(
        function() progress:set("a", { b = { [2.5] = { [true] = 1 } } }) end,
        "a.b[2.5]: its keys must be numbers or strings"
      )
      fails(function() progress:set("a", { [9] = world:find("ball") }) end, "a[9]: cannot keep an entity")
      fails(function() progress:set("a", { ["\0"] = 1 }) end, "a: a key cannot hold a zero byte")
      fails(function() progress:set("a", loop) end, "does a table contain itself?")
      fails(function() tumble.world { progress = { 1, a = 1 } } end, "its keys must be strings")
    end)

    it("reads the keys of version 1 as they are written", function()
      box:write("progress.json", '{"format":"tumble progress","version":1,"data":{"[1]":{"[[":2}}}')
      open().progress:set("more", 1)
      assert.same({ ["[1]"] = { ["[["] = 2 }, more = 1 }, open().progress:all())
    end)

    it("keeps each damaged file aside", function()
      scratch.quietly(finally)
      local start = '{"format":"tumble progress","version":1,"data":'
      local texts = { "", start .. '{"a":', start .. "[1]}", start .. '{"a":1e999}}', "{}" }
      for _, data in ipairs { '{"[1]":1}', '{"a":{"[x]":1}}', '{"a":{"[nan]":1}}', '{"a":{"[1]":1,"[1.0]":2}}' } do
        table.insert(texts, start:gsub("1", "2") .. data .. "}")
      end
      for i, text in ipairs(texts) do
        box:write("progress.json", text)
        world = open()
        assert.matches("is damaged", world:events("warning")[1].message)
        world.progress:set("a", i)
        assert.same({ text, i }, { box:read("progress.json.damaged-" .. i), open().progress:get("a") })
      end
    end)

    it("writes over no newer file, nor any other kind", function()
      scratch.quietly(finally)
      box:write("progress.json", '{"format":"tumble progress","version":3}')
      for name, text in pairs {
        ["progress.json"] = "newer Tumble",
        ["game.json"] = "other",
        ["game.lua"] = "other",
      } do
        local before = box:read(name)
        world = tumble.world { progress = box.folder .. "/" .. name }
        world.progress:set("a", 1)
        assert.matches(text, world:events("warning")[1].message)
        assert.same({ before, 1 }, { box:read(name), world.progress:get("a") })
      end
    end)

    it("warns once if it cannot be written, and tries again at the end", function()
      scratch.quietly(finally)
      world = tumble.world { progress = box.folder .. "/saves/progress.json" }
      box:write("saves", "in the way")
      world.progress:set("a", 1)
      world.progress:set("a", 2)
      assert.equal(1, #world:events("warning"))
      os.remove(box.folder .. "/saves")
      world:destroy()
      assert.matches('"a":2', box:read("saves/progress.json"))
    end)
  end)
end)
