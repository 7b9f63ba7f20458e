-- From an entity to a prefab's file, and back.
local DiskFile = require "editor.disk_file"
local Outline = require "editor.outline"
local layout = require "editor.json.layout"
local needs = require "editor.commands.needs"
local nodes = require "editor.nodes"
local parse = require "editor.json.parse"
local paths = require "editor.paths"
local schema = require "tumble.ffi.schema"
local spell = require "editor.json.print"
local vector = require "editor.view.vector"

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

---The entity with the position that another has.
---@param node table
---@param model table
---@return table
local function placedAs(node, model)
  local transform = layout.isObject(node.Transform) and node.Transform or layout.from {}
  for _, axis in ipairs(vector.AXES) do
    transform =
      layout.with(transform, axis, layout.isObject(model.Transform) and model.Transform[axis] or nil)
  end
  return layout.with(node, "Transform", next(transform) and transform)
end

---An entity, or some of its keys, as a prefab's file has them: with the ids of its parts made local.
---@param node table
---@param whole table the entity with its id and all its parts
---@param ownId string what the file calls the entity itself
---@return table prefab
---@return table<string, string> renamed what the scene must now call those parts
local function packed(node, whole, ownId)
  local owner, inside, outside = whole.id .. "/", { [whole.id] = ownId }, {}
  nodes.map(whole, function(part)
    if part.id ~= whole.id and type(part.id) == "string" then
      inside[part.id] = part.id:sub(1, #owner) == owner and part.id:sub(#owner + 1) or part.id
      outside[part.id] = owner .. inside[part.id]
    end
    return part
  end)
  local prefab = layout.with(nodes.clone(node), "id", nil)
  prefab = nodes.map(prefab, function(part) return nodes.rename(part, inside) end)
  getmetatable(prefab).leads = nil
  -- Instances with no id of their own would all take the file's, so it has one only if its parts refer to it.
  if nodes.map(prefab, function(part) return nodes.rename(part, { [ownId] = owner }) end) ~= prefab then
    prefab = layout.with(prefab, "id", ownId)
  end
  return layout.with(prefab, "version", 1), outside
end

---A prefab with an instance's keys laid over it, as loading does: traits field by field, and props one by one.
---@param under any
---@param over any
---@param name? string of the trait or the field that they are
---@return any
local function overlaid(under, over, name)
  if not (layout.isObject(under) and layout.isObject(over)) then return over == true and under or over end
  for _, key in ipairs(getmetatable(over).keys) do
    local isMerged = not name and schema.traits[key] or name == "Script" and key == "props"
    under = layout.with(under, key, isMerged and overlaid(under[key], over[key], key) or over[key])
  end
  return under
end

---A prefab's file. One that is missing or is not a JSON object counts as empty.
---@param editor editor.Editor
---@param path string
---@return { path: string, text?: string, value: table, style: editor.Style }
local function read(editor, path)
  local file = { path = path, text = DiskFile.read(editor.root .. "/" .. path) }
  local ok, value, style = pcall(parse, file.text or "")
  if not (ok and layout.isObject(value)) then
    value, style = parse("{}\n")
  end
  file.value, file.style = value, style
  return file
end

---Writes a prefab, and leaves of the selected entity an instance that sets only its id and its position.
---@param editor editor.Editor
---@param label string
---@param change { file: table, prefab: table, instance: table, renamed: table<string, string> }
local function commit(editor, label, change)
  local file, uid = change.file, editor:primary() --[[@as integer]]
  getmetatable(change.instance).uid = uid
  local scene = editor.outline:rewrite { [uid] = function() return change.instance end }
  local text = spell(layout.revise(file.value, change.prefab), file.style)
  editor:commit(label, {
    scene = nodes.renameAll(Outline.new(scene), change.renamed),
    rewrite = { path = file.path, old = file.text, new = text },
  })
  editor.assets:scan()
  editor:say("Saved " .. file.path)
end

---@param editor editor.Editor
---@return string?
local function needsInstance(editor)
  local entry = editor.outline.byUid[editor:primary()]
  return needs.editing(editor)
    or not (entry and entry.node.prefab) and "Select an instance of a prefab first."
    or editor.stage.faults[entry.uid] and "It does not load. Mend its fault first."
    or nil
end

commands["prefab.make"] = {
  title = "Make prefab…",
  needs = needs.editableSelection,
  run = function(editor, given)
    local node = editor.outline.byUid[editor:primary()].node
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
    local prefab, renamed = packed(whole, whole, whole.id)
    local instance = layout.from { id = whole.id, prefab = path }
    for _, axis in ipairs(vector.AXES) do
      instance = nodes.set(editor.stage, instance, "Transform", axis, (whole.Transform or {})[axis] or 0)
    end
    -- Other instances may rely on the position that the file has now.
    prefab = placedAs(prefab, layout.from(editor.stage:inherited(instance)))
    commit(
      editor,
      "Make prefab",
      { file = read(editor, path), prefab = prefab, instance = instance, renamed = renamed }
    )
  end,
}

commands["prefab.apply"] = {
  title = "Apply to prefab",
  needs = needsInstance,
  run = function(editor)
    local node = editor.outline.byUid[editor:primary()].node
    local overrides = placedAs(layout.with(layout.with(node, "id", nil), "prefab", nil), {})
    if not next(overrides) then
      error("It sets nothing to apply. Its id and its position stay its own.", 0)
    end
    local file, whole = read(editor, node.prefab), unpacked(editor, node)
    local changes, renamed = packed(overrides, whole, file.value.id or whole.id)
    -- Its children become parts, which are named after it.
    local id = node.children and next(renamed) and whole.id or node.id
    local instance = placedAs(layout.from { id = id, prefab = node.prefab }, node)
    commit(
      editor,
      "Apply to prefab",
      { file = file, prefab = overlaid(file.value, changes), instance = instance, renamed = renamed }
    )
  end,
}

commands["prefab.unpack"] = {
  title = "Unpack prefab",
  needs = needsInstance,
  run = function(editor)
    local edits = { [editor:primary()] = function(node) return unpacked(editor, node) end }
    editor:commit("Unpack prefab", { scene = editor.outline:rewrite(edits) })
  end,
}

return commands
