-- Playing, tuning, and the timeline.
local Play = require "editor.play.play"
local console = require "editor.play.console"
local disk = require "editor.model.files.disk"
local leaving = require "editor.commands.leaving"
local literal = require "editor.play.literal"
local needs = require "editor.commands.needs"
local nodes = require "editor.model.nodes"
local paths = require "editor.model.files.paths"
local picking = require "editor.view.picking"
local poses = require "editor.model.poses"
local reference = require "editor.play.reference"
local tumble = require "tumble"
local upkeep = require "editor.model.upkeep"
local vector = require "editor.model.vector"
local writeSpec = require "editor.play.spec_writer"

---@type table<string, editor.Command>
local commands = {}

local GRIP_ID, GRIP_RATE = "the editor's grip", 20 -- rad/s

---@param editor editor.Editor
---@return editor.Play
local function started(editor)
  upkeep.backUp(editor)
  editor.play = editor.play or Play.new(editor)
  return editor.play
end

commands["play.start"] = {
  title = "Play",
  keys = { "f5" },
  isOn = function(editor) return editor.play and editor.play.isRunning end,
  run = function(editor, given)
    if leaving.closesPrefab(editor, "play.start", given) then return end
    local play = started(editor)
    play.isRunning, play.fault = true, nil
  end,
}

commands["play.pause"] = {
  title = "Pause",
  keys = { "f6" },
  needs = needs.playing,
  isOn = function(editor) return editor.play and not editor.play.isRunning end,
  run = function(editor) editor.play.isRunning = not editor.play.isRunning end,
}

commands["play.step"] = {
  title = "Step",
  keys = { "f7" },
  run = function(editor, given)
    if leaving.closesPrefab(editor, "play.step", given) then return end
    local play = started(editor)
    play.isRunning = false
    if not play.goal then play:step() end
  end,
}

commands["play.stop"] = {
  title = "Stop",
  keys = { "shift+f5" },
  needs = needs.playing,
  run = function(editor)
    editor.play:close()
    editor.play, editor.view.gameLens = nil, nil
    editor:select(editor.selection)
  end,
}

---@param editor editor.Editor
---@return string?
local function needsTuning(editor)
  for key in pairs(editor.play and editor.play.tuned or {}) do
    if editor.outline.byUid[key] then return nil end
  end
  return "Tune one of the scene's entities in play first."
end

-- With a trait and a field, only that one of the selection.
commands["play.keep"] = {
  title = "Keep the tuned values",
  keys = { "ctrl+k" },
  needs = needsTuning,
  run = function(editor, given)
    local tuned, edits = editor.play.tuned, {}
    for key, traits in pairs(tuned) do
      edits[key] = editor.outline.byUid[key]
          and (not given.field or editor.isSelected[key])
          and function(node)
            for trait, fields in pairs(traits) do
              for field, value in pairs(fields) do
                if not given.field or (given.trait == trait and given.field == field) then
                  node = trait == Play.PROPS and nodes.setProp(editor.stage, node, field, value)
                    or nodes.set(editor.stage, node, trait, field, value)
                  fields[field] = nil
                end
              end
              traits[trait] = next(fields) and fields
            end
            tuned[key] = next(traits) and traits
            return node
          end
        or nil
    end
    editor:commit("Keep tuned values", { scene = editor.outline:rewrite(edits) })
  end,
}

---@param prefix string
---@param point editor.Vector
---@param dimensions integer
---@param fields table gains them
local function anchor(prefix, point, dimensions, fields)
  for i = 1, dimensions do
    fields[prefix .. vector.AXES[i]:upper()] = poses.tidy(point[vector.AXES[i]])
  end
end

-- A spring from the point that is under the pointer. It is an entity, so the run can be played again with it.
commands["play.grab"] = {
  needs = needs.playing,
  run = function(editor, given)
    local play = editor.play --[[@as editor.Play]]
    local lens = editor.view:lens()
    local body, suffix = editor:entityOf(picking.at(editor, given.x, given.y)[1]), lens.dimensions .. "D"
    while body and not body["RigidBody" .. suffix] do
      body = body.parent
    end
    if not body or body["RigidBody" .. suffix].bodyType ~= "dynamic" then
      error("Only a dynamic body can be dragged while the game runs. Pause to move anything else.", 0)
    end
    local through, mass = picking.ground(editor, given.x, given.y), body:mass()
    local joint = { type = "spring", stiffness = mass * GRIP_RATE ^ 2, damping = 0 }
    anchor("anchorA", poses.unapply(poses.of(body), through), lens.dimensions, joint)
    anchor("anchorB", through, lens.dimensions, joint)
    -- The spring's own damping acts only along it, and would leave the body circling the pointer.
    local fields, owner = body["RigidBody" .. suffix], reference.code(body.id)
    local damp = ("do local held = %s if held then local body = held.RigidBody%s "):format(owner, suffix)
    local function damped(linear, angular)
      return damp
        .. ("body.linearDamping, body.angularDamping = %s, %s end end"):format(
          literal(linear),
          literal(angular)
        )
    end
    local grip = { through = through, restore = damped(fields.linearDamping, fields.angularDamping) }
    local spawn = "world:spawn " .. literal { id = GRIP_ID, ["Joint" .. suffix] = joint }
    play:takeOver()
    play:perform { code = ("%s.Joint%s.entityA = %s.id"):format(spawn, suffix, owner), about = "grab" }
    play:perform { code = damped(1.5 * GRIP_RATE, GRIP_RATE / 4), about = "damp" }
    play.grip = grip
  end,
}

