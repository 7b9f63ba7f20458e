-- `tumble path`: tells another LuaJIT where the runtime is.
local commands = require "tumble.cli.commands"
local library = require "tumble.ffi.library"

local USAGE = [[
usage: tumble path

Prints the LUA_PATH with which any LuaJIT can require "tumble":

  LUA_PATH=$(tumble path) busted --lua=luajit]]

---@type tumble.Command
return {
  summary = 'prints where another LuaJIT finds "tumble"',
  usage = USAGE,
  main = function(arguments)
    if arguments[1] then return commands.refuse("path", "it takes no arguments") end
    print(("%s/?.lua;%s/?/init.lua;;"):format(library.folder, library.folder))
    return 0
  end,
}
