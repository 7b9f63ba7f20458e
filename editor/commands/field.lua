-- The traits of the selection, their fields, a script's props, and the points of a shape.
local anchors = require "editor.model.anchors"
local authoring = require "tumble.ffi.authoring"
local errors = require "tumble.ffi.errors"
local layout = require "editor.json.layout"
local needs = require "editor.commands.needs"
local nodes = require "editor.model.nodes"
local schema = require "tumble.ffi.schema"
local writeFields = require "editor.model.write_fields"

---@type table<string, editor.Command>
local commands = {}

---@param editor editor.Editor
---@param trait string
---@param has boolean
---@return editor.Key[] keys of the selected entities that have the trait, or that lack it
local function selectedWith(editor, trait, has)
  local keys = {}
  schema.trait(trait, "the editor")
  for _, key in ipairs(editor.selection) do
    local entity = editor:entityOf(key)
    if entity and (entity[trait] ~= nil) == has then keys[#keys + 1] = key end
  end
  if not keys[1] then error((has and "It has no %s." or "It has a %s already."):format(trait), 0) end
  return keys
end

---@param editor editor.Editor
---@param label string
---@param uids editor.Key[]
---@param change fun(node: table): table
---@param trait? string the one that changes
local function edit(editor, label, uids, change, trait)
  local edits = {}
  for _, uid in ipairs(uids) do
    edits[uid] = change
  end
  if trait == "Transform" then return anchors.commit(editor, label, editor.outline:rewrite(edits)) end
  editor:commit(label, { scene = editor.outline:rewrite(edits) })
end

commands["trait.add"] = {
  needs = needs.editableSelection,
  run = function(editor, given)
    local function add(node) return layout.with(node, given.trait, {}) end
    edit(editor, "Add " .. given.trait, selectedWith(editor, given.trait, false), add)
  end,
}

-- It also mends an entity that does not load, by taking away the key at fault.
commands["trait.remove"] = {
  needs = needs.editableSelection,
  run = function(editor, given)
    edit(editor, "Remove " .. given.trait, editor.selection, function(node)
      if editor.stage:inherited(node)[given.trait] and given.trait ~= "Transform" then
        error(("The %s comes from %s. Unpack the prefab first."):format(given.trait, node.prefab), 0)
      end
      return layout.with(node, given.trait, nil)
    end, given.trait)
  end,
}

---The points that go with a new shape. Points come before a mesh, so a shape that can use one has none. Any other
---that is made of points starts as the box that it was.
---@param entity tumble.Entity
---@param trait string
---@param shape any
---@return number[][]?
local function pointsFor(entity, trait, shape)
  local collider, art = entity[trait], entity.Renderable3D
  local hasMesh = trait == "Collider3D" and (collider.mesh ~= "" or art and art.mesh ~= "")
  local new, old = schema.shape(trait, shape), schema.shape(trait, collider.shape)
  if hasMesh and new.takesMesh then
    local keepsOwn = collider.shape == shape or old.takesMesh and not old.fewestPoints
    return not keepsOwn and collider.points[1] and layout.list() or nil
  end
  if not new.fewestPoints or collider.points[1] then return nil end
  local w, h, points = collider.halfW, collider.halfH, {}
  for _, depth in ipairs(trait == "Collider3D" and { -collider.halfD, collider.halfD } or { false }) do
    for _, corner in ipairs { { -w, -h }, { w, -h }, { w, h }, { -w, h } } do
      points[#points + 1] = { corner[1], corner[2], depth or nil }
    end
  end
  return points
end

commands["field.set"] = {
  needs = needs.selection,
  run = function(editor, given)
    local trait, writes = schema.trait(given.trait, "the editor"), {}
    for i, key in ipairs(selectedWith(editor, trait.name, true)) do
      local fields, entity = { [given.field or false] = given.value }, editor:entityOf(key) --[[@as tumble.Entity]]
      writes[i] = { key = key, trait = trait.name, fields = given.fields or fields }
      if given.field == "shape" and trait.fields.points then
        fields.points = pointsFor(entity, trait.name, given.value)
      elseif given.field == "mesh" and trait.name == "Collider3D" and given.value ~= "" then
        fields.points = entity.Collider3D.points[1] and layout.list()
      end
    end
    local names = errors.namesIn(writes[1].fields)
    for _, name in ipairs(names) do
      local field = trait.fields[name]
      if not field then
        error(("%s has no %s%s"):format(trait.name, name, errors.options(name, trait.fieldNames)), 0)
      end
      if field.read_only then error(("%s.%s is read-only."):format(trait.name, name), 0) end
    end
    writeFields(editor, ("Set %s.%s"):format(trait.name, table.concat(names, ", ")), writes)
  end,
}

-- One `field`, or a list of `fields`.
commands["field.reset"] = {
  needs = needs.editableSelection,
  run = function(editor, given)
    local names = given.fields or { given.field }
    local function reset(node)
      for _, name in ipairs(names) do
        node = nodes.set(editor.stage, node, given.trait, name, nil)
      end
      return node
    end
    local label = ("Reset %s.%s"):format(given.trait, table.concat(names, ", "))
    edit(editor, label, editor.selection, reset, given.trait)
  end,
}

-- With no value, the prop goes back to that of the prefab or of the behaviour.
commands["prop.set"] = {
  needs = needs.selection,
  run = function(editor, given)
    local keys = selectedWith(editor, "Script", true)
    if editor.play then return editor.play:tuneProp(keys, given.name, given.value) end
    edit(
      editor,
      "Set " .. given.name,
      keys,
      function(node) return nodes.setProp(editor.stage, node, given.name, given.value) end
    )
  end,
}

---@param editor editor.Editor
---@param label string
---@param change fun(points: number[][], fewest: integer)
local function editPoints(editor, label, change)
  local key, entity = editor:primary()
  ---@cast key editor.Key
  ---@cast entity tumble.Entity
  local trait = entity.Collider3D and "Collider3D" or "Collider2D"
  local fewest = entity[trait] and schema.shape(trait, entity[trait].shape).fewestPoints
    or error("Its shape has no points.", 0)
  local points = authoring.read(entity, trait, "points")
  change(points, fewest)
  writeFields(editor, label, { { key = key, trait = trait, fields = { points = points } } })
end

---@param points number[][]
---@param index any
---@return integer
local function checked(points, index) return points[index] and index or error("It has no such point.", 0) end

commands["points.move"] = {
  needs = needs.selection,
  run = function(editor, given)
    editPoints(editor, "Move point", function(points) points[checked(points, given.index)] = given.point end)
  end,
}

commands["points.insert"] = {
  needs = needs.selection,
  run = function(editor, given)
    editPoints(
      editor,
      "Insert point",
      function(points) table.insert(points, checked(points, given.after) + 1, given.point) end
    )
  end,
}

commands["points.delete"] = {
  needs = needs.selection,
  run = function(editor, given)
    editPoints(editor, "Delete point", function(points, fewest)
      if #points <= fewest then error(("This shape needs at least %d points."):format(fewest), 0) end
      table.remove(points, checked(points, given.index))
    end)
  end,
}

return commands
