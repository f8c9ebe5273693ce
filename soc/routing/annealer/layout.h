// Which piece is where, and the moves that keep that legal.
#pragma once

#include <algorithm>
#include <numeric>
#include <stdexcept>
#include <string>
#include <utility>
#include <vector>

#include "problem.h"
#include "random.h"

class Layout {
  public:
    // Starts with the pieces in random order, as near to `centre` as they fit.
    Layout(const Problem &problem, Point centre, Random &random)
        : sites_(problem.sites), pieces_(problem.pieces), holders_(sites_.size() * SLOTS, NONE),
          slots_(pieces_.size()), below_(pieces_.size(), NONE), places_(pieces_.size()) {
        index_sites();
        for (int piece = 0; piece < int(pieces_.size()); piece++) {
            places_[piece] = pieces_[piece].at;
            if (pieces_[piece].above != NONE)
                below_[pieces_[piece].above] = piece;
        }
        for (int piece = 0; piece < int(pieces_.size()); piece++)
            if (pieces_[piece].kind != Kind::Fixed && below_[piece] == NONE)
                movable_.push_back(piece);
        for (const int piece : movable_)
            turns_.insert(turns_.end(), pieces_[piece].takes_site() ? WHOLE_TURNS : 1, piece);
        fill(centre, random);
    }

    int movable() const { return int(movable_.size()); }
    const std::vector<Point> &places() const { return places_; }
    const std::vector<int> &moved() const { return moved_; }
    int site(int piece) const { return slots_[piece] / SLOTS; }
    int quarter(int piece) const { return slots_[piece] % SLOTS / 2; }

    // Swaps a random piece with whatever is at a place within `reach` rows. False if it cannot.
    bool move(int reach, Random &random) {
        const int piece = turns_[random.below(int(turns_.size()))];
        const int target = site_near(piece, reach, random);
        swaps_.clear();
        if (target == NONE || target == site(piece))
            return false;
        const bool takes_site = pieces_[piece].takes_site() || !random.below(SLICE_MOVE_ODDS);
        if (!(takes_site ? plan_sites(piece, target) : plan_quarter(piece, target, random)))
            return false;
        const int source = site(piece);
        swap_all();
        if (takes_site || (shares_control(source) && shares_control(target)))
            return true;
        undo();
        return false;
    }

    void undo() {
        std::reverse(swaps_.begin(), swaps_.end());
        swap_all();
    }

  private:
    // Each quarter of a slice has a slot for a LUT, and then one for a register.
    static constexpr int QUARTERS = 4, SLOTS = 2 * QUARTERS;
    // Registers seldom find a slice with their own control, so now and then a whole slice moves.
    static constexpr int SLICE_MOVE_ODDS = 16;
    // What fills a slice has many wires, and few of its moves are kept.
    static constexpr int WHOLE_TURNS = 4;

    void index_sites() {
        for (const Site &each : sites_) {
            columns_ = std::max(columns_, each.column + 1);
            rows_ = std::max(rows_, each.row + 1);
        }
        grid_.assign(columns_ * rows_, NONE);
        for (int i = 0; i < int(sites_.size()); i++) {
            grid_[sites_[i].row * columns_ + sites_[i].column] = i;
            if (sites_[i].kind == Kind::BlockRam)
                block_rams_.push_back(i);
        }
    }

    int site_at(int column, int row) const {
        const bool exists = column >= 0 && column < columns_ && row >= 0 && row < rows_;
        return exists ? grid_[row * columns_ + column] : NONE;
    }

    int site_above(int site) const { return site_at(sites_[site].column, sites_[site].row + 1); }

    int site_near(int piece, int reach, Random &random) const {
        if (pieces_[piece].kind == Kind::BlockRam)
            return block_rams_[random.below(int(block_rams_.size()))];
        const Site &from = sites_[site(piece)];
        const int column = from.column + random.within(reach + reach / 3 + 2);
        return site_at(column, from.row + random.within(reach));
    }

    bool fits(int piece, int site) const {
        if (piece == NONE)
            return true;
        const Kind needed = pieces_[piece].kind, offered = sites_[site].kind;
        return needed >= Kind::MemorySlice ? needed == offered : offered != Kind::BlockRam;
    }

    bool is_chained(int piece) const {
        return piece != NONE && (pieces_[piece].above != NONE || below_[piece] != NONE);
    }

    bool is_pair(int piece) const { return piece != NONE && pieces_[piece].kind == Kind::Pair; }

