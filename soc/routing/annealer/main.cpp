// Places a design by simulated annealing: annealer SEED PROBLEM SOLUTION.
// The solution has a line for each piece, with its site and its quarter.
#include <algorithm>
#include <cmath>
#include <cstdio>
#include <fstream>
#include <string>

#include "cost.h"
#include "layout.h"
#include "problem.h"
#include "random.h"

namespace {

constexpr int STEPS = 200, MOVES_PER_PIECE = 24; // In each step.
constexpr float COLDEST = 0.6f;                  // In rows of wire, as the cost.
constexpr float BLUNTEST = 8, SHARPEST = 25;
constexpr float AIMED_SHARE = 0.25f; // Of the moves that are kept. The reach shrinks to hold it.

// Beside the middle of the processing system's pins.
Point centre(const Problem &problem) {
    Point sum{0, 0};
    float count = 0;
    for (const Piece &piece : problem.pieces)
        if (piece.kind == Kind::Fixed)
            sum = {sum.x + piece.at.x, sum.y + piece.at.y}, count++;
    return count ? Point{sum.x / count, sum.y / count} : sum;
}

// Returns the share of the legal moves that were kept.
float step(Layout &layout, Cost &cost, Random &random, float temperature, int reach) {
    int tried = 1, kept = 0;
    for (int move = 0; move < MOVES_PER_PIECE * layout.movable(); move++) {
        if (!layout.move(reach, random))
            continue;
        tried++;
        const float rise = cost.rise(layout.moved());
        if (rise <= 0 || random.fraction() < std::exp(-rise / temperature)) {
            cost.keep();
            kept++;
        } else {
            layout.undo();
        }
    }
    return float(kept) / float(tried);
}

void anneal(const Problem &problem, Layout &layout, Random &random) {
    Cost cost(problem, layout.places());
    const float side = std::sqrt(float(layout.movable())) / 2 + 1;
    const float hottest = 0.8f * side;
    float reach = side;
    for (int i = 0; i <= STEPS; i++) {
        const float progress = float(i) / STEPS;
        cost.retime(BLUNTEST + (SHARPEST - BLUNTEST) * progress);
        const float temperature = hottest * std::pow(COLDEST / hottest, progress);
        const float share = step(layout, cost, random, temperature, int(reach));
        reach = std::clamp(reach * (1 - AIMED_SHARE + share), 1.0f, side);
    }
}

} // namespace

int main(int count, char **arguments) try {
    Problem problem;
    if (count != 4 || !(std::ifstream(arguments[2]) >> problem))
        throw std::runtime_error("usage: annealer SEED PROBLEM SOLUTION");
    Random random(std::stoull(arguments[1]));
    Layout layout(problem, centre(problem), random);
    anneal(problem, layout, random);

    std::ofstream solution(arguments[3]);
    for (int piece = 0; piece < int(problem.pieces.size()); piece++)
        solution << layout.site(piece) << ' ' << layout.quarter(piece) << '\n';
    if (!solution.flush())
        throw std::runtime_error("the solution cannot be written");
    return 0;
} catch (const std::exception &error) {
    std::printf("ERROR: %s\n", error.what());
    return 1;
}
