-- `tumble lua`: runs a Lua file that may `require "tumble"`.
local textFile = require "tumble.ffi.text_file"

---@type tumble.Command
return {
  summary = 'runs a Lua file that may require "tumble"',
  usage = "usage: tumble lua FILE [ARG...]\n\nRuns FILE with the arguments in `arg` and `...`. It can require the modules beside it.",
  main = function(arguments)
    local path = table.remove(arguments, 1)
    local file = path and io.open(path)
    if not file then
      io.stderr:write(
        path and ("tumble lua: no file %s\n"):format(path) or "usage: tumble lua FILE [ARG...]\n"
      )
      return 2
    end
    file:close()
    arguments[0], _G.arg = path, arguments
    package.path = ("%s;%s?.lua"):format(
      package.path,
      require("tumble.ffi.system").withSlashes(path):match("^.*/") or "./"
    )
    local chunk, fault = textFile.load(path)
    local ok = chunk ~= nil
    if chunk then
      ok, fault = xpcall(chunk, debug.traceback, unpack(arguments))
    end
    if not ok then io.stderr:write(tostring(fault), "\n") end
    return ok and 0 or 1
  end,
}
