/* Gives a follower and a pilot each kind of goal in the mill, asks the questions, and prints what comes of it. */
#include <math.h>

#include "checks.h"

enum { TICKS = 900, ROOM = 256 };
static const double PREY[] = {620, 200}, THREATS[] = {30, 432, 60, 384}, BEAT[] = {40, 432, 120, 432}, HOME[] = {72, 432};

static int is_within(HgTick body, double x, double y, double px) {
    return (body.x - x) * (body.x - x) + (body.y - y) * (body.y - y) <= px * px;
}

static void expect_met(uint32_t kind, HgTick body) {
    if (kind == HG_GOAL_REACH) {
        EXPECT(is_within(body, 620, 200, 160) && !is_within(body, 620, 200, 80));
    } else if (kind == HG_GOAL_FLEE) {
        EXPECT(!is_within(body, 30, 432, 200) && !is_within(body, 60, 384, 200));
    }
}

static void pursue(HgGraph *graph, HgGoal goal) {
    HgFollower *follower, *body;
    HgPilot *pilot;
    HgTick own, choice, piloted;
    OK(hg_follower_new(graph, 72, 432, &follower) || hg_follower_clone(follower, &body) || hg_pilot_new(graph, &pilot));
    OK(hg_follower_drive(body, graph, 0, &piloted));
    OK(hg_follower_set_spacing(follower, 20) || hg_follower_set_temperament(follower, UINT64_MAX));
    OK(hg_pilot_set_spacing(pilot, 24) || hg_pilot_set_temperament(pilot, 0));
    OK(hg_follower_set_pause(follower, 0.25) || hg_pilot_set_pause(pilot, 0.5));
    for (int tick = 0; tick < TICKS; tick++) {
        HgSeen seen = see(piloted);
        OK(hg_follower_set_goal(follower, &goal) || hg_pilot_set_goal(pilot, &goal));
        OK(hg_follower_step(follower, graph, &own) || hg_pilot_step(pilot, graph, &seen, &choice));
        OK(hg_follower_drive(body, graph, choice.buttons, &piloted));
        if (tick % 30 == 29) {
            print_place(own.x, own.y, ' ');
            print_place(piloted.x, piloted.y, '\n');
        }
    }
    expect_met(goal.kind, own);
    expect_met(goal.kind, piloted);
    EXPECT(goal.kind != HG_GOAL_REACH || !is_within(own, piloted.x, piloted.y, 20));
    hg_follower_free(follower);
    hg_follower_free(body);
    hg_pilot_free(pilot);
}

static void ask(HgGraph *graph) {
    uint32_t edges[ROOM];
    HgReached places[ROOM];
    HgPoint floor;
    size_t count, needed;
    double seconds;
    int32_t in_sight;
    EXPECT(hg_graph_route(graph, 72, 432, 740, 160, &seconds, NULL, 0, &needed) == HG_BUFFER_TOO_SMALL);
    OK(hg_graph_route(graph, 72, 432, 740, 160, &seconds, edges, needed, &count));
    print_bits(seconds, '\n');
    for (size_t index = 0; index < count; index++) {
        printf("%" PRIu32 "\n", edges[index]);
    }
    OK(hg_graph_places_within(graph, 72, 432, 2, places, ROOM - 1, &count));
    OK(hg_graph_random_place(graph, 72, 432, INFINITY, 5, &places[count]));
    for (size_t index = 0; index <= count; index++) {
        print_place(places[index].x, places[index].y, ' ');
        print_bits(places[index].seconds, '\n');
    }

    /* A walk has no edges, and so needs no list. */
    EXPECT(hg_graph_route(graph, 40, 432, 100, 432, &seconds, NULL, 0, &count) == HG_OK && count == 0);
    OK(hg_graph_nearest_place(graph, 100, 425, &floor));
    EXPECT(is_within((HgTick){.x = 100, .y = 432}, floor.x, floor.y, 0.01));
    /* The first line crosses only planks, and the second the tower. */
    EXPECT(hg_graph_is_in_sight(graph, 60, 420, 60, 120, &in_sight) == HG_OK && in_sight);
    EXPECT(hg_graph_is_in_sight(graph, 540, 280, 720, 280, &in_sight) == HG_OK && !in_sight);

    EXPECT(hg_graph_places_within(graph, 72, 432, 2, NULL, ROOM, &count) == HG_NULL_POINTER);
    REFUSED(hg_graph_places_within(graph, 72, 432, -1, places, ROOM, &count), "the time is -1");
    REFUSED(hg_graph_random_place(graph, 72, 432, NAN, 5, places), "the time is NaN");
    REFUSED(hg_graph_route(graph, 72, 432, NAN, 160, &seconds, edges, ROOM, &count), "the end is at NaN, 160");
    REFUSED(hg_graph_nearest_place(graph, INFINITY, 0, &floor), "two finite numbers");
    REFUSED(hg_graph_is_in_sight(graph, 0, NAN, 0, 0, &in_sight), "the start");
    while (hg_graph_route(graph, 72, 432, 740, 160, &seconds, edges, ROOM, &count) != HG_NO_ROUTE) {
        OK(hg_graph_set_enabled(graph, edges[count - 1], 0));
    }
}

