-- What the editor does unasked: it follows the files on the disk, and keeps unsaved work safe.
local Recovery = require "editor.recovery"

local upkeep = {}

---Keeps unsaved work under the scene's name from now on, and offers any that is there already.
---@param editor editor.Editor
function upkeep.startRecovery(editor)
  editor.recovery = Recovery.new(editor.recoveryFolder, editor.root .. "/" .. editor.files.scene.path)
  editor.backedUp = editor.history.current
  local texts, fault = editor.recovery:find()
  if fault then editor:say(fault, true) end
  if not texts then return end
  editor.question = {
    text = ("The editor closed with unsaved edits to %s."):format(editor.files.scene.path),
    answers = {
      { label = "Recover them", command = "file.recover" },
      { label = "Discard them", command = "file.discardRecovery" },
    },
  }
end

---@param editor editor.Editor
function upkeep.backUp(editor)
  if editor.backedUp == editor.history.current then return end
  editor.backedUp = editor.history.current
  local ok, fault = pcall(editor.recovery.keep, editor.recovery, editor.stage.world, editor:unsaved())
  if not ok then editor:say("Unsaved edits would not survive a crash: " .. tostring(fault), true) end
end

---Takes in a change to the scene's own file or to game.json, or asks what to do about it.
---@param editor editor.Editor
---@return boolean isAsking
function upkeep.followOwnFiles(editor)
  for _, name in ipairs { "game", "scene" } do
    local text = editor.files[name]:poll()
    if text and editor:unsaved()[name] then
      local given = { file = name, text = text }
      editor.question = {
        text = ("%s has changed on the disk, and you have unsaved edits to it."):format(
          editor.files[name].path
        ),
        answers = {
          { label = "Keep my edits", command = "file.keepMine", given = given },
          { label = "Take the disk's", command = "file.takeTheirs", given = given },
        },
      }
      return true
    end
    if text then editor:run("file.takeTheirs", { file = name, text = text }) end
  end
  return false
end

---Call it several times a second.
---@param editor editor.Editor
---@param withAssets? boolean to look for new files too, which takes longer
function upkeep.poll(editor, withAssets)
  if editor.question or editor.gesture then return end
  upkeep.backUp(editor)
  if upkeep.followOwnFiles(editor) then return end
  local mayBeMended = withAssets and editor.assets:scan() and next(editor.stage.faults)
  if editor.stage.world:_isStale() or mayBeMended then
    editor.stage:invalidate()
    editor:show(editor.history.current)
  end
  for warning in editor.stage.world._nextWarning, editor.stage.world do
    if warning ~= (editor.log[#editor.log] or {}).text then editor:say(warning, true) end
  end
  if editor.play then editor.play:reload() end
end

return upkeep
