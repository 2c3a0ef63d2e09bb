// Wrong solutions that are not in the catalogue: `wrong NAME < log`. Some crash, hang or write past
// the end of an array. With any other name the program is right.
#include <cstdio>
#include <cstdlib>
#include <string>

struct Minion {
    int attack, health;
};

// Slot 0 of a side is its hero. The sides lie in one array, `stride` apart.
static Minion cells[4096];
static int stride = 16, size[2];
static std::string mistake;

static bool is(const char *name) { return mistake == name; }

static Minion *row(int side) { return cells + side * stride; }

static void bury(int side, int slot) {
    Minion *minions = row(side);
    if (slot == 0 || minions[slot].health > 0) return;
    if (is("overkill-by-99-survives") && minions[slot].health == -99) return;
    for (volatile bool stuck = is("hangs-when-slot-7-dies") && slot == 7; stuck;) continue;
    if (is("crashes-when-a-full-row-closes") && size[side] == 7) std::abort();
    if (is("removes-the-twin-too") && slot < size[side] && minions[slot + 1].attack == minions[slot].attack &&
        minions[slot + 1].health == 1) {
        minions[slot + 1].health = 0;
        bury(side, slot + 1);
    }
    for (; slot < size[side]; slot++) minions[slot] = minions[slot + 1];
    size[side]--;
}

int main(int argc, char **argv) {
    mistake = argc > 1 ? argv[1] : "";
    if (is("row-of-7-from-1")) stride = 7;
    row(0)->health = row(1)->health = 30;
    int count = 0, me = 0, summons = 0, x, y, z;
    signed char turn = 0;
    char word[8];
    if (std::scanf("%d", &count) != 1) return 1;
    if (is("crashes-at-1000") && count == 1000) std::abort();
    while (count-- > 0 && std::scanf("%7s", word) == 1) {
        Minion *own = row(me), *enemy = row(!me);
        if (word[0] == 's' && std::scanf("%d%d%d", &x, &y, &z) == 3) {
            if (is("pool-of-400") && ++summons > 400) std::abort();
            if (is("attack-73-is-37") && y == 73) y = 37;
            if (is("100-100-is-99-100") && y == 100 && z == 100) y = 99;
            for (int slot = ++size[me]; slot > x; slot--) own[slot] = own[slot - 1];
            own[x] = {y, z};
        } else if (word[0] == 'a' && std::scanf("%d%d", &x, &y) == 2) {
            if (is("p2-slot-7-misses-slot-7") && me == 1 && x == 7 && y == 7) continue;
            own[x].health -= enemy[y].attack;
            enemy[y].health -= own[x].attack;
            bury(me, x);
            bury(!me, y);
        } else {
            me = is("turn-in-a-signed-byte") ? ++turn % 2 == 1 : !me;
        }
    }
    std::printf("%d\n", (row(1)->health <= 0) - (row(0)->health <= 0));
    for (me = 0; me < 2; me++) {
        std::printf("%d\n%d", row(me)->health, size[me]);
        for (int slot = 1; slot <= size[me]; slot++) std::printf(" %d", row(me)[slot].health);
        std::printf("\n");
    }
}
