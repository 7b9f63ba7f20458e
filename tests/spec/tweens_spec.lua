local runs = require "tests.spec.support.runs"
local scratch = require "tests.spec.support.scratch"
local tumble = require "tumble"

local BUSY = [[
  local Busy = { props = { score = 0, done = 0, tint = "red", spot = { 0, 0 } } }
  function Busy:count() self.done = self.done + 1 end
  function Busy:start()
    local first = self:tween(self.entity.Transform, { x = 100, y = -7 }, 0.5, { ease = "back", onDone = self.count })
    local second = self:tween(self, { score = 9, tint = "#00f8" }, 0.3, { after = first, delay = 0.1 })
    self.stop = self:tween(self, { spot = { 3, 4 } }, 0.2, { after = second, times = math.huge, pingPong = true })
    self:tween(self.entity.Renderable2D, { color = "teal" }, 1, { ease = function(t) return t ^ 3 end })
    self:after(0.25, function() self.world:tween(self.entity.Transform, { y = 50 }, 1, { whilePaused = true }) end)
    self:after(1.3, function() self.stop() self:tween(self, { score = 0 }, 1, { after = first }) end)
  end
  function Busy:update() self.seen = self.entity.Renderable2D.color end
  return Busy]]

describe("a tween", function()
  local folder, world, entity, script
  setup(
    function()
      folder = scratch.folder {
        ["plain.lua"] = "return {}",
        ["busy.lua"] = BUSY,
        ["game.json"] = '{ "version": 1, "scene": "main.json" }',
        ["main.json"] = '{ "version": 1, "entities": [{ "id": "it", "Renderable2D": {}, "Script": { "path": "busy.lua" } }] }',
      }
    end
  )
  teardown(scratch.clean)
  before_each(function()
    world = tumble.world { root = folder }
    entity = world:spawn { Renderable2D = {}, Script = { path = "plain.lua" } }
    script = entity.script
  end)

  it("follows each curve, and ends exactly, in the tick that a timer would", function()
    local curves = {
      linear = function(t) return t end,
      step = function() return 0 end,
      ["in"] = function(t) return t * t end,
      out = function(t) return 1 - (1 - t) ^ 2 end,
      inOut = function(t) return 3 * t ^ 2 - 2 * t ^ 3 end,
      sine = function(t) return (1 - math.cos(math.pi * t)) / 2 end,
    }
    local values, ends = {}, {}
    for name in pairs(curves) do
      values[name] = 0.1
      script:tween(
        values,
        { [name] = 0.3 },
        0.5,
        { ease = name, onDone = function(self) ends[name] = { self, world.tick } end }
      )
    end
    script:after(0.5, function() ends.timer = world.tick end)
    for tick = 1, 29 do
      world:step()
      for name, curve in pairs(curves) do
        assert.near(0.1 + 0.2 * curve(tick / 30), values[name], 1e-12)
      end
    end
    world:step(5)
    for name in pairs(curves) do
      assert(values[name] == 0.3 and ends[name][1] == script and ends[name][2] == ends.timer, name)
    end
  end)

  it("moves colours and lists, and keeps a trait's field in its range", function()
    local look, item, most = entity.Renderable2D, { tint = "red", spot = { 0, 10 } }, 0
    look.opacity = 0
    script:tween(item, { tint = "#0000ff00", spot = { 4, 20 } }, 1)
    script:tween(look, { color = 0xff0000, opacity = 1 }, 1, { ease = "back" })
    for tick = 1, 60 do
      world:step()
      most = math.max(most, look.opacity)
      if tick == 30 then assert.same({ tint = "#80008080", spot = { 2, 15 } }, item) end
    end
    assert.same({ 1, "#ff0000", "#0000ff00" }, { most, look.color, item.tint })
  end)

  it("waits for another and for its delay, and starts from where the field is then", function()
    local item, seen = { x = 0 }, {}
    local first = script:tween(item, { x = 2 }, 2 / 60)
    local second = script:tween(item, { x = 8 }, 2 / 60, { after = first, delay = 1 / 60 })
    script:tween(item, { x = 10 }, 2 / 60, { after = second, times = 2, pingPong = true })
    for tick = 1, 14 do
      world:step()
      seen[tick] = item.x
    end
    assert.same({ 1, 2, 2, 5, 8, 9, 10, 9, 8, 9, 10, 9, 8, 8 }, seen)
  end)

  it("is cancelled with all that wait for it, however many", function()
    local item = { x = 0 }
    local first = script:tween(item, { x = 60 }, 1, { onDone = error })
    local last = first
    for _ = 1, 30000 do
      last = script:tween(item, { x = -1 }, 0, { after = last })
    end
    world:step(3)
    first()
    first()
    world:step(70)
    assert.near(3, item.x, 1e-12)
    assert.equal(0, world:_scripting().tweens.roster.size)
  end)

  it("takes a field from an older tween, and leaves it the rest", function()
    local item = { x = 0, y = 0 }
    script:tween(item, { x = 60, y = 60 }, 1)
    world:step(30)
    script:tween(item, { x = 0 }, 0.25)
    world:step(30)
    assert.same({ x = 0, y = 60 }, item)
    assert.same({}, world:_scripting().tweens.movers)
  end)

  it("waits in a pause, unless it is told not to", function()
    local item = { x = 0, y = 0 }
    script:tween(item, { x = 1 }, 1)
    script:tween(item, { y = 1 }, 1, { whilePaused = true })
    world.paused = true
    world:step(30)
    world.paused = false
    world:step(15)
    assert.same({ x = 0.25, y = 0.75 }, item)
  end)

  it("ends quietly with its instance, or with its target", function()
    local item, other = { x = 0 }, world:spawn { Renderable2D = {} }
    script:tween(item, { x = 1 }, 1, { onDone = error })
    world:tween(other.Renderable2D, { opacity = 0 }, 1, { onDone = error })
    world:step(30)
    entity:destroy()
    other:remove("Renderable2D")
    world:step(40)
    assert.equal(0.5, item.x)
  end)

  it("refuses a mistake at its line, and fails once if one comes later", function()
    local function refuses(message, ...)
      local arguments = { ... }
      scratch.fails(function() script:tween(unpack(arguments)) end, "tweens_spec.lua", message)
    end
    refuses("entity.Transform", entity, { x = 1 }, 1)
    refuses('"opacity"', entity.Renderable2D, { opacty = 0 }, 1, { delay = 1 })
    refuses("must be from 0", world:spawn({ Collider2D = {} }).Collider2D, { friction = -1 }, 1)
    refuses("no field", entity.Transform, { 5 }, 1)
    refuses('"x" cannot go from nil to 1', {}, { x = 1 }, 1)
    refuses("cannot go from", { x = 0 }, { x = 0 / 0 }, 1)
    refuses('"bounce"', { x = 0 }, { x = 1 }, 1, { ease = "bonce" })
    refuses("seconds", { x = 0 }, { x = 1 }, -1)
    refuses("another tween", { x = 0 }, { x = 1 }, 1, { after = print })
    script:tween({ x = 0 }, { x = 1 }, 1, { ease = function() end })
    scratch.fails(function() world:step() end, "must return a finite number")
    world:step(2)
  end)

  it("goes on exactly from a snapshot or a saved game at any tick", function()
    local saves = scratch.folder()
    local function finish(run)
      run:step(120 - run.tick)
      return runs.outcome(run)
    end
    local expected = finish(tumble.load(folder))
    assert.matches("done=1", expected.it)
    world = tumble.load(folder, { saves = saves })
    for _ = 1, 14 do
      world:step(6)
      world.saves:write(1)
      local snapshot, other = world:snapshot(), tumble.load(folder, { saves = saves })
      other.saves:read(1)
      runs.assertSame(expected, finish(other))
      runs.assertSame(expected, finish(world))
      world:restore(snapshot)
    end
  end)

  it("goes on through a reload, and calls the newest code", function()
    world = tumble.load(folder)
    world:step(10)
    assert.same({}, world:_reload { ["busy.lua"] = BUSY:gsub("self.done %+ 1", "self.done + 10") })
    world:step(30)
    assert.same({ 10, 100 }, { world:find("it").script.done, world:find("it").Transform.x })
  end)
end)
