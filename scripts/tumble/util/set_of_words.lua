---@param words string with spaces between them
---@return table<string, boolean>
return function(words)
  local set = {}
  for word in words:gmatch("%S+") do
    set[word] = true
  end
  return set
end
