-- `tumble edit`: opens the editor.

local USAGE = [[
usage: tumble edit PATH

Opens a game folder's first scene, or a scene file, in the editor. A scene that does not exist yet is made by
the first save. In the editor, Ctrl+P lists every command with its keys.]]

---@param message string
---@param status integer
---@return integer status
local function refuse(message, status)
  io.stderr:write("tumble edit: ", message, "\n")
  return status
end

---@type tumble.Command
return {
  summary = "opens a game folder or a scene file in the editor",
  usage = USAGE,
  main = function(arguments)
    if #arguments ~= 1 or arguments[1]:find("^%-") then
      return refuse("give the PATH of one game folder or scene file", 2)
    end
    local isFound, missing = pcall(require "editor.locate", arguments[1])
    if not isFound then return refuse(missing, 2) end
    local isOpen, editor = pcall(require("editor.editor").open, arguments[1])
    if not isOpen then return refuse(tostring(editor), 1) end
    local app, reason = require("editor.app").open(editor)
    if app then app:run() end
    editor:close()
    return app and 0 or refuse((tostring(reason):gsub(" Use %-%-headless.*", "")), 2)
  end,
}
