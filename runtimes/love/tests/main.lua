-- Tests the module, and the example's JSON reader.
--   love runtimes/love/tests LIBRARY
local RUNTIMES = love.filesystem.getSource() .. "/../../"
package.path = RUNTIMES .. "love/?.lua;" .. RUNTIMES .. "love/example/?.lua;" .. package.path

local hopgraph = require("hopgraph")
local Encounter = require("hopgraph_encounter")
local json = require("json")

local EXPORT = RUNTIMES .. "love/example/level.json"
local FERRY = RUNTIMES .. "../examples/ferry.graph.json"
local MILL = RUNTIMES .. "../examples/mill.graph.json"
local MILL_FLOOR = 432 -- It is level from x = 24 to x = 136.
local START_X, START_Y = 64, 480
local FAR_X, FAR_Y = 780, 470

local library
local tests = {}

local function test(name, body)
  table.insert(tests, { name = name, body = body })
end

local function read(path)
  local file = assert(io.open(path, "rb"))
  local text = file:read("*a")
  file:close()
  return text
end

local function equal(actual, expected)
  if actual ~= expected then error(("expected %s, got %s"):format(expected, actual), 2) end
end

local function raises(expected, ...)
  local passed, message = pcall(...)
  if passed or not message:find(expected, 1, true) then
    error(("expected an error with %q, got %s"):format(expected, message), 2)
  end
end

local function load_graph()
  return hopgraph.Graph.load(EXPORT, "enemy")
end

local function exported_graph()
  return json.parse(read(EXPORT)).graphs[1]
end

-- These three come first, because the library is loaded once.
test("a trace has letters, flags and a gap between takes, and needs no library", function()
  local path = os.tmpname()
  local trace = hopgraph.TraceLog.new(path, 50)
  trace:log(0, 1, -2.5, true)
  trace:new_take()
  trace:log(63, 0.125, 3, false, true, 4294967295)
  trace:close()
  local text = read(path)
  os.remove(path)
  equal(text, "tick,buttons,x,y,on_ground,climbing,edge,time\n"
    .. "0,-,1.0000,-2.5000,1,0,,0.0000\n2,LRUDJX,0.1250,3.0000,0,1,4294967295,0.0400\n")
  raises("cannot write the trace", hopgraph.TraceLog.new, path .. "/trace.csv")
end)

test("a trace with no tick rate is timed by the clock", function()
  local path, before = os.tmpname(), love.timer.getTime()
  local trace = hopgraph.TraceLog.new(path)
  trace:log(0, 1, 2, true)
  trace:close()
  local seconds = tonumber(read(path):match("([%d.]+)\n$"))
  os.remove(path)
  equal(before - 0.001 <= seconds and seconds <= love.timer.getTime() + 0.001, true)
end)

test("a missing library says how to build one", function()
  raises("cargo build", hopgraph.load_library, RUNTIMES .. "missing.so")
  hopgraph.load_library(library)
end)

test("each declaration is the header's", function()
  local header = read(RUNTIMES .. "c/include/hopgraph.h"):gsub("/%*.-%*/", ""):gsub("%s", "")
  local declarations = read(RUNTIMES .. "love/hopgraph.lua"):match("%[%[\n(.-)%]%]"):gsub("%b{}", function(fields)
    return (fields:gsub("\n", ""))
  end):gsub(",\n", ",")
  for line in declarations:gmatch("[^\n]+") do
    assert(header:find(line:gsub("%s", ""), 1, true), line)
  end
end)

test("failures raise hopgraph's message", function()
  raises("missing.json", hopgraph.Graph.load, RUNTIMES .. "missing.json", "enemy")
  raises("ogre", hopgraph.Graph.parse, read(EXPORT), "ogre")
  local graph = load_graph()
  raises("4000000000", graph.edge, graph, 4000000000)
end)

