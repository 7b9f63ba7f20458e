-- The runtime's Lua modules that a packed game takes along.
local files = require "tumble.util.files"

-- Only the commands that make a game use these, and LuaJIT's tools for machine code and bytecode.
local UNUSED = {
  "^tumble/cli/check/",
  "^tumble/cli/completion/",
  "^tumble/cli/pack/",
  "^tumble/cli/project/",
  "^luajit/jit/dis_",
  "^luajit/jit/dump%.",
  "^luajit/jit/bcsave%.",
}

---@param runtime string
---@param into string
return function(runtime, into)
  for _, file in ipairs(files.list(runtime)) do
    local isUsed = (file:find("^tumble/") or file:find("^luajit/jit/")) ~= nil
    for _, pattern in ipairs(UNUSED) do
      isUsed = isUsed and not file:find(pattern)
    end
    if isUsed then files.copy(runtime .. "/" .. file, into .. "/" .. file) end
  end
end
