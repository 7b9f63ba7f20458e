-- Saving, opening and quitting, and the answering of questions.
local comments = require "editor.json.comments"
local disk = require "editor.model.files.disk"
local layout = require "editor.json.layout"
local leaving = require "editor.commands.leaving"
local needs = require "editor.commands.needs"
local paths = require "editor.model.files.paths"
local prefabFile = require "editor.model.prefab_file"
local upkeep = require "editor.model.upkeep"

---@type table<string, editor.Command>
local commands = {}

---The files that a save writes. One with no edits is left alone, but for the scene if there is nothing else to save.
---@param editor editor.Editor
---@param isNewGame boolean
---@return string[] names
local function dueFiles(editor, isNewGame)
  local version, files = editor.history.current, editor.files
  if not isNewGame and version.game == files.game.value then return { "scene" } end
  return version.scene == files.scene.value and files.scene.text and { "game" } or { "scene", "game" }
end

---What saving would lose of the bytes that a file has now.
---@param editor editor.Editor
---@param name string
---@param bytes? string
---@return string? warning
---@return boolean? isOthersWork
local function lossOf(editor, name, bytes)
  local file, value = editor.files[name], editor.history.current[name]
  if not bytes or disk.decode(bytes) == file:spell(value) then return nil end
  if bytes ~= file.bytes then
    local cause = file.fault and ", and cannot be read:\n" .. file.fault or "."
    return ("%s has changed on the disk%s"):format(file.path, cause), true
  end
  if file:isReloadUndone(editor.history) then
    return ("%s changed on the disk, and you have undone that change."):format(file.path), true
  end
  return comments.warning(file.path, file:commentsLostBy(value))
end

---Asks about all that a save would lose, and keeps a copy of it once the answer is yes.
---@param editor editor.Editor
---@param names string[]
---@param given { agreed?: table<string, string>, onward?: table } `agreed` has the bytes that were asked about
---@return boolean maySave
local function settleLosses(editor, names, given)
  local warnings, atStake, isGrave = {}, {}, false
  for _, name in ipairs(names) do
    local bytes = disk.read(editor.root .. "/" .. editor.files[name].path)
    local warning, isOthersWork = lossOf(editor, name, bytes)
    if warning then
      warnings[#warnings + 1], atStake[name], isGrave = warning, bytes, isGrave or isOthersWork == true
    end
  end
  if warnings[1] and not layout.equal(atStake, given.agreed) then
    local save = { command = "file.save", given = { agreed = atStake, onward = given.onward } }
    save.label = isGrave and "Replace it, and keep a copy" or "Save anyway"
    editor.question = {
      text = table.concat(warnings, "\n"),
      answers = isGrave and { { label = "Cancel" }, save } or { save, { label = "Cancel" } },
    }
    return false
  end
  for _, name in ipairs(names) do
    if atStake[name] then editor.files[name]:giveUp(editor, atStake[name]) end
  end
  return true
end

commands["file.save"] = {
  title = "Save",
  keys = { "ctrl+s" },
  run = function(editor, given)
    if upkeep.followOwnFiles(editor, true) then return end
    local names = dueFiles(editor, not editor.files.game.text and not editor.files.scene.text)
    if not settleLosses(editor, names, given) then return end
    editor.backedUp = nil
    for _, name in ipairs(names) do
      editor.files[name]:save(editor, editor.history.current[name])
    end
    editor:noteDiskFault()
    upkeep.backUp(editor)
    editor:say("Saved " .. editor.files[names[1]].path)
    if given.agreed and given.onward then editor:run(given.onward.command, given.onward.given) end
  end,
}

---A name for the scene after this one, such as scenes/main-2.json, that no file has.
---@param editor editor.Editor
---@return string
local function nextScene(editor)
  local stem, number = editor.files.scene.path:gsub("%-?%d*%.json$", ""), 1
  local path
  repeat
    number = number + 1
    path = ("%s-%d.json"):format(stem, number)
  until not paths.exists(editor, path) and path ~= editor.files.scene.path
  return path
end

---@param typed string
---@return string path
local function scenePath(typed)
  local path = paths.within(typed, ".json")
  return path ~= "game.json" and path or error("game.json holds the game's settings. Choose another name.", 0)
end

-- The editor goes on in the new file, and the old one stays as it was last saved.
commands["file.saveAs"] = {
  title = "Save as…",
  keys = { "ctrl+shift+s" },
  needs = needs.editingScene,
  run = function(editor, given)
    if not given.path then return paths.ask(editor, "file.saveAs", "Save the scene as", nextScene(editor)) end
    local path, files = scenePath(given.path), editor.files
    if path == files.scene.path then return editor:run("file.save") end
    local mayWrite, seen = paths.confirm(editor, "file.saveAs", path, given)
    if not mayWrite then return end
    local isNewGame, recovery = not files.game.text and not files.scene.text, editor.recovery
    files.scene:saveAs(editor, path, editor.history.current.scene, seen)
    if isNewGame then
      editor:commit("Start with " .. path, { game = layout.with(editor.history.current.game, "scene", path) })
    end
    editor:run("file.save")
    upkeep.startRecovery(editor)
    upkeep.backUp(editor)
    recovery:keep({})
    editor.assets:scan()
  end,
}

commands["file.new"] = {
  title = "New scene…",
  keys = { "ctrl+n" },
  needs = needs.editing,
  run = function(editor, given)
    local path = given.path and scenePath(given.path)
    if path and not paths.exists(editor, path) then return editor:run("file.open", { path = path }) end
    local text = path and path .. " exists already. Choose another name" or "Start the scene"
    paths.ask(editor, "file.new", text, nextScene(editor))
  end,
}

commands["file.open"] = {
  title = "Open or start a scene…",
  keys = { "ctrl+o" },
  needs = needs.editing,
  run = function(editor, given)
    if not given.path then return paths.ask(editor, "file.open", "Open or start the scene", "scenes/") end
    local path, recovery = paths.within(given.path, ".json"), editor.recovery
    if prefabFile.isPrefab(editor, path) then return editor:run("prefab.open", { path = path }) end
    if leaving.closesPrefab(editor, "file.open", { path = path, isReturning = true }) then return end
    if given.isReturning and path == editor.files.scene.path then return end
    if not leaving.settleUnsaved(editor, "file.open", given) then return end
    -- The edits that are being given up must not be offered back. If the scene does not open, they are kept again.
    recovery:keep({})
    local ok, fault = pcall(editor.load, editor, path)
    editor.backedUp = nil
    upkeep.backUp(editor)
    if not ok then error(fault, 0) end
  end,
}

commands["file.quit"] = {
  title = "Quit",
  keys = { "ctrl+q" },
  run = function(editor, given)
    -- Another question may be about work that is not safe yet.
    if editor.question or leaving.closesPrefab(editor, "file.quit", given) then return end
    if not leaving.settleUnsaved(editor, "file.quit", given) then return end
    editor.recovery:keep({})
    editor.hasQuit = true
  end,
}

commands["question.answer"] = {
  run = function(editor, given)
    local question = editor.question or error("Nothing was asked.", 0)
    local answer, arguments = question.answers[given.number or 1], {}
    for name, argument in pairs(answer.given or {}) do
      arguments[name] = argument
    end
    if question.field then arguments[question.field] = given.typed or question.typed end
    editor.question = nil
    if answer.command then editor:run(answer.command, arguments) end
  end,
}

return commands
