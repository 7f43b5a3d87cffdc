#include "procedures/score_validation.hpp"

#include "measures/calibration.hpp"
#include "measures/discrimination.hpp"
#include "measures/explained_variation.hpp"
#include "measures/reclassification.hpp"
#include "models/regression_model.hpp"
#include "procedures/imputation.hpp"

namespace restrata {
namespace {

ScoredRows score_rows(const RiskScore& score, const Matrix& given, Index first_stage) {
    const Matrix values = score.within_ranges(given);
    const Regression& model = score.regression.model;
    const Vector predictor = model.linear_predictor(values);
    const Vector risk = model.risk(values, model.baselines.front());
    return {predictor, risk, Ranking(model.kind == OutcomeKind::competing ? risk : predictor),
            score.cuts.empty() ? Vector() : Grouping{score.cuts}.groups(score.score(values)),
            values.rightCols(values.cols() - first_stage)};
}

/// Over the whole follow-up, as the model was fitted. A cumulative incidence ranks people by its horizon
/// only.
double harrell_c(const Outcome& outcome, const Ranking& ranking) {
    if (outcome.kind() != OutcomeKind::censored) return concordance(outcome, ranking).value;
    return concordance({outcome.kind(), outcome.follow_up(), missing}, ranking).value;
}

/// As in the paper, the stages are judged by a model that is fitted to them.
void measure_against_stages(Measurements& measured, const ScoredRows& rows, const Outcome& everyone,
                            Index system, Ties ties) {
    const Vector stages = rows.stages.col(system);
    const Outcome outcome = everyone.with_counts(stages.cwiseEqual(no_stage).select(0, everyone.counts()));
    std::array<double, 5> values{missing, missing, missing, missing, missing};
    auto& [staging_c, staging_r2, score_c, score_r2, gain_in_risk] = values;
    if (outcome.cases() > 0 && outcome.cases() < outcome.people()) {
        const Term term{.shape = Shape::factor, .level_count = static_cast<Index>(stages.maxCoeff()) + 1};
        const Regression model =
            fit_regression({term}, stages, outcome, ties, {.with_covariance = false}).model;
        const Vector risk = model.risk(stages, model.baselines.front());
        staging_c = harrell_c(outcome, Ranking(risk));
        staging_r2 = refit_slope(outcome, model.linear_predictor(stages), ties).r2;
        score_c = harrell_c(outcome, rows.ranking);
        score_r2 = refit_slope(outcome, rows.linear_predictor, ties).r2;
        gain_in_risk = idi(outcome, outcome.weights(), risk, rows.risk);
    }
    measured.add(text("c_staging.{}", system), staging_c, 1);
    measured.add(text("r2_staging.{}", system), staging_r2);
    measured.add(text("c_score.{}", system), score_c, 1);
    measured.add(text("r2_score.{}", system), score_r2);
    measured.add(text("c_gain.{}", system), score_c - staging_c);
    measured.add(text("idi.{}", system), gain_in_risk);
}

Measurements measure_score(const ScoredRows& rows, const Outcome& outcome, Ties ties) {
    Measurements measured;
    const RefittedSlope refitted = refit_slope(outcome, rows.linear_predictor, ties);
    measured.add("c", harrell_c(outcome, rows.ranking), 1);
    measured.add("r2", refitted.r2, 1);
    measured.add("slope", refitted.slope);
    const Vector curve = CalibrationCurve(outcome, rows.risk).at(as_vector(calibration_grid()));
    for (Index place = 0; place < curve.size(); ++place) measured.add(text("curve.{}", place), curve[place]);
    for (Index system = 0; system < rows.stages.cols(); ++system)
        measure_against_stages(measured, rows, outcome, system, ties);
    return measured;
}

/// The columns of the first model that had no finite, unique estimate.
Texts unsound_columns(const RiskScore& score, const Variables& variables) {
    Texts names;
    Index column = 0;
    for (const Term& term : score.history.first_terms) {
        for (const std::string& name : term.column_names(variables[term.variable])) {
            if (score.history.first_fit.identified[column++] != Identified::yes) names.push_back(name);
        }
    }
    return names;
}

Measurements inspect_score(const ScoreRecipe& recipe, const Variables& variables, const RiskScore& score,
                           const ScoredRows& rows, const Outcome& left_out) {
    Measurements found;
    found.add("empty", score.terms().empty() ? 1 : 0);
    const Texts unsound = unsound_columns(score, variables);
    for (const Candidate& candidate : recipe.candidates) {
        const Index variable = candidate.term.variable;
        found.add(text("kept.{}", variable), score.term_of(variable) != nullptr ? 1 : 0);
        const Term first = candidate.search == ShapeSearch::polynomial ? Term{variable} : candidate.term;
        for (const std::string& name : first.column_names(variables[variable]))
            found.add("unsound." + name, std::ranges::contains(unsound, name) ? 1 : 0);
    }
    for (Index count = 2; count <= recipe.groups; ++count) {
        const std::vector<Observed> groups =
            count == std::ssize(score.cuts) + 1
                ? left_out.observe(count, [&](Index row) { return static_cast<Index>(rows.group[row]); })
                : std::vector<Observed>(count);
        for (Index group = 0; group < count; ++group)
            found.add(text("left_out.{}.{}", count, group), groups[group].risk());
    }
    return found;
}

}  // namespace

Numbers calibration_grid() {
    Numbers risks{0.001, 0.002, 0.005, 0.01, 0.015, 0.02, 0.03, 0.04, 0.06, 0.08};
    for (int step = 4; step < 40; ++step) risks.push_back(step / 40.0);
    return risks;
}

Method<RiskScore, ScoredRows> score_method(const ScoreRecipe& recipe, const Variables& variables) {
    const Index count = std::ssize(recipe.candidates);
    return {
        .learn = [&](const Training& training) { return build_score(recipe, training); },
        .apply = [count](const RiskScore& score,
                         const Matrix& values) { return score_rows(score, values, count); },
        .measure = [&](const ScoredRows& rows, const Outcome& outcome,
                       std::optional<Random>) { return measure_score(rows, outcome, recipe.ties); },
        .inspect =
            [&](const RiskScore& score, const ScoredRows& rows, const Outcome& left_out) {
                return inspect_score(recipe, variables, score, rows, left_out);
            },
        .impute =
            [count](const Predictors& predictors, const Outcome& outcome, Random& random) {
                return impute(leading_variables(predictors, count), outcome, random);
            },
    };
}

Predictors leading_variables(const Predictors& predictors, Index count) {
    if (count == predictors.values->cols()) return predictors;
    return {{predictors.variables.begin(), predictors.variables.begin() + count},
            std::make_shared<Matrix>(predictors.values->leftCols(count)),
            predictors.imputations};
}

}  // namespace restrata
