-- A level's guards, crowds and squads in play. The same seed and the same calls give the same run.
-- It goes beside hopgraph.lua. As in C and in the export, agents and all other things are numbered from 0.
local bit = require("bit")
local ffi = require("ffi")
local shared = require(((...):gsub("_encounter$", "")))._shared

local check, whole_number = shared.check, shared.whole_number

-- From hopgraph.h.
local DECLARATIONS = [[
typedef struct HgEncounter HgEncounter;
typedef struct HgAgent {
    double x, y; double velocity_x, velocity_y; double width, height; double wind_up; uint32_t role; uint32_t group;
    uint32_t activity; uint32_t health; uint32_t state, edge; uint32_t flags;
} HgAgent;
typedef struct HgHappening { uint32_t kind; int32_t agent, other; uint32_t which; } HgHappening;
typedef struct HgObjective { double x, y; double charge; } HgObjective;
HgStatus hg_encounter_parse(const char *text, uint64_t seed, HgEncounter **encounter);
HgStatus hg_encounter_new(const char *playtest, const HgGraph *const *graphs, size_t count, const HgPoint *start,
    uint64_t seed, HgEncounter **encounter);
void hg_encounter_free(HgEncounter *encounter);
HgStatus hg_encounter_step(HgEncounter *encounter, uint32_t buttons, int32_t attack);
HgStatus hg_encounter_steer(HgEncounter *encounter, int32_t agent, const HgSeen *seen, HgOrder *order);
HgStatus hg_encounter_take_over(HgEncounter *encounter, int32_t agent);
HgStatus hg_encounter_place(HgEncounter *encounter, int32_t agent, double x, double y, double velocity_x,
    double velocity_y);
HgStatus hg_encounter_agent_count(const HgEncounter *encounter, int32_t *count);
HgStatus hg_encounter_agent(const HgEncounter *encounter, int32_t agent, HgAgent *info);
HgStatus hg_encounter_profile_name(const HgEncounter *encounter, int32_t agent, char *buffer, size_t capacity,
    size_t *size);
HgStatus hg_encounter_player(const HgEncounter *encounter, int32_t *agent);
HgStatus hg_encounter_happenings(const HgEncounter *encounter, HgHappening *happenings, size_t capacity, size_t *count);
HgStatus hg_encounter_objectives(const HgEncounter *encounter, HgObjective *objectives, size_t capacity, size_t *count);
HgStatus hg_encounter_scores(const HgEncounter *encounter, uint32_t *scores, size_t capacity, size_t *count);
HgStatus hg_encounter_ball(const HgEncounter *encounter, HgPoint *ball, int32_t *present);
HgStatus hg_encounter_clock(const HgEncounter *encounter, uint64_t *clock);
HgStatus hg_encounter_set_clock(HgEncounter *encounter, uint64_t clock);
HgStatus hg_encounter_set_gate(HgEncounter *encounter, const char *gate, int32_t open);
HgStatus hg_encounter_is_open(const HgEncounter *encounter, const char *gate, int32_t *open);
HgStatus hg_encounter_shuts_in(const HgEncounter *encounter, const char *gate, uint32_t *ticks);
HgStatus hg_encounter_switches(const HgEncounter *encounter, HgSwitch *switches, size_t capacity, size_t *count);
HgStatus hg_encounter_gate_name(const HgEncounter *encounter, uint32_t gate, char *buffer, size_t capacity,
    size_t *size);
HgStatus hg_encounter_shape_offset(const HgEncounter *encounter, uint32_t shape, HgOffset *offset);
]]
local NOBODY = -1
local CLIMBING, ON_GROUND, FACING_LEFT = 256, 512, 1024
local ROLES = { [0] = "player", "guard", "crowd", "squad" }
local ACTIVITIES = {
  [0] = "absent", "emerging", "patrolling", "chasing", "attacking",
  "leading", "following", "voting", "battling", "dying",
}
local HAPPENINGS = {
  [0] = "took an edge", "stuck", "struck", "hit", "died", "charged", "drained",
  "captured", "voted", "elected", "took the ball", "scored", "forced",
}

