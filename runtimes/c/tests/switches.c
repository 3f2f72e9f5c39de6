/* Throws switches and starts a lift, in a level that is baked here, and reads what becomes of the gates. */
#include "checks.h"

enum { DOOR = 1, LIFT = 2 };

static const char *LEVEL =
    "{\"tick_rate\": 60, \"gates\": [{\"name\": \"power\"}, {\"name\": \"hatch\"}],"
    " \"switches\": [{\"at\": [100, 316], \"gate\": \"hatch\", \"for_ticks\": 240},"
    "                {\"at\": [40, 200], \"size\": [16, 4], \"gate\": \"power\"}],"
    " \"shapes\": [{\"kind\": \"solid\", \"rect\": [0, 320, 320, 16]},"
    "              {\"kind\": \"solid\", \"rect\": [200, 160, 16, 160], \"gate\": \"hatch\"},"
    "              {\"kind\": \"solid\", \"rect\": [900, 320, 64, 8],"
    "               \"motion\": {\"keys\": [[0, [0, 0]], [50, [0, -100]], [100, [0, 0]]], \"starts\": \"ridden\"}}]}";

static void list(const HgGraph *graph) {
    HgSwitch all[2];
    size_t count;
    char name[8];
    EXPECT(hg_graph_switches(graph, all, 1, &count) == HG_BUFFER_TOO_SMALL && count == 2);
    OK(hg_graph_switches(graph, all, 2, &count));
    for (int index = 0; index < 2; index++) {
        OK(hg_graph_gate_name(graph, all[index].gate, name, sizeof name, &count));
        print_place(all[index].x, all[index].y, ' ');
        printf("%g %g %s %" PRIu32 "\n", all[index].width, all[index].height, name, all[index].for_ticks);
    }
    REFUSED(hg_graph_gate_name(graph, 2, name, sizeof name, &count), "no gate 2");
}

static void tread(HgGraph *graph) {
    HgOffset offset;
    uint32_t ticks;
    int32_t open;
    OK(hg_graph_set_clock(graph, 10));
    OK(hg_graph_tread(graph, 100, 320));
    OK(hg_graph_tread(graph, 932, 320));
    OK(hg_graph_set_clock(graph, 35));
    EXPECT(hg_graph_shuts_in(graph, "hatch", &ticks) == HG_OK && ticks == 215);
    EXPECT(hg_graph_shape_offset(graph, DOOR, &offset) == HG_OK && !offset.present);
    EXPECT(hg_graph_shape_offset(graph, LIFT, &offset) == HG_OK && offset.y == -50);
    OK(hg_graph_set_clock(graph, 275));
    EXPECT(hg_graph_shuts_in(graph, "hatch", &ticks) == HG_OK && ticks == 0);
    EXPECT(hg_graph_is_open(graph, "hatch", &open) == HG_OK && !open);
    EXPECT(hg_graph_shape_offset(graph, LIFT, &offset) == HG_OK && offset.y == 0);
    REFUSED(hg_graph_shuts_in(graph, "red", &ticks), "no gate `red`");
}

/* A follower stands at the lever, and a pilot's body is seen in the air at the other switch. */
static void touch(HgGraph *graph) {
    HgFollower *follower;
    HgPilot *pilot;
    HgTick tick;
    uint32_t ticks;
    int32_t open;
    OK(hg_follower_new(graph, 100, 320, &follower));
    OK(hg_follower_step(follower, graph, &tick));
    EXPECT(hg_graph_shuts_in(graph, "hatch", &ticks) == HG_OK && ticks >= 240);
    OK(hg_pilot_new(graph, &pilot));
    HgSeen seen = see((HgTick){.x = 40, .y = 210, .velocity_y = -100});
    OK(hg_pilot_step(pilot, graph, &seen, &tick));
    EXPECT(hg_graph_is_open(graph, "power", &open) == HG_OK && open);
    EXPECT(hg_graph_shuts_in(graph, "power", &ticks) == HG_OK && ticks == 0);
    hg_follower_free(follower);
    hg_pilot_free(pilot);
}

static void encounter(const HgGraph *graph) {
    HgEncounter *own;
    HgPoint start = {100, 320};
    HgSwitch all[2];
    size_t count;
    uint32_t ticks;
    int32_t hero;
    OK(hg_encounter_new("{}", &graph, 1, &start, 1, &own));
    OK(hg_encounter_player(own, &hero));
    OK(hg_encounter_take_over(own, hero));
    OK(hg_encounter_step(own, 0, 0));
    EXPECT(hg_encounter_shuts_in(own, "hatch", &ticks) == HG_OK && ticks >= 239);
    EXPECT(hg_encounter_switches(own, all, 2, &count) == HG_OK && count == 2 && all[0].gate == 1);
    hg_encounter_free(own);
}

int main(void) {
    HgBaking *baking;
    HgGraph *graph = NULL;
    OK(hg_baking_parse(LEVEL, "runner", &baking));
    while (!graph) OK(hg_baking_advance(baking, 100000, &graph));
    hg_baking_free(baking);
    list(graph);
    tread(graph);
    touch(graph);
    encounter(graph);
    hg_graph_free(graph);
    return 0;
}