test("edges are as the export has them", function()
  local graph, exported = load_graph(), exported_graph()
  for _, entry in ipairs(exported.edges) do
    local edge = graph:edge(entry.id)
    equal(edge.kind, entry.kind)
    equal(edge.ticks, entry.ticks)
    equal(edge.name, entry.name or "")
    local landing = entry.path[#entry.path]
    assert(math.abs(edge.to_x - landing[1]) < 1 and math.abs(edge.to_y - landing[2]) < 1)
  end
end)

test("extra costs and disabled edges change routes", function()
  local graph, edges = load_graph(), exported_graph().edges
  local plain = graph:route_cost(START_X, START_Y, FAR_X, FAR_Y)
  for _, edge in ipairs(edges) do
    graph:set_extra_cost(edge.id, 1000)
  end
  assert(graph:route_cost(START_X, START_Y, FAR_X, FAR_Y) > plain + 1000)
  for _, edge in ipairs(edges) do
    graph:set_enabled(edge.id, false)
  end
  equal(graph:route_cost(START_X, START_Y, FAR_X, FAR_Y), nil)
end)

test("a pilot keeps its graph, and heads for its target until that is cleared", function()
  local pilot = hopgraph.Pilot.new(load_graph())
  collectgarbage()
  equal(pilot:state(), "idle")
  equal(pilot:edge(), nil)
  pilot:set_target(START_X + 40, START_Y)
  equal(pilot:step(START_X, START_Y, 0, 0, true), hopgraph.RIGHT)
  equal(pilot:state(), "walking")
  pilot:clear_target()
  pilot:step(START_X, START_Y, 0, 0, true) -- its last press has yet to act
  equal(pilot:step(START_X, START_Y, 0, 0, true), 0)
  equal(pilot:state(), "idle")
end)

-- Moves a body for each pilot along the mill's floor, 1 px a tick, with no inertia. Returns the x of each, by tick.
local function walk(pilots, start, ticks)
  local paths = {}
  for tick = 1, ticks do
    for index, pilot in ipairs(pilots) do
      local path = paths[index] or { [-1] = start, [0] = start }
      local buttons = pilot:step(path[tick - 1], MILL_FLOOR, (path[tick - 1] - path[tick - 2]) * 60, 0, true)
      path[tick] = path[tick - 1] + (({ [hopgraph.LEFT] = -1, [hopgraph.RIGHT] = 1 })[buttons % 4] or 0)
      paths[index] = path
    end
  end
  return unpack(paths)
end

local function pilot_with(goal, graph)
  local pilot = hopgraph.Pilot.new(graph or hopgraph.Graph.load(MILL, "runner"))
  pilot:set_goal(goal)
  return pilot
end

test("each kind of goal moves a body as it says", function()
  local Goal = hopgraph.Goal
  local function path(goal, start, ticks) return walk({ pilot_with(goal) }, start, ticks) end
  for _, start in ipairs({ 70, 130 }) do
    local last = path(Goal.reach({ 60, MILL_FLOOR }, 20, 40), start, 200)[200]
    assert(80 <= last and last <= 100, last)
  end
  assert(math.abs(path(Goal.reach({ 600, MILL_FLOOR, 110, MILL_FLOOR }), 60, 200)[200] - 110) < 4)
  assert(path(Goal.flee({ 40, MILL_FLOOR }, 50), 60, 20)[20] > 70)
  equal(path(Goal.flee({}, 50), 60, 20)[20], 60)
  local stroll = path(Goal.wander({ 80, MILL_FLOOR }, 40), 80, 900)
  local left, right = math.min(unpack(stroll)), math.max(unpack(stroll))
  assert(right - left > 20 and left > 36 and right < 124)
  for in_sight, is_content in pairs({ [false] = true, [true] = false }) do
    local archer = pilot_with(Goal.reach({ 620, 200 }, 0, 300, in_sight))
    walk({ archer }, 620, 2)
    equal(archer:state() == "arrived", is_content)
  end
end)

test("a patrol goes back and forth more often with a shorter pause", function()
  local function crossings(pause)
    local pilot = pilot_with(hopgraph.Goal.patrol({ 50, MILL_FLOOR, 110, MILL_FLOOR }))
    pilot:set_pause(pause)
    local path, count = walk({ pilot }, 60, 900), 0
    for tick = 1, #path do
      if (path[tick] > 80) ~= (path[tick - 1] > 80) then count = count + 1 end
    end
    return count
  end
  assert(crossings(2) >= 3 and crossings(0) >= 2 * crossings(2))
end)

test("pilots with a spacing rest apart, and a temperament holds one back", function()
  local graph, goal = hopgraph.Graph.load(MILL, "runner"), hopgraph.Goal.reach({ 120, MILL_FLOOR }, 0, 40)
  local prompt, slow = pilot_with(goal, graph), hopgraph.Pilot.new(graph)
  for _, pilot in ipairs({ prompt, slow }) do
    pilot:set_spacing(20)
    pilot:set_temperament(1)
  end
  prompt:set_temperament(nil)
  slow:set_goal(goal)
  local first, second = walk({ prompt, slow }, 35, 300)
  assert(first[1] == 36 and second[1] == 35 and math.abs(first[300] - second[300]) >= 20)
end)

test("a goal that is kept follows its list, and setting it makes no garbage", function()
  local prey = { 0, MILL_FLOOR }
  local goal = hopgraph.Goal.reach(prey)
  local pilot = pilot_with(goal)
  collectgarbage("stop")
  local kilobytes = collectgarbage("count")
  for count = 1, 10000 do
    prey[1] = count / 100
    pilot:set_goal(goal)
  end
  kilobytes = collectgarbage("count") - kilobytes
  collectgarbage("restart")
  assert(kilobytes < 40, kilobytes)
  assert(math.abs(walk({ pilot }, 60, 100)[100] - 100) < 4)
end)

test("a goal that makes no sense is refused with the cause", function()
  local Goal = hopgraph.Goal
  local pilot = pilot_with(Goal.reach({ 1, 2 }, 0, math.huge))
  raises("9, is more than its maximum, 8", pilot.set_goal, pilot, Goal.reach({ 1, 2 }, 9, 8))
  raises("a list of x, y", pilot.set_goal, pilot, Goal.patrol({ 1, 2, 3 }))
  raises("a list of x, y", pilot.set_goal, pilot, Goal.reach({ x = 1, y = 2 }))
  raises("item 1", pilot.set_goal, pilot, Goal.patrol({ { 1, 2 }, { 3, 4 } }))
  raises("distance is no number", pilot.set_goal, pilot, Goal.flee({ 1, 2 }))
  raises("must come from", pilot.set_goal, pilot, { 1, 2 })
  raises("the spacing is -1", pilot.set_spacing, pilot, -1)
  raises("the seed is 0.5", pilot.set_temperament, pilot, 0.5)
end)

test("a route's edges join up in the export, and its time is its cost", function()
  local graph, by_id = load_graph(), {}
  local edges, seconds = graph:route(START_X, START_Y, FAR_X, FAR_Y)
  equal(seconds, graph:route_cost(START_X, START_Y, FAR_X, FAR_Y) / 60)
  for _, edge in ipairs(exported_graph().edges) do
    by_id[edge.id] = edge
    graph:set_enabled(edge.id, false)
  end
  assert(#edges > 1)
  for index = 2, #edges do
    equal(by_id[edges[index]].from.node, by_id[edges[index - 1]].to.node)
  end
  equal(graph:route(START_X, START_Y, FAR_X, FAR_Y), nil)
end)

test("places are within their time by route, and only solids hide", function()
  local graph = hopgraph.Graph.load(MILL, "runner")
  local places, is_drawn = graph:places_within(60, MILL_FLOOR, 2), false
  local x, y, seconds = graph:random_place(60, MILL_FLOOR, 3, 2)
  for _, place in ipairs(places) do
    local _, by_route = graph:route(60, MILL_FLOOR, place.x, place.y)
    assert(place.seconds <= 2 and math.abs(by_route - place.seconds) < 0.02)
    is_drawn = is_drawn or (place.x == x and place.y == y and place.seconds == seconds)
  end
  assert(is_drawn and #places > 10 and #graph:places_within(60, MILL_FLOOR, math.huge) > #places)
  x, y = graph:nearest_place(100, 425)
  assert(x == 100 and math.abs(y - MILL_FLOOR) < 0.01)
  equal(graph:is_in_sight(60, 420, 60, 120), true)
  equal(graph:is_in_sight(540, 280, 720, 280), false)
  raises("the time is -1", graph.places_within, graph, 60, MILL_FLOOR, -1)
end)

test("shapes follow the clock, the gates and what is trodden on", function()
  local graph = hopgraph.Graph.load(FERRY, "runner")
  graph:tread(780, 320)
  equal(graph:shape_offset(4), 0)
  graph:set_clock(90)
  equal(graph:shape_offset(1), 120)
  equal(graph:shape_offset(4), nil)
  equal(graph:is_open("rubble"), false)
  graph:set_gate("rubble", true)
  equal(graph:is_open("rubble"), true)
  raises("no gate `red`", graph.set_gate, graph, "red", true)
  raises("whole number", graph.set_clock, graph, -1)
end)

test("a switch is listed, and opens its gate for a while", function()
  local lever = '{"switches": [{"at": [40, 316], "size": [4, 8], "gate": "rubble", "for_ticks": 90}], '
  local graph = hopgraph.Graph.parse(lever .. read(FERRY):sub(2), "runner")
  local it = graph:switches()[1]
  equal(table.concat({ it.x, it.y, it.width, it.height, it.gate, it.for_ticks }, " "), "40 316 4 8 rubble 90")
  equal(graph:shuts_in("rubble"), nil)
  graph:tread(40, 320)
  graph:set_clock(30)
  assert(graph:is_open("rubble") and graph:shuts_in("rubble") == 60)
  raises("no gate `red`", graph.shuts_in, graph, "red")
  local encounter = Encounter.new("{}", { graph }, 1, 40, 320)
  encounter:step()
  assert(encounter:switches()[1].gate == "rubble" and encounter:shuts_in("rubble") >= 89)
end)

test("a pilot at a wall says when it has forced it", function()
  local pilot = hopgraph.Pilot.new(hopgraph.Graph.load(FERRY, "runner"))
  pilot:set_target(650, 320)
  equal(pilot:gate(), nil)
  for tick = 1, 40 do
    pilot:step(568, 320, 0, 0, true)
    equal(pilot:state(), "forcing a gate")
    equal(pilot:gate(), "rubble")
    equal(pilot:forced(), tick == 40 and "rubble" or nil)
  end
end)

test("an encounter has the export's cast, and its scores count what has happened", function()
  local encounter, roles, goals = Encounter.parse(read(RUNTIMES .. "../tests/v1/export.json"), 7), {}, { 0, 0 }
  for agent = 0, encounter:agent_count() - 1 do
    table.insert(roles, encounter:agent(agent).role)
  end
  equal(table.concat(roles, " "), "player guard guard crowd crowd crowd crowd squad squad")
  equal(encounter:objectives()[1].x, 270)
  encounter:step()
  equal(encounter:ball(), 260)
  for _ = 1, 1800 do
    for _, it in ipairs(encounter:step()) do
      equal(it.other ~= nil, it.kind == "hit" or it.kind == "voted")
      local team = it.kind == "scored" and encounter:agent(it.agent).group + 1
      if team then goals[team] = goals[team] + 1 end
    end
  end
  assert(goals[1] + goals[2] > 0)
  equal(table.concat(encounter:scores(), " "), table.concat(goals, " "))
end)

-- The ferry level's wall is in the middle of this island. The guard appears on its right, and the player on its left.
local function siege()
  local playtest = [=[{"spawners": [{"at": [500, 320], "cap": 1, "timer": 1}],
    "patrol_points": [[660, 320], [680, 320]], "islands": [{"at": [460, 260], "width": 240, "height": 70}]}]=]
  local encounter = Encounter.new(playtest, { hopgraph.Graph.load(FERRY, "runner") }, 1, 480, 320)
  encounter:take_over(encounter:player())
  return encounter
end

test("a guard forces a gate on its way to the player", function()
  local encounter, forced = siege(), nil
  while not forced and encounter:clock() < 900 do
    for _, it in ipairs(encounter:step()) do
      forced = it.kind == "forced" and encounter:gate_name(it.which) or forced
    end
  end
  assert(forced == "rubble" and encounter:is_open(forced) and not encounter:shape_offset(3))
  encounter:set_gate(forced, false)
  encounter:set_clock(90)
  assert(encounter:shape_offset(3) == 0 and encounter:shape_offset(1) == 120)
  encounter:place(0, 500, 200)
  encounter:step(hopgraph.LEFT)
  local player = encounter:agent(0)
  assert(player.x < 500 and player.velocity_y > 0 and player.facing_left and not player.on_ground)
  raises("cannot be taken over", encounter.take_over, encounter, 1)
  raises("no agent 2", encounter.agent, encounter, 2)
  raises("no graph", Encounter.new, "{}", {}, 1)
end)

test("a guard that is steered is placed, and then presses toward the player", function()
  local encounter, x, y = siege(), 0, 0
  repeat
    local order, a, b = encounter:steer(1, x, y, 0, 0, true)
    if order == "place" then x, y = a, b end
    encounter:step()
    assert(encounter:clock() < 300)
  until order == "press" and a == hopgraph.LEFT
  assert(x > 596 and encounter:agent(1).activity == "chasing" and encounter:profile_name(1) == "runner")
end)

test("a pilot whose body never moves says why it is stuck", function()
  local pilot = hopgraph.Pilot.new(load_graph())
  pilot:set_target(START_X + 60, START_Y)
  pilot:set_time_step(1 / 30)
  equal(pilot:trouble(), nil)
  for _ = 1, 300 do
    pilot:step(START_X, START_Y, 0, 0, true)
  end
  equal(pilot:state(), "stuck")
  assert(pilot:trouble():find("in the way"))
end)

test("a drill says why it cannot measure a body that ignores its orders", function()
  local drill = hopgraph.Drill.new(load_graph(), 16, 32)
  equal(drill:step(START_X, START_Y, 0, 0, true), "place")
  repeat until drill:step(START_X, START_Y, 0, 0, true) == "done"
  equal(drill:progress(), 1)
  raises("was then seen at", drill.graph, drill)
  assert(drill:trace():find("^tick,buttons,"))
end)

test("a drill takes the profile of an earlier one", function()
  local drill = hopgraph.Drill.measured(load_graph(), "(run_speed: 170)")
  repeat until drill:step(START_X, START_Y, 0, 0, false, false, true) == "done"
  assert(drill:profile():find("run_speed: 170") and drill:report():find("left out"))
end)

test("the module can be reloaded", function()
  local reloaded = dofile(RUNTIMES .. "love/hopgraph.lua")
  reloaded.load_library(library)
  assert(reloaded.Graph.load(EXPORT, "enemy"):route_cost(START_X, START_Y, FAR_X, FAR_Y))
end)

test("JSON is read, with its escapes", function()
  local value = json.parse(' {"a": [1, -2.5e2, null, false, {}], "b\\n": "\\"\\u00e9\\ud83d\\ude00\\/"} ')
  equal(value.a[2], -250)
  equal(value.a[3], nil)
  equal(value.a[4], false)
  equal(value["b\n"], '"é😀/')
end)

test("a level is built on, dug through and linked in play", function()
  local graph = hopgraph.Graph.load(MILL, "runner")
  local function has_route()
    repeat until graph:rebake()
    return graph:route_cost(2020, 0, 2380, 0) ~= nil
  end
  graph:add_shape('{"kind": "solid", "rect": [2000, 0, 400, 16]}')
  local wall = graph:add_shape('{"kind": "solid", "rect": [2200, -300, 16, 300]}')
  equal(has_route(), false)
  local link = graph:add_link(2100, 0, 2300, 0, 30)
  equal(has_route(), true)
  graph:remove_link(link)
  equal(has_route(), false)
  graph:remove_shape(wall)
  equal(has_route(), true)
  graph:erase(2050, 0, 300, 16)
  equal(has_route(), false)
  raises("no key `moton`", graph.add_shape, graph, '{"kind": "solid", "rect": [0, 0, 8, 8], "moton": 1}')
end)

test("a generated level with a lift and a gate is baked in slices", function()
  local baking = hopgraph.Baking.new([=[{"tick_rate": 60, "gates": [{"name": "red"}], "shapes": [
    {"kind": "solid", "rect": [0, 320, 300, 16]}, {"kind": "solid", "rect": [100, 0, 16, 320], "gate": "red"},
    {"kind": "solid", "rect": [300, 320, 60, 8], "motion": {"keys": [[0, [0, 0]], [120, [0, -200]], [240, [0, 0]]]}},
    {"kind": "solid", "rect": [360, 120, 200, 16]}]}]=], "runner")
  equal(baking:advance(100), nil)
  local graph
  repeat graph = baking:advance() until graph
  equal(graph:route_cost(40, 320, 500, 120), nil)
  graph:set_gate("red", true)
  equal(#graph:route(40, 320, 500, 120) >= 2, true)
  raises("no key `moton`", hopgraph.Baking.new,
    '{"tick_rate": 60, "shapes": [{"kind": "solid", "rect": [0, 0, 8, 8], "moton": 1}]}', "runner")
  raises("the slice is -1", baking.advance, baking, -1)
end)

test("bad JSON is refused with its place", function()
  raises("line 2, byte 5: expected a value", json.parse, "[1,\n]")
  raises("a closing quote", json.parse, '"abc')
  raises("a colon", json.parse, '{"a" 1}')
  raises("an escape", json.parse, '"\\q"')
  raises("a value", json.parse, "0x10")
  raises("the end of the text", json.parse, "1 2")
end)

function love.load(arguments)
  library = assert(arguments[1], "give the path of hopgraph's C library")
  local failures = 0
  for _, case in ipairs(tests) do
    local passed, message = pcall(case.body)
    print(passed and "ok: " .. case.name or ("FAILED: %s: %s"):format(case.name, message))
    if not passed then failures = failures + 1 end
  end
  love.event.quit(failures == 0 and 0 or 1)
end
