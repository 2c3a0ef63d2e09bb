// Each row is a vector, so that insert and erase keep it free of gaps.
#include <iostream>
#include <string>
#include <vector>

struct Minion {
    int attack, health;
};

struct Side {
    int hero = 30;
    std::vector<Minion> row;

    void hurt(int position, int damage) {
        auto minion = row.begin() + (position - 1);
        minion->health -= damage;
        if (minion->health <= 0) row.erase(minion);
    }
};

int main() {
    Side sides[2];
    int count = 0, mover = 0;
    std::cin >> count;
    while (count-- > 0) {
        Side &own = sides[mover], &enemy = sides[1 - mover];
        std::string word;
        std::cin >> word;
        if (word == "summon") {
            int position, attack, health;
            std::cin >> position >> attack >> health;
            own.row.insert(own.row.begin() + (position - 1), Minion{attack, health});
        } else if (word == "attack") {
            int attacker, defender;
            std::cin >> attacker >> defender;
            const int dealt = own.row[attacker - 1].attack;
            if (defender == 0) {
                enemy.hero -= dealt;
            } else {
                own.hurt(attacker, enemy.row[defender - 1].attack);
                enemy.hurt(defender, dealt);
            }
        } else {
            mover = 1 - mover;
        }
    }

    std::cout << (sides[1].hero <= 0 ? 1 : sides[0].hero <= 0 ? -1 : 0) << '\n';
    for (const Side &side : sides) {
        std::cout << side.hero << '\n' << side.row.size();
        for (const Minion &minion : side.row) std::cout << ' ' << minion.health;
        std::cout << '\n';
    }
}
