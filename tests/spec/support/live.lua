-- A game in a temporary folder that is edited while it runs.
local Sandbox = require "tests.spec.support.sandbox"
local assert = require "luassert"
local tumble = require "tumble"

local Live = setmetatable({}, { __index = Sandbox })
Live.__index = Live

-- `files` are written first, as `Sandbox:write` does.
function Live.new(entities, files, settings)
  local self = setmetatable(Sandbox.new(), Live)
  self:game(entities, settings)
  for name, contents in pairs(files or {}) do
    self:write(name, contents)
  end
  self.world = tumble.load(self.folder)
  return self, self.world
end

-- Nothing that a reload needs may hang on a proxy that only the collector's delay has kept.
function Live:save(name, contents)
  self:write(name, contents)
  collectgarbage()
  assert.same({}, self.world:reload())
end

function Live:scene(entities) self:save("scene.json", { version = 1, entities = entities }) end

-- Replaces the first `old` in a file.
function Live:edit(name, old, new)
  local text = self:read(name)
  local first, last = text:find(old, 1, true)
  self:save(name, text:sub(1, first - 1) .. new .. text:sub(last + 1))
end

-- Saves a file that must be refused with one fault, which contains `text`.
function Live:spoil(name, contents, text)
  self:write(name, contents)
  local faults = self.world:reload()
  assert.equal(1, #faults)
  assert.matches(text, faults[1], 1, true)
end

return Live
