-- From an entity to a prefab's file, and back.
local Outline = require "editor.outline"
local authoring = require "tumble.ffi.authoring"
local layout = require "editor.json.layout"
local needs = require "editor.commands.needs"
local nodes = require "editor.nodes"
local paths = require "editor.paths"
local spell = require "editor.json.print"

---@type table<string, editor.Command>
local commands = {}

---The entity with what its prefab gave it written out.
---@param editor editor.Editor
---@param node table
---@return table
local function unpacked(editor, node)
  local definition = layout.plain(node)
  definition.children = node.children and {}
  -- Its parts are named after it, so it needs a name that will last.
  definition.id = node.id or editor.outline:freeId(paths.stem(node.prefab))
  local expanded = layout.from(editor.stage:expand(definition))
  getmetatable(expanded).uid = Outline.uidOf(node)
  expanded = layout.with(expanded, "extensions", node.extensions or expanded.extensions)
  return layout.with(expanded, "children", node.children or expanded.children)
end

---The entity as a prefab's file has it: at the origin, with its parts' ids made local.
---@param node table
---@return table prefab
---@return table<string, string> renamed what the scene must now call those parts
local function packed(node)
  local owner, inside, outside = node.id .. "/", {}, {}
  nodes.map(node, function(part)
    if part.id ~= node.id and type(part.id) == "string" then
      inside[part.id] = part.id:sub(1, #owner) == owner and part.id:sub(#owner + 1) or part.id
      outside[part.id] = owner .. inside[part.id]
    end
    return part
  end)
  local prefab = nodes.map(nodes.clone(node), function(part) return nodes.rename(part, inside) end)
  -- Instances with no id of their own would all take the file's, so it has one only if its parts refer to it.
  local nameless = layout.with(prefab, "id", nil)
  if nodes.map(nameless, function(part) return nodes.rename(part, { [node.id] = owner }) end) == nameless then
    prefab = nameless
  end
  local transform = prefab.Transform
  for _, axis in ipairs(transform and { "x", "y", "z" } or {}) do
    transform = layout.with(transform, axis, nil)
  end
  return layout.with(
    layout.with(prefab, "Transform", transform and next(transform) and transform),
    "version",
    1
  ),
    outside
end

commands["prefab.make"] = {
  title = "Make prefab…",
  needs = needs.editableSelection,
  run = function(editor, given)
    local uid = editor:primary() --[[@as integer]]
    local node = editor.outline.byUid[uid].node
    if not given.path then
      local suggestion = node.prefab or ("prefabs/%s.json"):format(paths.stem(node.id or "entity"))
      return paths.ask(editor, "prefab.make", "Save the entity as the prefab", suggestion)
    end
    local path = paths.within(given.path, ".json")
    if path == "game.json" or path == editor.files.scene.path then
      error(path .. " is open in the editor.", 0)
    end
    if not paths.confirm(editor, "prefab.make", path, given) then return end

    local whole = node.prefab and unpacked(editor, node) or node
    whole = layout.with(whole, "id", whole.id or editor.outline:freeId(paths.stem(path)))
    local prefab, renamed = packed(whole)
    getmetatable(prefab).leads = nil
    authoring.write(editor.stage.world, editor.root .. "/" .. path, spell(prefab) .. "\n")
    editor.stage:invalidate()
    editor:show(editor.history.current)
    editor.assets:scan()

    local instance = layout.from { id = whole.id, prefab = path }
    getmetatable(instance).uid = uid
    for _, axis in ipairs { "x", "y", "z" } do
      instance = nodes.set(editor.stage, instance, "Transform", axis, (whole.Transform or {})[axis])
    end
    local scene = editor.outline:rewrite { [uid] = function() return instance end }
    editor:commit("Make prefab", { scene = nodes.renameAll(Outline.new(scene), renamed) })
    editor:say("Saved " .. path)
  end,
}

commands["prefab.unpack"] = {
  title = "Unpack prefab",
  needs = function(editor)
    local entry = editor.outline.byUid[editor:primary()]
    return needs.editing(editor)
      or not (entry and entry.node.prefab) and "Select an instance of a prefab first."
      or nil
  end,
  run = function(editor)
    local edits = { [editor:primary()] = function(node) return unpacked(editor, node) end }
    editor:commit("Unpack prefab", { scene = editor.outline:rewrite(edits) })
  end,
}

return commands
