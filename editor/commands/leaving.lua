-- What a command must see to before it leaves the open scene or prefab.
local copy = require "tumble.util.shallow_copy"

local leaving = {}

---Asks about unsaved edits, unless `given.unsaved` is the answer: "save" or "discard".
---@param editor editor.Editor
---@param command string
---@param given table
---@return boolean mayLeave
function leaving.settleUnsaved(editor, command, given)
  ---@param unsaved? string
  local function again(unsaved)
    local arguments = copy(given)
    arguments.unsaved = unsaved
    return arguments
  end
  if given.unsaved == "save" then
    return editor:run("file.save", { onward = { command = command, given = again() } })
      and not editor.question
  end
  if given.unsaved == "discard" or not next(editor:unsaved()) then return true end
  editor.question = {
    text = ("Save your edits to %s?"):format(editor.files.scene.path),
    answers = {
      { label = "Save", command = command, given = again("save") },
      { label = "Discard", command = command, given = again("discard") },
      { label = "Cancel" },
    },
  }
  return false
end

---For a command that needs the scene. If a prefab is open, that is closed, and then the command runs again.
---@param editor editor.Editor
---@param command string
---@param given table
---@return boolean isPutOff
function leaving.closesPrefab(editor, command, given)
  if not editor.outer[1] then return false end
  editor:run("prefab.close", { onward = { command = command, given = given } })
  return true
end

return leaving
