-- hopgraph for LÖVE, or any LuaJIT, over the C library.
-- Positions are the centre of the feet in px, with y down, and velocities are in px/s.
-- A failure raises hopgraph's message.
local bit = require("bit")
local ffi = require("ffi")

local hopgraph = { LEFT = 1, RIGHT = 2, UP = 4, DOWN = 8, JUMP = 16, DASH = 32 }

-- From hopgraph.h.
local DECLARATIONS = [[
typedef struct HgGraph HgGraph;
typedef struct HgPilot HgPilot;
typedef int32_t HgStatus;
typedef struct HgTick {
    double x, y; double velocity_x, velocity_y; uint32_t state; uint32_t edge; uint32_t buttons; uint32_t events;
} HgTick;
typedef struct HgSeen { double x, y, velocity_x, velocity_y; uint32_t flags; } HgSeen;
typedef struct HgEdge { double from_x, from_y, to_x, to_y; uint32_t kind; uint32_t ticks; } HgEdge;
typedef struct HgOffset { double x, y; uint32_t present; } HgOffset;
const char *hg_last_error(void);
HgStatus hg_graph_load(const char *path, const char *profile, HgGraph **graph);
HgStatus hg_graph_parse(const char *text, const char *profile, HgGraph **graph);
void hg_graph_free(HgGraph *graph);
HgStatus hg_graph_edge(const HgGraph *graph, uint32_t edge, HgEdge *info);
HgStatus hg_graph_edge_name(const HgGraph *graph, uint32_t edge, char *buffer, size_t capacity, size_t *size);
HgStatus hg_graph_set_enabled(HgGraph *graph, uint32_t edge, int32_t enabled);
HgStatus hg_graph_set_extra_cost(HgGraph *graph, uint32_t edge, double ticks);
HgStatus hg_graph_route_cost(HgGraph *graph, double from_x, double from_y, double to_x, double to_y, double *cost);
HgStatus hg_graph_set_clock(HgGraph *graph, uint64_t clock);
HgStatus hg_graph_set_gate(HgGraph *graph, const char *gate, int32_t open);
HgStatus hg_graph_is_open(const HgGraph *graph, const char *gate, int32_t *open);
HgStatus hg_graph_tread(HgGraph *graph, double x, double y);
HgStatus hg_graph_shape_offset(const HgGraph *graph, uint32_t shape, HgOffset *offset);
HgStatus hg_pilot_new(const HgGraph *graph, HgPilot **pilot);
HgStatus hg_pilot_set_target(HgPilot *pilot, double x, double y);
HgStatus hg_pilot_clear_target(HgPilot *pilot);
HgStatus hg_pilot_step(HgPilot *pilot, HgGraph *graph, const HgSeen *seen, HgTick *tick);
HgStatus hg_pilot_gate(const HgPilot *pilot, const HgGraph *graph, char *buffer, size_t capacity, size_t *size);
void hg_pilot_free(HgPilot *pilot);
]]
local OK, NO_ROUTE, BUFFER_TOO_SMALL = 0, 3, 4
local FORCED, CLIMBING, ON_GROUND = 32, 256, 512
local STATES = {
  [0] = "idle", "planning", "walking", "lining up", "on an edge", "recovering",
  "arrived", "no route", "stuck", "dead", "at a link", "waiting", "forcing a gate",
  "climbing", "flying",
}
local EDGE_KINDS = { [0] = "walk", "fall", "drop", "jump", "wall_jump", "dash", "climb", "link" }
local BUTTON_LETTERS = "LRUDJX" -- from the lowest bit

local C

--- Loads the C library from a path. Without this call, the system is searched for it when a graph is first made.
function hopgraph.load_library(path)
  if C then error("hopgraph's C library is already loaded", 2) end
  -- LuaJIT refuses to declare a struct twice, as a reload of this module would.
  if not pcall(ffi.typeof, "HgSeen") then ffi.cdef(DECLARATIONS) end
  local loaded, library = pcall(ffi.load, path)
  if not loaded then
    error(("cannot load hopgraph's C library: %s. Build it with `cargo build --release -p hopgraph-c`, "
      .. "and give its path"):format(library), 2)
  end
  if not pcall(function() return library.hg_pilot_step end) then
    error(path .. " has no pilot: it is an old build of hopgraph's C library, or another library", 2)
  end
  C = library
