-- `tumble edit`: opens the editor.
local commands = require "tumble.cli.commands"

local USAGE = [[
usage: tumble edit PATH

Opens a game folder's first scene, or a scene file, in the editor. A scene that does not exist yet is made by
the first save. In the editor, Ctrl+P lists every command with its keys.]]

---@type tumble.Command
return {
  summary = "opens a game folder or a scene file in the editor",
  usage = USAGE,
  main = function(arguments)
    if #arguments ~= 1 or arguments[1]:find("^%-") then
      return commands.refuse("edit", "give the PATH of one game folder or scene file")
    end
    local isFound, missing = pcall(require "editor.model.files.locate", arguments[1])
    if not isFound then return commands.refuse("edit", missing) end
    local isOpen, editor = pcall(require("editor.editor").open, arguments[1])
    if not isOpen then return commands.refuse("edit", tostring(editor), 1) end
    local app, reason = require("editor.app").open(editor)
    if app then app:run() end
    editor:close()
    return app and 0 or commands.refuse("edit", (tostring(reason):gsub(" Use %-%-headless.*", "")))
  end,
}
