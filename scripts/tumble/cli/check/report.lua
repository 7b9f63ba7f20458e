-- The faults that a check has found, each once, as `file:line: message`.

---@class tumble.check.Report
---@field private faults { file: string, line: integer, text: string }[]
---@field private seen table<string, boolean>
local Report = {}
Report.__index = Report

---@return tumble.check.Report
function Report.new() return setmetatable({ faults = {}, seen = {} }, Report) end

---@param file string
---@param line integer
---@param message string
function Report:add(file, line, message)
  local text = ("%s:%d: %s"):format(file, line, message)
  -- A prefab's fault is shown for one of its uses.
  local identity = text:gsub("; used by .*", "")
  if not self.seen[identity] then table.insert(self.faults, { file = file, line = line, text = text }) end
  self.seen[identity] = true
end

---@param file string to blame for any fault that names none
---@param faults? string one a line, from the runtime
function Report:adopt(file, faults)
  for fault in (faults or ""):gmatch("[^\n]+") do
    fault = fault:gsub("; used by spawn.*", ""):gsub("^spawn.-: ", "")
    local named, line, message = fault:match("^(.-):(%d+): (.*)")
    self:add(named or file, tonumber(line) or 1, message or fault)
  end
end

---@return string[] lines by file and line
function Report:lines()
  table.sort(self.faults, function(a, b)
    if a.file ~= b.file then return a.file < b.file end
    return a.line < b.line or a.line == b.line and a.text < b.text
  end)
  local lines = {}
  for i, fault in ipairs(self.faults) do
    lines[i] = fault.text
  end
  return lines
end

return Report
