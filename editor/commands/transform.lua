-- Moving, turning and scaling the selection. A drag passes `held` and `center` as they were when it began, so that
-- its steps do not add up their roundings.
local needs = require "editor.commands.needs"
local placing = require "editor.view.placing"
local poses = require "editor.model.poses"
local vector = require "editor.model.vector"
local writeFields = require "editor.model.write_fields"

---@type table<string, editor.Command>
local commands = {}

---@param editor editor.Editor
---@param label string
---@param given table
---@param change fun(held: editor.Held, center: editor.Vector): editor.Vector, table? the new place, and other fields
local function transform(editor, label, given, change)
  local all, center = given.held, given.center
  if not all then
    all, center = poses.hold(editor)
  end
  local writes = {}
  for _, held in ipairs(all) do
    local entity = editor:entityOf(held.key)
    if entity then
      local position, others = change(held, center)
      local fields = placing.changes(entity, position, others and others.rotation)
      for field, value in pairs(others and not others.rotation and others or {}) do
        fields[field] = math.abs(value - entity.Transform[field]) > 1e-9 and poses.tidy(value) or nil
      end
      writes[#writes + 1] = { key = held.key, trait = "Transform", fields = fields }
    end
  end
  writeFields(editor, label, writes)
end

commands["transform.move"] = {
  needs = needs.selection,
  run = function(editor, given)
    local by = vector.new(given.x or 0, given.y or 0, given.z or 0)
    transform(editor, "Move", given, function(held) return held.position + by end)
  end,
}

commands["transform.rotate"] = {
  needs = needs.selection,
  run = function(editor, given)
    local turn = vector.turn(vector.along(given.axis or "z"), given.angle)
    transform(editor, "Rotate", given, function(held, center)
      local position = center + vector.rotate(turn, held.position - center)
      if editor.view.dimensions == 3 then
        return position, { rotation = vector.after(turn, held.rotation) }
      end
      local isMirrored = held.scale.x * held.scale.y * held.transform.sx * held.transform.sy < 0
      return position, { rz = held.transform.rz + (isMirrored and -given.angle or given.angle) }
    end)
  end,
}

-- Moves the selection as one, so that the last of it comes to `position` and `rotation`.
commands["transform.put"] = {
  needs = needs.selection,
  run = function(editor, given)
    local all = given.held or poses.hold(editor)
    local last = all[#all]
    local back = { x = -last.rotation.x, y = -last.rotation.y, z = -last.rotation.z, w = last.rotation.w }
    local turn = vector.after(given.rotation, back)
    transform(editor, "Move", given, function(held)
      local position = given.position + vector.rotate(turn, held.position - last.position)
      return position, { rotation = vector.after(turn, held.rotation) }
    end)
  end,
}

---@param editor editor.Editor
---@return string?
local function needsPieceOrSelection(editor)
  return not editor.view.hand.path and needs.editableSelection(editor) or nil
end

-- Anticlockwise, as it is seen in 2D or from above. Several turn about the last, and so stay on the grid.
for name, way in pairs { left = { 1, "q" }, right = { -1, "shift+q" } } do
  commands["transform.quarter." .. name] = {
    title = "Turn a quarter " .. name,
    keys = { way[2] },
    needs = needsPieceOrSelection,
    run = function(editor)
      local view, held = editor.view, poses.hold(editor)
      if view.hand.path then
        view.hand.quarters = (view.hand.quarters + way[1]) % 4
        return
      end
      local given = { held = held, center = held[#held].position, axis = view.dimensions == 2 and "z" or "y" }
      given.angle = (view.dimensions == 2 and -1 or 1) * way[1] * math.pi / 2
      commands["transform.rotate"].run(editor, given)
    end,
  }
end

-- Along one of each entity's own axes, or else all over and about their middle.
commands["transform.scale"] = {
  needs = needs.selection,
  run = function(editor, given)
    transform(editor, "Scale", given, function(held, center)
      local fields = {}
      for axis in (given.axis or ("xyz"):sub(1, editor.view.dimensions)):gmatch(".") do
        fields["s" .. axis] = held.transform["s" .. axis] * given.factor
      end
      return given.axis and held.position or center + (held.position - center) * given.factor, fields
    end)
  end,
}

---@param direction editor.Vector
---@return editor.Vector axis of the world that is nearest to it
local function nearestAxis(direction)
  local best = "x"
  for _, axis in ipairs(vector.AXES) do
    if math.abs(direction[axis]) > math.abs(direction[best]) then best = axis end
  end
  return vector.along(best) * (direction[best] < 0 and -1 or 1)
end

-- The arrows go as they point in the view, which in perspective is along the ground. The other two go across that,
-- or with a piece in hand move the grid.
for name, way in pairs {
  left = { "right", -1, "left" },
  right = { "right", 1, "right" },
  up = { "up", 1, "up" },
  down = { "up", -1, "down" },
  higher = { "back", 1, "pageup" },
  lower = { "back", -1, "pagedown" },
} do
  commands["transform.nudge." .. name] = {
    title = "Nudge " .. name,
    keys = { way[3] },
    needs = way[1] == "back" and needsPieceOrSelection or needs.editableSelection,
    run = function(editor)
      local view, lens = editor.view, editor.view:lens()
      if way[1] == "back" and lens.dimensions == 2 then return end
      if way[1] == "back" and view.hand.path then
        view.level = poses.tidy(view.level + way[2] * view:snapStep())
        return
      end
      local axes = { right = nearestAxis(lens.right), back = lens.across and lens.back or vector.along "y" }
      axes.up = vector.cross(axes.back, axes.right)
      commands["transform.move"].run(editor, axes[way[1]] * (way[2] * view:snapStep()))
    end,
  }
end

return commands
