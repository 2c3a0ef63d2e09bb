/* The usual kind of solution to the basic rules: scanf, arrays, no validation. */
#include <stdio.h>

struct fighter {
    int attack, health;
};

/* Slot 0 of a row is the hero. */
static struct fighter rows[2][9];
static int minions[2];

static void remove_if_dead(int player, int slot) {
    if (slot == 0 || rows[player][slot].health > 0) return;
    for (; slot < minions[player]; slot++) rows[player][slot] = rows[player][slot + 1];
    minions[player]--;
}

int main(void) {
    int count, mover = 0;
    char word[16];
    rows[0][0].health = rows[1][0].health = 30;
    if (scanf("%d", &count) != 1) return 1;
    while (count-- > 0 && scanf("%15s", word) == 1) {
        if (word[0] == 's') {
            int position;
            struct fighter minion;
            if (scanf("%d %d %d", &position, &minion.attack, &minion.health) != 3) return 1;
            for (int slot = ++minions[mover]; slot > position; slot--) {
                rows[mover][slot] = rows[mover][slot - 1];
            }
            rows[mover][position] = minion;
        } else if (word[0] == 'a') {
            int attacker, defender;
            if (scanf("%d %d", &attacker, &defender) != 2) return 1;
            rows[mover][attacker].health -= rows[!mover][defender].attack;
            rows[!mover][defender].health -= rows[mover][attacker].attack;
            remove_if_dead(mover, attacker);
            remove_if_dead(!mover, defender);
        } else {
            mover = !mover;
        }
    }
    printf("%d\n", (rows[1][0].health <= 0) - (rows[0][0].health <= 0));
    for (int player = 0; player < 2; player++) {
        printf("%d\n%d", rows[player][0].health, minions[player]);
        for (int slot = 1; slot <= minions[player]; slot++) printf(" %d", rows[player][slot].health);
        printf("\n");
    }
    return 0;
}
