local bound = require "tumble.util.bound"
local emptiness = require "tumble.runtime.order.emptiness"
local order = require "tumble.runtime.order"
local scratch = require "tests.spec.support.scratch"
local tumble = require "tumble"

after_each(scratch.clean)

local function keysOf(iterator, items, first)
  local keys = {}
  for key in iterator, items, first do
    keys[#keys + 1] = key
  end
  return keys
end

local function setOf(keys)
  local items = {}
  for i = #keys, 1, -1 do
    items[keys[i]] = true
  end
  return items
end

local function assertKeys(expected, keys)
  assert.equal(#expected, #keys)
  for i = 1, #keys do
    if not rawequal(expected[i], keys[i]) then
      error(("key %d is %s, not %s"):format(i, keys[i], expected[i]))
    end
  end
end

local function assertOrder(expected, items)
  assertKeys(expected, keysOf(order.pairs(items)))
  assertKeys(expected, keysOf(order.next, items))
end

-- A world whose one behaviour has this source, and its globals.
local function playing(source)
  local world, warnings = tumble.world { root = scratch.folder { ["a.lua"] = source } }, {}
  world:_divertWarnings(function(message) warnings[#warnings + 1] = message end)
  local instance = world:spawn({ Script = { path = "a.lua" } }).script
  return world, instance, warnings
end

describe("the order of keys", function()
  it("is numbers, strings, false and true, and then entities and instances as they were made", function()
    local world = playing "return {}"
    local gone, spare = world:spawn {}, world:spawn {}
    local scripted = world:spawn { Script = { path = "a.lua" } }
    spare:destroy()
    local inOldSlot = world:spawn { Script = { path = "a.lua" } }
    local keys = { -math.huge, -1.5, 0, 1, 2, 10, 2 ^ 60, "", "B", "a", "a\0", "ab", "é", false, true }
    table.move({ gone, spare, scripted, scripted.script, inOldSlot, inOldSlot.script }, 1, 6, #keys + 1, keys)
    gone:destroy()
    inOldSlot:destroy()
    scripted.script.entity = nil
    assertOrder(keys, setOf(keys))
  end)

  it("follows tables of every size through random changes", function()
    local world, all = tumble.world {}, {}
    for i = 1, 900 do
      all[i] = i <= 200 and i or i <= 300 and i + 0.5 or i <= 700 and ("k%04d"):format(i) or world:spawn {}
    end
    math.randomseed(1)
    for _, span in ipairs { { 1, 6 }, { 1, 200 }, { 195, 215 }, { 690, 720 }, { 150, 900 } } do
      local items = {}
      for round = 1, 300 do
        for _ = 1, round % 50 == 0 and 400 or math.random(0, 4) do
          items[all[math.random(span[1], span[2])]] = math.random() < (round < 200 and 0.95 or 0.2) or nil
        end
        if round % 70 == 0 then collectgarbage() end
        local expected = {}
        for _, key in ipairs(all) do
          expected[#expected + 1] = items[key] and key
        end
        assertOrder(expected, items)
      end
    end
  end)

  it("lets a loop assign and clear any field, and run another loop over the same table", function()
    for _, keys in ipairs {
      { 1, 2, 3, 4, 5 },
      { "a", "b", "c", "d", "e" },
      { { 1 }, { 2 }, { 3 }, { 4 }, { 5 } },
    } do
      for _, begin in ipairs { order.pairs, function(items) return order.next, items end } do
        local items, seen = setOf(keys), {}
        local sorted = keysOf(order.pairs(items))
        for key, item in begin(items) do
          seen[#seen + 1], items[key], items[sorted[2]] = key, nil, nil
          assert.equal(#seen == 1, item)
          for other in begin(items) do
            items[other] = false
            if type(other) == "table" then other[1] = other[1] * 7 end
          end
        end
        assertKeys({ sorted[1], sorted[3], sorted[4], sorted[5] }, seen)
      end
    end
  end)

  it("leaves keys that a loop adds to the next loop, and ignores metamethods", function()
    for _, items in ipairs { { 1, 1, 1 }, { [2] = 1, [4] = 1, [6] = 1 } } do
      local count = 0
      for key in order.pairs(setmetatable(items, { __index = error })) do
        items[key + 1], count = 1, count + 1
      end
      assert.equal(3, count)
    end
  end)

  it("goes on from a key that is not there", function()
    for _, case in ipairs { { -3, 1 }, { 0.5, 1 }, { 2.5, 3 }, { 3.5 }, { "a" } } do
      assert.equal(case[2], (order.next({ 1, 2, 3 }, case[1])))
    end
    assert.equal("c", (order.next({ a = 1, c = 1, [true] = 1 }, "b")))
  end)

  it("puts functions as they are defined, and other tables by their values or else what they hold", function()
    local world, self, warnings = playing [[
      local function first() end
      local function second() end
      return { start = function(self)
        self.names = ""
        for _, name in pairs { [second] = "a", [first] = "b", [{}] = "d", [{}] = "c" } do self.names = self.names .. name end
        self.orders = {}
        for round = 1, 20 do
          local set, ids = {}, {}
          for i = 1, 9 do
            set[{ world = self.world, view = self.world:spawn({}).Transform and self.entity.Transform, at = { id = (i + round) % 9 } }] = true
          end
          for key in pairs(set) do ids[#ids + 1] = key.at.id end
          self.orders[table.concat(ids)] = true
        end
      end }]]
    world:step()
    assert.equal("bacd", self.names)
    assert.equal(1, #keysOf(pairs(self.orders)))
    assert.same({}, warnings)
  end)

  it("warns once, with the line, of keys that nothing tells apart, but not in draw", function()
    local world, _, warnings = playing [[
      local set = { [{}] = true, [{}] = true }
      return { update = function() for _ in pairs(set) do end end,
        draw = function() for _ in pairs(set) do end end }]]
    world:_scripting():callAside("draw")
    assert.same({}, warnings)
    world:step(3)
    assert.equal(1, #warnings)
    assert.matches("^a.lua:2: this table has keys that nothing tells apart", warnings[1])
  end)

  it("warns of a cursor that is kept over keys which are ordered by what they hold", function()
    local world, _, warnings = playing [[
      local set = { [{ 1 }] = true, [{ 2 }] = true }
      return { update = function(self) self.cursor = next(set, self.cursor) end }]]
    world:step()
    assert.same({}, warnings)
    world:step()
    assert.matches("^a.lua:2: `next` goes on from an earlier tick", warnings[1])
  end)

  it("shows a cursor the keys that are new in each tick, whatever was drawn between", function()
    local world, self = playing [[
      local set = { a = 1, z = 1 }
      return { props = { seen = "" }, draw = function() next(set) end, update = function(self)
        set[string.char(96 + self.world.tick)] = 1
        self.cursor = next(set, self.cursor)
        self.seen = self.seen .. self.cursor
      end }]]
    for tick = 1, 6 do
      world:step()
      if tick % 2 == 0 then world:_scripting():callAside("draw") end
    end
    assert.equal("abcdef", self.seen)
  end)

  it("is the same after a rollback or a prediction, in loops that coroutines have left half done", function()
    local function play(isDisturbed)
      local world, self = playing [[
        local set, list, count = { m = 1 }, { 1, 2, 3, 4, 5 }, load "local n = 0 return function() n = n + 1 return n end"()
        local function follow(self, begin, items)
          while true do
            for key in begin(items) do self.log = self.log .. key .. " " require("tumble").wait(0) end
            require("tumble").wait(0)
          end
        end
        return { props = { log = "" },
          start = function(self)
            self:run(follow, pairs, set)
            self:run(follow, pairs, list)
            self:run(follow, function(items) return next, items end, set)
          end,
          update = function(self)
            local first = next(set)
            set["k" .. math.random(90)], set["k" .. math.random(90)], list[math.random(6)] = 1, nil, math.random(9) > 1 or nil
            if self.predicts then self.world:predict(function() set.a, set[first] = 1, nil next(set) end) end
            self.log = self.log .. tostring(next(set, first)) .. count() .. " "
          end }]]
      self.predicts = isDisturbed
      for _ = 1, 120 do
        if isDisturbed then
          local snapshot = world:snapshot()
          world:random()
          world:step(3)
          world:restore(snapshot)
        end
        world:step()
      end
      return self.log
    end
    assert.equal(play(false), play(true))
  end)

  it("lets a loop that is waiting go on when its file is edited", function()
    local source = [[
      local pairs, next, set = pairs, next, { c = 1, b = 1, a = 1 }
      local function note(self, key) self.log = self.log .. key .. (next(set) == nil and "?" or "1") end
      return { props = { log = "" }, start = function(self)
        self:run(function() for key in pairs(set) do note(self, key) require("tumble").wait(1) end end)
      end }]]
    local world, self = playing(source)
    world:step()
    scratch.write(world.root, "a.lua", (source:gsub('"1"', '"22"')))
    world:reload()
    world:step(200)
    assert.equal("a1b22c22", self.log)
  end)

  it("holds in table.foreach and in code that a game loads", function()
    local world, self = playing [[
      letters = { f = 1, e = 1, d = 1, c = 1, b = 1, a = 1 }
      local LOOP = "local text = '' for key in pairs(letters) do text = text .. key end return text"
      require "table.new"
      return { start = function(self)
        local text = ""
        self.stop = require("table").foreach(letters, function(key) text = text .. key return key == "e" or nil end)
        self.texts = { text, load(LOOP)(), loadstring(LOOP)(), #table.new(4, 0), load("return x", "", "t", { x = 1 })() }
      end }]]
    world:step()
    assert.same({ "abcde", "abcdef", "abcdef", 0, 1 }, self.texts)
    assert.is_true(self.stop)
  end)

  it("refuses what is no table at the script's line", function()
    for _, call in ipairs { "pairs", "next" } do
      local world = playing(("return { start = function()\n%s(nil) end }"):format(call))
      scratch.fails(
        function() world:step() end,
        ("a.lua:2: bad argument #1 to '%s' (table expected, got nil)"):format(call)
      )
    end
  end)

  it("keeps nothing from the collector", function()
    local weak, large = setmetatable({}, { __mode = "k" }), setmetatable({}, { __mode = "k" })
    local function use()
      local world, set = tumble.world {}, {}
      for i = 1, 100 do
        set[world:spawn {}], large[i] = true, true
      end
      large[{}], weak[world], weak[set] = true, true, true
      keysOf(order.pairs(set))
      keysOf(order.pairs(large))
    end
    use()
    jit.flush()
    collectgarbage()
    collectgarbage()
    assert.is_nil(next(weak))
    assert.equal(100, #keysOf(order.pairs(large)))
  end)

  it("gives iterators that a saved game can name, and that any values leave unharmed", function()
    local odd = {
      0 / 0,
      -1,
      0.5,
      2 ^ 53,
      "a",
      true,
      print,
      {},
      { 3 },
      { "a", lane = 1 },
      { {}, 2, lane = 999 },
      { a = 1, 1 },
    }
    for _, items in ipairs { { 1, 2 }, { a = 1, b = 2 } } do
      local name, state = bound.open((order.pairs(items)))
      assert.is_nil(getmetatable(state))
      assertKeys(keysOf(order.pairs(items)), keysOf(bound.make(name, state), items))
      for _, a in ipairs(odd) do
        for _, b in ipairs(odd) do
          for _, c in ipairs(odd) do
            pcall(bound.make(name, a), b, c)
          end
          pcall(order.next, a, b)
        end
      end
    end
    assert.equal(order.next, order.iterators.next)
  end)

  it("lets a run with loops over names replay in other processes", function()
    local game = scratch.folder {
      ["a.json"] = '{"entities":[{"Script":{"path":"a.lua"}}]}',
      ["a.lua"] = [[return { start = function(self)
        local set = {}
        for id in pairs { bat = 1, rat = 1, cat = 1, imp = 1, orc = 1 } do set[{ entity = self.world:spawn { id = id } }] = true end
        for key in next, set do key.entity.Transform.x = math.random(100) end
      end }]],
    }
    assert.equal(
      0,
      (scratch.tumble { "run", game .. "/a.json", "--headless", "--ticks", "2", "--record", game .. "/r" })
    )
    for _ = 1, 4 do
      assert.equal(0, (scratch.tumble { "replay", game .. "/a.json", game .. "/r", "--headless" }))
    end
  end)
end)

describe("a table with several faults", function()
  it("is refused for the same one in every run", function()
    local world = playing "return {}"
    for i = 1, 20 do
      local options = { ["b" .. i] = 1, ["a" .. i] = 1, ["c" .. i] = 1 }
      scratch.fails(function() tumble.world(options) end, ('no option "a%d"'):format(i))
    end
    local script =
      { path = "a.lua", props = { world = 1, update = 1, start = 1, props = 1, entity = 1, draw = 1 } }
    scratch.fails(function() world:spawn { Script = script } end, 'named "draw"')
    scratch.fails(function() world:spawn { tags = { "a", nil, "c", [9] = "d" } } end, "a list without holes")
  end)
end)

describe("a call of next", function()
  it("is marked where only its truth is used", function()
    for _, code in ipairs {
      "return next(t) == nil",
      "return nil ~= next(a.b[f(1, 2)])",
      "x = not next(t)",
      "if next(t) then end",
      "while a and next(t) do end",
      "x = next(t) and 1",
      "local pairs, next = pairs, next\r\nreturn { next = 1 }, next(t) ~= nil",
    } do
      local marked = emptiness.mark(code)
      assert.matches(emptiness.MARK, marked)
      assert.is_function(load(marked))
    end
  end)

  it("is left alone where the key may matter, or it may be another function", function()
    for _, code in ipairs {
      "local key = next(t)",
      "return next(t) or 1",
      "while a do key = key or next(t) do end end",
      "return next(t) == 'a'",
      "if a == next(t) then end",
      "return not next(t).alive",
      "return #next(t) == nil",
      "return a < next(t) and 1",
      "return next(t, k) == nil",
      "return next(f()) == nil",
      "return next(...) == nil",
      "return list:next(t) == nil",
      "return 'next(t) == nil' -- next(t) == nil",
      "local function next(...) end return next(t) == nil",
      "local a, next = next, b return next(t) == nil",
      "function a.b:c(x, next) return next(t) == nil end",
      "return function(next) return next(t) == nil end",
    } do
      assert.equal(code, emptiness.mark(code))
    end
  end)

  it("gives the same answer when it is marked", function()
    local world, self = playing [[
      local function test(t) return { next(t) == nil, not next(t) } end
      return { start = function(self) self.answers = { test {}, test { 1 }, test { [false] = 1 }, test { [false] = 1, a = 1 } } end }]]
    world:step()
    assert.same({ { true, true }, { false, false }, { false, true }, { false, false } }, self.answers)
  end)
end)
