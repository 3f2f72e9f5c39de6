/* The hopgraph runtime for C. Link with libhopgraph_c.
 *
 * Distances are in pixels, with y down. A position is the centre of the feet. Text is UTF-8.
 * Every function that can fail returns a status, and hg_last_error() then says why. A null pointer
 * is refused, unless a comment allows it. A handle may move between threads, but only one may use it
 * at a time. Bindings can read this file as it is, less the lines that start with # or are marked C++.
 */
#ifndef HOPGRAPH_H
#define HOPGRAPH_H

#include <stddef.h>
#include <stdint.h>

#ifdef __cplusplus
extern "C" { /* C++ */
#endif

typedef struct HgGraph HgGraph;
typedef struct HgFollower HgFollower;
typedef struct HgPilot HgPilot;
typedef struct HgBaking HgBaking;
typedef struct HgDrill HgDrill;
typedef struct HgEncounter HgEncounter;

typedef int32_t HgStatus;
enum {
    HG_OK = 0,
    HG_NULL_POINTER = 1,
    HG_BAD_INPUT = 2, /* a file, a text, a name, an id or a number */
    HG_NO_ROUTE = 3,
    HG_BUFFER_TOO_SMALL = 4,
    HG_INTERNAL_ERROR = 5 /* a bug in hopgraph; free the handles that the call was given */
};

/* Later versions may add states and bits. */
enum {
    HG_STATE_IDLE = 0,
    HG_STATE_PLANNING = 1,
    HG_STATE_WALKING = 2,
    HG_STATE_LINING_UP = 3,
    HG_STATE_ON_EDGE = 4,
    HG_STATE_RECOVERING = 5,
    HG_STATE_ARRIVED = 6,
    HG_STATE_NO_ROUTE = 7,
    HG_STATE_STUCK = 8,
    HG_STATE_DEAD = 9,
    HG_STATE_AT_LINK = 10, /* a pilot waits for the game to carry it along the link `edge` */
    HG_STATE_WAITING = 11, /* until the time is right for `edge` */
    HG_STATE_FORCING = 12, /* at work on the gate that hg_pilot_gate or hg_follower_gate names */
    HG_STATE_CLIMBING = 13, /* a follower is on its way to or from a target that is off the floor */
    HG_STATE_FLYING = 14
};
enum { HG_LEFT = 1, HG_RIGHT = 2, HG_UP = 4, HG_DOWN = 8, HG_JUMP = 16, HG_DASH = 32 };
enum {
    /* What happened in this tick. */
    HG_JUMPED = 1,
    HG_LANDED = 2,
    HG_ARRIVED = 4,
    HG_DIED = 8,
    HG_DASHED = 16,
    HG_FORCED = 32, /* it has worked on its gate for long enough: open that, or it starts again */
    HG_SPRANG = 64,
    /* How the body is after it. */
    HG_CLIMBING = 256, /* on a ladder, a wall, a ceiling or a ledge */
    HG_ON_GROUND = 512,
    HG_FACING_LEFT = 1024
};

typedef struct HgTick {
    double x, y;
    double velocity_x, velocity_y; /* in px/s */
    uint32_t state;                /* HG_STATE_ */
    uint32_t edge;                 /* while lining up, waiting, on an edge or at a link; else 0 */
    uint32_t buttons;              /* HG_LEFT and so on */
    uint32_t events;               /* HG_JUMPED and so on */
} HgTick;

/* A body as the game has it after a tick. */
typedef struct HgSeen {
    double x, y, velocity_x, velocity_y;
    uint32_t flags; /* HG_ON_GROUND, HG_CLIMBING, and HG_DIED if the game has killed it */
} HgSeen;

/* What a drill or an encounter wants of the game. */
enum { HG_PRESS = 0, HG_PLACE = 1, HG_DONE = 2 };
typedef struct HgOrder {
    double x, y;            /* HG_PLACE: put the feet there, alive and at rest, in place of this tick */
    uint32_t kind, buttons; /* HG_PRESS: hold these for one tick */
} HgOrder;

enum {
    HG_EDGE_WALK = 0,
    HG_EDGE_FALL = 1,
    HG_EDGE_DROP = 2,
    HG_EDGE_JUMP = 3,
    HG_EDGE_WALL_JUMP = 4,
    HG_EDGE_DASH = 5,
    HG_EDGE_CLIMB = 6,
    HG_EDGE_LINK = 7
};

typedef struct HgEdge {
    double from_x, from_y, to_x, to_y;
    uint32_t kind; /* HG_EDGE_ */
    uint32_t ticks;
} HgEdge;

typedef struct HgProfile {
    double width, height;
    uint32_t tick_rate; /* step this many times a second */
} HgProfile;

/* An area, and a shape with a rule, come by an export or in JSON. */
enum { HG_SOLID = 0, HG_ONE_WAY = 1, HG_LADDER = 2, HG_HAZARD = 3 };

typedef struct HgShape {
    uint32_t kind;        /* HG_SOLID and so on */
    uint32_t closed;      /* 1 for a polygon, 0 for a line */
    const double *points; /* x, y, x, y... */
    size_t count;         /* of points */
} HgShape;

/* How a shape of a level that moves is now. */
typedef struct HgOffset {
    double x, y;      /* from where it was drawn */
    uint32_t present; /* 0 while it is gone */
} HgOffset;

/* A box that opens a gate when any body overlaps it. */
typedef struct HgSwitch {
    double x, y; /* its centre */
    double width, height;
    uint32_t gate;      /* an index, for hg_graph_gate_name */
    uint32_t for_ticks; /* for how long after the last touch the gate stays open; 0 for good */
} HgSwitch;

typedef struct HgPoint {
    double x, y;
} HgPoint;

/* The message of this thread's last failure. It lasts until the next one. */
const char *hg_last_error(void);

/* One profile's graph from an export, in JSON or RON. On failure *graph is null. */
HgStatus hg_graph_load(const char *path, const char *profile, HgGraph **graph);
HgStatus hg_graph_parse(const char *text, const char *profile, HgGraph **graph);
void hg_graph_free(HgGraph *graph); /* null is allowed */

/* Finds the graph of a level that the game has made. The profile is the name of a built-in one, or the
 * text of a profile file. Nothing that is passed in is held on to. */
HgStatus hg_graph_bake(const HgShape *shapes, size_t count, const char *profile, uint32_t tick_rate, HgGraph **graph);
/* The same, spread over frames. */
HgStatus hg_baking_new(const HgShape *shapes, size_t count, const char *profile, uint32_t tick_rate, HgBaking **baking);
/* The same for a level in JSON, which may have movers, gates and areas. It has "tick_rate" and "shapes", and may have
 * "gates", "switches" and "bounds", all as an export has them. */
HgStatus hg_baking_parse(const char *level, const char *profile, HgBaking **baking);
/* Does about as much work as that many ticks of physics: 10,000 take 1 to 2 ms. *graph is null until it is done. */
HgStatus hg_baking_advance(HgBaking *baking, size_t ticks, HgGraph **graph);
void hg_baking_free(HgBaking *baking); /* null is allowed */

/* Changing a level in play. Edges that a change may break close at once, and the rest keep their ids. */
HgStatus hg_graph_add_shape(HgGraph *graph, const HgShape *shape);
/* A shape as an export has it in JSON, which may move or be an area. *shape is its index. */
HgStatus hg_graph_add_json_shape(HgGraph *graph, const char *json, uint32_t *shape);
HgStatus hg_graph_remove_shape(HgGraph *graph, uint32_t shape);
HgStatus hg_graph_erase(HgGraph *graph, double x, double y, double w, double h); /* cuts that out of the still shapes */
/* A link that the game carries a body along in that many ticks. *edge is its id. */
HgStatus hg_graph_add_link(HgGraph *graph, double from_x, double from_y, double to_x, double to_y, uint32_t ticks,
                           uint32_t *edge);
HgStatus hg_graph_remove_link(HgGraph *graph, uint32_t edge);
/* A slice, as hg_baking_advance. Call it once a frame. *done is 1 once the graph has caught up with every change. */
HgStatus hg_graph_rebake(HgGraph *graph, size_t ticks, int32_t *done);

HgStatus hg_graph_profile(const HgGraph *graph, HgProfile *profile);
HgStatus hg_graph_edge(const HgGraph *graph, uint32_t edge, HgEdge *info);
/* Fills the buffer as hg_follower_save does. Most edges have an empty name. */
HgStatus hg_graph_edge_name(const HgGraph *graph, uint32_t edge, char *buffer, size_t capacity, size_t *size);
HgStatus hg_graph_set_enabled(HgGraph *graph, uint32_t edge, int32_t enabled);
HgStatus hg_graph_set_extra_cost(HgGraph *graph, uint32_t edge, double ticks);
/* Caps the search work of followers and pilots until the next call. Call it before each tick, or never. */
HgStatus hg_graph_set_budget(HgGraph *graph, size_t steps);
/* The cost in ticks of the quickest route, or HG_NO_ROUTE. */
HgStatus hg_graph_route_cost(HgGraph *graph, double from_x, double from_y, double to_x, double to_y, double *cost);

/* Questions, which are answered as the level is now. A function that fills a list sets *count to the number of
 * its items, and returns HG_BUFFER_TOO_SMALL if that is more than the capacity. With a capacity of 0 the list
 * may be null. */
typedef struct HgReached {
    double x, y;
    double seconds; /* what the route there costs */
} HgReached;
/* The time and the edges of the quickest route, or HG_NO_ROUTE. There is a walk before, between and after the
 * edges. A flyer's route has none. */
HgStatus hg_graph_route(HgGraph *graph, double from_x, double from_y, double to_x, double to_y, double *seconds,
                        uint32_t *edges, size_t capacity, size_t *count);
/* The places that a body at x, y can get to within that time, which may be infinite. They are about its width
 * apart, and the soonest comes first. */
HgStatus hg_graph_places_within(HgGraph *graph, double x, double y, double seconds, HgReached *places,
                                size_t capacity, size_t *count);
/* One of those, drawn by the seed, or HG_NO_ROUTE if there is none. */
HgStatus hg_graph_random_place(HgGraph *graph, double x, double y, double seconds, uint64_t seed, HgReached *place);
/* The nearest place where the body could stand, or a flyer fit, or HG_NO_ROUTE if the level has none. */
HgStatus hg_graph_nearest_place(const HgGraph *graph, double x, double y, HgPoint *place);
/* Whether no solid is between two points. One-way platforms, ladders and hazards hide nothing. */
HgStatus hg_graph_is_in_sight(const HgGraph *graph, double from_x, double from_y, double to_x, double to_y,
                              int32_t *in_sight);

/* Levels that move. A graph keeps the clock, the gates and what has crumbled, for all that it steps.
 * Before each tick, give it the number of ticks that the level has run. Setting the clock back restores
 * what has crumbled, and shuts the gates that were open for a while only. */
HgStatus hg_graph_set_clock(HgGraph *graph, uint64_t clock);
/* For good, whatever a switch has done to the gate. */
HgStatus hg_graph_set_gate(HgGraph *graph, const char *gate, int32_t open);
/* A switch may open a gate in any step of a body, and in hg_graph_tread. */
HgStatus hg_graph_is_open(const HgGraph *graph, const char *gate, int32_t *open);
/* In how many ticks a gate shuts by itself; 0 if it is shut, or open for good. */
HgStatus hg_graph_shuts_in(const HgGraph *graph, const char *gate, uint32_t *ticks);
/* Fills the list as hg_graph_places_within does. */
HgStatus hg_graph_switches(const HgGraph *graph, HgSwitch *switches, size_t capacity, size_t *count);
/* The name of the gate with a switch's index. Fills the buffer as hg_follower_save does. */
HgStatus hg_graph_gate_name(const HgGraph *graph, uint32_t gate, char *buffer, size_t capacity, size_t *size);
/* For a body of this graph's size with its feet at x, y: throws the switches that it touches, sets crumbling what it
 * stands on, and starts a lift that waits for a rider. The bodies that this graph steps need no such call. */
HgStatus hg_graph_tread(HgGraph *graph, double x, double y);
/* By the shape's index in the export. Any other index is of a shape that never changes. */
HgStatus hg_graph_shape_offset(const HgGraph *graph, uint32_t shape, HgOffset *offset);

/* A drill plays the game's own controller for up to three minutes of game time, and makes the graph for its
 * pilots. `graph` is any graph of the level: it gives the shapes, the tick rate and the clock. The size is that of
 * the body's collision shape. */
HgStatus hg_drill_new(const HgGraph *graph, double width, double height, HgDrill **drill);
/* For a later level. It skips the measuring, and takes the text that hg_drill_profile gave. */
HgStatus hg_drill_new_measured(const HgGraph *graph, const char *profile, HgDrill **drill);
/* Call it once a tick with the body as it is, and do as *order says. */
HgStatus hg_drill_step(HgDrill *drill, HgGraph *graph, const HgSeen *seen, HgOrder *order);
HgStatus hg_drill_progress(const HgDrill *drill, double *share); /* from 0 to 1 */
/* After HG_DONE: a new graph, or the cause why the controller could not be measured. */
HgStatus hg_drill_graph(const HgDrill *drill, HgGraph **graph);
/* These fill the buffer as hg_follower_save does: with the trace so far, and after HG_DONE with the text of a profile
 * file, and with a few lines on what the drill found. */
HgStatus hg_drill_trace(const HgDrill *drill, char *buffer, size_t capacity, size_t *size);
HgStatus hg_drill_profile(const HgDrill *drill, char *buffer, size_t capacity, size_t *size);
HgStatus hg_drill_report(const HgDrill *drill, char *buffer, size_t capacity, size_t *size);
void hg_drill_free(HgDrill *drill); /* null is allowed */

/* A pilot chooses the buttons of a body that the game's own controller moves. It does not hold on to
 * the graph, and needs no saving: a new one finds its way from wherever it sees the body. */
HgStatus hg_pilot_new(const HgGraph *graph, HgPilot **pilot);
HgStatus hg_pilot_set_target(HgPilot *pilot, double x, double y);
HgStatus hg_pilot_clear_target(HgPilot *pilot);
/* Call it once a tick, and hold tick->buttons during the next. It fills in tick->buttons, state and
 * edge, sets HG_ARRIVED and HG_FORCED in events, and copies the rest from *seen. */
HgStatus hg_pilot_step(HgPilot *pilot, HgGraph *graph, const HgSeen *seen, HgTick *tick);
/* For a variable frame rate or slow motion: the seconds of game time that each step stands for from now on. */
HgStatus hg_pilot_set_time_step(HgPilot *pilot, double seconds);
/* Why it is stuck, or an empty text. Fills the buffer as hg_follower_save does. */
HgStatus hg_pilot_trouble(const HgPilot *pilot, char *buffer, size_t capacity, size_t *size);
/* The name of the gate that it is forcing, or an empty one. Fills the buffer as hg_follower_save does. */
HgStatus hg_pilot_gate(const HgPilot *pilot, const HgGraph *graph, char *buffer, size_t capacity, size_t *size);
void hg_pilot_free(HgPilot *pilot); /* null is allowed */

/* A follower at rest on the standing position nearest to x, y. It does not hold on to the graph. */
HgStatus hg_follower_new(const HgGraph *graph, double x, double y, HgFollower **follower);
HgStatus hg_follower_clone(const HgFollower *follower, HgFollower **copy);
void hg_follower_free(HgFollower *follower); /* null is allowed */

HgStatus hg_follower_set_target(HgFollower *follower, double x, double y);
/* The same, but it climbs to a target that is on a ladder, or on a wall or a ceiling that it can hold. */
HgStatus hg_follower_set_target_anywhere(HgFollower *follower, double x, double y);
HgStatus hg_follower_clear_target(HgFollower *follower);
HgStatus hg_follower_set_snap_limit(HgFollower *follower, double px);
/* Puts the body in the air there at this velocity: a teleport, a knock-back or a respawn. */
HgStatus hg_follower_place(HgFollower *follower, double x, double y, double velocity_x, double velocity_y);
/* One tick toward the target. */
HgStatus hg_follower_step(HgFollower *follower, HgGraph *graph, HgTick *tick);
/* One tick on your buttons in place of its own, as for a player. It may set ground of the graph crumbling. */
HgStatus hg_follower_drive(HgFollower *follower, HgGraph *graph, uint32_t buttons, HgTick *tick);
/* As hg_pilot_gate. */
HgStatus hg_follower_gate(const HgFollower *follower, const HgGraph *graph, char *buffer, size_t capacity, size_t *size);

/* Writes the follower as text. *size is set to the bytes needed, with the final 0. With a capacity of
 * 0 the buffer may be null. */
HgStatus hg_follower_save(const HgFollower *follower, char *buffer, size_t capacity, size_t *size);
HgStatus hg_follower_load(const char *text, HgFollower **follower);

/* Goals. Distances are between feet, and are 0 or more, up to infinity. A distance that a kind does not name is
 * ignored. */
enum {
    HG_GOAL_REACH = 0,  /* the quickest place from min_distance to max_distance of any of the points */
    HG_GOAL_FLEE = 1,   /* at least min_distance from all of them, or as far as it can get, without passing them */
    HG_GOAL_PATROL = 2, /* each in turn, for ever */
    HG_GOAL_WANDER = 3  /* places within max_distance of the first, from which there is a way back */
};
enum { HG_IN_SIGHT = 1 }; /* for REACH: no solid between the body's centre and the same height above the point */
typedef struct HgGoal {
    uint32_t kind, flags;
    const double *points; /* x, y, x, y... It is not held on to. */
    size_t count;         /* of points; with 0 the body comes to rest */
    double min_distance, max_distance;
} HgGoal;
/* A goal takes the place of any target. It is cheap to set on every tick, with its points where they now are: a
 * goal of the same kind carries on from where the last had got to. One that is refused changes nothing. */
HgStatus hg_pilot_set_goal(HgPilot *pilot, const HgGoal *goal);
HgStatus hg_follower_set_goal(HgFollower *follower, const HgGoal *goal);
/* Bodies with a spacing that are stepped on one graph come to rest at least this far apart, where there is room.
 * They also queue, and come at a target from both sides. With 0, which is the default, a body heeds no other. */
HgStatus hg_pilot_set_spacing(HgPilot *pilot, double px);
HgStatus hg_follower_set_spacing(HgFollower *follower, double px);
/* A temperament is a reaction time, and a taste among routes that are nearly as quick, both drawn from the seed.
 * With none, which is the default, a body sets off at once by the quickest route. */
HgStatus hg_pilot_set_temperament(HgPilot *pilot, uint64_t seed);
HgStatus hg_pilot_clear_temperament(HgPilot *pilot);
HgStatus hg_follower_set_temperament(HgFollower *follower, uint64_t seed);
HgStatus hg_follower_clear_temperament(HgFollower *follower);
/* How long it stays at each point of a patrol, and on average at each place that it wanders to. The default is 0.75. */
HgStatus hg_pilot_set_pause(HgPilot *pilot, double seconds);
HgStatus hg_follower_set_pause(HgFollower *follower, double seconds);

/* An encounter is a level's guards, crowds and squads in play. The same seed and the same calls give the same run.
 * Its agents are numbered from 0, and their number never changes. Later versions may add roles, activities and
 * happenings. */
enum { HG_NOBODY = -1 };
enum { HG_ROLE_PLAYER = 0, HG_ROLE_GUARD = 1, HG_ROLE_CROWD = 2, HG_ROLE_SQUAD = 3 };
enum {
    HG_ACTIVITY_ABSENT = 0,   /* out of play, and not to be drawn */
    HG_ACTIVITY_EMERGING = 1, /* a guard that is appearing, and cannot yet act or be hit */
    HG_ACTIVITY_PATROLLING = 2,
    HG_ACTIVITY_CHASING = 3,
    HG_ACTIVITY_ATTACKING = 4,
    HG_ACTIVITY_LEADING = 5,
    HG_ACTIVITY_FOLLOWING = 6,
    HG_ACTIVITY_VOTING = 7,   /* a member of a crowd that has no leader */
    HG_ACTIVITY_BATTLING = 8, /* a member of a squad that has picked a foe */
    HG_ACTIVITY_DYING = 9
};
typedef struct HgAgent {
    double x, y;
    double velocity_x, velocity_y; /* in px/s */
    double width, height;
    double wind_up;       /* of an attack, from 0 to 1 on the tick that it lands; -1 at other times */
    uint32_t role;        /* HG_ROLE_ */
    uint32_t group;       /* the index of its spawner, crowd or team */
    uint32_t activity;    /* HG_ACTIVITY_ */
    uint32_t health;      /* the damage that it can still take */
    uint32_t state, edge; /* of its follower or its pilot, as in HgTick */
    uint32_t flags;       /* HG_ON_GROUND, HG_CLIMBING and HG_FACING_LEFT */
} HgAgent;

enum {
    HG_HAPPENING_TOOK_EDGE = 0, /* `agent` began the edge `which` */
    HG_HAPPENING_STUCK = 1,     /* `agent` is getting nowhere */
    HG_HAPPENING_STRUCK = 2,    /* the attack of `agent` landed, whether or not anything was there */
    HG_HAPPENING_HIT = 3,       /* it hit `other` */
    HG_HAPPENING_DIED = 4,
    HG_HAPPENING_CHARGED = 5,   /* the player charged the objective `which` */
    HG_HAPPENING_DRAINED = 6,   /* a guard knocked out the objective `which` */
    HG_HAPPENING_CAPTURED = 7,  /* the player captured the island `which` */
    HG_HAPPENING_VOTED = 8,     /* `agent` voted for `other` */
    HG_HAPPENING_ELECTED = 9,   /* `agent` now leads its crowd */
    HG_HAPPENING_TOOK_BALL = 10,
    HG_HAPPENING_SCORED = 11,
    HG_HAPPENING_FORCED = 12    /* `agent` forced the gate `which`, so open it in the game too */
};
typedef struct HgHappening {
    uint32_t kind;        /* HG_HAPPENING_ */
    int32_t agent, other; /* or HG_NOBODY */
    uint32_t which;       /* an edge's id, or the index of an objective, an island or a gate; else 0 */
} HgHappening;

typedef struct HgObjective {
    double x, y;
    double charge; /* from 0 to 1 */
} HgObjective;

/* The encounter that a level's designer placed, from an export in JSON or RON. On failure *encounter is null. */
HgStatus hg_encounter_load(const char *path, uint64_t seed, HgEncounter **encounter);
HgStatus hg_encounter_parse(const char *text, uint64_t seed, HgEncounter **encounter);
/* An encounter on any graphs of one level, such as drilled ones. It takes copies of them, and the level begins
 * afresh. `playtest` is JSON, with the keys of a level's `playtest`, in which each `profile` names one of the
 * graphs. The player has the first graph, and begins at `start`, which may be null. */
HgStatus hg_encounter_new(const char *playtest, const HgGraph *const *graphs, size_t count, const HgPoint *start,
                          uint64_t seed, HgEncounter **encounter);
void hg_encounter_free(HgEncounter *encounter); /* null is allowed */

/* One tick. `attack` is for the agent that is taken over, and so are the buttons, unless that is steered. */
HgStatus hg_encounter_step(HgEncounter *encounter, uint32_t buttons, int32_t attack);
/* Lets the game move an agent with its own controller, from now on. Call it for that agent before each step, with
 * the body as the game has it, and do as *order says. HG_PLACE comes first, and again each time that the agent comes
 * back into play. HG_DONE says that it is out of play, and is to be hidden. An agent that is taken over is only
 * watched, and presses nothing: that is how a game says where its own player is. hopgraph's own physics moves the
 * agents that are never steered. */
HgStatus hg_encounter_steer(HgEncounter *encounter, int32_t agent, const HgSeen *seen, HgOrder *order);
/* Gives the buttons to the player, to a member of a squad, or to HG_NOBODY. Whoever had them plays by itself. */
HgStatus hg_encounter_take_over(HgEncounter *encounter, int32_t agent);
/* As hg_follower_place, for an agent that is not steered. */
HgStatus hg_encounter_place(HgEncounter *encounter, int32_t agent, double x, double y, double velocity_x,
                            double velocity_y);

HgStatus hg_encounter_agent_count(const HgEncounter *encounter, int32_t *count);
HgStatus hg_encounter_agent(const HgEncounter *encounter, int32_t agent, HgAgent *info);
/* Fills the buffer as hg_follower_save does. */
HgStatus hg_encounter_profile_name(const HgEncounter *encounter, int32_t agent, char *buffer, size_t capacity,
                                   size_t *size);
HgStatus hg_encounter_player(const HgEncounter *encounter, int32_t *agent); /* HG_NOBODY among squads alone */
/* These fill a list as the questions do: with what happened in the last step, the objectives, and each team's score. */
HgStatus hg_encounter_happenings(const HgEncounter *encounter, HgHappening *happenings, size_t capacity, size_t *count);
HgStatus hg_encounter_objectives(const HgEncounter *encounter, HgObjective *objectives, size_t capacity, size_t *count);
HgStatus hg_encounter_scores(const HgEncounter *encounter, uint32_t *scores, size_t capacity, size_t *count);
/* The squads' ball is on the ground, or at its carrier's feet. *present is 0 while there is none. */
HgStatus hg_encounter_ball(const HgEncounter *encounter, HgPoint *ball, int32_t *present);

/* An encounter keeps a clock and gates of its own, as a graph does. Each step moves the clock on by one. */
HgStatus hg_encounter_clock(const HgEncounter *encounter, uint64_t *clock);
HgStatus hg_encounter_set_clock(HgEncounter *encounter, uint64_t clock);
HgStatus hg_encounter_set_gate(HgEncounter *encounter, const char *gate, int32_t open);
HgStatus hg_encounter_is_open(const HgEncounter *encounter, const char *gate, int32_t *open);
HgStatus hg_encounter_shuts_in(const HgEncounter *encounter, const char *gate, uint32_t *ticks);
HgStatus hg_encounter_switches(const HgEncounter *encounter, HgSwitch *switches, size_t capacity, size_t *count);
/* The name of the gate with the index that HG_HAPPENING_FORCED or a switch gave. Fills the buffer as
 * hg_follower_save does. */
HgStatus hg_encounter_gate_name(const HgEncounter *encounter, uint32_t gate, char *buffer, size_t capacity, size_t *size);
HgStatus hg_encounter_shape_offset(const HgEncounter *encounter, uint32_t shape, HgOffset *offset);

#ifdef __cplusplus
} /* C++ */
#endif

#endif