local C

local Encounter = {}
Encounter.__index = Encounter

local function encounter_slot()
  C = shared.library()
  if not pcall(ffi.typeof, "HgAgent") then ffi.cdef(DECLARATIONS) end
  return ffi.new("HgEncounter *[1]")
end

local function own_encounter(slot)
  return setmetatable({
    _handle = ffi.gc(slot[0], C.hg_encounter_free),
    _seen = ffi.new("HgSeen"),
    _order = ffi.new("HgOrder"),
    _agent = ffi.new("HgAgent"),
  }, Encounter)
end

local function agent_or_nil(agent)
  return agent ~= NOBODY and agent or nil
end

-- Most of an encounter's lists are empty or short, and cost nothing to ask for twice.
local function list_of(encounter, source, item_type, read)
  local function fill(list, capacity, count) return source(encounter._handle, list, capacity, count) end
  local status, items = shared.fetch_list(item_type, fill, read, 1)
  check(status)
  return items
end

--- Starts the encounter that a level's designer placed, from the text of an export.
function Encounter.parse(text, seed)
  local slot = encounter_slot()
  check(C.hg_encounter_parse(text, whole_number("seed", seed), slot))
  return own_encounter(slot)
end

--- Starts one on copies of a list of graphs of one level, such as drilled ones. `playtest` is JSON, with the keys of a
--- level's `playtest`, in which each `profile` names one of the graphs. The player has the first, and begins at x, y.
function Encounter.new(playtest, graphs, seed, x, y)
  local slot = encounter_slot()
  local handles, start = ffi.new("const HgGraph *[?]", #graphs), x and ffi.new("HgPoint", x, y)
  for index, graph in ipairs(graphs) do
    handles[index - 1] = graph._handle
  end
  check(C.hg_encounter_new(playtest, handles, #graphs, start, whole_number("seed", seed), slot))
  return own_encounter(slot)
end

--- Plays a tick, and returns a list of what happened. Each item has a `kind`, may have an `agent` and an `other`, and
--- has in `which` the edge, objective, island or gate. `attack` is for the agent that is taken over, and so are the
--- buttons, unless it is steered.
function Encounter:step(buttons, attack)
  check(C.hg_encounter_step(self._handle, buttons or 0, attack and 1 or 0))
  return list_of(self, C.hg_encounter_happenings, "HgHappening", function(it)
    local kind = HAPPENINGS[it.kind] or "unknown"
    return { kind = kind, agent = agent_or_nil(it.agent), other = agent_or_nil(it.other), which = it.which }
  end)
end

--- Lets the game move an agent from now on. Call it for that agent before each step. It answers as a drill does:
--- "place" comes each time that the agent comes into play, and "done" while it is to be hidden. An agent that is taken
--- over is only watched: that is how a game says where its own player is.
function Encounter:steer(agent, x, y, velocity_x, velocity_y, on_ground, climbing, dead)
  local seen = shared.fill_seen(self._seen, x, y, velocity_x, velocity_y, on_ground, climbing, dead)
  check(C.hg_encounter_steer(self._handle, whole_number("agent", agent), seen, self._order))
  return shared.read_order(self._order)
end

--- Gives the buttons to the player, to a member of a squad, or with nil to nobody.
function Encounter:take_over(agent)
  check(C.hg_encounter_take_over(self._handle, agent and whole_number("agent", agent) or NOBODY))
end

--- Puts an agent that is not steered in the air there, at this velocity.
function Encounter:place(agent, x, y, velocity_x, velocity_y)
  check(C.hg_encounter_place(self._handle, whole_number("agent", agent), x, y, velocity_x or 0, velocity_y or 0))
end

--- How many agents there are, whether or not they are in play.
function Encounter:agent_count()
  local count = ffi.new("int32_t[1]")
  check(C.hg_encounter_agent_count(self._handle, count))
  return count[0]
end

--- The player's number, or nil in a match between squads alone.
function Encounter:player()
  local agent = ffi.new("int32_t[1]")
  check(C.hg_encounter_player(self._handle, agent))
  return agent_or_nil(agent[0])
end

--- Returns a table of how an agent is. One whose `activity` is "absent" is not to be drawn.
function Encounter:agent(agent)
  local it = self._agent
  check(C.hg_encounter_agent(self._handle, whole_number("agent", agent), it))
  return {
    x = it.x,
    y = it.y,
    velocity_x = it.velocity_x,
    velocity_y = it.velocity_y,
    on_ground = bit.band(it.flags, ON_GROUND) ~= 0,
    climbing = bit.band(it.flags, CLIMBING) ~= 0,
    facing_left = bit.band(it.flags, FACING_LEFT) ~= 0,
    width = it.width,
    height = it.height,
    role = ROLES[it.role] or "unknown",
    group = it.group, -- It is the index of its spawner, crowd or team.
    activity = ACTIVITIES[it.activity] or "unknown",
    health = it.health,
    wind_up = it.wind_up >= 0 and it.wind_up or nil, -- It goes from 0 to 1 on the tick that an attack lands.
    state = shared.STATES[it.state] or "unknown",
    edge = it.edge ~= 0 and it.edge or nil,
  }
end

function Encounter:profile_name(agent)
  return shared.fetch_text(C.hg_encounter_profile_name, self._handle, whole_number("agent", agent))
end

--- Returns a list of tables of `x`, `y` and `charge`, which goes from 0 to 1.
function Encounter:objectives()
  return list_of(self, C.hg_encounter_objectives, "HgObjective", function(it)
    return { x = it.x, y = it.y, charge = it.charge }
  end)
end

--- Returns a list of the teams' scores.
function Encounter:scores()
  return list_of(self, C.hg_encounter_scores, "uint32_t", tonumber)
end

--- Returns the x and y of the squads' ball, on the ground or at its carrier's feet, or nil while there is none.
function Encounter:ball()
  local ball, present = ffi.new("HgPoint"), ffi.new("int32_t[1]")
  check(C.hg_encounter_ball(self._handle, ball, present))
  if present[0] == 0 then return nil end
  return ball.x, ball.y
end

--- How many ticks the level has run. Each step moves it on by one.
function Encounter:clock()
  local clock = ffi.new("uint64_t[1]")
  check(C.hg_encounter_clock(self._handle, clock))
  return tonumber(clock[0])
end

function Encounter:set_clock(clock)
  check(C.hg_encounter_set_clock(self._handle, whole_number("clock", clock)))
end

function Encounter:set_gate(name, open)
  check(C.hg_encounter_set_gate(self._handle, name, open and 1 or 0))
end

function Encounter:is_open(name)
  local open = ffi.new("int32_t[1]")
  check(C.hg_encounter_is_open(self._handle, name, open))
  return open[0] ~= 0
end

--- As a graph's.
function Encounter:shuts_in(name)
  return shared.fetch_countdown(C.hg_encounter_shuts_in, self._handle, name)
end

--- As a graph's.
function Encounter:switches()
  return shared.fetch_switches(C.hg_encounter_switches, C.hg_encounter_gate_name, self._handle)
end

--- The name of the gate in the `which` of a happening whose kind is "forced".
function Encounter:gate_name(gate)
  return shared.fetch_text(C.hg_encounter_gate_name, self._handle, whole_number("gate", gate))
end

--- Returns how far a shape is from where it was drawn, or nil while it is gone.
function Encounter:shape_offset(shape)
  local offset = ffi.new("HgOffset")
  check(C.hg_encounter_shape_offset(self._handle, shape, offset))
  if offset.present == 0 then return nil end
  return offset.x, offset.y
end

return Encounter
