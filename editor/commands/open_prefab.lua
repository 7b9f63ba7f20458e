-- Going into a prefab, and back. What was open waits as it is, with its unsaved edits and its history.
local DiskFile = require "editor.model.disk_file"
local leaving = require "editor.commands.leaving"
local needs = require "editor.commands.needs"
local paths = require "editor.model.files.paths"
local poses = require "editor.model.poses"
local surroundings = require "editor.model.surroundings"
local upkeep = require "editor.model.upkeep"
local vector = require "editor.model.vector"

---@class editor.Suspended
---@field files table<"scene"|"game", editor.DiskFile>
---@field history editor.History
---@field recovery editor.Recovery
---@field aim table of the view
---@field selection editor.Key[]
---@field question? editor.Question
---@field backdrop? table

---@type table<string, editor.Command>
local commands = {}

local SUSPENDED = { "files", "history", "recovery", "selection", "question" }
local AIM = { "dimensions", "standpoints", "yaw", "pitch", "side", "colliders", "meter" }

---@param names string[]
---@param from table
---@param to table
---@return table to
local function transfer(names, from, to)
  for _, name in ipairs(names) do
    to[name] = from[name]
  end
  return to
end

---The entity that a part comes from, or the instance within the prefab that has it.
---@param outline editor.Outline
---@param part integer[]
---@return editor.Entry
local function entryOf(outline, part)
  local entry = outline.entries[1]
  for _, place in ipairs(part) do
    local child = outline.entries[entry.index + 1]
    for _ = 2, place do
      child = child and outline.entries[child.last + 1]
    end
    if not child or child.parent ~= entry then break end
    entry = child
  end
  return entry
end

---How far an entity is turned about the vertical.
---@param editor editor.Editor
---@param entry editor.Entry
---@return number
local function headingOf(editor, entry)
  local ahead = vector.rotate(poses.of(assert(editor:entityOf(entry.uid))).rotation, vector.along "z")
  return math.atan2(ahead.x, ahead.z)
end

---@param editor editor.Editor
---@param path string
---@param instance? editor.Entry whose surroundings to show
local function open(editor, path, instance)
  path = paths.within(path, path:match("%.%w+$") or "")
  if editor:hasOpen(path) then error(path .. " is open already.", 0) end
  local file, stage, part = DiskFile.openPrefab(editor.root, path), editor.stage, instance and editor.part
  upkeep.backUp(editor)
  -- An offer to open this prefab is being taken up.
  if editor.question and (editor.question.answers[1].given or {}).path == path then editor.question = nil end
  local suspended =
    transfer(SUSPENDED, editor, { backdrop = stage.backdrop, aim = transfer(AIM, editor.view, {}) })
  stage.backdrop = instance and not stage.faults[instance.uid] and surroundings.of(editor, instance) or nil
  local heading = instance and headingOf(editor, instance)
  stage:invalidate()
  table.insert(editor.outer, suspended)
  editor.gesture = nil
  editor:begin { scene = file, game = editor.files.game:frozenAt(editor.history.current.game) }
  editor:select { editor.outline.entries[1].uid }
  -- It is seen from the side that its instance was.
  if heading then
    editor.view.yaw = editor.view.yaw - heading + headingOf(editor, editor.outline.entries[1])
  end
  editor:run("view.frame")
  editor:select { entryOf(editor.outline, part or {}).uid }
end

-- It is shown by itself, with no scene round it.
commands["prefab.open"] = {
  title = "Open a prefab…",
  needs = needs.editing,
  run = function(editor, given)
    if not given.path then return paths.ask(editor, "prefab.open", "Open the prefab", "prefabs/") end
    open(editor, given.path)
  end,
}

commands["prefab.edit"] = {
  title = "Edit prefab",
  keys = { "ctrl+e" },
  needs = needs.instance,
  run = function(editor)
    local entry = editor.outline.byUid[editor:primary()]
    open(editor, entry.node.prefab, entry)
  end,
}

---@param editor editor.Editor
---@return string?
local function needsPrefab(editor) return not editor.outer[1] and "No prefab is open." or nil end

-- All that was saved in the prefab becomes one step of undo in what it goes back to.
commands["prefab.close"] = {
  title = "Close prefab",
  keys = { "ctrl+w" },
  needs = needsPrefab,
  run = function(editor, given)
    if not leaving.settleUnsaved(editor, "prefab.close", given) then return end
    local file, suspended = editor.files.scene, table.remove(editor.outer)
    editor.recovery:keep({})
    transfer(SUSPENDED, suspended, editor)
    transfer(AIM, suspended.aim, editor.view)
    editor.stage.backdrop, editor.backedUp, editor.gesture = suspended.backdrop, nil, nil
    editor.stage:invalidate()
    editor:show(editor.history.current)
    editor:select(editor.selection)
    editor:noteDiskFault()
    if file.bytes and file.bytes ~= file.found then
      local rewrite = { path = file.path, old = file.found, new = file.bytes }
      editor:commit("Edit " .. file.path, { rewrite = rewrite, mayBreak = true })
    end
    if given.onward and not editor.question then editor:run(given.onward.command, given.onward.given) end
  end,
}

commands["prefab.surroundings"] = {
  title = "Show the scene round the prefab",
  needs = function(editor)
    return needsPrefab(editor) or not editor.stage.backdrop and "Open it from an instance first." or nil
  end,
  isOn = function(editor) return editor.stage.backdrop and not editor.stage.hidesBackdrop end,
  run = function(editor)
    editor.stage.hidesBackdrop = not editor.stage.hidesBackdrop
    editor.stage:invalidate()
    editor:show(editor.history.current)
  end,
}

return commands
