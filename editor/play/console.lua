-- Lua that is typed in, run against the world on show.
local Run = require "editor.play.run"
local describe = require "editor.play.describe"
local reference = require "editor.play.reference"

---@param editor editor.Editor
---@param code string
---@param output fun(...)
local function runOnStage(editor, code, output)
  local world = editor.stage.world
  local scope, before = Run.scopeFor(world), world:hash()
  scope.print, scope.editor = output, editor
  local version = editor.history.current
  local results = { pcall(assert(world._modules:compile(code, "=console", scope))) }
  if version == editor.history.current and world == editor.stage.world and world:hash() ~= before then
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
  play.run.scope.print = output
  if isExpression and not typed:find("[({\"']") then
    -- With no call in it, it changes nothing, and so is no part of the run.
    local results = { play.run:perform(code) }
    if not results[1] then error(results[2], 0) end
    return output(results[2])
  end
  local results = { play:perform { code = code } }
  if results[1] ~= nil then output(unpack(results, 1, table.maxn(results))) end
end