end

-- The error points at the line that called this module.
local function check(status)
  if status ~= OK then error(ffi.string(C.hg_last_error()), 3) end
end

-- Asks one of the library's functions for the size of its text, and then for the text.
local function fetch_text(source, first, second)
  local size = ffi.new("size_t[1]")
  local status = source(first, second, nil, 0, size)
  if status ~= BUFFER_TOO_SMALL then check(status) end
  local text = ffi.new("char[?]", size[0])
  check(source(first, second, text, size[0], size))
  return ffi.string(text)
end

--- One profile's nodes and edges. Any number of pilots may share it.
local Graph = {}
Graph.__index = Graph
hopgraph.Graph = Graph

local function graph_slot()
  if not C then hopgraph.load_library("hopgraph_c") end
  return ffi.new("HgGraph *[1]")
end

local function own_graph(slot)
  return setmetatable({ _handle = ffi.gc(slot[0], C.hg_graph_free) }, Graph)
end

--- Reads an export from the disk. For one inside a .love file, use `parse(love.filesystem.read(name), ...)`.
function Graph.load(path, profile)
  local slot = graph_slot()
  check(C.hg_graph_load(path, profile, slot))
  return own_graph(slot)
end

--- Reads the text of an export.
function Graph.parse(text, profile)
  local slot = graph_slot()
  check(C.hg_graph_parse(text, profile, slot))
  return own_graph(slot)
end

--- Returns a table of `name`, `kind`, `ticks`, `from_x`, `from_y`, `to_x` and `to_y`.
function Graph:edge(id)
  local edge = ffi.new("HgEdge")
  check(C.hg_graph_edge(self._handle, id, edge))
  return {
    name = fetch_text(C.hg_graph_edge_name, self._handle, id),
    kind = EDGE_KINDS[edge.kind] or "unknown",
    ticks = edge.ticks,
    from_x = edge.from_x,
    from_y = edge.from_y,
    to_x = edge.to_x,
    to_y = edge.to_y,
  }
end

function Graph:set_enabled(id, enabled)
  check(C.hg_graph_set_enabled(self._handle, id, enabled and 1 or 0))
end

function Graph:set_extra_cost(id, ticks)
  check(C.hg_graph_set_extra_cost(self._handle, id, ticks))
end

--- Returns the cost of the quickest route in ticks, or nil if there is none.
function Graph:route_cost(from_x, from_y, to_x, to_y)
  local cost = ffi.new("double[1]")
  local status = C.hg_graph_route_cost(self._handle, from_x, from_y, to_x, to_y, cost)
  if status == NO_ROUTE then return nil end
  check(status)
  return cost[0]
end

--- In a level that moves, call it before each tick with the number of ticks that the level has run.
function Graph:set_clock(clock)
  if type(clock) ~= "number" or clock < 0 or clock % 1 ~= 0 then
    error(("the clock is %s, but must be a whole number, 0 or more"):format(clock), 2)
  end
  check(C.hg_graph_set_clock(self._handle, clock))
end

function Graph:set_gate(name, open)
  check(C.hg_graph_set_gate(self._handle, name, open and 1 or 0))
end

function Graph:is_open(name)
  local open = ffi.new("int32_t[1]")
  check(C.hg_graph_is_open(self._handle, name, open))
  return open[0] ~= 0
end

--- Sets crumbling what a body with no pilot stands on.
function Graph:tread(x, y)
  check(C.hg_graph_tread(self._handle, x, y))
end

--- Returns how far a shape is from where it was drawn, or nil while it is gone. The export's first shape is 0.
function Graph:shape_offset(shape)
  local offset = ffi.new("HgOffset")
  check(C.hg_graph_shape_offset(self._handle, shape, offset))
  if offset.present == 0 then return nil end
  return offset.x, offset.y
end

