/* What the programs that test goals and encounters share. */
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
#define OK(call) EXPECT((call) == HG_OK)
#define REFUSED(call, words) EXPECT((call) == HG_BAD_INPUT && strstr(hg_last_error(), words))

static void print_bits(double number, char end) {
    uint64_t bits;
    memcpy(&bits, &number, sizeof bits);
    printf("%016" PRIx64 "%c", bits, end);
}

static void print_place(double x, double y, char end) {
    print_bits(x, ' ');
    print_bits(y, end);
}

/* A follower that is driven by buttons stands in for the game's body. */
static HgSeen see(HgTick body) {
    uint32_t flags = body.events | (body.state == HG_STATE_DEAD ? HG_DIED : 0);
    return (HgSeen){body.x, body.y, body.velocity_x, body.velocity_y, flags};
}