static void refuse(HgGraph *graph) {
    const double lost[] = {1, 2, 3, NAN};
    const struct {
        HgGoal goal;
        const char *cause;
    } bad[] = {
        {{4, 0, HOME, 1, 0, 0}, "kind is 4"},
        {{HG_GOAL_REACH, 3, HOME, 1, 0, 0}, "flags are 3"},
        {{HG_GOAL_PATROL, 0, lost, 2, 0, 0}, "point 1 is at 3, NaN"},
        {{HG_GOAL_REACH, 0, HOME, 1, -1, 9}, "minimum distance is -1"},
        {{HG_GOAL_REACH, 0, HOME, 1, 0, NAN}, "maximum distance is NaN"},
        {{HG_GOAL_REACH, 0, HOME, 1, 9, 8}, "9, is more than its maximum, 8"},
        {{HG_GOAL_FLEE, 0, HOME, 1, NAN, 0}, "minimum distance is NaN"},
        {{HG_GOAL_WANDER, 0, HOME, 1, 0, -2}, "maximum distance is -2"},
        {{HG_GOAL_FLEE, 0, NULL, 2, 9, 0}, "`points` is null"},
    };
    const HgGoal good[] = {
        {HG_GOAL_REACH, 0, HOME, 1, 9, INFINITY},
        {HG_GOAL_FLEE, 0, HOME, 1, INFINITY, NAN},
        {HG_GOAL_WANDER, 0, HOME, 1, NAN, INFINITY},
        {HG_GOAL_PATROL, 0, BEAT, 2, NAN, -1},
    };
    HgFollower *follower;
    HgPilot *pilot;
    HgTick tick;
    OK(hg_follower_new(graph, 72, 432, &follower) || hg_pilot_new(graph, &pilot));
    for (size_t index = 0; index < sizeof good / sizeof *good; index++) {
        OK(hg_pilot_set_goal(pilot, &good[index]) || hg_follower_set_goal(follower, &good[index]));
        OK(hg_follower_step(follower, graph, &tick));
    }
    for (size_t index = 0; index < sizeof bad / sizeof *bad; index++) {
        REFUSED(hg_pilot_set_goal(pilot, &bad[index].goal), bad[index].cause);
        REFUSED(hg_follower_set_goal(follower, &bad[index].goal), bad[index].cause);
    }
    EXPECT(hg_pilot_set_goal(pilot, NULL) == HG_NULL_POINTER && hg_follower_set_goal(NULL, good) == HG_NULL_POINTER);
    REFUSED(hg_pilot_set_spacing(pilot, -1), "the spacing is -1");
    REFUSED(hg_follower_set_spacing(follower, NAN), "the spacing is NaN");
    REFUSED(hg_pilot_set_pause(pilot, NAN), "the pause is NaN");
    REFUSED(hg_follower_set_pause(follower, -1), "the pause is -1");
    hg_follower_free(follower);

    for (uint32_t kind = HG_GOAL_REACH; kind <= HG_GOAL_WANDER; kind++) {
        /* With no temperament it sets off at once, and a goal that is refused does not stop it. */
        OK(hg_follower_new(graph, 72, 432, &follower) || hg_follower_set_temperament(follower, 1));
        OK(hg_follower_clear_temperament(follower) || hg_follower_set_goal(follower, &good[3]));
        REFUSED(hg_follower_set_goal(follower, &bad[0].goal), "kind");
        EXPECT(hg_follower_step(follower, graph, &tick) == HG_OK && tick.buttons != 0);
        OK(hg_follower_set_goal(follower, &(HgGoal){.kind = kind}));
        for (int count = 0; count < 30; count++) {
            OK(hg_follower_step(follower, graph, &tick));
        }
        EXPECT(tick.state == HG_STATE_IDLE);
        hg_follower_free(follower);
    }
    hg_pilot_free(pilot);
}

int main(int count, char **arguments) {
    HgGraph *graph;
    EXPECT(count == 2 && hg_graph_load(arguments[1], "runner", &graph) == HG_OK);
    pursue(graph, (HgGoal){HG_GOAL_REACH, HG_IN_SIGHT, PREY, 1, 80, 160});
    pursue(graph, (HgGoal){HG_GOAL_FLEE, 0, THREATS, 2, 200, 0});
    pursue(graph, (HgGoal){HG_GOAL_PATROL, 0, BEAT, 2, 0, 0});
    pursue(graph, (HgGoal){HG_GOAL_WANDER, 0, HOME, 1, 0, 120});
    ask(graph);
    refuse(graph);
    hg_graph_free(graph);
    return 0;
}
