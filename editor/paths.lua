-- The names of files that the editor is asked to make.
local authoring = require "tumble.ffi.authoring"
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
  if path:find("^/") or ("/" .. path .. "/"):find("/%.%./") or not path:find("[^/]$") then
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

---Asks before a file is replaced, unless `given.replace` is the answer.
---@param editor editor.Editor
---@param command string
---@param path string
---@param given table
---@return boolean mayWrite
function paths.confirm(editor, command, path, given)
  if given.replace or not paths.exists(editor, path) then return true end
  editor.question = {
    text = path .. " exists already.",
    answers = {
      { label = "Cancel" },
      { label = "Replace it", command = command, given = { path = path, replace = true } },
    },
  }
  return false
end

---@param name string
---@return string stem a name that is safe for a file
function paths.stem(name) return (name:match("[^/]*$"):gsub("%.%w+$", ""):gsub("[^%w\128-\255_-]+", "_")) end

return paths
