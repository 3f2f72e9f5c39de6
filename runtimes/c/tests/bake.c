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
    return 0;
}
