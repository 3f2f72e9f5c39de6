/* Plays an export's encounter with half of its agents steered, and prints what comes of it. */
#include "checks.h"

enum { TICKS = 1200, ROOM = 64 };
static const char *const HAPPENINGS[] = {"TookEdge", "Stuck", "Struck",  "Hit",      "Died",   "Charged", "Drained",
                                         "Captured", "Voted", "Elected", "TookBall", "Scored", "Forced"};

static void steer(HgEncounter *encounter, int32_t agent, HgGraph *graph, HgFollower *body, HgTick *last) {
    HgSeen seen = see(*last);
    HgOrder order;
    HgAgent info;
    OK(hg_encounter_steer(encounter, agent, &seen, &order) || hg_encounter_agent(encounter, agent, &info));
    EXPECT((order.kind == HG_DONE) == (info.activity == HG_ACTIVITY_ABSENT));
    if (order.kind == HG_PRESS) {
        OK(hg_follower_drive(body, graph, order.buttons, last));
    } else if (order.kind == HG_PLACE) {
        OK(hg_follower_place(body, order.x, order.y, 0, 0));
        *last = (HgTick){.x = order.x, .y = order.y};
    }
}

static void print_standing(const HgEncounter *encounter, int32_t agents) {
    HgObjective objective;
    HgPoint ball;
    uint32_t scores[2];
    int32_t present;
    size_t count;
    for (int32_t agent = 0; agent < agents; agent++) {
        HgAgent info;
        OK(hg_encounter_agent(encounter, agent, &info));
        if (info.activity != HG_ACTIVITY_ABSENT) {
            printf("%d ", agent);
            print_place(info.x, info.y, ' ');
            printf("%u ", info.health);
            print_bits(info.wind_up, '\n');
        }
    }
    EXPECT(hg_encounter_objectives(encounter, &objective, 1, &count) == HG_OK && count == 1);
    print_place(objective.x, objective.y, ' ');
    print_bits(objective.charge, '\n');
    OK(hg_encounter_ball(encounter, &ball, &present));
    if (present) {
        print_place(ball.x, ball.y, '\n');
    }
    EXPECT(hg_encounter_scores(encounter, scores, 1, &count) == HG_BUFFER_TOO_SMALL && count == 2);
    OK(hg_encounter_scores(encounter, scores, 2, &count));
    printf("%u\n%u\n", scores[0], scores[1]);
}

static void play(HgEncounter *encounter, HgGraph *graph) {
    HgFollower *bodies[ROOM];
    HgTick last[ROOM] = {{0}};
    HgHappening happenings[ROOM];
    int32_t agents, player;
    size_t count;
    OK(hg_encounter_agent_count(encounter, &agents) || hg_encounter_player(encounter, &player));
    OK(hg_encounter_take_over(encounter, player) || hg_encounter_place(encounter, player, 240, 319, 0, 0));
    /* That is a guard, and the refusal leaves the buttons with the player. */
    REFUSED(hg_encounter_take_over(encounter, 1), "agent 1 cannot be taken over");
    for (int32_t agent = 1; agent < agents; agent += 2) {
        OK(hg_follower_new(graph, 0, 0, &bodies[agent]));
    }
    for (int tick = 0; tick < TICKS; tick++) {
        for (int32_t agent = 1; agent < agents; agent += 2) {
            steer(encounter, agent, graph, bodies[agent], &last[agent]);
        }
        OK(hg_encounter_step(encounter, tick < 20 ? HG_RIGHT : 0, tick % 60 == 0));
        OK(hg_encounter_happenings(encounter, happenings, ROOM, &count));
        for (HgHappening *it = happenings; it < happenings + count; it++) {
            printf("%s %d %d %u\n", HAPPENINGS[it->kind], it->agent, it->other, it->which);
        }
        if (tick % 100 == 99) {
            print_standing(encounter, agents);
        }
    }
    for (int32_t agent = 1; agent < agents; agent += 2) {
        hg_follower_free(bodies[agent]);
    }
}

static void on_own_graphs(const HgGraph *graph) {
    const char *playtest = "{\"crowds\": [{\"at\": [60, 320], \"count\": 2}, {\"at\": [300, 320], \"count\": 1}]}";
    const HgGraph *graphs[] = {graph, NULL};
    HgEncounter *encounter;
    HgAgent info;
    HgOrder order;
    char name[16];
    size_t size;
    uint64_t clock;
    OK(hg_encounter_new(playtest, graphs, 1, &(HgPoint){240, 320}, 1, &encounter));
    OK(hg_encounter_agent(encounter, 0, &info));
    EXPECT(info.role == HG_ROLE_PLAYER && info.x == 240 && (int)(info.y + 0.5) == 320);
    EXPECT(info.width == 12 && info.height == 24);
    EXPECT(hg_encounter_agent(encounter, 3, &info) == HG_OK && info.role == HG_ROLE_CROWD && info.group == 1);
    EXPECT(hg_encounter_profile_name(encounter, 3, name, sizeof name, &size) == HG_OK && !strcmp(name, "runner"));
    OK(hg_encounter_place(encounter, 0, 250, 200, 0, -90) || hg_encounter_agent(encounter, 0, &info));
    EXPECT(info.y == 200 && info.velocity_y == -90 && !(info.flags & HG_ON_GROUND));
    OK(hg_encounter_set_clock(encounter, 41) || hg_encounter_step(encounter, 0, 0));
    EXPECT(hg_encounter_clock(encounter, &clock) == HG_OK && clock == 42);

    OK(hg_encounter_take_over(encounter, HG_NOBODY));
    REFUSED(hg_encounter_agent(encounter, 4, &info), "there is no agent 4; the encounter has 4");
    REFUSED(hg_encounter_steer(encounter, HG_NOBODY, &(HgSeen){0}, &order), "no agent -1");
    REFUSED(hg_encounter_set_gate(encounter, "red", 1), "no gate `red`");
    REFUSED(hg_encounter_gate_name(encounter, 0, name, sizeof name, &size), "no gate 0");
    hg_encounter_free(encounter);

    REFUSED(hg_encounter_new("{\"crowds\": 3}", graphs, 1, NULL, 1, &encounter), "the playtest");
    REFUSED(hg_encounter_new(playtest, NULL, 0, NULL, 1, &encounter), "no graph");
    REFUSED(hg_encounter_parse("{", 1, &encounter), "");
    EXPECT(hg_encounter_new(playtest, graphs, 2, NULL, 1, &encounter) == HG_NULL_POINTER && !encounter);
    EXPECT(hg_encounter_step(NULL, 0, 0) == HG_NULL_POINTER);
}

int main(int count, char **arguments) {
    HgGraph *graph;
    HgEncounter *encounter;
    EXPECT(count == 2 && hg_graph_load(arguments[1], "runner", &graph) == HG_OK);
    OK(hg_encounter_load(arguments[1], 7, &encounter));
    play(encounter, graph);
    on_own_graphs(graph);
    hg_encounter_free(encounter);
    hg_graph_free(graph);
    return 0;
}
