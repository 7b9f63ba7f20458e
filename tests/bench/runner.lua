-- Runs the engines' programs, and keeps count of what fell short.
local Scene = require "tests.bench.scenes.scene"

-- compare.lua sets `tumble`, the program.
local runner = { rounds = tonumber(os.getenv("ROUNDS")) or 3, shortfalls = {}, skipped = {} }

local temporary, compiled = {}, {}

local function temporaryFile()
  table.insert(temporary, os.tmpname())
  return temporary[#temporary]
end

function runner.clean()
  for _, file in ipairs(temporary) do
    os.remove(file)
  end
end

function runner.quote(text) return "'" .. text:gsub("'", [['\'']]) .. "'" end

function runner.output(command)
  local pipe = assert(io.popen(command .. " 2>&1"))
  local output = pipe:read("*a")
  pipe:close()
  return output
end

-- The command that runs one of this folder's Lua programs in Tumble, on one thread.
function runner.inTumble(program, ...) return "TUMBLE_THREADS=1 " .. runner.withThreads(program, ...) end

function runner.withThreads(program, ...)
  return ("%s lua tests/bench/%s.lua %s"):format(
    runner.quote(runner.tumble),
    program,
    table.concat({ ... }, " ")
  )
end

-- The command that runs a scene in one of the C++ programs.
function runner.inEngine(name, flags, scene)
  if not compiled[name] then
    compiled[name] = temporaryFile()
    local command = "c++ -std=c++17 -O2 -DNDEBUG tests/bench/engines/%s.cpp -o %s %s"
    if os.execute(command:format(name, compiled[name], flags)) ~= 0 then
      error(("engines/%s.cpp does not build with %s"):format(name, flags), 0)
    end
  end
  if not scene.file then
    scene.file = temporaryFile()
    Scene.write(scene, scene.file)
  end
  return compiled[name] .. " < " .. scene.file
end

-- A program's last line has these figures, or the first two.
local function measure(command)
  local output, figures = runner.output("LIBGL_ALWAYS_SOFTWARE=1 " .. command), {}
  for word in output:match("([^\n]*)\n?$"):gmatch("%S+") do
    figures[#figures + 1] = tonumber(word)
  end
  if #figures < 2 then error(command .. " failed:\n" .. output, 0) end
  return { cpu = figures[1], check = figures[2], gap = figures[3], wall = figures[4] }
end

-- Runs the commands in turn, so that a busy spell slows them alike. Gives each one's list of results.
function runner.race(commands, rounds)
  local results = {}
  for round = 1, rounds or runner.rounds do
    for i, command in ipairs(commands) do
      results[i] = results[i] or {}
      results[i][round] = measure(command)
    end
  end
  return results
end

-- Details go apart from the tables, which can then be pasted.
function runner.note(pattern, ...) io.stderr:write(pattern:format(...), "\n") end

function runner.expect(holds, pattern, ...)
  if not holds then table.insert(runner.shortfalls, pattern:format(...)) end
end

function runner.skip(what, why)
  runner.note("skipping %s: %s", what, why)
  table.insert(runner.skipped, what)
end

-- In Markdown.
function runner.printTable(headings, rows)
  if not rows[1] then return end
  print("\n| " .. table.concat(headings, " | ") .. " |\n|" .. (" --- |"):rep(#headings))
  for _, row in ipairs(rows) do
    print((("| " .. table.concat(row, " | ") .. " |"):gsub("  |", " |")))
  end
  print()
  io.stdout:flush()
end

return runner
