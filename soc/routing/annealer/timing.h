// Static timing of a placement, with a wire's delay estimated from its length.
#pragma once

#include <algorithm>
#include <vector>

#include "problem.h"

struct Timing {
    static constexpr float NS_PER_ROW = 0.03f;

    float period_ns = 0;
    std::vector<float> longest_ns; // For each arc, the longest path through it.

    Timing(const Problem &problem, const std::vector<Point> &places)
        : longest_ns(problem.arcs.size()) {
        const auto ns = [&](const Arc &arc) {
            return arc.ns + NS_PER_ROW * distance(places[arc.from], places[arc.to]);
        };
        std::vector<float> before = problem.launch_ns, after(before.size());
        for (const Arc &arc : problem.arcs)
            if (arc.sink != NONE)
                before[arc.sink] = std::max(before[arc.sink], before[arc.source] + ns(arc));
        for (std::size_t i = problem.arcs.size(); i--;) {
            const Arc &arc = problem.arcs[i];
            const float rest = ns(arc) + (arc.sink == NONE ? 0 : after[arc.sink]);
            after[arc.source] = std::max(after[arc.source], rest);
            longest_ns[i] = before[arc.source] + rest;
            period_ns = std::max(period_ns, longest_ns[i]);
        }
    }
};
