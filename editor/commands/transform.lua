-- Moving, turning and scaling the selection. A drag passes `held` and `center` as they were when it began, so that
-- its steps do not add up their roundings.
local authoring = require "tumble.ffi.authoring"
local needs = require "editor.commands.needs"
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
      local position, fields = change(held, center)
      local placed = authoring.transformAt(entity, position, fields and fields.rotation or held.rotation)
      fields = fields and fields.rotation and { rx = placed.rx, ry = placed.ry, rz = placed.rz }
        or fields
        or {}
      fields.x, fields.y, fields.z = placed.x, placed.y, placed.z
      for field, value in pairs(fields) do
        local isSame = math.abs(value - entity.Transform[field]) < 1e-9
        fields[field] = not isSame and poses.tidy(value) or nil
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

for name, direction in pairs { left = { -1, 0 }, right = { 1, 0 }, up = { 0, -1 }, down = { 0, 1 } } do
  commands["transform.nudge." .. name] = {
    title = "Nudge " .. name,
    keys = { name },
    needs = needs.editableSelection,
    run = function(editor)
      local step = editor.view:gridStep()
      local x, y = direction[1] * step, direction[2] * step
      commands["transform.move"].run(
        editor,
        editor.view.dimensions == 2 and { x = x, y = y } or { x = x, z = y }
      )
    end,
  }
end

return commands
