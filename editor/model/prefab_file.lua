-- A prefab's file as a document: a scene of one entity, so that every command works in it.
local Outline = require "editor.model.outline"
local layout = require "editor.json.layout"
local overrides = require "editor.model.overrides"
local poses = require "editor.model.poses"
local sources = require "tumble.ffi.sources"
local textFile = require "tumble.ffi.text_file"
local value = require "tumble.ffi.value"

local prefabFile = {}

---The list of files goes by how each starts, and a scene's entities may come late.
---@param editor editor.Editor
---@param path string
---@return boolean
function prefabFile.isPrefab(editor, path)
  if editor.assets:kindOf(path) ~= "prefab" then return false end
  local file = value.parse(textFile.read(editor.root .. "/" .. path) or "")
  return not (type(file) == "table" and file.entities)
end

---@param file table as it was parsed
---@return table scene
function prefabFile.asScene(file)
  return layout.from { entities = layout.list { layout.with(file, "version", nil) }, file = file }
end

---The root's keys go back among those that were read, so the version and the comments keep their places.
---@param scene table
---@return table file
function prefabFile.asFile(scene)
  local file, root = scene.file, scene.entities[1]
  for _, key in ipairs(getmetatable(file).keys) do
    if key ~= "version" and root[key] == nil then file = layout.with(file, key, nil) end
  end
  for _, key in ipairs(getmetatable(root).keys) do
    file = layout.with(file, key, root[key])
  end
  return file
end

---Whether a definition uses the open prefab, however indirectly. One that waits behind it may yet be saved or not.
---@param editor editor.Editor
---@param definition any
---@param isSeen table<string, boolean>
---@return boolean
local function usesOpen(editor, definition, isSeen)
  if type(definition) ~= "table" then return false end
  local path = type(definition.prefab) == "string" and textFile.tidyPath(definition.prefab):gsub("^%./", "")
  if path == editor.files.scene.path then return true end
  if path and not isSeen[path] then
    isSeen[path] = true
    if usesOpen(editor, (sources.readDocument(editor.stage.world, path)), isSeen) then return true end
    for _, outer in ipairs(editor.outer) do
      local root = outer.files.scene.path == path and outer.history.current.scene.entities[1]
      if usesOpen(editor, root, isSeen) then return true end
    end
  end
  for _, child in ipairs(type(definition.children) == "table" and definition.children or {}) do
    if usesOpen(editor, child, isSeen) then return true end
  end
  return false
end

---An edit's scene with one entity at its top again: any others go inside the root, and stay where they are in the
---world. It raises an error if that makes no prefab, and may leave the stage showing the edit.
---@param editor editor.Editor
---@param scene table
---@param game table
---@return table scene
function prefabFile.rooted(editor, scene, game)
  local outline, stage, path = Outline.new(scene), editor.stage, editor.files.scene.path
  local root = outline.byUid[editor.outline.entries[1].uid]
  if not root or root.parent then
    error("A prefab needs its root. Change that, or delete its children.", 0)
  end
  local strays, edits, isSeen = {}, {}, {}
  for _, entry in ipairs(outline.entries) do
    local old = editor.outline.byUid[entry.uid]
    local isNewUse = entry.node.prefab ~= (old and old.node.prefab)
    if isNewUse and usesOpen(editor, { prefab = entry.node.prefab }, isSeen) then
      error(("%s cannot contain itself."):format(path), 0)
    end
    if not entry.parent and entry ~= root then strays[#strays + 1] = entry end
  end
  if not strays[1] then return scene end
  overrides.checkRoom(stage, root.node)
  stage:show(outline, game)
  for i, entry in ipairs(strays) do
    if stage.faults[entry.uid] then error(stage.faults[entry.uid], 0) end
    strays[i], edits[entry.uid] = poses.under(stage, entry, root), function() end
  end
  return Outline.new(outline:rewrite(edits)):insert(strays, root.uid)
end

return prefabFile
