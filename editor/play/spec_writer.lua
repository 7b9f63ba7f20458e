-- A run as a busted spec: its input and its deeds as Lua, and then how things stood.
local Run = require "editor.play.run"
local changes = require "tumble.recording.changes"
local layout = require "editor.json.layout"
local literal = require "editor.play.literal"
local reference = require "editor.play.reference"
local tumble = require "tumble"

local MOST_WATCHED = 12

---@param change tumble.Change
---@return string?
local function codeFor(change)
  local method, arguments = changes.call(change)
  if not method then return ("world.%s = %s"):format(next(change), literal(select(2, next(change)))) end
  if change.input and change.player == 1 and method ~= "rebind" then table.remove(arguments) end
  return ("world.%s:%s(%s)"):format(
    changes.receiverOf(change),
    method == "_drive" and "set" or method,
    literal(arguments):sub(3, -3)
  )
end

---@param play editor.Play
---@param isWhole boolean
---@return string[] lines
local function steps(play, isWhole)
  local lines, stepped, last = {}, 0, play.run.tick
  ---@param tick integer
  ---@param code? string
  local function add(tick, code)
    if tick > stepped then lines[#lines + 1] = ("world:step(%d)"):format(tick - stepped) end
    lines[#lines + 1], stepped = code, tick
  end
  for tick = 0, last do
    for _, deed in ipairs(play.take.deeds[tick] or {}) do
      add(tick, deed.about and deed.code or ("do (function() %s\nend)() end"):format(deed.code))
    end
    for _, change in ipairs(tick < last and play.tape.changes[tick + 1] or {}) do
      if isWhole or not (change.pointerX or change.motionX or change.control or change.label) then
        add(tick, codeFor(change))
      end
    end
  end
  add(last)
  return lines
end

---The ids of the selection, or else of the first few entities that can move.
---@param editor editor.Editor
---@return string[]
local function watched(editor)
  local ids = {}
  for _, key in ipairs(editor.selection) do
    ids[#ids + 1] = editor:entityOf(key) and editor:entityOf(key).id
  end
  for _, entry in ipairs(ids[1] and {} or editor.play.take.outline.entries) do
    local entity = editor.stage:entityOf(entry.uid)
    if entity and entry.node.id and (entity.RigidBody2D or entity.RigidBody3D) and #ids < MOST_WATCHED then
      ids[#ids + 1] = entry.node.id
    end
  end
  return ids
end

---@param world tumble.World at the end of the run
---@param ids string[]
---@return string[] lines
local function expectations(world, ids)
  local lines, counts = {}, {}
  for _, id in ipairs(ids) do
    local entity, found = reference.finder(world)(id), reference.code(id)
    if not entity then
      lines[#lines + 1] = ("assert.is_nil(%s)"):format(found)
    else
      for axis in ((entity.RigidBody3D or entity.Collider3D) and "xyz" or "xy"):gmatch(".") do
        lines[#lines + 1] = ("assert.near(%.3f, %s.Transform.%s, 0.01)"):format(
          entity.Transform[axis],
          found,
          axis
        )
      end
    end
  end
  for _, event in ipairs(world:events()) do
    counts[event.type] = (counts[event.type] or 0) + 1
  end
  for name, count in tumble.sortedPairs(counts) do
    lines[#lines + 1] = ("assert.equal(%d, #world:events(%s))"):format(count, literal(name))
  end
  lines[#lines + 1] = ('assert.equal(%d, world:count("Transform"))'):format(world:count("Transform"))
  return lines
end

---@param editor editor.Editor
---@param lines string[]
---@return string[] expected
---@return string outcome its hash, or its error
---@return boolean hasFailed
local function rehearse(editor, lines)
  local world = tumble.load(editor.root .. "/" .. editor.play.take.scene)
  local scope = setmetatable(Run.scopeFor(world), { __index = _G })
  scope.print = function() end
  local ok, fault = pcall(assert(load(table.concat(lines, "\n"), "=the spec", "t", scope)))
  local expected = ok and expectations(world, watched(editor))
    or { "-- When this was recorded, it failed above." }
  local outcome = ok and world:hash() or tostring(fault)
  pcall(world.destroy, world)
  return expected, outcome, not ok
end

---The spec's own steps are run on the saved files to find what it should expect, so it starts out passing.
---The mouse's wanderings and the keys behind the actions are left out if they make no difference.
---@param editor editor.Editor
---@param name string
---@return string
return function(editor, name)
  local play = editor.play --[[@as editor.Play]]
  local lines, shorter = steps(play, true), steps(play, false)
  local expected, outcome, hasFailed = rehearse(editor, lines)
  if #shorter < #lines then
    local alsoExpected, sameOutcome = rehearse(editor, shorter)
    if sameOutcome == outcome and layout.equal(expected, alsoExpected) then lines = shorter end
  end
  if hasFailed then editor:say("The spec fails until this is mended: " .. outcome, true) end
  if (table.concat(lines) .. table.concat(expected)):find("unnamed(", 1, true) then
    table.insert(lines, 1, (reference.FINDER:gsub("\n", "\n    ")))
  end
  return table.concat({
    'local tumble = require "tumble"\n',
    ("describe(%s, function()"):format(literal(play.take.scene)),
    ("  it(%s, function()"):format(literal(name)),
    ("    local world = tumble.load(%s)"):format(literal(play.take.scene)),
    "    " .. table.concat(lines, "\n    "),
    "\n    " .. table.concat(expected, "\n    "),
    "  end)\nend)\n",
  }, "\n")
end