--- A virtual gamepad: it is shown a body on each tick, and returns the buttons that take it to the target.
local Pilot = {}
Pilot.__index = Pilot
hopgraph.Pilot = Pilot

function Pilot.new(graph)
  local slot = ffi.new("HgPilot *[1]")
  check(C.hg_pilot_new(graph._handle, slot))
  return setmetatable({
    _handle = ffi.gc(slot[0], C.hg_pilot_free),
    _graph = graph,
    _seen = ffi.new("HgSeen"),
    _tick = ffi.new("HgTick"),
  }, Pilot)
end

function Pilot:set_target(x, y)
  check(C.hg_pilot_set_target(self._handle, x, y))
end

function Pilot:clear_target()
  check(C.hg_pilot_clear_target(self._handle))
end

--- Call it once a tick, before the body moves. Returns a sum of `hopgraph.LEFT` and so on.
function Pilot:step(x, y, velocity_x, velocity_y, on_ground, climbing)
  local seen = self._seen
  seen.x, seen.y = x, y
  seen.velocity_x, seen.velocity_y = velocity_x, velocity_y
  seen.flags = (on_ground and ON_GROUND or 0) + (climbing and CLIMBING or 0)
  check(C.hg_pilot_step(self._handle, self._graph._handle, seen, self._tick))
  return self._tick.buttons
end

--- What it did in the last step, or why it has stopped: "walking", "arrived", "no route" and so on.
function Pilot:state()
  return STATES[self._tick.state] or "unknown"
end

--- The id of the edge that it is lining up for, is on or waits at, or nil.
function Pilot:edge()
  local id = self._tick.edge
  return id ~= 0 and id or nil
end

--- The name of the gate that it is forcing, or nil.
function Pilot:gate()
  local name = fetch_text(C.hg_pilot_gate, self._handle, self._graph._handle)
  return name ~= "" and name or nil
end

--- The same, if it has now worked for long enough. Open that gate, or it starts again.
function Pilot:forced()
  return bit.band(self._tick.events, FORCED) ~= 0 and self:gate() or nil
end

--- Writes a trace for `hopgraph fit`, `record` and `check`. It does not need the C library.
local TraceLog = {}
TraceLog.__index = TraceLog
hopgraph.TraceLog = TraceLog

local function check_file(path, succeeded, cause)
  if not succeeded then error(("cannot write the trace %s: %s"):format(path, cause), 3) end
end

local function letters(buttons)
  local held = ""
  for index = 1, #BUTTON_LETTERS do
    if bit.band(buttons, bit.lshift(1, index - 1)) ~= 0 then held = held .. BUTTON_LETTERS:sub(index, index) end
  end
  return held == "" and "-" or held
end

--- Replaces the file at `path`. Without the game's `tick_rate`, rows are timed by LÖVE's clock, which is right only
--- while the game runs at its usual speed.
function TraceLog.new(path, tick_rate)
  local file, cause = io.open(path, "wb")
  if not file then error("cannot write the trace " .. cause, 2) end
  check_file(path, file:write("tick,buttons,x,y,on_ground,climbing,edge,time\n"))
  return setmetatable({ _path = path, _file = file, _tick = 0, _tick_rate = tick_rate }, TraceLog)
end

--- Call it once a tick, after the body has moved. `edge` is a pilot's, or nil.
function TraceLog:log(buttons, x, y, on_ground, climbing, edge)
  local seconds = self._tick_rate and self._tick / self._tick_rate or love and love.timer and love.timer.getTime()
  -- LuaJIT 2.1 formats numbers itself, so no locale can turn the point into a comma.
  local row = ("%d,%s,%.4f,%.4f,%d,%d,%s,%s\n"):format(
    self._tick, letters(buttons), x, y, on_ground and 1 or 0, climbing and 1 or 0, edge or "",
    seconds and ("%.4f"):format(seconds) or "")
  check_file(self._path, self._file:write(row))
  self._tick = self._tick + 1
end

--- Call it when the body is moved by anything but its buttons, as by a respawn.
function TraceLog:new_take()
  self._tick = self._tick + 1
end

function TraceLog:close()
  check_file(self._path, self._file:close())
end

return hopgraph
