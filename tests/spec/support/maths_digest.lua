-- Prints a digest of each inexact function over many arguments: tumble lua maths_digest.lua [interpreted]
require "tumble"
local ffi = require "ffi"

if arg[1] == "interpreted" then
  jit.off()
else
  jit.on()
end

-- Each is compiled afresh, so that it has a loop of its own. x is in (0, 1) and y in (-20, 20).
local LOOP = [[
  local bits, digest, state = ...
  for _ = 1, 20000 do
    state = state * 16807 % 2147483647
    local x = state / 2147483647
    state = state * 16807 % 2147483647
    local y = state / 2147483647 * 40 - 20
    bits.number = EXPRESSION
    digest = (digest * 31 + bits.words[0] + bits.words[1]) % 4294967291
  end
  return digest
]]

local bits = ffi.new("union { double number; uint32_t words[2]; }")
for expression in
  ([[sin(y) cos(y) tan(y) sin(y*1e9) asin(x) acos(x) atan(y) atan2(x,y) sinh(y) cosh(y) tanh(y) exp(y) log(x) log10(x)
    log(x,3) pow(x,y) x^y y^2 y^3 x^0.5 2^y 1.7^2.3+x sin(0.37)*x fmod(y,x) sqrt(x)]]):gmatch("%S+")
do
  local loop = setfenv(assert(loadstring((LOOP:gsub("EXPRESSION", expression)))), math)
  io.write(("%s %08x\n"):format(expression, loop(bits, 0, 1)))
end
