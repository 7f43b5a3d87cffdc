#pragma once

#include <cstdint>

#include "base/numbers.hpp"

namespace restrata {

enum class Status : std::uint8_t { censored, event, competing };

/// Follow-up, sorted once: by time, and at one time events of either kind before censorings.
/// A resample or a subgroup is a count for each row, and a count means repeated rows, not a case weight.
struct FollowUp {
    Numbers time;
    std::vector<Status> status;
    Vector count;

    Index size() const { return std::ssize(time); }
    double people() const { return count.sum(); }
    double people_with(Status wanted) const;
    /// The row after the last one that shares this row's time.
    Index end_of_tie(Index row) const {
        Index end = row + 1;
        while (end < size() && time[end] == time[row]) ++end;
        return end;
    }

    /// The same rows with other counts.
    FollowUp with_counts(Vector counts) const { return {time, status, std::move(counts)}; }
    /// These rows, in rising order and perhaps repeated, each with a count of 1.
    FollowUp rows(const Indices& chosen) const;
    /// The competing events in the role of the event, and the reverse.
    FollowUp with_causes_swapped() const;
};

/// Follow-up in sorted order, and for each sorted row the position that it had.
struct SortedFollowUp {
    FollowUp follow_up;
    Indices order;
};

/// Times that differ only by rounding noise become one time, as in R's survival package.
SortedFollowUp sort_follow_up(const Numbers& time, const std::vector<Status>& status);

/// Whether two times differ by no more than rounding noise: 1.5e-8 of the larger.
bool same_time(double first, double second);

}  // namespace restrata
