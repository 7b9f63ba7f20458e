-- The faults and the warnings that a check has found, each once, as `file:line: message`.

---@alias tumble.check.Finding { file: string, line: integer, text: string }

---@class tumble.check.Report
---@field private faults tumble.check.Finding[]
---@field private warnings tumble.check.Finding[] of what a game can ship with
---@field private seen table<string, boolean>
local Report = {}
Report.__index = Report

---@return tumble.check.Report
function Report.new() return setmetatable({ faults = {}, warnings = {}, seen = {} }, Report) end

---@param file string
---@param line integer
---@param message string
---@param isWarning? boolean
function Report:add(file, line, message, isWarning)
  local text = ("%s:%d: %s%s"):format(file, line, isWarning and "warning: " or "", message)
  -- A prefab's fault is shown for one of its uses.
  local identity = text:gsub("; used by .*", "")
  if self.seen[identity] then return end
  self.seen[identity] = true
  table.insert(isWarning and self.warnings or self.faults, { file = file, line = line, text = text })
end

---@param file string to blame for any that names none
---@param messages? string one a line, from the runtime
---@param isWarning? boolean
function Report:adopt(file, messages, isWarning)
  for text in (messages or ""):gmatch("[^\n]+") do
    text = text:gsub("; used by spawn.*", ""):gsub("^spawn.-: ", "")
    local named, line, message = text:match("^(.-):(%d+): (.*)")
    self:add(named or file, tonumber(line) or 1, message or text, isWarning)
  end
end

---@param findings tumble.check.Finding[]
---@return string[] lines by file and line
local function linesOf(findings)
  table.sort(findings, function(a, b)
    if a.file ~= b.file then return a.file < b.file end
    return a.line < b.line or a.line == b.line and a.text < b.text
  end)
  local lines = {}
  for i, finding in ipairs(findings) do
    lines[i] = finding.text
  end
  return lines
end

---@return string[] faults
---@return string[] warnings
function Report:lines() return linesOf(self.faults), linesOf(self.warnings) end

return Report
