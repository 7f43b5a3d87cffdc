#include "analyses/tailor/strategies.hpp"

namespace restrata {
namespace {

constexpr std::array traced_widths{0.5, 0.75, 1.0, 1.25, 1.5, 1.75, 2.0, 2.25, 2.5, 3.0, 3.5, 4.0, 5.0, 6.0};
constexpr std::array traced_shares{0.01, 0.02, 0.035, 0.05, 0.075, 0.1, 0.15,
                                   0.2,  0.3,  0.4,   0.5,  0.6,   0.8, 1.0};

void include_chosen(StrategyCurve& curve, const Strategy& chosen) {
    const auto place = std::ranges::lower_bound(curve.steps, chosen.limit, {}, &Strategy::limit);
    curve.chosen = place - curve.steps.begin();
    curve.steps.insert(place, chosen);
}

}  // namespace

Strategies::Strategies(const Comparison& comparison, Testables everyone, double width)
    : comparison_(comparison), everyone_(std::move(everyone)) {
    const Strategy rule{ChosenBy::rule, width};
    listed_ = {
        {rule, "_tailored", "By the rule"},
        {nearest_to_cutoffs(everyone_, count_tested(everyone_, rule)), "_near_cutoff", "Near a cut-off"}};
    if (comparison.class_count() > 2)
        listed_.push_back({{ChosenBy::intermediate, 0}, "_intermediate", "Intermediate class"});
    listed_.push_back({{}, "_all", "Everybody"});

    for (const double traced : traced_widths) curves_[0].steps.push_back({ChosenBy::remade_rule, traced});
    for (const double share : traced_shares)
        curves_[1].steps.push_back(nearest_to_cutoffs(everyone_, std::lround(share * everyone_.size())));
    include_chosen(curves_[0], {ChosenBy::remade_rule, width});
    include_chosen(curves_[1], near_cutoff());
}

double Strategies::share_tested(const Strategy& strategy) const {
    return static_cast<double>(count_tested(everyone_, strategy)) / everyone_.size();
}

Reclassification Strategies::table(const Strategy& strategy) const {
    return StrategyTrial(everyone_, comparison_.cohort().outcome, comparison_.cutoffs()).table(strategy);
}

Measurements Strategies::measure(const Testables& people, const Outcome& outcome,
                                 std::optional<Random> random) const {
    const StrategyTrial trial(people, outcome, comparison_.cutoffs());
    const std::optional<Treatment>& treatment = comparison_.treatment();
    const Vector remaining = treatment ? treatment->remaining(random) : Vector();
    Measurements measurements;
    const auto add = [&](const Strategy& strategy, const std::string& suffix) {
        const Reclassification table = trial.table(strategy);
        measurements.add("nri" + suffix, table.moves.nri());
        measurements.add("nri_events" + suffix, table.moves.nri_events());
        measurements.add("nri_nonevents" + suffix, table.moves.nri_nonevents());
        const Vector benefits = trial.net_benefit_gains(strategy);
        for (Index i = 0; i < benefits.size(); ++i)
            measurements.add(text("net_benefit_{}{}", i + 1, suffix), benefits[i]);
        if (treatment) {
            const Untreated untreated =
                by_own_rates(table.people, table.events, treatment->received(remaining));
            measurements.add("prevented" + suffix, untreated.impact(remaining).prevented);
        }
        return table.moves.nri();
    };
    Numbers nris;
    for (const NamedStrategy& strategy : listed_) nris.push_back(add(strategy, strategy.suffix));
    const auto add_gains = [&](double nri, const std::string& suffix) {
        measurements.add("gain" + suffix, nri - nris.back());
        measurements.add("gain_over_near_cutoff" + suffix, nri - nris[1]);
    };
    const std::string remade(remade_suffix);
    add_gains(nris[0], "");
    add_gains(add({ChosenBy::remade_rule, by_rule().limit}, by_rule().suffix + remade), remade);
    return measurements;
}

Measurements Strategies::trace(const Testables& people, const Outcome& outcome) const {
    Testables movers = people;
    std::erase_if(movers, [](const Testable& person) { return person.old_class == person.new_class; });
    const StrategyTrial trial(movers, outcome, comparison_.cutoffs());
    Measurements measurements;
    for (const StrategyCurve& curve : curves_) {
        for (size_t step = 0; step < curve.steps.size(); ++step)
            measurements.add(curve.estimate_name(step), trial.table(curve.steps[step]).moves.nri());
    }
    return measurements;
}

}  // namespace restrata
