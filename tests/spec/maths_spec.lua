local scratch = require "tests.spec.support.scratch"

local DIGEST = "tests/spec/support/maths_digest.lua"

local function digest(environment, ...)
  local status, output, messages = scratch.tumble({ "lua", DIGEST, ... }, environment)
  assert.same({ 0, "" }, { status, messages })
  return output
end

describe("the maths of scripts", function()
  it("keeps exact results exact, whether it folds, interprets or compiles them", function()
    local cases = [[
      2^53=9007199254740992 10^3=1000 10^15=1e15 10^22=1e22 0.5^2=0.25 2^-1074=5e-324 3^20=3486784401 9^0.5=3
      (-2)^3=-8 (-1)^(1/0)=1 0^0=1 (0/0)^0=1 1^(0/0)=1 0^-1=1/0 (-0)^-1=-1/0 (-0)^3=-0 (-0)^2=0 (-8)^0.5=0/0 2^1024=1/0
      log10(1000)=3 log10(1e15)=15 log10(0.001)=-3 log(8,2)=3 log(1)=0 log(0)=-1/0 log(-1)=0/0 exp(0)=1 exp(-1/0)=0
      exp(1000)=1/0 sin(0)=0 sin(-0)=-0 sin(pi/2)=1 cos(0)=1 cos(pi)=-1 tan(-0)=-0 sin(1/0)=0/0 cos(0/0)=0/0 asin(1)=pi/2
      acos(1)=0 acos(-1)=pi acos(2)=0/0 atan(1)=pi/4 atan(-1/0)=-pi/2 atan2(0,-1)=pi atan2(-0,-1)=-pi atan2(-0,1)=-0
      atan2(1,0)=pi/2 tanh(1/0)=1 sinh(-0)=-0 cosh(0)=1]]
    local function spell(code) return ("%.17g"):format(setfenv(assert(loadstring(code)), math)()) end
    for expression, exact in cases:gmatch("(%S+)=(%S+)") do
      local expected, unfolded = spell("return " .. exact), expression:gsub("^(.*)^(.*)$", "pow(%1, %2)")
      assert.equal(expected, spell("return " .. expression), expression)
      assert.equal(expected, spell("return " .. unfolded), unfolded)
      assert.equal(
        expected,
        spell(("local r for _ = 1, 1100 do r = %s end return r"):format(unfolded)),
        unfolded
      )
    end
    for power = 0, 22 do
      assert.equal(tonumber("1e" .. power), 10 ^ power)
      assert.equal(power, math.log10(10 ^ power))
    end
  end)

  it(
    "gives the same bits compiled and interpreted",
    function() assert.equal(digest(), digest(nil, "interpreted")) end
  )

  it(
    "gives the same bits without FMA #linux",
    function() assert.equal(digest(), digest("GLIBC_TUNABLES=glibc.cpu.hwcaps=-FMA,-AVX2")) end
  )

  it("gives the same bits under the system's luajit #linux", function()
    local utils = require "pl.utils"
    local command = "LUA_PATH=$(%s path) %s luajit " .. DIGEST .. " interpreted"
    local _, _, output, messages =
      utils.executeex(command:format(utils.quote_arg(require("tumble").program), scratch.hostEnvironment()))
    assert.same({ digest(), "" }, { output, messages })
  end)
end)
