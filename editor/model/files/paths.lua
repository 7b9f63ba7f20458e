-- The names of files that the editor is asked to make.
local authoring = require "tumble.ffi.authoring"
local copy = require "tumble.util.shallow_copy"
local disk = require "editor.model.files.disk"
local system = require "tumble.ffi.system"
local textFile = require "tumble.ffi.text_file"

local paths = {}

---Asks for a path, and runs the command again with it.
---@param editor editor.Editor
---@param command string
---@param text string
---@param suggestion string
function paths.ask(editor, command, text, suggestion)
  local answers = { { label = "OK", command = command }, { label = "Cancel" } }
  editor.question = { text = text, field = "path", typed = suggestion, answers = answers }
end

---Raises an error unless it names a file in the game's folder.
---@param path string
---@param ending string added if it is missing
---@return string
function paths.within(path, ending)
  path = textFile.tidyPath(path)
  if system.isAbsolute(path) or ("/" .. path .. "/"):find("/%.%./") or not path:find("[^/]$") then
    error(('"%s" must name a file within the game\'s folder'):format(path), 0)
  end
  -- One spelling for each file, so that those that are open can be told from the rest.
  path = path:gsub("[^/]*/", { ["./"] = "", ["/"] = "" })
  return path:sub(-#ending) == ending and path or path:gsub("%.%w+$", "") .. ending
end

---@param editor editor.Editor
---@param path string
---@return boolean
function paths.exists(editor, path) return authoring.stamp(editor.root .. "/" .. path) ~= 0 end

---Asks before a file is replaced, and keeps a copy of it once the answer is yes. That answer is `given.replace`: the
---bytes that it was about, or true for any.
---@param editor editor.Editor
---@param command string
---@param path string
---@param given table
---@param warning? string in place of the usual one
---@return boolean mayWrite
---@return string? bytes that may go
function paths.confirm(editor, command, path, given, warning)
  local bytes = disk.read(editor.root .. "/" .. path)
  if not bytes then return true end
  if given.replace == true or given.replace == bytes then
    disk.keepCopy(editor, path, bytes, "the old")
    return true, bytes
  end
  given = copy(given)
  given.replace = bytes
  editor.question = {
    text = warning or path .. " exists already.",
    answers = {
      { label = "Cancel" },
      { label = "Replace it, and keep a copy", command = command, given = given },
    },
  }
  return false
end

---@param name string
---@return string stem a name that is safe for a file
function paths.stem(name) return (name:match("[^/]*$"):gsub("%.%w+$", ""):gsub("[^%w\128-\255_-]+", "_")) end

return paths
