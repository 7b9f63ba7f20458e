-- Where this system keeps a user's files.
local ffi = require "ffi"
local C = require("tumble.ffi.library").C

local KINDS = { data = C.TB_USER_DATA, state = C.TB_USER_STATE }

---@param kind "data"|"state" what the user would miss, or what a program keeps between its runs
---@return string? folder nil if the user has no home
return function(kind)
  local folder = C.tb_user_folder(KINDS[kind])
  return folder ~= nil and ffi.string(folder) or nil
end
