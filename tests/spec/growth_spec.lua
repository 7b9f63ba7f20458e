-- What a game may do without end: none of it hangs, and nothing is held for longer than it is used.
local scratch = require "tests.spec.support.scratch"
local tumble = require "tumble"

local function load(scripts)
  scripts["game.json"], scripts["a.json"] = '{"scene":"a.json"}', '{"entities":[{"id":"hero"}]}'
  return tumble.load(scratch.folder(scripts))
end

local function countAlive(weak)
  collectgarbage()
  collectgarbage()
  local count = 0
  for _ in pairs(weak) do
    count = count + 1
  end
  return count
end

-- The work that a function does, in hundreds of bytecodes, which no other process can disturb.
local function workOf(fn)
  local work = 0
  jit.off()
  jit.flush()
  debug.sethook(function() work = work + 1 end, "", 100)
  fn()
  debug.sethook()
  jit.on()
  return work
end

after_each(scratch.clean)

describe("an onDestroy that spawns its like", function()
  local world, ended
  before_each(function()
    world, ended =
      load {
        ["e.lua"] = [[return { onDestroy = function(self)
        self.world:emit("ended")
        self.world:spawn({ tags = { "enemy" }, Script = { path = "e.lua" } }, self.entity.parent)
      end }]],
      }, 0
    world:on("ended", function()
      ended = ended + 1
      if ended > 100 then os.exit(3) end
    end)
    world:spawn { id = "wave", children = { { id = "first", Script = { path = "e.lua" } } } }
    world:step()
  end)

  it("respawns in play, even before it has started", function()
    world:find("first"):destroy()
    world:tagged("enemy")[1]:destroy()
    assert.same({ 2, 1 }, { ended, #world:tagged("enemy") })
  end)

  it("lets the scene change", function()
    world:loadScene("a.json")
    assert.same({ 1, 1 }, { ended, world:count("Transform") })
  end)

  it("lets its parent go", function()
    world:find("wave"):destroy()
    assert.same({ 1, 1 }, { ended, world:count("Transform") })
  end)

  it("lets the world end", function()
    world:destroy()
    assert.equal(1, ended)
  end)
end)

it("a start that replaces itself for ever is an error, and the world goes on", function()
  local world = load {
    ["e.lua"] = [[return { start = function(self)
      self.world:spawn { Script = { path = "e.lua" } }
      self.entity:destroy()
    end }]],
  }
  world:spawn { Script = { path = "e.lua" } }
  scratch.fails(function() world:step() end, "e.lua: `start` has spawned", "10000 times")
  world:step()
  assert.equal(2, world.tick)
end)

for name, call in pairs {
  ["world:on"] = 'self.world:on("ping", function() end)',
  ["world:system"] = "self.world:system { priority = self.world:random(500), update = function() end }",
  ["self:after"] = "self:after(60, function() end)",
} do
  it(name .. " costs the same however many there are", function()
    local function cost(count)
      local world = load { ["s.lua"] = "return { start = function(self) " .. call .. " end }" }
      return workOf(function()
        for _ = 1, count do
          world:spawn { Script = { path = "s.lua" } }
        end
        world:step(2)
        world:loadScene("a.json")
      end)
    end
    assert.is_true(cost(3000) < 11 * cost(300))
  end)
end

it("systems run by priority and then by arrival, as they come and go", function()
  local world, live, calls = tumble.world(), {}, nil
  for number = 1, 300 do
    local system = { number = number, priority = world:random(4) * 60 }
    system.remove =
      world:system { priority = system.priority, update = function() table.insert(calls, system) end }
    table.insert(live, system)
    for _ = 1, math.min(world:random(0, 1), #live) do
      table.remove(live, world:random(#live)).remove()
    end
    table.sort(live, function(a, b) return a.priority * 1000 + a.number < b.priority * 1000 + b.number end)
    calls = {}
    world:step()
    assert.same(live, calls)
  end
end)

describe("a timer that will not fire lets go of its function", function()
  local world, held
  before_each(function()
    world, held = load { ["s.lua"] = "return {}" }, setmetatable({}, { __mode = "k" })
  end)
  local function set(instance, call)
    local token = {}
    held[token] = true
    if call == "run" then
      return instance:run(function() tumble.wait(3600 + #token) end)
    end
    return instance[call](instance, 3600, function() return token end)
  end

  for _, call in ipairs { "after", "every", "run" } do
    it("when the entity of " .. call .. " is destroyed", function()
      local entities = {}
      for i = 1, 20 do
        entities[i] = world:spawn { Script = { path = "s.lua" } }
        set(entities[i].script, call)
      end
      for i = 2, 20 do
        entities[i]:destroy()
      end
      assert.equal(1, countAlive(held))
    end)

    it("when " .. call .. " is cancelled", function()
      local instance = world:spawn({ Script = { path = "s.lua" } }).script
      for _ = 1, 20 do
        set(instance, call)()
      end
      set(instance, call)
      assert.equal(1, countAlive(held))
    end)
  end
end)

it("worlds that were dropped are freed, though their scripts were compiled", function()
  local worlds = setmetatable({}, { __mode = "k" })
  local function play()
    local world = load {
      ["s.lua"] = [[return { start = function(self)
        self.world:on("ping", function() self.count = (self.count or 0) + 1 end)
      end, update = function(self) self.world:emit("ping") end }]],
    }
    worlds[world] = true
    world:spawn { Script = { path = "s.lua" } }
    world:step(3000)
  end
  for _ = 1, 8 do
    play()
  end
  assert.is_true(countAlive(worlds) <= 1)
  tumble.world()
  assert.equal(0, countAlive(worlds))
end)
