-- The program's commands, and what those that work on a game's folder share.
local errors = require "tumble.ffi.errors"

---@class tumble.Command
---@field summary string
---@field usage string
---@field main fun(arguments: string[]): integer the exit status

local commands = {
  names = { "new", "run", "edit", "test", "check", "pack", "replay", "lua", "path" },
  GAME_FAULT = 1,
  WRONG_CALL = 2,
}

---@param name string
---@return tumble.Command
function commands.get(name) return require("tumble.cli.commands." .. name) end

---@param command string
---@param message any
---@param status? integer a wrong call's
---@return integer status
function commands.refuse(command, message, status)
  io.stderr:write(("tumble %s: %s\n"):format(command, message))
  return status or commands.WRONG_CALL
end

---Reads a call that has one path and some options.
---@param arguments string[]
---@param pathName string as the usage has it
---@param takesValue table<string, boolean> by option
---@return table? given the `path`, and each option's value or true
---@return string? fault
function commands.parse(arguments, pathName, takesValue)
  local given, index = {}, 1
  while arguments[index] do
    local word = arguments[index]
    local option, value = word:match("^%-[^=]*"), word:match("=(.*)")
    if not option then
      if given.path then return nil, ('one %s is enough, but "%s" is a second'):format(pathName, word) end
      given.path = word
    elseif takesValue[option] == nil then
      return nil, "there is no option " .. option .. errors.options(option, errors.namesIn(takesValue))
    elseif takesValue[option] then
      index = value and index or index + 1
      given[option] = value or arguments[index]
      if (given[option] or "") == "" then return nil, option .. " needs a value" end
    else
      if value then return nil, option .. " takes no value" end
      given[option] = true
    end
    index = index + 1
  end
  if (given.path or "") == "" then return nil, "give the " .. pathName end
  return given
end

return commands
