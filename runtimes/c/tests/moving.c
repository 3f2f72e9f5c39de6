/* Crosses examples/ferry.ron with a follower, and with a pilot that drives one, and prints both trips. */
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "hopgraph.h"

#define EXPECT(condition) \
    if (!(condition)) { \
        fprintf(stderr, "line %d: %s (%s)\n", __LINE__, #condition, hg_last_error()); \
        exit(1); \
    }

enum { FERRY = 1, WALL = 3, BRIDGE = 4, FIRST_CLOCK = 100, LAST_CLOCK = 1200 };

static void trip(HgGraph *graph, int piloted) {
    HgFollower *body;
    HgPilot *pilot;
    HgTick tick = {.x = 40, .y = 320, .events = HG_ON_GROUND}, choice;
    char gate[16];
    size_t size;
    unsigned states = 0;
    EXPECT(hg_graph_set_gate(graph, "rubble", 0) == HG_OK);
    EXPECT(hg_follower_new(graph, tick.x, tick.y, &body) == HG_OK && hg_pilot_new(graph, &pilot) == HG_OK);
    EXPECT(hg_follower_set_target(body, 920, 320) == HG_OK && hg_pilot_set_target(pilot, 920, 320) == HG_OK);
    for (uint64_t clock = FIRST_CLOCK; clock < LAST_CLOCK; clock++) {
        EXPECT(hg_graph_set_clock(graph, clock) == HG_OK);
        if (piloted) {
            HgSeen seen = {tick.x, tick.y, tick.velocity_x, tick.velocity_y, tick.events};
            EXPECT(hg_pilot_step(pilot, graph, &seen, &choice) == HG_OK);
            EXPECT(hg_follower_drive(body, graph, choice.buttons, &tick) == HG_OK);
            EXPECT(hg_pilot_gate(pilot, graph, gate, sizeof gate, &size) == HG_OK);
        } else {
            EXPECT(hg_follower_step(body, graph, &tick) == HG_OK);
            EXPECT(hg_follower_gate(body, graph, gate, sizeof gate, &size) == HG_OK);
            choice = tick;
        }
        EXPECT(strcmp(gate, choice.state == HG_STATE_FORCING ? "rubble" : "") == 0);
        if (choice.events & HG_FORCED) {
            EXPECT(hg_graph_set_gate(graph, gate, 1) == HG_OK);
        }
        states |= 1u << choice.state;
        printf("%.6f %.6f\n", tick.x, tick.y);
    }
    EXPECT(choice.state == HG_STATE_ARRIVED && states >> HG_STATE_WAITING == 3);
    hg_follower_free(body);
    hg_pilot_free(pilot);
}

static void shapes(HgGraph *graph) {
    HgOffset offset;
    int32_t open;
    EXPECT(hg_graph_is_open(graph, "rubble", &open) == HG_OK && open);
    EXPECT(hg_graph_shape_offset(graph, WALL, &offset) == HG_OK && !offset.present);
    EXPECT(hg_graph_set_clock(graph, 0) == HG_OK && hg_graph_tread(graph, 780, 320) == HG_OK);
    EXPECT(hg_graph_shape_offset(graph, BRIDGE, &offset) == HG_OK && offset.present);
    EXPECT(hg_graph_set_clock(graph, 90) == HG_OK);
    EXPECT(hg_graph_shape_offset(graph, BRIDGE, &offset) == HG_OK && !offset.present);
    EXPECT(hg_graph_shape_offset(graph, FERRY, &offset) == HG_OK && offset.present && offset.x == 120);
    EXPECT(hg_graph_set_gate(graph, "red", 1) == HG_BAD_INPUT);
    EXPECT(strcmp(hg_last_error(), "the level has no gate `red`; it has `rubble`") == 0);
    EXPECT(hg_graph_set_gate(graph, NULL, 1) == HG_NULL_POINTER && hg_graph_set_clock(NULL, 1) == HG_NULL_POINTER);
}

int main(int count, char **arguments) {
    HgGraph *graph;
    EXPECT(count == 2 && hg_graph_load(arguments[1], "runner", &graph) == HG_OK);
    trip(graph, 0);
    trip(graph, 1);
    shapes(graph);
    hg_graph_free(graph);
    return 0;
}
