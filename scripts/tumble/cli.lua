-- The `tumble` program: picks a command and turns its outcome into an exit status.
local errors = require "tumble.ffi.errors"
local tumble = require "tumble"

---@class tumble.Command
---@field summary string
---@field usage string
---@field main fun(arguments: string[]): integer the exit status

local COMMANDS = { "run", "edit", "replay", "test", "lua", "path" }
local WRONG_CALL = 2

---@param name string
---@return tumble.Command
local function command(name) return require("tumble.commands." .. name) end

---@return string
local function overview()
  local lines = { "usage: tumble COMMAND [ARGUMENT...]", "" }
  for _, name in ipairs(COMMANDS) do
    table.insert(lines, ("  %-6s %s"):format(name, command(name).summary))
  end
  return table.concat(lines, "\n") .. "\n\n`tumble COMMAND --help` says more.\n"
end

---@param arguments string[] with the program's own name at 0
---@return integer status
return function(arguments)
  local name, first = arguments[1], arguments[2]
  if name == "--version" or name == "--help" or name == "-h" or name == "help" then
    io.stdout:write(name == "--version" and "tumble " .. tumble.version .. "\n" or overview())
    return 0
  end
  if name == nil or errors.nearest(name, COMMANDS) ~= name then
    io.stderr:write(
      name and ('tumble: no command "%s"%s\n'):format(name, errors.options(name, COMMANDS)) or overview()
    )
    return WRONG_CALL
  end
  if first == "--help" or first == "-h" then
    io.stdout:write((command(name).usage:gsub("\n*$", "\n", 1)))
    return 0
  end
  return command(name).main({ unpack(arguments, 2) })
end
