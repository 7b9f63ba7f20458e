-- Saving, opening and quitting, and the answers to what those may ask.
local DiskFile = require "editor.disk_file"
local Outline = require "editor.outline"
local layout = require "editor.json.layout"
local needs = require "editor.commands.needs"
local paths = require "editor.paths"
local upkeep = require "editor.upkeep"

---@type table<string, editor.Command>
local commands = {}

---Asks about unsaved edits, unless `given.unsaved` is the answer: "save" or "discard".
---@param editor editor.Editor
---@param command string
---@param given table
---@return boolean mayLeave
local function settleUnsaved(editor, command, given)
  if given.unsaved == "save" then
    local onward = { command = command, given = { path = given.path } }
    return editor:run("file.save", { onward = onward }) and not editor.question
  end
  if given.unsaved == "discard" or not next(editor:unsaved()) then return true end
  editor.question = {
    text = ("Save your edits to %s?"):format(editor.files.scene.path),
    answers = {
      { label = "Save", command = command, given = { unsaved = "save", path = given.path } },
      { label = "Discard", command = command, given = { unsaved = "discard", path = given.path } },
      { label = "Cancel" },
    },
  }
  return false
end

---Asks first if a save would drop comments.
---@param editor editor.Editor
---@param onward? { command: string, given: table } what the save was asked for
---@return boolean isAsking
local function askAboutComments(editor, onward)
  local lines = {}
  for _, name in ipairs { "scene", "game" } do
    local file = editor.files[name]
    local lost = file:commentsLostBy(editor.history.current[name])
    if lost[1] then
      local amount = lost[2] and ("%d comments, such as"):format(#lost) or "this comment"
      lines[#lines + 1] = ("Saving %s would drop %s:\n%s"):format(
        file.path,
        amount,
        lost[1]:match("^" .. (".?"):rep(80) .. "[\128-\191]*")
      )
    end
  end
  editor.question = lines[1]
      and {
        text = table.concat(lines, "\n"),
        answers = {
          { label = "Save anyway", command = "file.save", given = { dropComments = true, onward = onward } },
          { label = "Cancel" },
        },
      }
    or editor.question
  return lines[1] ~= nil
end

commands["file.save"] = {
  title = "Save",
  keys = { "ctrl+s" },
  run = function(editor, given)
    if upkeep.followOwnFiles(editor) then return end
    if not given.dropComments and askAboutComments(editor, given.onward) then return end
    local version, world = editor.history.current, editor.stage.world
    local isNewGame = not editor.files.game.text and not editor.files.scene.text
    editor.files.scene:save(world, version.scene)
    if isNewGame or version.game ~= editor.files.game.value then
      editor.files.game:save(world, version.game)
    end
    editor.backedUp, editor.diskFault = nil, nil
    upkeep.backUp(editor)
    editor:say("Saved " .. editor.files.scene.path)
    if given.dropComments and given.onward then editor:run(given.onward.command, given.onward.given) end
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
  needs = needs.editing,
  run = function(editor, given)
    if not given.path then return paths.ask(editor, "file.saveAs", "Save the scene as", nextScene(editor)) end
    local path, files = scenePath(given.path), editor.files
    if path == files.scene.path then return editor:run("file.save") end
    if not paths.confirm(editor, "file.saveAs", path, given) then return end
    local isNewGame = not files.game.text and not files.scene.text
    files.scene:saveAs(editor.stage.world, path, editor.history.current.scene)
    if isNewGame then
      editor:commit("Start with " .. path, { game = layout.with(editor.history.current.game, "scene", path) })
    end
    editor:run("file.save")
    upkeep.startRecovery(editor)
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
    if not settleUnsaved(editor, "file.open", given) then return end
    local isSame = path == editor.files.scene.path
    if isSame then recovery:keep(editor.stage.world, {}) end
    editor:load(path)
    if not isSame then recovery:keep(editor.stage.world, {}) end
  end,
}

commands["file.quit"] = {
  title = "Quit",
  keys = { "ctrl+q" },
  run = function(editor, given)
    -- Another question may be about work that is not safe yet.
    if editor.question or not settleUnsaved(editor, "file.quit", given) then return end
    editor.recovery:keep(editor.stage.world, {})
    editor.hasQuit = true
  end,
}

---@param editor editor.Editor
---@param scene table another version, read afresh
---@return editor.Key[] selection those that have the same ids in it
local function carrySelection(editor, scene)
  local outline, selection = Outline.new(scene), {}
  for _, key in ipairs(editor.selection) do
    local entry = editor.outline.byUid[key]
    entry = entry and outline.byId[entry.node.id]
    selection[#selection + 1] = entry and entry.uid
  end
  return selection
end

commands["file.takeTheirs"] = {
  run = function(editor, given)
    local file = editor.files[given.file]
    local ok, fault = pcall(function()
      local read = file:parse(given.text)
      if given.file == "game" then editor.stage:show(editor.outline, read) end
    end)
    editor.diskFault = not ok and tostring(fault) or nil
    if not ok then error(fault, 0) end
    file:adopt(given.text)
    local selection = given.file == "scene" and carrySelection(editor, file.value) or nil
    editor:commit(
      "Reload " .. file.path,
      { [given.file] = file.value, selection = selection, mayBreak = true }
    )
    if editor.play then editor.play:revise(file.path, given.text) end
  end,
}

commands["file.keepMine"] = {
  run = function(editor, given)
    local file = editor.files[given.file]
    -- A broken file has no value to take, but is still to be replaced.
    if not pcall(DiskFile.adopt, file, given.text) then file.text = nil end
  end,
}

commands["file.recover"] = {
  run = function(editor)
    local change = {}
    for name, text in pairs(editor.recovery:find() or {}) do
      change[name] = editor.files[name]:parse(text)
    end
    editor:commit("Recover", { scene = change.scene, game = change.game, mayBreak = true })
    editor.view:survey(editor.stage.world)
  end,
}

commands["file.discardRecovery"] = { run = function(editor) editor.recovery:keep(editor.stage.world, {}) end }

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
