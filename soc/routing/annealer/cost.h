// What the annealer lowers: the length of all wires, and more so of those on slow paths.
#pragma once

#include <algorithm>
#include <cmath>
#include <utility>
#include <vector>

#include "problem.h"
#include "timing.h"

class Cost {
  public:
    Cost(const Problem &problem, const std::vector<Point> &places)
        : problem_(problem), places_(places), stiffness_(problem.arcs.size()) {}

    // Stiffens each arc by how near it has lately been to the slowest path. The higher `sharpness`,
    // the nearer it must be to count.
    void retime(float sharpness) {
        const Timing timing(problem_, places_);
        terms_.clear();
        members_.clear();
        terms_of_.assign(problem_.pieces.size(), {});
        for (const Net &net : problem_.nets)
            add_net(net.pieces);
        for (std::size_t i = 0; i < stiffness_.size(); i++) {
            const Arc &arc = problem_.arcs[i];
            const float nearness = std::pow(timing.longest_ns[i] / timing.period_ns, sharpness);
            stiffness_[i] += FORGETTING * (STIFFEST * nearness - stiffness_[i]);
            if (stiffness_[i] > SLACKEST && arc.from != arc.to)
                add_term({arc.from, arc.to}, 0, stiffness_[i]);
        }
    }

    // What it has risen by, now that these pieces have moved.
    float rise(const std::vector<int> &moved) {
        float sum = 0;
        visit_++;
        changes_.clear();
        for (const int piece : moved)
            for (const int index : terms_of_[piece]) {
                Term &term = terms_[index];
                if (std::exchange(term.visit, visit_) == visit_)
                    continue;
                changes_.emplace_back(index, value(term));
                sum += changes_.back().second - term.value;
            }
        return sum;
    }

    void keep() {
        for (const auto &[index, value] : changes_)
            terms_[index].value = value;
    }

  private:
    // An arc on a slow path is a spring, whose cost is the square of its length. At a cost in
    // proportion, a path would break into tight knots, and no one piece could draw them together.
    static constexpr float STIFFEST = 2.5f, SLACKEST = 0.0075f, FORGETTING = 0.08f;
    // A wider net runs all over the design wherever one piece goes, and takes long to measure.
    static constexpr std::size_t WIDEST_NET = 80;

    // The cost of half the perimeter of the box around some pieces.
    struct Term {
        int first, end;
        float weight, spring, value;
        unsigned visit;
    };

    void add_net(const std::vector<int> &pieces) {
        // Beyond three pins, a tree is longer than half its box's perimeter.
        const float detour = std::max(1.0f, 0.41f * std::sqrt(float(pieces.size())) + 0.2f);
        if (pieces.size() <= WIDEST_NET)
            add_term(pieces, detour, 0);
    }

    void add_term(const std::vector<int> &pieces, float weight, float spring) {
        const int first = int(members_.size());
        for (const int piece : pieces) {
            members_.push_back(piece);
            terms_of_[piece].push_back(int(terms_.size()));
        }
        terms_.push_back({first, int(members_.size()), weight, spring, 0, visit_});
        terms_.back().value = value(terms_.back());
    }

    float value(const Term &term) const {
        Point low = places_[members_[term.first]], high = low;
        for (int i = term.first + 1; i < term.end; i++) {
            const Point at = places_[members_[i]];
            low = {std::min(low.x, at.x), std::min(low.y, at.y)};
            high = {std::max(high.x, at.x), std::max(high.y, at.y)};
        }
        const float length = distance(low, high);
        return length * (term.weight + term.spring * length);
    }

    const Problem &problem_;
    const std::vector<Point> &places_;
    std::vector<float> stiffness_;
    std::vector<Term> terms_;
    std::vector<int> members_;
    std::vector<std::vector<int>> terms_of_;
    std::vector<std::pair<int, float>> changes_;
    unsigned visit_ = 0;
};
