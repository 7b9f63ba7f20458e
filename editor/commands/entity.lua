-- Copying, moving and deleting the scene's entities.
local Outline = require "editor.model.outline"
local anchors = require "editor.model.anchors"
local layout = require "editor.json.layout"
local needs = require "editor.commands.needs"
local nodes = require "editor.model.nodes"
local overrides = require "editor.model.overrides"
local paths = require "editor.model.files.paths"
local picking = require "editor.view.picking"
local pieces = require "editor.model.pieces"
local poses = require "editor.model.poses"
local schema = require "tumble.ffi.schema"
local vector = require "editor.model.vector"

---@type table<string, editor.Command>
local commands = {}

commands["entity.delete"] = {
  title = "Delete",
  keys = { "delete", "backspace" },
  needs = needs.editableSelection,
  run = function(editor)
    local edits = {}
    for _, entry in ipairs(editor.outline:topmost(editor.selection)) do
      edits[entry.uid] = function() end
    end
    editor:commit("Delete", { scene = editor.outline:rewrite(edits), selection = {} })
  end,
}

commands["entity.duplicate"] = {
  title = "Duplicate",
  keys = { "ctrl+d" },
  needs = needs.editableSelection,
  run = function(editor)
    local outline, edits = editor.outline, {}
    local originals, selection = outline:topmost(anchors.withSelection(editor)), {}
    local copies, uids = nodes.copies(outline, originals, outline)
    for i, original in ipairs(originals) do
      edits[original.uid] = function(node) return node, copies[i] end
      selection[#selection + 1] = editor.isSelected[original.uid] and uids[i] or nil
    end
    editor:commit("Duplicate", { scene = outline:rewrite(edits), selection = selection })
  end,
}

-- Each stays where it is in the world. `parent` is nil for the top level, and `before` is a sibling.
commands["entity.reparent"] = {
  needs = needs.editableSelection,
  run = function(editor, given)
    local outline, stage, edits, moved = editor.outline, editor.stage, {}, {}
    local parent = outline.byUid[given.parent]
    if parent then overrides.checkRoom(stage, parent.node) end
    for i, entry in ipairs(outline:topmost(editor.selection)) do
      if parent and parent.index >= entry.index and parent.index <= entry.last then
        error("An entity cannot go inside itself.", 0)
      end
      moved[i], edits[entry.uid] = poses.under(stage, entry, parent), function() end
    end
    editor:commit(
      "Reparent",
      { scene = Outline.new(outline:rewrite(edits)):insert(moved, given.parent, given.before) }
    )
  end,
}

-- A file becomes a child of `parent`, at its origin, as a torch does of a hand.
commands["entity.nest"] = {
  needs = needs.editing,
  run = function(editor, given)
    local outline, path = editor.outline, given.path
    local parent = outline.byUid[given.parent] or error("There is no such parent.", 0)
    local definition = pieces.bare(path, editor.assets:kindOf(path), editor.view.dimensions)
      or error(path .. " is for scripts to use; a scene cannot hold it.", 0)
    overrides.checkRoom(editor.stage, parent.node)
    definition.id = outline:freeId(paths.stem(pieces.nameOf(path) .. ".json"))
    local node = layout.from(definition)
    editor:commit(
      "Create " .. node.id,
      { scene = outline:insert({ node }, parent.uid), selection = { Outline.uidOf(node) } }
    )
  end,
}

commands["entity.rename"] = {
  title = "Rename…",
  keys = { "f2" },
  needs = needs.editableSelection,
  run = function(editor, given)
    local outline, uid, id = editor.outline, editor:primary(), given.id
    local old = outline.byUid[uid].node.id
    if not id then
      local answers = { { label = "OK", command = "entity.rename" }, { label = "Cancel" } }
      editor.question = { text = "The entity's id", field = "id", typed = old or "", answers = answers }
      return
    end
    if id ~= old and editor.stage.world:find(id) then
      error(('Another entity has the id "%s".'):format(id), 0)
    end
    local scene = type(old) == "string" and id ~= "" and nodes.renameAll(outline, { [old] = id })
      or outline:rewrite { [uid] = function(node) return layout.with(node, "id", id ~= "" and id or nil) end }
    editor:commit("Rename", { scene = scene })
  end,
}

commands["entity.tag"] = {
  needs = needs.editableSelection,
  run = function(editor, given)
    local edits = {}
    for _, uid in ipairs(editor.selection) do
      edits[uid] = function(node)
        if layout.equal(given.tags, editor.stage:inherited(node).tags or {}) then
          return layout.with(node, "tags", nil)
        end
        return layout.with(
          node,
          "tags",
          given.tags[1] and layout.revise(node.tags, given.tags) or layout.list()
        )
      end
    end
    editor:commit("Tag", { scene = editor.outline:rewrite(edits) })
  end,
}

-- Ties the first selected entity to the second, or to the world, so that nothing moves when play starts.
commands["entity.join"] = {
  needs = needs.editableSelection,
  run = function(editor, given)
    if #editor.selection > 2 then error("Select one entity, or two.", 0) end
    local trait, fields, ends, edits, taken =
      "Joint" .. editor.view.dimensions .. "D", { type = given.type }, {}, {}, {}
    for i, uid in ipairs(given.type == "drag" and { editor.selection[1] } or editor.selection) do
      local id = editor.outline.byUid[uid].node.id or editor.outline:freeId("entity", taken)
      fields[i == 1 and "entityA" or "entityB"], ends[i] =
        id, poses.of(editor.stage:entityOf(uid) --[[@as tumble.Entity]])
      edits[uid] = function(node) return layout.with(node, "id", id) end
    end
    local up = vector.new(0, editor.view.dimensions == 2 and -1 or 1, 0)
      * picking.meter(editor:world(), editor.view.dimensions)
    local spans = schema.jointType(given.type).spans
    local far = ends[2] and ends[2].position or spans and ends[1].position + up * 1.5 or ends[1].position
    local points = spans and { ends[1].position, far } or { far, far }
    if given.type == "spring" then fields.length = poses.tidy(vector.length(far - points[1])) end
    local places = {}
    for i, name in ipairs(given.type == "gear" and {} or { "A", "B" }) do
      local prefix = name == "B" and given.type == "drag" and "target" or "anchor" .. name
      places[prefix] = ends[i] and poses.unapply(ends[i], points[i]) or points[i]
      places["ground" .. name] = given.type == "pulley" and points[i] + up * 1.5 or nil
    end
    for prefix, place in pairs(places) do
      for i, field in ipairs(anchors.fields(trait, prefix)) do
        fields[field] = poses.tidy(place[vector.AXES[i]])
      end
    end
    local node = layout.from { id = editor.outline:freeId(given.type, taken), [trait] = {} }
    for _, field in ipairs(schema.traits[trait].fieldNames) do
      node = nodes.set(editor.stage, node, trait, field, fields[field])
    end
    local scene = Outline.new(editor.outline:rewrite(edits)):insert { node }
    editor:commit("Join", { scene = scene, selection = { Outline.uidOf(node) } })
    editor.view.tool = "shape"
  end,
}

return commands
