/* Calls every function, and prints a trip's positions as bits. */
#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "hopgraph.h"

#define EXPECT(condition) \
    if (!(condition)) { \
        fprintf(stderr, "line %d: %s (%s)\n", __LINE__, #condition, hg_last_error()); \
        exit(1); \
    }

static uint64_t bits(double number) {
    uint64_t result;
    memcpy(&result, &number, sizeof result);
    return result;
}

static HgFollower *saved_and_loaded(HgFollower *follower) {
    size_t size;
    EXPECT(hg_follower_save(follower, NULL, 0, &size) == HG_BUFFER_TOO_SMALL);
    EXPECT(hg_follower_save(follower, NULL, size, &size) == HG_NULL_POINTER);
    char *text = malloc(size);
    EXPECT(hg_follower_save(follower, text, size, &size) == HG_OK);
    hg_follower_free(follower);
    EXPECT(hg_follower_load(text, &follower) == HG_OK);
    free(text);
    return follower;
}

static void refusals(const char *path, HgGraph *graph, HgFollower *follower) {
    HgGraph *none = graph;
    HgFollower *nobody;
    HgTick tick;
    EXPECT(hg_graph_load(path, "runer", &none) == HG_BAD_INPUT && none == NULL);
    EXPECT(strstr(hg_last_error(), "did you mean `runner`"));
    EXPECT(hg_graph_load("no such file", "runner", &none) == HG_BAD_INPUT);
    EXPECT(hg_graph_parse("{\"version\": 99}", "runner", &none) == HG_BAD_INPUT && strstr(hg_last_error(), "later"));
    EXPECT(hg_graph_parse("\xff", "runner", &none) == HG_BAD_INPUT);
    EXPECT(hg_graph_set_enabled(graph, 999999, 0) == HG_BAD_INPUT);
    EXPECT(hg_follower_load("{}", &nobody) == HG_BAD_INPUT);
    HgStatus nulls[] = {
        hg_graph_load(NULL, "runner", &none), hg_graph_load(path, NULL, &none), hg_graph_load(path, "runner", NULL),
        hg_graph_parse(NULL, "runner", &none), hg_graph_profile(graph, NULL), hg_graph_set_enabled(NULL, 1, 1),
        hg_graph_set_extra_cost(NULL, 1, 1), hg_graph_set_budget(NULL, 1), hg_graph_route_cost(graph, 0, 0, 0, 0, NULL),
        hg_follower_new(NULL, 0, 0, &nobody), hg_follower_clone(NULL, &nobody), hg_follower_set_target(NULL, 0, 0),
        hg_follower_clear_target(NULL), hg_follower_set_snap_limit(NULL, 0), hg_follower_place(NULL, 0, 0, 0, 0),
        hg_follower_step(NULL, graph, &tick), hg_follower_step(follower, NULL, &tick), hg_follower_step(follower, graph, NULL),
        hg_follower_drive(follower, NULL, 0, &tick), hg_follower_save(follower, NULL, 0, NULL), hg_follower_load(NULL, &nobody),
    };
    for (size_t i = 0; i < sizeof nulls / sizeof *nulls; i++) EXPECT(nulls[i] == HG_NULL_POINTER);
    hg_graph_free(NULL);
    hg_follower_free(NULL);
}

int main(int count, char **arguments) {
    HgGraph *graph;
    HgFollower *follower, *player;
    HgProfile profile;
    HgTick tick;
    double cost;
    uint32_t events = 0;
    EXPECT(count == 2 && hg_graph_load(arguments[1], "runner", &graph) == HG_OK);
    EXPECT(hg_graph_profile(graph, &profile) == HG_OK && profile.height == 24 && profile.tick_rate == 60);
    EXPECT(hg_follower_new(graph, 72, 432, &follower) == HG_OK);
    refusals(arguments[1], graph, follower);

    EXPECT(hg_follower_clone(follower, &player) == HG_OK);
    EXPECT(hg_follower_drive(player, graph, HG_LEFT | HG_JUMP, &tick) == HG_OK);
    EXPECT(tick.events == (HG_JUMPED | HG_FACING_LEFT) && tick.velocity_y < 0);
    hg_follower_free(player);

    EXPECT(hg_follower_set_target(follower, 740, 160) == HG_OK);
    for (int i = 0; i < 1200; i++) {
        if (i == 200) EXPECT(hg_follower_place(follower, 520, 400, 120, -300) == HG_OK);
        if (i % 97 == 0) follower = saved_and_loaded(follower);
        EXPECT(hg_follower_step(follower, graph, &tick) == HG_OK);
        events |= tick.events;
        printf("%016" PRIx64 " %016" PRIx64 " %" PRIu32 "\n", bits(tick.x), bits(tick.y), tick.buttons);
    }
    EXPECT(tick.state == HG_STATE_ARRIVED);
    EXPECT((~events & (HG_JUMPED | HG_LANDED | HG_ARRIVED | HG_CLIMBING | HG_ON_GROUND)) == 0);

    EXPECT(hg_graph_route_cost(graph, 72, 432, 740, 160, &cost) == HG_OK && cost > 260);
    for (uint32_t edge = 0; edge < 200; edge++) hg_graph_set_enabled(graph, edge, 0);
    EXPECT(hg_graph_route_cost(graph, 72, 432, 740, 160, &cost) == HG_NO_ROUTE);
    hg_follower_free(follower);
    hg_graph_free(graph);
    return 0;
}
