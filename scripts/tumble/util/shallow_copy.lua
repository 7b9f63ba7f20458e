---@param items table
---@return table
return function(items)
  local result = {}
  for key, item in pairs(items) do
    result[key] = item
  end
  return result
end
