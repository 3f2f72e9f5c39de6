-- Click to send a follower; right-click to throw it.
--   love runtimes/love LIBRARY HEADER EXPORT [--trace]
-- With --trace there is no window: it prints one trip's positions as bits.
local ffi = require("ffi")
local hg, graph, follower, tick, profile
local trail, owed = {}, 0

local function check(status)
  if status ~= hg.HG_OK then error(ffi.string(hg.hg_last_error()), 2) end
end

local function declare(header)
  local lines = {}
  for line in io.lines(header) do
    if not (line:match("^#") or line:match("/%* C%+%+ %*/")) then lines[#lines + 1] = line end
  end
  ffi.cdef(table.concat(lines, "\n"))
end

local function trace()
  check(hg.hg_follower_set_target(follower, 740, 160))
  for i = 0, 1199 do
    if i == 200 then check(hg.hg_follower_place(follower, 520, 400, 120, -300)) end
    check(hg.hg_follower_step(follower, graph, tick))
    local bits = ffi.new("uint64_t[2]")
    ffi.copy(bits, tick, 16)
    print(bit.tohex(bits[0]) .. " " .. bit.tohex(bits[1]) .. " " .. tick.buttons)
  end
  love.event.quit(tick.state == hg.HG_STATE_ARRIVED and 0 or 1)
end

function love.load(arguments)
  declare(arguments[2])
  hg = ffi.load(arguments[1])
  local graph_out, follower_out = ffi.new("HgGraph *[1]"), ffi.new("HgFollower *[1]")
  check(hg.hg_graph_load(arguments[3], "runner", graph_out))
  graph = ffi.gc(graph_out[0], hg.hg_graph_free)
  check(hg.hg_follower_new(graph, 72, 432, follower_out))
  follower = ffi.gc(follower_out[0], hg.hg_follower_free)
  tick, profile = ffi.new("HgTick"), ffi.new("HgProfile")
  check(hg.hg_graph_profile(graph, profile))
  if arguments[4] == "--trace" then trace() end
end

function love.update(seconds)
  owed = owed + math.min(seconds, 0.25) * profile.tick_rate
  while owed >= 1 do
    check(hg.hg_follower_step(follower, graph, tick))
    if tick.velocity_x ~= 0 or tick.velocity_y ~= 0 then trail[#trail + 1] = { tick.x, tick.y } end
    owed = owed - 1
  end
end

function love.mousepressed(x, y, button)
  if button == 1 then
    check(hg.hg_follower_set_target(follower, x, y))
  else
    check(hg.hg_follower_place(follower, tick.x, tick.y, x - tick.x, -300))
  end
end

function love.draw()
  love.graphics.points(trail)
  love.graphics.rectangle("fill", tick.x - profile.width / 2, tick.y - profile.height, profile.width, profile.height)
  love.graphics.print("Click to send the follower; right-click to throw it.", 16, 16)
end
