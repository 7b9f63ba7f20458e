-- The comments that a file would lose by being written again.
local parse = require "editor.json.parse"

local comments = {}

---@param style editor.Style of the file as it is
---@param text string that is to take its place
---@return string[]
function comments.lost(style, text)
  local lost, kept = {}, {}
  for _, comment in ipairs(select(2, parse(text)).comments) do
    comment = comment:gsub("%s+", " ")
    kept[comment] = (kept[comment] or 0) + 1
  end
  for _, comment in ipairs(style.comments) do
    comment = comment:gsub("%s+", " ")
    kept[comment] = (kept[comment] or 0) - 1
    if kept[comment] < 0 then table.insert(lost, comment) end
  end
  return lost
end

---@param path string
---@param lost string[]
---@return string? warning nil if none is lost
function comments.warning(path, lost)
  if not lost[1] then return nil end
  local amount = lost[2] and ("%d comments, such as"):format(#lost) or "this comment"
  local start = lost[1]:match("^" .. (".?"):rep(80) .. "[\128-\191]*")
  return ("Saving %s would drop %s:\n%s"):format(path, amount, start)
end

return comments
