#include "analyses/tailor/rule_procedure.hpp"

#include "analyses/tailor/rule_making.hpp"
#include "base/distributions.hpp"

namespace restrata {
namespace {

RiskPair risks_of(const Sides& sides, const Matrix& values) {
    return {sides[0].risks(values), sides[1].risks(values)};
}

/// With limits on the scale of log odds.
Estimate share_estimate(double share, double people) {
    const double spread = std::sqrt(share * (1 - share) * people);
    if (spread == 0) return wald_estimate(share, 0);
    return {share, inverse_logit(logit(share) - z_95 / spread), inverse_logit(logit(share) + z_95 / spread),
            spread / people};
}

/// Takes off what a rule loses in people whom it was not learnt from. The limits are normal ones: with few
/// events the resamples' tail points away from the truth, and percentile limits miss it too often.
void correct_for_rule(Estimate& own, const Estimate& own_in_folds, const Estimate& remade_in_folds) {
    const double apparent = is_missing(own.apparent) ? own.value : own.apparent;
    own = wald_estimate(own.value - (own_in_folds.value - remade_in_folds.value), remade_in_folds.se);
    own.apparent = apparent;
}

}  // namespace

RuleProcedure::RuleProcedure(const Comparison& comparison, const Options& options,
                             const TailoringOptions& tailoring, Index trait_count, const TestingRule* saved)
    : comparison_(comparison),
      options_(options),
      tailoring_(tailoring),
      trait_count_(trait_count),
      saved_(saved),
      resampler_(comparison.cohort().outcome, comparison.cohort().predictors, method()) {}

std::vector<Stage> RuleProcedure::stages() {
    const int resamples = options_.integer("bootstrap");
    return {
        resampler_.cross_validation(resamples == 0 ? 0 : std::max(5, resamples / 50), "Cross-validating"),
        resampler_.stage(resamples, saved_ != nullptr ? "Resampling" : "Making the rule again in resamples")};
}

const Strategies& RuleProcedure::strategies() {
    if (strategies_) return *strategies_;
    const Tailoring& own = learnt();
    return strategies_.emplace(
        comparison_,
        all_testables(own.risks, comparison_.cutoffs(), own.rule, own.values->rightCols(trait_count_)),
        own.rule.width);
}

Estimates RuleProcedure::estimates() {
    Estimates estimates = resampler_.estimates();
    for (const char* name : {"nri", "nri_events", "nri_nonevents"}) {
        const Estimate own = estimates.at(name + strategies().by_rule().suffix);
        estimates[text("fixed_rule_{}", name)] = resampler_.is_corrected() ? uncorrected(own) : own;
    }
    // A rule that tests nobody does the same everywhere.
    if (resampler_.validated() > 0 && !learnt().rule.included.empty()) {
        const Estimates in_folds = resampler_.cross_validated();
        for (const auto& [name, own] : in_folds) {
            const auto remade = in_folds.find(name + std::string(remade_suffix));
            if (remade != in_folds.end()) correct_for_rule(estimates.at(name), own, remade->second);
        }
    }
    std::erase_if(estimates, [](const auto& entry) { return entry.first.ends_with(remade_suffix); });
    estimates["share_tested"] = share_estimate(strategies().share_tested(strategies().by_rule()),
                                               comparison_.cohort().outcome.people());
    return estimates;
}

std::array<Estimate, 4> RuleProcedure::stability() {
    const Estimates agreements = resampler_.inspections();
    return {agreements.at("A"), agreements.at("B"), agreements.at("C"), agreements.at("D")};
}

Method<Tailoring, Testables> RuleProcedure::method() {
    Method<Tailoring, Testables> method{
        .learn = std::bind_front(&RuleProcedure::learn, this),
        .apply = std::bind_front(&RuleProcedure::apply, this),
        .measure = [this](
                       const Testables& people, const Outcome& rows,
                       std::optional<Random> random) { return strategies().measure(people, rows, random); },
        .impute = impute,
        .learns = comparison_.learns(),
        .trace = [this](const Testables& people,
                        const Outcome& rows) { return strategies().trace(people, rows); }};
    if (saved_ != nullptr) return method;
    method.copy_rows = copy_testables;
    method.inspect = [this](const Tailoring& remade, const Testables& /*people*/,
                            const Outcome& /*left_out*/) {
        Measurements agreements;
        for (size_t i = 0; i < remade.groups.size(); ++i)
            agreements.add({remade.groups[i].letter},
                           subgroup_agreement(learnt().groups[i], remade.groups[i]));
        return agreements;
    };
    return method;
}

Tailoring RuleProcedure::learn(const Training& training) {
    // A fold keeps the cohort's models. Refitted, they would no longer move the events that they owe to
    // chance, and the rule's gain from knowing those would escape both corrections.
    const bool is_fold = training.outcome.people() < static_cast<double>(training.outcome.size());
    Tailoring found{is_fold ? learnt().sides : comparison_.learn(training), training.predictors.set(0)};
    found.risks =
        is_fold && found.values == learnt().values ? learnt().risks : risks_of(found.sides, *found.values);
    if (saved_ != nullptr) {
        found.rule = *saved_;
        return found;
    }
    const auto classes = [&](size_t side) { return classify(found.risks[side], comparison_.cutoffs()); };
    found.groups = group_movers(training, classes(0), classes(1), trait_count_, tailoring_);
    found.dropped_rows = training.is_resample ? learnt().dropped_rows : dropped_rows(options_, found.groups);
    found.rule = make_rule(found.groups, tailoring_, found.dropped_rows);
    return found;
}

Testables RuleProcedure::apply(const Tailoring& tailoring, const Matrix& values) {
    const auto at_stake = [&](const RiskPair& risks) {
        return testables_at_stake(risks, comparison_.cutoffs(), learnt().rule, tailoring.rule,
                                  values.rightCols(trait_count_));
    };
    return &values == tailoring.values.get() ? at_stake(tailoring.risks)
                                             : at_stake(risks_of(tailoring.sides, values));
}

}  // namespace restrata
