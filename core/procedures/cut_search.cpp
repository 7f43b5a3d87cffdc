#include "procedures/cut_search.hpp"

#include <algorithm>

#include "base/ranking.hpp"
#include "procedures/split_sweep.hpp"

namespace restrata {
namespace {

constexpr double unreached = -1;

/// Statistics within rounding noise of each other count as equal.
double just_below(double chi_squared) { return std::max(chi_squared * (1 - 1e-9) - 1e-12, 0.0); }

/// A place where the people, in order of their score, may be cut.
struct Boundary {
    Index place;
    double people_below;
    double score_below;
};

/// Rising, from the boundary before everyone to the one after everyone.
using Boundaries = std::vector<Boundary>;

/// The first boundary at or past each of `count` equal shares of the people.
Boundaries quantile_boundaries(const Boundaries& all, Index count) {
    if (std::ssize(all) - 1 <= count) return all;
    const auto shares_passed = [&](const Boundary& boundary) {
        return std::floor(boundary.people_below * static_cast<double>(count) / all.back().people_below);
    };
    Boundaries chosen;
    std::ranges::unique_copy(all, std::back_inserter(chosen), {}, shares_passed);
    return chosen;
}

/// Keeps the slowest search, whose time grows as candidates² × rows for four or five groups and as
/// candidates × rows for three, within about a minute.
Index affordable_candidates(Index groups, double rows) {
    if (groups == 2) return std::numeric_limits<Index>::max();
    const double full = groups == 3 ? 4000 : groups == 4 ? 3000 : 1500;
    const double affordable = groups == 3 ? 1e8 / rows : full * std::sqrt(full / rows);
    return static_cast<Index>(std::clamp<double>(affordable, repeated_search_candidates, full));
}

/// A statistic for each group (a, b] of boundaries.
class GroupTable {
public:
    struct Starts {
        Index first = std::numeric_limits<Index>::max();
        Index last = -1;
    };

    explicit GroupTable(Index size = 0) : values_(size * (size - 1) / 2, unreached), starts_(size) {}

    double at(Index a, Index b) const { return values_[b * (b - 1) / 2 + a]; }

    void raise(Index a, Index b, double value) {
        double& held = values_[b * (b - 1) / 2 + a];
        held = std::max(held, value);
        starts_[b] = {std::min(starts_[b].first, a), std::max(starts_[b].last, a)};
    }

    /// The lowest and highest start that has a value for this end; the wrong way round if none has.
    Starts starts(Index b) const { return starts_[b]; }

private:
    Numbers values_;
    std::vector<Starts> starts_;
};

/// A max-min dynamic programme. With S(a, b, c) the χ² of the groups (a, b] and (b, c], and F_j(a, b) the
/// best worst pair of j groups that begin with (a, b] and reach the end, F_j(a, b) = max over c of
/// min(S(a, b, c), F_j−1(b, c)). Whatever falls short of a partition already known is never followed up.
class Search {
public:
    Search(SplitSweep& sweep, const Boundaries& boundaries, Index groups, double too_few, double floor)
        : sweep_(sweep),
          boundaries_(boundaries),
          last_(std::ssize(boundaries) - 1),
          groups_(groups),
          too_few_(too_few),
          floor_(just_below(floor)) {}

    /// The best worst pair; `unreached` if it is below the floor. With `first_will_do`, any that is not.
    double run(bool first_will_do = false) {
        if (groups_ == 2) {
            compare(0, splits(0, last_), last_, [&](Index, double value) { found(value); });
            return best_;
        }
        opening_ = GroupTable(last_ + 1);
        for (Index b = 1; b < last_; ++b) {
            if (has_room(b, last_, groups_ - 2))
                compare(0, splits(0, b), b, [&](Index a, double value) { opening_.raise(a, b, value); });
        }
        for (Index count = 2; count < groups_; ++count) {
            rests_.emplace_back(last_ + 1);
            for (Index a = 1; a < last_ && (!first_will_do || best_ == unreached); ++a) extend(count, a);
        }
        return best_;
    }

    /// The lowest cuts that reach what `run` found.
    Indices cuts() {
        Indices cuts;
        const auto take_first = [&](Index b, double) {
            if (cuts.empty()) cuts = {b};
        };
        if (groups_ == 2) compare(0, splits(0, last_), last_, take_first);
        for (Index a = 1; cuts.empty(); ++a) {
            for (Index b = a + 1; b < last_ && cuts.empty(); ++b) {
                if (std::min(opening_.at(a, b), rests_.back().at(a, b)) >= floor_) cuts = {a, b};
            }
        }
        for (Index count = groups_ - 2; count >= 2; --count) {
            const Index a = cuts[cuts.size() - 2];
            const Index b = cuts.back();
            for (Index c = b + 1; c < last_ && cuts.back() == b; ++c) {
                if (rests_[count - 2].at(b, c) >= floor_)
                    compare(a, {b}, c, [&](Index, double) { cuts.push_back(c); });
            }
        }
        return cuts;
    }

private:
    bool has_room(Index a, Index b, Index groups = 1) const {
        return boundaries_[b].people_below - boundaries_[a].people_below >=
               static_cast<double>(groups) * (too_few_ + 1);
    }

