// What the annealer is given: five tables of numbers, each after its count of rows.
#pragma once

#include <cmath>
#include <istream>
#include <vector>

constexpr int NONE = -1;

// As in pieces.py. The first three share a slice with others.
enum class Kind { Lut, Register, Pair, Slice, MemorySlice, BlockRam, Fixed };
constexpr const char *PLURALS[] = {"LUTs",   "registers",    "LUTs with their registers",
                                   "slices", "RAMs in LUTs", "block RAMs"};

// In rows of slices. A switch box takes 2.4 tiles across, and has fewer wires that way than up.
struct Point {
    static constexpr float ROWS_PER_TILE_ACROSS = 0.6f;
    float x, y;
};

inline float distance(Point a, Point b) {
    return std::abs(a.x - b.x) + std::abs(a.y - b.y);
}

struct Site {
    Kind kind;
    Point at;
    int column, row; // Carry chains run towards higher rows.
};

struct Piece {
    Kind kind;
    int control; // Stands for its registers' clock, enable and reset.
    int above;   // The next piece of its carry chain.
    Point at;    // If it is fixed.

    bool takes_site() const { return kind >= Kind::Slice; }
};

struct Net {
    std::vector<int> pieces;
};

// From a cell's output to one of the inputs that it drives. They are sorted by `source`, and cells
// are numbered so that signals run from lower numbers to higher ones.
struct Arc {
    int source, sink; // The sink is NONE where the path ends.
    int from, to;     // Their pieces.
    float ns;         // At no distance.
};

struct Problem {
    std::vector<Site> sites;
    std::vector<Piece> pieces;
    std::vector<Net> nets;
    std::vector<float> launch_ns; // For each cell.
    std::vector<Arc> arcs;
};

inline std::istream &operator>>(std::istream &in, Kind &kind) {
    int number = 0;
    in >> number;
    kind = Kind(number);
    return in;
}

inline std::istream &operator>>(std::istream &in, Point &at) {
    in >> at.x >> at.y;
    at.x *= Point::ROWS_PER_TILE_ACROSS;
    return in;
}

inline std::istream &operator>>(std::istream &in, Site &site) {
    return in >> site.kind >> site.at >> site.column >> site.row;
}

inline std::istream &operator>>(std::istream &in, Piece &piece) {
    return in >> piece.kind >> piece.control >> piece.above >> piece.at;
}

inline std::istream &operator>>(std::istream &in, Arc &arc) {
    return in >> arc.source >> arc.sink >> arc.from >> arc.to >> arc.ns;
}

template <class Row> std::istream &operator>>(std::istream &in, std::vector<Row> &table) {
    std::size_t rows = 0;
    in >> rows;
    table.resize(rows);
    for (Row &row : table)
        in >> row;
    return in;
}

inline std::istream &operator>>(std::istream &in, Net &net) {
    return in >> net.pieces;
}

inline std::istream &operator>>(std::istream &in, Problem &problem) {
    return in >> problem.sites >> problem.pieces >> problem.nets >> problem.launch_ns >>
           problem.arcs;
}
