-- Lua that is typed in, run against the world on show.
local Run = require "editor.play.run"
local describe = require "editor.play.describe"
local realTime = require "tumble.ffi.real_time"
local reference = require "editor.play.reference"

local STEPPERS = { step = true, stepUntil = true, hold = true }
local PATIENCE = 0.25 -- seconds between the chances to stop a long run of ticks

---Calls a function while some of the world's methods are replaced.
---@param world tumble.World
---@param methods table<string, function>
---@param body function
---@param ... any
---@return any[] results as from `pcall`
local function callWith(world, methods, body, ...)
  function methods.destroy() error("The editor needs this world. Stop ends the game.", 0) end
  for name, method in pairs(methods) do
    rawset(world, name, method)
  end
  local results = { pcall(body, ...) }
  for name in pairs(methods) do
    rawset(world, name, nil)
  end
  return results
end

---Ticks belong to the timeline. A line that only asks for some moves along it, and is no deed of its own.
---@param editor editor.Editor
---@param code string
---@param method string
---@return any[] results as from `pcall`
local function stepPlay(editor, code, method)
  local play = editor.play --[[@as editor.Play]]
  local world, began = play.world, realTime()
  if method == "hold" and play:isRewound() then error("The recording has the input. Take over first.", 0) end
  local stepWorld, askAt = world.step, began + PATIENCE
  local function step(_, count)
    world:_refuseFromScript("step")
    -- The world's own method refuses a count that is not a whole number.
    if count ~= nil and (type(count) ~= "number" or count % 1 ~= 0 or count < 0) then
      stepWorld(world, count)
    end
    for _ = 1, count or 1 do
      -- A checkpoint must have the world's own methods.
      local destroy = world.destroy
      rawset(world, "step", nil)
      rawset(world, "destroy", nil)
      play:step()
      rawset(world, "step", step)
      rawset(world, "destroy", destroy)
      local isStopped = false
      if editor.interrupted and realTime() > askAt then
        isStopped = editor.interrupted("The console", realTime() - began)
        askAt = realTime() + PATIENCE
      end
      if play.fault or world.hasQuit or isStopped then
        error(("Stopped at tick %d."):format(play.run.tick), 0)
      end
    end
  end
  play.isRunning = false
  return callWith(
    world,
    { step = step },
    assert(world:_scripting().modules:compile(code, "=console", play.run.scope))
  )
end

---@param editor editor.Editor
---@param code string
---@return any[] results as from `pcall`
local function performInPlay(editor, code)
  local play = editor.play --[[@as editor.Play]]
  local function step() error("To run ticks, give world:step, stepUntil or hold a line of its own.", 0) end
  return callWith(
    play.world,
    { step = step, advance = step, hold = step },
    play.perform,
    play,
    { code = code }
  )
end

---@param editor editor.Editor
---@param code string
---@param output fun(...)
local function runOnStage(editor, code, output)
  local world = editor.stage.world
  local scope, before = Run.scopeFor(world), world:hash()
  scope.print, scope.editor = output, editor
  local version = editor.history.current
  local results = callWith(world, {}, assert(world:_scripting().modules:compile(code, "=console", scope)))
  local isSame = version == editor.history.current and world == editor.stage.world and not editor.preview
  if isSame and world:hash() ~= before then
    editor.stage:invalidate()
    editor:show(version)
    editor:say("That changed the world, and has been put back. Play first, or use editor:run.", true)
  end
  if not results[1] then error(results[2], 0) end
  if results[2] ~= nil then output(unpack(results, 2, table.maxn(results))) end
end

---@param editor editor.Editor
---@param typed string a statement or an expression, with `world`, `selected` and `tumble` in scope
return function(editor, typed)
  editor:say("> " .. typed)
  local function output(...) editor:say(describe(...)) end
  local _, entity = editor:primary()
  local isExpression = load("return " .. typed) ~= nil
  local code = isExpression and "return " .. typed or typed
  if entity and typed:find("selected") then
    code = ("local selected = %s %s"):format(reference.code(entity.id), code)
  end
  local play = editor.play
  if not play then return runOnStage(editor, code, output) end
  if isExpression and not typed:find("[({\"']") then
    -- With no call in it, it changes nothing, and so is no part of the run.
    local results = { play.run:perform(code) }
    if not results[1] then error(results[2], 0) end
    return output(results[2])
  end
  if play.goal then error("Wait until the timeline has got there.", 0) end
  local method = typed:gsub("%s*%-%-[^()]*$", ""):match("^%s*world%s*:%s*(%a+)%s*%b()[%s;]*$")
  play.run.onPrint = output
  local ok, results = pcall(STEPPERS[method] and stepPlay or performInPlay, editor, code, method)
  play.run.onPrint = nil
  if not ok then error(results, 0) end
  -- A line that fails is no part of the run, so what it did first is taken back.
  if not results[1] and not STEPPERS[method] then play:straighten() end
  if not results[1] then error((tostring(results[2]):gsub("^console:%d+: ", "")), 0) end
  if results[2] ~= nil then output(unpack(results, 2, table.maxn(results))) end
end