    /// The boundaries that leave enough people on both sides.
    Indices splits(Index a, Index c) const {
        Indices splits;
        for (Index b = a + 1; b < c; ++b) {
            if (has_room(a, b) && has_room(b, c)) splits.push_back(b);
        }
        return splits;
    }

    /// Calls `use(b, S(a, b, c))` for each of `splits` that reaches the floor.
    template <class Use>
    void compare(Index a, const Indices& splits, Index c, Use use) {
        places_.clear();
        for (const Index b : splits) places_.push_back(boundaries_[b].place);
        const auto statistics = sweep_.sweep(boundaries_[a].place, places_, boundaries_[c].place);
        for (size_t i = 0; i < splits.size(); ++i) {
            if (statistics[i] >= floor_) use(splits[i], statistics[i]);
        }
    }

    void found(double value) {
        best_ = std::max(best_, value);
        floor_ = std::max(floor_, just_below(value));
    }

    /// Fills F_count(a, ·).
    void extend(Index count, Index a) {
        const Index before = groups_ - count;
        const auto [first_opening, last_opening] = opening_.starts(a);
        if (!has_room(0, a, before) || (before == 2 && first_opening > last_opening)) return;
        Indices ends = splits(a, last_);
        if (before == 1) std::erase_if(ends, [&](Index b) { return opening_.at(a, b) < floor_; });

        GroupTable& table = rests_.back();
        const auto record = [&](Index b, double value) {
            table.raise(a, b, value);
            if (before == 1) found(std::min(value, opening_.at(a, b)));
        };
        if (count == 2) return compare(a, ends, last_, record);

        const GroupTable& rest = rests_[count - 3];
        Indices open;
        for (Index c = a + 2; c < last_; ++c) {
            const auto [first_start, last_start] = rest.starts(c);
            open.clear();
            for (auto b = std::ranges::lower_bound(ends, first_start); b != ends.end() && *b <= last_start;
                 ++b) {
                const double ceiling = std::min(rest.at(*b, c), before == 1 ? opening_.at(a, *b) : infinity);
                if (ceiling >= floor_ && ceiling > table.at(a, *b)) open.push_back(*b);
            }
            compare(a, open, c, [&](Index b, double value) { record(b, std::min(value, rest.at(b, c))); });
        }
    }

    SplitSweep& sweep_;
    const Boundaries& boundaries_;
    Index last_;
    Index groups_;
    double too_few_;
    double floor_;
    double best_ = unreached;
    GroupTable opening_;             ///< S(0, a, b)
    std::vector<GroupTable> rests_;  ///< F_2, F_3, …
    Indices places_;
};

/// The people in order of their score, and where they may be cut.
struct Lineup {
    Lineup(const VectorView& score, const VectorView& counts) {
        const Ranking ranking(score);
        for (const Index row : ranking.order) {
            if (counts[row] == 0) continue;
            order.push_back(row);
            const Boundary after{std::ssize(order), boundaries.back().people_below + counts[row], score[row]};
            if (score[row] == boundaries.back().score_below) boundaries.pop_back();
            boundaries.push_back(after);
        }
    }

    Boundaries candidates(const CutOptions& options) const {
        const Index affordable = affordable_candidates(options.groups, static_cast<double>(order.size()));
        return quantile_boundaries(boundaries, std::min(options.candidates, affordable));
    }

    double too_few(const CutOptions& options) const {
        return std::floor(options.smallest_share * boundaries.back().people_below + 1e-9);
    }

    Indices order;
    Boundaries boundaries{{0, 0, missing}};
};

}  // namespace

std::optional<Partition> best_partition(const FollowUp& follow_up, const VectorView& score,
                                        const CutOptions& options) {
    const Lineup lineup(score, follow_up.count);
    const Boundaries candidates = lineup.candidates(options);
    SplitSweep sweep(follow_up, lineup.order);

    // The best of fewer candidates is nearly as good, and lets the full search pass over most of its work.
    double floor = 0;
    for (Index count = 16; options.groups > 2 && 3 * count < std::ssize(candidates); count *= 4) {
        const Boundaries coarse = quantile_boundaries(candidates, count);
        floor = std::max(floor, Search(sweep, coarse, options.groups, lineup.too_few(options), floor).run());
    }
    Search search(sweep, candidates, options.groups, lineup.too_few(options), floor);
    Partition partition{.worst_chi_squared = search.run()};
    if (partition.worst_chi_squared == unreached) return std::nullopt;
    for (const Index cut : search.cuts()) partition.cuts.push_back(candidates[cut].score_below);
    if (candidates.size() < lineup.boundaries.size()) partition.quantiles = std::ssize(candidates) - 1;
    return partition;
}

bool partition_reaches(const FollowUp& follow_up, const VectorView& score, const CutOptions& options,
                       double chi_squared) {
    const Lineup lineup(score, follow_up.count);
    const Boundaries candidates = lineup.candidates(options);
    SplitSweep sweep(follow_up, lineup.order);
    return Search(sweep, candidates, options.groups, lineup.too_few(options), chi_squared).run(true) !=
           unreached;
}

Numbers quantile_cuts(const VectorView& score, const VectorView& counts, Index groups) {
    const Boundaries chosen = quantile_boundaries(Lineup(score, counts).boundaries, groups);
    Numbers cuts;
    for (size_t i = 1; i + 1 < chosen.size(); ++i) cuts.push_back(chosen[i].score_below);
    return cuts;
}

}  // namespace restrata
