#pragma once

#include <span>

#include "estimators/follow_up.hpp"

namespace restrata {

/// The log-rank χ² of many ways to split one stretch of people, who stand in order of their score.
///
/// The stretch's pooled risk sets do not depend on the split. With w = d(N − d)/(N²(N − 1)) and the running
/// sums H of d/N, W of w and G of wN, moving person i below the split adds status − H(tᵢ) to the log-rank
/// numerator, and G(tᵢ) − W(tᵢ) − 2 Σ W(min(tᵢ, tⱼ)) to its variance, over the people j already there.
/// A Fenwick tree over time gives that sum, so a sweep costs O(event times + people × log event times).
class SplitSweep {
public:
    /// `order` lists the rows that count, from the lowest score to the highest.
    SplitSweep(const FollowUp& follow_up, const Indices& order);

    /// For each of `splits`, which rise, the χ² of the places from `first` up to it against those from
    /// it up to `end`. The result is valid until the next call.
    std::span<const double> sweep(Index first, std::span<const Index> splits, Index end);

private:
    struct Person {
        Index time;  ///< How many event times they were at risk for.
        double count;
        double events;
    };
    struct Time {
        double leaving, events, leaving_lower;
        double hazard, weight, weighted_people;  ///< H, W and G
    };
    struct Node {
        double people, weight;
    };

    void pool(Index first, Index split, Index end);
    void move_below(const Person& person);

    std::vector<Person> people_;
    std::vector<Time> times_;  ///< From 1; the first stands for those who left before any event.
    std::vector<Node> tree_;
    double lower_people_ = 0;
    double excess_ = 0;
    double variance_ = 0;
    Numbers statistics_;
};

}  // namespace restrata
