local Game = require "tumble.game"
local Live = require "tests.spec.support.live"
local scratch = require "tests.spec.support.scratch"
local sources = require "tumble.ffi.sources"
local tumble = require "tumble"

describe("reloading a script", function()
  after_each(scratch.clean)

  local function play(script, files, props)
    files = files or {}
    files["a.lua"] = script
    local game, world = Live.new({ { id = "a", Script = { path = "a.lua", props = props } } }, files)
    return game, world, world:find("a").script
  end

  local SCORER = [[
    local A = { props = { score = 0 } }
    function A:update() self.score = self.score + 1 end
    return A]]
  local EDITED = [[
    local A = { props = { score = 0, bonus = 10 } }
    function A:update() self.score = self.score + self.bonus end
    return A]]

  for name, script in
    tumble.sortedPairs {
      ["the script"] = false,
      ["a module that it returns"] = 'return require "lib.b"',
      ["a module that it copies from"] = 'local b = require "lib.b" return { props = b.props, update = b.update }',
      ["a module that it inherits from"] = 'return setmetatable({}, { __index = require "lib.b" })',
    }
  do
    it("runs new code, adds a prop and keeps state when " .. name .. " is edited", function()
      local game, world, a = play(script or SCORER, { ["lib/b.lua"] = SCORER })
      world:step(7)
      game:save(script and "lib/b.lua" or "a.lua", EDITED)
      assert.same({ 7, 10, true }, { a.score, a.bonus, a == world:find("a").script })
      world:step()
      assert.equal(17, a.score)
    end)
  end

  for name, onReload in
    tumble.sortedPairs { ["no onReload"] = "", ["an onReload that starts again"] = "self:start()" }
  do
    it("fires a handler, an action, a system and a timer once after ten reloads, with " .. name, function()
      local script = ([[
        local A = {}
        function A:start()
          local world = self.world
          world:on("ping", function() world:emit("handled") end)
          self.entity:on("collisionEnter", function() world:emit("heard") end)
          world:system { update = function() if world.tick == 70 then world:emit("swept") end end }
          self:every(1, function() world:emit("timed") end)
        end
        function A:onReload() self.reloads = (self.reloads or 0) + 1 %s end
        return A -- ]]):format(onReload)
      local actions = 'return { hit = function(context) context.world:emit("acted") end } -- '
      local ball = { id = "a", Script = { path = "a.lua" }, RigidBody2D = true, Collider2D = true }
      ball.OnCollision2D = { onEnter = "hit" }
      local floor = { Transform = { y = 150 }, Collider2D = true }
      local game, world = Live.new({ ball, floor }, { ["a.lua"] = script, ["actions.lua"] = actions })
      world:step()
      for i = 1, 10 do
        game:write("actions.lua", actions .. i)
        game:save("a.lua", script .. i)
      end
      world:emit("ping")
      world:step(100)
      for _, event in ipairs { "handled", "heard", "swept", "timed", "acted" } do
        assert.equal(1, #world:events(event), event)
      end
      assert.equal(10, world:find("a").script.reloads)
    end)
  end

  it("runs on through a syntax error, a half-written file and a save by rename", function()
    local game, world, a = play(SCORER)
    local function runsOldCode()
      local before = a.score
      world:step()
      assert.equal(before + 1, a.score)
    end
    game:spoil("a.lua", "local A = {}\nfunction A:update() self.score = = 1 end\nreturn A", "a.lua:2:")
    runsOldCode()
    assert.matches("a.lua:2:", world:reload()[1])
    for text, fault in
      tumble.sortedPairs {
        [""] = "a.lua:1: must end by returning a table",
        [EDITED:sub(1, 90)] = "a.lua:2:",
        [EDITED:gsub("return A", "")] = "a.lua:2: must end by returning a table",
        ["score = 1\nerror('no')"] = "a.lua:2: no",
        ["return { props = 3 }"] = "props must be a table",
      }
    do
      game:spoil("a.lua", text, fault)
      runsOldCode()
    end
    assert.is_nil(world:_scripting().modules.globals.score)
    game:write("a.lua~", EDITED)
    os.remove(game.folder .. "/a.lua")
    assert.same({}, world:reload())
    runsOldCode()
    os.rename(game.folder .. "/a.lua~", game.folder .. "/a.lua")
    assert.same({}, world:reload())
    world:step()
    assert.equal(17, a.score)
  end)

  it("sees each of many quick saves of one length, and changes nothing without one", function()
    local game, world, a = play("return { n = 100 }")
    for n = 101, 140 do
      game:save("a.lua", ("return { n = %d }"):format(n))
      assert.equal(n, a.n)
    end
    assert.same({ {}, {} }, { world:_reload() })
  end)

  it("takes a changed default only where neither the scene nor play has set the prop", function()
    local script = "return { props = { speed = %d, lives = %d, jump = %d, gun = { ammo = %d, rate = %d } } }"
    local game, _, a = play(script:format(1, 1, 1, 1, 1), nil, { jump = 1 })
    a.lives, a.gun.ammo = 5, 6
    game:save("a.lua", script:format(2, 2, 2, 2, 2))
    assert.same({ 2, 5, 1, { ammo = 6, rate = 2 } }, { a.speed, a.lives, a.jump, a.gun })
    assert.same({ 2, 2, 1 }, { a.props.speed, a.props.lives, a.props.jump })
  end)

  it("keeps the state of locals, tables and globals, and takes the constants that were edited", function()
    local game, world, a = play [[
      local A, STEP, count, seen = { total = 0 }, 1, 0, {}
      hits = 0
      function A:update()
        count, A.total, hits, seen[#seen + 1] = count + STEP, A.total + STEP, hits + STEP, true
        self.report = { count, A.total, hits, #seen }
      end
      function A:gone() end
      return A]]
    world:step(300)
    game:edit("a.lua", "}, 1, 0", "}, 100, 0")
    game:edit("a.lua", "function A:gone() end", "")
    world:step(300)
    assert.same({ 30300, 30300, 30300, 600 }, a.report)
    assert.is_nil(a.gone)
    game:edit("a.lua", "100, 0", "100, 5")
    world:step()
    assert.equal(105, a.report[1])
  end)

  it("lets new code assign a local that the old never did", function()
    local game, world, a = play("local n = 0 return { update = function(self) self.n = n end }")
    world:step()
    game:edit("a.lua", "self.n = n", "for _ = 1, 1000 do n = n + 1 end self.n = n")
    world:step(5)
    assert.equal(5000, a.n)
  end)

  it("reaches the functions that timers, handlers, coroutines, instances and objects hold", function()
    local script = [[
      local A, Gun = {}, {}
      Gun.__index = Gun
      function Gun:name() return "old" end
      local function word() return "old" end
      function A:tick() self.timer = "old" end
      function A:idle() return "old" end
      function A.hear(self) self.handler = "old" end
      function A:start()
        self.gun, self.state = setmetatable({}, Gun), self.idle
        self:every(0, self.tick)
        self.world:on("ping", A.hear)
        self:every(0, function() self.closure = word() end)
        self:run(function() while true do self.thread = word() tumble.wait() end end)
      end
      return A]]
    script = 'local tumble = require "tumble"' .. script
    local game, world, a = play(script)
    world:step(2)
    for _, word in ipairs { "new", "newer" } do
      game:save("a.lua", (script:gsub("old", word)))
      world:step()
      world:emit("ping", a)
      local heard = { a.gun:name(), a:state(), a.timer, a.handler, a.closure, a.thread }
      assert.same({ word, word, word, word, word, word }, heard)
    end
  end)

  it("keeps a function that is held when another name for it is given to a neighbour", function()
    local script =
      'local A = {} function A.walk() return "walk" end function A.dash() return "dash" end A.gait = A.%s return A'
    local game, _, a = play(script:format("walk"))
    a.held = a.walk
    game:save("a.lua", script:format("dash"))
    assert.same({ "walk", "walk", "dash" }, { a.held(), a.walk(), a.gait() })
  end)

  it("follows a value through modules, and does not mix up two tables of another module", function()
    local game, _, a = play('local c = require "b" return { get = function() return c end }', {
      ["b.lua"] = 'local level = require("levels").easy return function() return level.speed end',
      ["levels.lua"] = "return { easy = { speed = 1 }, hard = { speed = 9 } }",
    })
    game:edit("levels.lua", "1", "2")
    assert.equal(2, a.get()())
    game:edit("b.lua", "easy", "hard")
    assert.same({ 9, 2 }, { a.get()(), a.world:_scripting().modules:require("levels").easy.speed })
  end)

  it("applies a file once the module that it lacked is there", function()
    local game, _, a = play("return { n = 1 }")
    game:spoil("a.lua", 'return { n = require "two" }', 'a.lua:1: no module "two"')
    game:save("two.lua", "return 2")
    assert.equal(2, a.n)
  end)

  it("does not double what a file subscribes to as it loads", function()
    local game, world = play('return { start = function(self) WORLD = self.world require "b" end }', {
      ["b.lua"] = 'WORLD:on("ping", function() WORLD:emit("old") end)',
    })
    world:step()
    game:edit("b.lua", "old", "new")
    world:emit("ping")
    assert.same({ 0, 1 }, { #world:events("old"), #world:events("new") })
  end)

  it("starts again an instance whose start failed, and reports an error in onReload", function()
    local game, world, a = play [[return { n = 0, start = function(self)
      self:every(0, function() self.n = self.n + 1 end) error("early") self.isReady = true end }]]
    scratch.fails(function() world:step() end, "early")
    game:edit("a.lua", 'error("early")', "")
    a.n = 0
    world:step()
    assert.same({ true, 1 }, { a.isReady, a.n })
    game:spoil("a.lua", "return {\nonReload = function() error('late') end }", "a.lua:2: late")
  end)

  it("starts it again when the file that it lacked is saved", function()
    local game, world = play('return { start = function(self) self.world:spawn { prefab = "p.json" } end }')
    scratch.fails(function() world:step() end, "p.json")
    game:spoil("p.json", "{", "p.json:1")
    game:save("p.json", { id = "p" })
    assert.is_true(world:find("p").alive)
  end)

  it("hears stays once the behaviour listens for them", function()
    local ball = { id = "a", Script = { path = "a.lua" }, RigidBody2D = true, Collider2D = true }
    local game, world = Live.new(
      { ball, { Transform = { y = 100 }, Collider2D = true } },
      { ["a.lua"] = "return {}" }
    )
    world:step(3)
    game:save("a.lua", "return { onCollisionStay = function(self) self.stays = true end }")
    world:step(2)
    assert.is_true(world:find("a").script.stays)
  end)

  it("takes actions as they are added, changed and removed", function()
    local game, world = play("return {}")
    local actions = world:_scripting().events.actions
    game:save("actions.lua", "return { a = function() return 1 end, b = function() end, c = function() end }")
    world:action("c", print)
    game:save("actions.lua", "return { a = function() return 2 end, d = function() return 3 end, c = type }")
    assert.same({ 2, nil, print, 3 }, { actions.a(), actions.b, actions.c, actions.d() })
  end)

  it("ends a recording, which then replays under the old files", function()
    scratch.quietly(finally)
    local script = "return { update = function(self) self.entity.Transform.x = self.world.tick * 1 end }"
    local game, world = play(script)
    world:record(game.folder .. "/run")
    world:step(5)
    game:edit("a.lua", "* 1", "* 2")
    world:step(5)
    assert.matches("the recording ends at tick 5", world:events("warning")[1].message)
    game:write("a.lua", script)
    assert.equal(5, tumble.replay(game.folder, game.folder .. "/run").tick)
  end)

  it("takes texts in place of the disk's, until that changes", function()
    local game, world, a = play("return { n = 1 }")
    assert.same({ {}, { "a.lua" } }, { world:_reload { ["a.lua"] = "return { n = 2 }" } })
    assert.same({ {}, false, 2 }, { world:reload(), sources.isStale(world), a.n })
    local texts = sources.texts(world)
    game:write("a.lua", "return { n = 3 }")
    os.remove(game.folder .. "/scene.json")
    assert.is_true(sources.isStale(world))
    local again = Game._open { root = game.folder, scene = "scene.json", sources = texts }
    assert.same({ {}, 3, 2 }, { world:reload(), a.n, again:_scene():entities()[1].script.n })
  end)

  for _, demo in ipairs { "ember_hop", "hollow_star", "sundown_farm" } do
    it("leaves " .. demo .. " to play the same when every file is saved with no real edit", function()
      local edited, plain = tumble.load("demos/" .. demo), tumble.load("demos/" .. demo)
      for _ = 1, 3 do
        for _, world in ipairs { edited, plain } do
          world:hold("jump", 1, 5)
          world:hold("moveX", 1, 60)
        end
        assert.equal(plain:hash(), edited:hash())
        local texts = sources.texts(edited)
        for path, text in pairs(texts) do
          texts[path] = text .. "\n"
        end
        assert.same({}, (edited:_reload(texts)))
        assert.same(texts, sources.texts(edited))
      end
    end)
  end

  it("is refused from the world's own scripts", function()
    local _, world = play("return { update = function(self) self.world:reload() end }")
    scratch.fails(function() world:step() end, "a.lua:1: reload cannot be called")
  end)
end)
