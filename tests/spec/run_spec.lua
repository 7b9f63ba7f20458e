local Sandbox = require "tests.spec.support.sandbox"
local tumble = require "tumble"

describe("tumble run", function()
  local box

  -- A ball over a floor, with a script whose `update` is `body`.
  local function game(body)
    box:write("ball.lua", "return { update = function(self)\n" .. body .. "\nend }")
    box:game {
      { Transform = { x = 480, y = 500 }, Collider2D = { halfW = 480 }, Renderable2D = true },
      {
        Transform = { x = 480, y = 400 },
        RigidBody2D = true,
        Collider2D = { shape = "circle" },
        Renderable2D = true,
        Script = { path = "ball.lua" },
      },
    }
  end

  local function hashAfter(ticks, seed)
    local world = tumble.load(box.folder, { seed = seed })
    world:step(ticks)
    local hash = world:hash()
    world:destroy()
    return hash .. "\n"
  end

  before_each(function()
    box = Sandbox.new()
    game("self.entity.RigidBody2D.vx = math.random(-100, 100)")
  end)

  after_each(function() box:remove() end)

  it(
    "prints nothing when all is well",
    function() assert.same({ status = 0, stdout = "", stderr = "" }, box:run(". --headless --ticks 30")) end
  )

  it("prints the same hash in every process, and another for another seed", function()
    local expected = hashAfter(90, 7)
    assert.equal(expected, box:run(". --headless --ticks 90 --seed 7 --hash").stdout)
    assert.equal(expected, box:run("--hash --seed=7 --ticks=90 --headless scene.json").stdout)
    assert.not_equal(expected, hashAfter(90, 8))
    assert.equal(hashAfter(90, 8), box:run(". --headless --ticks 90 --seed 8 --hash").stdout)
  end)

  it("runs 600 ticks headless, and one for a screenshot, unless told otherwise", function()
    assert.equal(hashAfter(600), box:run(". --headless --hash").stdout)
    assert.equal(hashAfter(1), box:run(". --screenshot a.png --hash").stdout)
    assert.equal(hashAfter(0), box:run(". --screenshot a.png --ticks 0 --hash").stdout)
  end)

  it("reaches the same state when it draws", function()
    assert.equal(hashAfter(40), box:run(". --screenshot a.png --ticks 40 --hash").stdout)
    local played =
      box:shell('SDL_VIDEODRIVER=offscreen timeout 60 "$TUMBLE" run . --seed 1 --ticks 40 --hash')
    assert.same({ 0, hashAfter(40) }, { played.status, played.stdout })
  end)

  it("maps SDL and OpenGL only when it draws", function()
    game('io.write(io.open("/proc/self/maps"):read("*a"))')
    local headless, drawn = box:run(". --headless --ticks 1").stdout, box:run(". --screenshot a.png").stdout
    assert.matches("libtumble%.so", headless)
    for _, library in ipairs { "libSDL2", "libEGL", "libGL", "libtumble_player" } do
      assert.matches(library, drawn)
      assert.not_matches(library, headless)
    end
  end)

  for _, mode in ipairs { "--headless", "--screenshot a.png" } do
    it("exits with 1 and names the line of a script's error with " .. mode, function()
      game('if self.world.tick > 3 then error("out of cheese") end')
      local result = box:run(". --ticks 10 --hash " .. mode)
      assert.same({ 1, "" }, { result.status, result.stdout })
      assert.matches("ball%.lua:2: out of cheese", result.stderr)
    end)
  end

  it("shows the calls that led to a script's error", function()
    game("local function eat()\nerror('no cheese')\nend\neat()")
    for _, mode in ipairs { "--headless", "--screenshot a.png" } do
      assert.matches("no cheese\n  at ball.lua:3 in eat\n  at ball.lua:5\n$", box:run(". " .. mode).stderr)
    end
  end)

  it("exits with 1 and names the field of a fault in a scene", function()
    box:game { { Collider2D = { radus = 1 } } }
    local result = box:run(". --headless")
    assert.equal(1, result.status)
    assert.matches("Collider2D%.radus", result.stderr)
  end)

  for _, case in ipairs {
    { "", "give the PATH" },
    { ". scene.json", '"scene.json" is a second' },
    { "nowhere --headless", "nowhere: No such file" },
    { "/usr --headless", "has no game.json" },
    { ". --fast", "no option --fast" },
    { ". --headless=yes", "--headless takes no value" },
    { ". --debug=all", '--debug needs "over" or "only", not "all"' },
    { ". --ticks", "--ticks needs a whole number" },
    { ". --ticks -1", 'not "-1"' },
    { ". --seed 1.5", "--seed needs a whole number" },
    { ". --record --hash", "--record needs a file name" },
    { ". --headless --record no/such/file", "cannot write no/such/file" },
    { ". --headless --record game.json", "game.json exists and is not a recording" },
    { ". --screenshot --hash", "ends in .png" },
    { ". --screenshot no/such/folder.png", "cannot write no/such/folder.png" },
    { ".", "there is no display. Use --headless" },
  } do
    it(("exits with 2 for the call `run %s`"):format(case[1]), function()
      local result = box:run(case[1])
      assert.same({ 2, "" }, { result.status, result.stdout })
      assert.matches(case[2], result.stderr, 1, true)
    end)
  end
end)
