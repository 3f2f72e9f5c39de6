/* Bakes a level at once and in slices, and prints the cost of a route over each graph. */
#include <assert.h>
#include <stdio.h>
#include <string.h>

#include "hopgraph.h"

static void print_cost(HgGraph *graph) {
    double cost;
    assert(hg_graph_route_cost(graph, 20, 320, 300, 272, &cost) == HG_OK);
    printf("%.6f\n", cost);
    hg_graph_free(graph);
}

static HgStatus route_once_rebaked(HgGraph *graph) {
    double cost;
    int32_t done = 0;
    while (!done) {
        assert(hg_graph_rebake(graph, 5000, &done) == HG_OK);
    }
    return hg_graph_route_cost(graph, 20, 320, 380, 320, &cost);
}

/* A wall that is built, dug through, stopped up and linked past. */
static void change_in_play(void) {
    const double points[] = {200, 0, 216, 0, 216, 320, 200, 320};
    const HgShape wall = {HG_SOLID, 1, points, 4};
    const char *level = "{\"tick_rate\": 60, \"shapes\": [{\"kind\": \"solid\", \"rect\": [0, 320, 400, 16]}]}";
    HgGraph *graph;
    HgBaking *baking;
    uint32_t plug, link;

    assert(hg_baking_parse(level, "runner", &baking) == HG_OK && hg_baking_advance(baking, SIZE_MAX, &graph) == HG_OK);
    hg_baking_free(baking);
    assert(hg_graph_add_shape(graph, &wall) == HG_OK && route_once_rebaked(graph) == HG_NO_ROUTE);
    assert(hg_graph_erase(graph, 200, 240, 16, 64) == HG_OK && route_once_rebaked(graph) == HG_OK);
    assert(hg_graph_add_json_shape(graph, "{\"kind\": \"solid\", \"rect\": [200, 240, 16, 64]}", &plug) == HG_OK);
    assert(route_once_rebaked(graph) == HG_NO_ROUTE);
    assert(hg_graph_add_link(graph, 100, 320, 300, 320, 30, &link) == HG_OK && route_once_rebaked(graph) == HG_OK);
    assert(hg_graph_remove_link(graph, link) == HG_OK && route_once_rebaked(graph) == HG_NO_ROUTE);
    assert(hg_graph_remove_shape(graph, plug) == HG_OK && route_once_rebaked(graph) == HG_OK);
    assert(hg_graph_erase(graph, 0, 0, 0, 16) == HG_BAD_INPUT && hg_graph_add_shape(graph, NULL) == HG_NULL_POINTER);
    hg_graph_free(graph);
}

int main(void) {
    const double ground[] = {0, 320, 160, 320, 160, 352, 0, 352}, shelf[] = {220, 272, 380, 272};
    HgShape shapes[] = {{HG_SOLID, 1, ground, 4}, {HG_ONE_WAY, 0, shelf, 2}};
    HgGraph *graph;
    HgBaking *baking;
    int slices = 0;

    assert(hg_graph_bake(shapes, 2, "runner", 60, &graph) == HG_OK);
    print_cost(graph);
    assert(hg_baking_new(shapes, 2, "(run_speed: 150)", 60, &baking) == HG_OK);
    do {
        assert(hg_baking_advance(baking, 500, &graph) == HG_OK);
        slices++;
    } while (!graph);
    assert(slices > 5);
    print_cost(graph);
    hg_baking_free(baking);

    assert(hg_graph_bake(NULL, 2, "runner", 60, &graph) == HG_NULL_POINTER && !graph);
    assert(hg_graph_bake(shapes, 2, "runer", 60, &graph) == HG_BAD_INPUT && strstr(hg_last_error(), "runner"));
    assert(hg_graph_bake(shapes, 2, "runner", 0, &graph) == HG_BAD_INPUT);
    shapes[1].closed = 1;
    assert(hg_baking_new(shapes, 2, "runner", 60, &baking) == HG_BAD_INPUT && strstr(hg_last_error(), "shape 1"));
    assert(hg_baking_advance(baking, 1, &graph) == HG_NULL_POINTER);
    change_in_play();
    return 0;
}
