-- From an entity to a prefab's file, and back.
local Outline = require "editor.model.outline"
local anchors = require "editor.model.anchors"
local comments = require "editor.json.comments"
local disk = require "editor.model.files.disk"
local layout = require "editor.json.layout"
local needs = require "editor.commands.needs"
local nodes = require "editor.model.nodes"
local overrides = require "editor.model.overrides"
local parse = require "editor.json.parse"
local paths = require "editor.model.files.paths"
local prefabs = require "editor.model.prefabs"
local sources = require "tumble.ffi.sources"
local spell = require "editor.json.print"
local textFile = require "tumble.ffi.text_file"

---@type table<string, editor.Command>
local commands = {}

---A prefab's file. One that is missing or is not a JSON object counts as empty.
---@param path string
---@param bytes? string
---@return { path: string, bytes?: string, value: table, style: editor.Style }
local function read(path, bytes)
  local file = { path = path, bytes = bytes }
  local ok, value, style = pcall(parse, disk.decode(bytes) or "")
  if not (ok and layout.isObject(value)) then
    value, style = parse("{}\n")
  end
  file.value, file.style = value, style
  return file
end

---@param file { value: table, style: editor.Style }
---@param prefab table
---@return string
local function textOf(file, prefab) return spell(layout.revise(file.value, prefab), file.style) end

---Writes a prefab, and puts an instance in the selected entity's place.
---@param editor editor.Editor
---@param label string
---@param change { file: table, prefab: table, instance: table, renamed: table<string, string> }
local function commit(editor, label, change)
  local file, uid = change.file, editor:primary() --[[@as integer]]
  getmetatable(change.instance).uid = uid
  local scene = editor.outline:rewrite { [uid] = function() return change.instance end }
  editor:commit(label, {
    scene = nodes.renameAll(Outline.new(scene), change.renamed),
    rewrite = { path = file.path, old = file.bytes, new = textOf(file, change.prefab) },
  })
  editor.assets:scan()
  editor:say("Saved " .. file.path)
end

---@param editor editor.Editor
---@return string?
local function needsInstance(editor)
  return needs.instance(editor)
    or editor.stage.faults[editor:primary()] and "It does not load. Mend its fault first."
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
    if editor:hasOpen(path) then error(path .. " is open in the editor.", 0) end
    local mayWrite, seen = paths.confirm(editor, "prefab.make", path, given)
    if not mayWrite then return end

    local whole = node.prefab and prefabs.unpacked(editor, node) or node
    whole = layout.with(whole, "id", whole.id or editor.outline:freeId(paths.stem(path)))
    local prefab, instance, renamed = prefabs.made(editor, whole, path)
    commit(
      editor,
      "Make prefab",
      { file = read(path, seen), prefab = prefab, instance = instance, renamed = renamed }
    )
  end,
}

---The file of an instance's prefab, which must be as the stage shows it.
---@param editor editor.Editor
---@param path string
local function readShown(editor, path)
  local bytes = disk.read(editor.root .. "/" .. path)
  if bytes and textFile.decode(bytes) == sources.texts(editor.stage.world)[path] then
    return read(path, bytes)
  end
  editor.stage:invalidate()
  editor:show(editor.history.current)
  error(path .. " has just changed on the disk. Look at the change, and apply again.", 0)
end

-- All of its overrides, or those named: a `trait`, with or without a `field` or `fields`; a `prop`; or a `key`.
commands["prefab.apply"] = {
  title = "Apply to prefab",
  needs = needsInstance,
  run = function(editor, given)
    local node = editor.outline.byUid[editor:primary()].node
    local file = readShown(editor, node.prefab)
    local named = overrides.named(given)
    local moved, instance
    if named then
      moved, instance = prefabs.splitSome(node, named)
    else
      moved, instance = prefabs.splitWhole(editor, node)
    end
    local whole = prefabs.unpacked(editor, node)
    local changes, renamed = prefabs.packed(moved, whole, file.value.id or whole.id)
    -- Its children become parts, which are named after it.
    renamed = moved.children and renamed or {}
    if next(renamed) then instance = layout.with(instance, "id", whole.id) end
    local prefab = prefabs.overlaid(file.value, changes)
    local warning = comments.warning(file.path, comments.lost(file.style, textOf(file, prefab)))
    if warning and not paths.confirm(editor, "prefab.apply", file.path, given, warning) then return end
    commit(
      editor,
      "Apply to prefab",
      { file = file, prefab = prefab, instance = instance, renamed = renamed }
    )
  end,
}

-- It takes the arguments of `prefab.apply`, and goes to each selected instance.
commands["prefab.revert"] = {
  title = "Revert to prefab",
  needs = needs.instance,
  run = function(editor, given)
    local edits = {}
    for _, uid in ipairs(editor.selection) do
      local entry, named = editor.outline.byUid[uid], overrides.named(given)
      local all = {}
      for i, override in ipairs(entry.node.prefab and overrides.list(editor.stage, entry) or {}) do
        all[i] = override.path
      end
      edits[uid] = function(node)
        for _, path in ipairs(node.prefab and named or all) do
          node = select(2, overrides.take(node, unpack(path)))
        end
        return node
      end
    end
    local scene = editor.outline:rewrite(edits)
    if scene == editor.outline.scene then error("It overrides nothing to revert.", 0) end
    anchors.commit(editor, "Revert to prefab", scene)
  end,
}

-- `part` has the place of each child on the way down from the instance.
commands["select.part"] = {
  needs = needs.editing,
  run = function(editor, given)
    local entry = editor.outline.byUid[given.key or editor:primary()]
    local definition = { children = entry and overrides.partsOf(editor.stage, entry.node) }
    for _, place in ipairs(given.part) do
      definition = (definition.children or {})[place] or error("It has no such part.", 0)
    end
    editor:select { entry.uid }
    editor.part = given.part
  end,
}

commands["prefab.unpack"] = {
  title = "Unpack prefab",
  needs = needsInstance,
  run = function(editor)
    local edits = { [editor:primary()] = function(node) return prefabs.unpacked(editor, node) end }
    editor:commit("Unpack prefab", { scene = editor.outline:rewrite(edits) })
  end,
}

return commands