    bool shares_control(int site) const {
        int control = NONE;
        for (int slot = site * SLOTS + 1; slot < (site + 1) * SLOTS; slot += 2) {
            if (holders_[slot] == NONE)
                continue;
            if (control != NONE && control != pieces_[holders_[slot]].control)
                return false;
            control = pieces_[holders_[slot]].control;
        }
        return true;
    }

    int foot(int piece) const { return below_[piece] == NONE ? piece : foot(below_[piece]); }

    // A chain may slide along itself. Its leading end then goes first.
    bool plan_sites(int first, int target) {
        const bool rises = sites_[target].row > sites_[site(first)].row;
        for (int piece = first; piece != NONE; piece = pieces_[piece].above) {
            if (target == NONE)
                return false;
            const int other = holders_[target * SLOTS];
            if (is_chained(other) && foot(other) != first)
                return false;
            if (!fits(piece, target) || !fits(other, site(piece)))
                return false;
            for (int slot = 0; slot < SLOTS; slot++)
                swaps_.emplace_back(site(piece) * SLOTS + slot, target * SLOTS + slot);
            target = site_above(target);
        }
        if (rises)
            std::reverse(swaps_.begin(), swaps_.end());
        return true;
    }

    bool plan_quarter(int piece, int target, Random &random) {
        const int from = slots_[piece], to = target * SLOTS + 2 * random.below(QUARTERS) + from % 2;
        const int other = holders_[to];
        if (!fits(piece, target) || (other != NONE && pieces_[other].takes_site()))
            return false;
        swaps_.emplace_back(from, to);
        if (is_pair(piece) || is_pair(other))
            swaps_.emplace_back(from ^ 1, to ^ 1);
        return true;
    }

    void swap_all() {
        moved_.clear();
        for (const auto &[one, other] : swaps_) {
            const int displaced = holders_[other];
            put(holders_[one], other);
            put(displaced, one);
        }
    }

    void put(int piece, int slot) {
        holders_[slot] = piece;
        if (piece == NONE)
            return;
        slots_[piece] = slot;
        places_[piece] = sites_[slot / SLOTS].at;
        if (std::find(moved_.begin(), moved_.end(), piece) == moved_.end())
            moved_.push_back(piece);
    }

    void fill(Point centre, Random &random) {
        std::vector<int> nearest(sites_.size()), order = movable_;
        std::iota(nearest.begin(), nearest.end(), 0);
        std::stable_sort(nearest.begin(), nearest.end(), [&](int a, int b) {
            return distance(sites_[a].at, centre) < distance(sites_[b].at, centre);
        });
        for (int i = int(order.size()) - 1; i > 0; i--)
            std::swap(order[i], order[random.below(i + 1)]);
        // The choosiest go first.
        std::stable_sort(order.begin(), order.end(),
                         [&](int a, int b) { return pieces_[a].kind > pieces_[b].kind; });
        for (const int piece : order) {
            if (std::none_of(nearest.begin(), nearest.end(),
                             [&](int at) { return drop(piece, at); }))
                throw std::runtime_error(std::string("the chip has no room for the design's ") +
                                         PLURALS[int(pieces_[piece].kind)]);
            moved_.clear();
        }
    }

    // Puts a piece that has no place yet into this site, if there is room.
    bool drop(int piece, int site) {
        return pieces_[piece].takes_site() ? drop_whole(piece, site) : drop_quarter(piece, site);
    }

    bool drop_whole(int piece, int site) {
        if (site == NONE || !fits(piece, site) || holders_[site * SLOTS] != NONE)
            return false;
        const int above = pieces_[piece].above;
        if (above != NONE && !drop_whole(above, site_above(site)))
            return false;
        for (int slot = 0; slot < SLOTS; slot++)
            put(piece, site * SLOTS + slot);
        return true;
    }

    bool drop_quarter(int piece, int site) {
        const Kind kind = pieces_[piece].kind;
        for (int lut = site * SLOTS; lut < (site + 1) * SLOTS && fits(piece, site); lut += 2) {
            const int first = lut + (kind == Kind::Register), last = lut + (kind != Kind::Lut);
            if (holders_[first] != NONE || holders_[last] != NONE)
                continue;
            put(piece, first);
            put(piece, last);
            if (shares_control(site))
                return true;
            holders_[first] = holders_[last] = NONE;
            return false;
        }
        return false;
    }

    const std::vector<Site> &sites_;
    const std::vector<Piece> &pieces_;
    int columns_ = 0, rows_ = 0;
    std::vector<int> grid_, block_rams_;
    std::vector<int> holders_; // For each slot. A piece is in every slot that it takes.
    std::vector<int> slots_, below_;
    std::vector<Point> places_;
    std::vector<int> movable_, turns_, moved_;
    std::vector<std::pair<int, int>> swaps_;
};
