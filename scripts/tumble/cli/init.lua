-- The `tumble` program: picks a command and turns its outcome into an exit status.
local commands = require "tumble.cli.commands"
local errors = require "tumble.ffi.errors"
local tumble = require "tumble"

local HELP = { ["--help"] = true, ["-h"] = true }

---@return string
local function overview()
  local lines = { "usage: tumble COMMAND [ARGUMENT...]", "" }
  for _, name in ipairs(commands.names) do
    table.insert(lines, ("  %-6s %s"):format(name, commands.get(name).summary))
  end
  return table.concat(lines, "\n")
    .. "\n\n`tumble COMMAND --help` says more, and `tumble --version` gives the version.\n"
end

---What follows the file of `tumble lua` is that file's own.
---@param name string
---@param arguments string[]
---@return boolean
local function asksForHelp(name, arguments)
  for i = 1, name == "lua" and 1 or #arguments do
    if HELP[arguments[i]] then return true end
  end
  return false
end

---@param words string[] with the program's own name at 0
---@return integer status
return function(words)
  local name, arguments = words[1], { unpack(words, 2) }
  if name == "help" and arguments[1] then
    name, arguments = arguments[1], { "--help" }
  end
  if name == "--version" or name == "help" or HELP[name] then
    io.stdout:write(name == "--version" and "tumble " .. tumble.version .. "\n" or overview())
    return 0
  end
  if name == nil or errors.nearest(name, commands.names) ~= name then
    local known = name and name:find("^%-") and { "--help", "--version" } or commands.names
    io.stderr:write(
      name and ('tumble: no command "%s"%s\n'):format(name, errors.options(name, known)) or overview()
    )
    return commands.WRONG_CALL
  end
  if asksForHelp(name, arguments) then
    io.stdout:write((commands.get(name).usage:gsub("\n*$", "\n", 1)))
    return 0
  end
  return commands.get(name).main(arguments)
end
