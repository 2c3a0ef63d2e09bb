// Exits with 42 if standard input is a legal log in the strict form, and with 43 if it is not.
// With `--subtask K`, the log must also keep that subtask's promise.
#include <cstdio>
#include <cstdlib>
#include <string>
#include <vector>

namespace {

struct Minion {
    int attack, health;
};

int line = 1;

void require(bool holds, const char *rule) {
    if (holds) return;
    std::fprintf(stderr, "line %d: %s\n", line, rule);
    std::exit(43);
}

// Reads up to and including `end`, which must come soon.
std::string item(char end) {
    std::string text;
    for (int next = std::getchar(); next != end; next = std::getchar()) {
        require(next > ' ' && text.size() < 6, "expected single spaces and a final newline");
        text += static_cast<char>(next);
    }
    return text;
}

int number(int low, int high, char end, const char *rule) {
    const std::string text = item(end);
    const int value = std::atoi(text.c_str());
    require(text == std::to_string(value), "expected a number with no sign or leading zero");
    require(low <= value && value <= high, rule);
    return value;
}

}  // namespace

int main(int argc, char **argv) {
    int subtask = 4;
    for (int i = 1; i + 1 < argc; ++i) {
        if (std::string(argv[i]) == "--subtask") subtask = std::atoi(argv[i + 1]);
    }
    require(1 <= subtask && subtask <= 4, "the subtasks are 1, 2, 3 and 4");

    std::vector<Minion> rows[2];
    int heroes[2] = {30, 30};
    int mover = 0;
    const int count = number(0, 1000, '\n', "n must be from 0 to 1000");
    for (line = 2; line < count + 2; ++line) {
        std::vector<Minion> &own = rows[mover], &enemy = rows[1 - mover];
        const int size = static_cast<int>(own.size());
        require(heroes[1 - mover] > 0, "no operation may follow a hero's death");

        const int initial = std::ungetc(std::getchar(), stdin);
        const std::string word = item(initial == 'e' ? '\n' : ' ');
        if (word == "summon") {
            require(size < 7, "a row holds 7 minions");
            const int position = number(1, size + 1, ' ', "no such position");
            const int attack = number(0, 100, ' ', "attack must be from 0 to 100");
            const int health = number(1, 100, '\n', "health must be from 1 to 100");
            require(subtask > 1 || position == size + 1, "subtask 1 summons at the right end");
            own.insert(own.begin() + (position - 1), Minion{attack, health});
        } else if (word == "attack") {
            require(subtask > 2, "subtasks 1 and 2 have no attack");
            const auto attacker = own.begin() + (number(1, size, ' ', "no such attacker") - 1);
            const int target = number(0, static_cast<int>(enemy.size()), '\n', "no such defender");
            require(attacker->attack > 0, "an attacker's attack must be above 0");
            if (target == 0) {
                heroes[1 - mover] -= attacker->attack;
                continue;
            }
            const auto defender = enemy.begin() + (target - 1);
            attacker->health -= defender->attack;
            defender->health -= attacker->attack;
            require(subtask > 3 || (attacker->health > 0 && defender->health > 0),
                    "no minion dies in subtask 3");
            if (attacker->health <= 0) own.erase(attacker);
            if (defender->health <= 0) enemy.erase(defender);
        } else {
            require(word == "end", "expected summon, attack or end");
            mover = 1 - mover;
        }
    }
    require(std::getchar() == EOF, "there is more after the last operation");
    return 42;
}
