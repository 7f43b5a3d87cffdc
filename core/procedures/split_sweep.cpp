#include "procedures/split_sweep.hpp"

#include <algorithm>
#include <ranges>

namespace restrata {

SplitSweep::SplitSweep(const FollowUp& follow_up, const Indices& order) {
    const auto events = [&](Index row) {
        return follow_up.status[row] == Status::event ? follow_up.count[row] : 0;
    };
    Indices reached(follow_up.size());
    Index event_times = 0;
    for (Index first = 0, end = 0; first < follow_up.size(); first = end) {
        end = follow_up.end_of_tie(first);
        if (std::ranges::any_of(std::views::iota(first, end), events)) ++event_times;
        std::fill(reached.begin() + first, reached.begin() + end, event_times);
    }
    for (const Index row : order) people_.push_back({reached[row], follow_up.count[row], events(row)});
    times_.resize(event_times + 1);
    tree_.resize(event_times + 1);
}

std::span<const double> SplitSweep::sweep(Index first, std::span<const Index> splits, Index end) {
    statistics_.clear();
    if (splits.empty()) return statistics_;
    pool(first, splits.front(), end);
    Index place = splits.front();
    for (const Index split : splits) {
        for (; place < split; ++place) move_below(people_[place]);
        // The variance gathers rounding error, so a tiny one is zero.
        statistics_.push_back(variance_ > 1e-9 ? square(excess_) / variance_ : 0);
    }
    return statistics_;
}

/// Forms the running sums, and the statistic and the tree at the first split.
void SplitSweep::pool(Index first, Index split, Index end) {
    std::ranges::fill(times_, Time{});
    double at_risk = 0;
    lower_people_ = excess_ = variance_ = 0;
    for (Index place = first; place < end; ++place) {
        const Person& person = people_[place];
        Time& time = times_[person.time];
        time.leaving += person.count;
        time.events += person.events;
        at_risk += person.count;
        if (place >= split) continue;
        time.leaving_lower += person.count;
        lower_people_ += person.count;
        excess_ += person.events;
    }

    double lower = lower_people_ -= times_[0].leaving_lower;
    at_risk -= times_[0].leaving;
    double hazard = 0, weights = 0, weighted_people = 0, expected = 0, variance = 0;
    const Index size = std::ssize(times_);
    for (Index t = 1; t < size; ++t) {
        Time& time = times_[t];
        const double people = std::max(at_risk, 1.0);
        const double others = std::max(at_risk - 1, 1.0);
        const double unit = time.events / (people * people * others);
        const double rate = unit * people * others;
        const double weight = unit * (at_risk - time.events);
        expected += rate * lower;
        variance += weight * lower * (at_risk - lower);
        time.hazard = hazard += rate;
        time.weight = weights += weight;
        time.weighted_people = weighted_people += weight * at_risk;
        tree_[t] = {time.leaving_lower, time.leaving_lower * weights};
        at_risk -= time.leaving;
        lower -= time.leaving_lower;
    }
    excess_ -= expected;
    variance_ = variance;
    for (Index t = 1; t < size; ++t) {
        if (const Index parent = t + (t & -t); parent < size) {
            tree_[parent].people += tree_[t].people;
            tree_[parent].weight += tree_[t].weight;
        }
    }
}

void SplitSweep::move_below(const Person& person) {
    if (person.time == 0) return;
    const Time& time = times_[person.time];
    Node earlier{};
    for (Index t = person.time; t > 0; t -= t & -t) {
        earlier.people += tree_[t].people;
        earlier.weight += tree_[t].weight;
    }
    const double shared = earlier.weight + (lower_people_ - earlier.people) * time.weight;
    const double own = person.count * time.weight;
    excess_ += person.events - person.count * time.hazard;
    variance_ += person.count * (time.weighted_people - own - 2 * shared);
    lower_people_ += person.count;
    for (Index t = person.time; t < std::ssize(tree_); t += t & -t) {
        tree_[t].people += person.count;
        tree_[t].weight += own;
    }
}

}  // namespace restrata
