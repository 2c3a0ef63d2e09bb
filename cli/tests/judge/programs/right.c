/* A right solution, with a blank after every number of a row. */
#include <stdio.h>

/* Slot 0 of a side is its hero. */
static int attack[2][9], health[2][9], size[2];

static void bury(int side, int slot) {
    if (slot == 0 || health[side][slot] > 0) return;
    for (; slot < size[side]; slot++) {
        attack[side][slot] = attack[side][slot + 1];
        health[side][slot] = health[side][slot + 1];
    }
    size[side]--;
}

int main(void) {
    int count, me = 0, x, y, z;
    char word[8];
    health[0][0] = health[1][0] = 30;
    if (scanf("%d", &count) != 1) return 1;
    while (count-- > 0 && scanf("%7s", word) == 1) {
        if (word[0] == 's' && scanf("%d%d%d", &x, &y, &z) == 3) {
            for (int slot = ++size[me]; slot > x; slot--) {
                attack[me][slot] = attack[me][slot - 1];
                health[me][slot] = health[me][slot - 1];
            }
            attack[me][x] = y;
            health[me][x] = z;
        } else if (word[0] == 'a' && scanf("%d%d", &x, &y) == 2) {
            health[me][x] -= attack[!me][y];
            health[!me][y] -= attack[me][x];
            bury(me, x);
            bury(!me, y);
        } else {
            me = !me;
        }
    }
    printf("%d\n", (health[1][0] <= 0) - (health[0][0] <= 0));
    for (me = 0; me < 2; me++) {
        printf("%d\n%d ", health[me][0], size[me]);
        for (int slot = 1; slot <= size[me]; slot++) printf("%d ", health[me][slot]);
        printf("\n");
    }
    return 0;
}