---@param editor editor.Editor
---@return string?
local function needsGrip(editor)
  return not (editor.play and editor.play.grip and editor.play.world:find(GRIP_ID)) and "No body is held."
    or nil
end

commands["play.pull"] = {
  needs = needsGrip,
  run = function(editor, given)
    local lens, fields = editor.view:lens(), {}
    local point = lens:onPlane(given.x, given.y, editor.play.grip.through)
    if not point then return end
    anchor("anchorB", point, lens.dimensions, fields)
    local joint = editor.play.world:find(GRIP_ID)["Joint" .. lens.dimensions .. "D"]
    for field, value in tumble.sortedPairs(fields) do
      local code = ("world:find(%s).Joint%dD.%s = %s"):format(
        literal(GRIP_ID),
        lens.dimensions,
        field,
        literal(value)
      )
      if joint[field] ~= value then editor.play:perform { code = code, about = field } end
    end
  end,
}

commands["play.release"] = {
  needs = needs.playing,
  run = function(editor)
    local grip = not needsGrip(editor) and editor.play.grip
    editor.play.grip = nil
    if grip then
      editor.play:perform { code = ("world:find(%s):destroy()"):format(literal(GRIP_ID)), about = "release" }
      editor.play:perform { code = grip.restore, about = "undamp" }
    end
    editor.play.previous = nil
  end,
}

commands["timeline.seek"] = {
  needs = needs.playing,
  run = function(editor, given)
    editor.play.isRunning = false
    editor.play:seek(math.max(0, math.min(math.floor(given.tick + 0.5), editor.play.tape.length)))
  end,
}

commands["timeline.back"] = {
  title = "Step back",
  keys = { "shift+f7" },
  needs = needs.playing,
  run = function(editor) editor:run("timeline.seek", { tick = editor.play:destination() - 1 }) end,
}

commands["timeline.takeOver"] = {
  title = "Take over from here",
  keys = { "ctrl+f5" },
  needs = function(editor)
    return needs.playing(editor) or not editor.play:isRewound() and "Rewind first." or nil
  end,
  run = function(editor)
    editor.play:takeOver()
    editor.play.isRunning = true
  end,
}

commands["timeline.applyFromHere"] = {
  title = "Apply saves from here",
  isOn = function(editor) return editor.appliesFromHere end,
  run = function(editor) editor.appliesFromHere = not editor.appliesFromHere end,
}

commands["timeline.applyFromStart"] = {
  title = "Apply all from the start",
  needs = function(editor)
    return needs.playing(editor)
      or not editor.play.take.editTicks[1] and "No saved file applies from a later tick."
      or nil
  end,
  run = function(editor)
    editor.play.isRunning = false
    editor.play:applyFromStart {}
  end,
}

commands["timeline.saveSpec"] = {
  title = "Save the run as a spec…",
  needs = function(editor)
    local isUnsaved = editor.play
      and (not editor.files.scene.text or (editor:isEdited() and next(editor:unsaved())))
    return needs.playing(editor)
      or isUnsaved and "Save the scene first: the spec loads it from the disk."
      or editor.play.take.editTicks[1] and "Apply all from the start first: the spec has only the latest files."
      or nil
  end,
  run = function(editor, given)
    local suggestion = ("spec/%s_run_spec.lua"):format(paths.stem(editor.files.scene.path))
    editor.play.isRunning = false
    if not given.path then
      return paths.ask(editor, "timeline.saveSpec", "Save the run up to this tick as", suggestion)
    end
    local path = paths.within(given.path, ".lua"):gsub("%.lua$", ""):gsub("_spec$", "") .. "_spec.lua"
    local mayWrite, seen = paths.confirm(editor, "timeline.saveSpec", path, given)
    if not mayWrite then return end
    disk.write(editor, path, writeSpec(editor, "plays as it was recorded"), seen)
    editor:say("Saved " .. path)
  end,
}

commands["console.run"] = { run = function(editor, given) console(editor, given.code) end }

return commands
