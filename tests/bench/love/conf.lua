function love.conf(t)
  for name in pairs(t.modules) do
    t.modules[name] = false
  end
  t.modules.physics = true
  t.window = nil
end
