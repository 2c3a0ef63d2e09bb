// Exits with 42 if standard input has the strict form of an answer, and with 43 if it has not.
#include <iostream>
#include <sstream>
#include <string>

int main() {
    std::ostringstream whole;
    whole << std::cin.rdbuf();
    std::istringstream numbers(whole.str());

    // The numbers are read loosely and printed strictly; the two texts must then be the same.
    std::string strict;
    bool valid = true;
    const auto next = [&](const char *before, int low, int high) {
        int value = 0;
        valid = valid && numbers >> value && low <= value && value <= high;
        strict += before + std::to_string(value);
        return value;
    };

    const int result = next("", -1, 1);
    for (const int defeat : {-1, 1}) {
        const bool lost = result == defeat;
        next("\n", lost ? -99 : 1, lost ? 0 : 30);
        for (int left = next("\n", 0, 7); valid && left > 0; --left) next(" ", 1, 100);
    }
    if (valid && strict + "\n" == whole.str()) return 42;
    std::cerr << "expected five lines: the result, then a hero and a row for each player\n";
    return 43;
}
