#include "procedures/risk_score.hpp"

#include "base/ranking.hpp"
#include "procedures/cut_search.hpp"
#include "procedures/shape_search.hpp"

namespace restrata {
namespace {

/// A search leaves a straight line as the power 1 of scaled values. It is reported in the values' own unit.
Terms in_plain_units(Terms terms) {
    for (Term& term : terms) {
        if (term.shape == Shape::polynomial && term.parameters == Numbers{1}) term = {term.variable};
    }
    return terms;
}

Terms choose_terms(const ScoreRecipe& recipe, const Training& training, ScoreHistory& history) {
    const SearchSample sample(training.outcome, training.predictors, recipe.ties);
    history.correlated = filter_correlated(sample, recipe.candidates, recipe.max_correlation);
    Terms terms;
    // Of collinear terms the later one is left out, so forced ones come first.
    for (const bool forced : {true, false}) {
        for (const Candidate& candidate : recipe.candidates) {
            const bool is_dropped =
                std::ranges::contains(history.correlated, candidate.term.variable, &CorrelatedPair::dropped);
            if (candidate.forced == forced && !is_dropped) terms.push_back(candidate.term);
        }
    }
    WorkingModel model(sample, terms);
    history.first_terms = in_plain_units(terms);
    history.first_fit = model.fits().front();
    if (std::erase_if(terms, [&](const Term& term) { return model.rank(term.variable) == 0; }) > 0)
        model = {sample, terms};

    model = choose_shapes(std::move(model), recipe.candidates, recipe.selection == Selection::closed_test);
    history.shaped_terms = in_plain_units(model.terms());
    history.shaped_aic = model.aic();
    history.shaped_rank = model.rank();
    history.shaped_likelihood_ratio = 2 * (model.log_likelihood() - null_log_likelihood(sample.likelihood()));
    if (recipe.selection == Selection::aic)
        model = eliminate_backward(std::move(model), recipe.candidates, history.path);
    return in_plain_units(model.terms());
}

Vector reference_patient(const RiskScore& score, const Candidates& candidates, Index variable_count) {
    Vector reference = Vector::Constant(variable_count, missing);
    for (const Term& term : score.terms()) {
        const Numbers& values = candidates[term.variable].reference_values;
        Index lowest = 0;
        score.part(term.variable, as_vector(values)).minCoeff(&lowest);
        reference[term.variable] = values[lowest];
    }
    return reference;
}

/// Imputed values are drawn from the recorded ones, so they lie within it.
std::array<double, 2> recorded_range(const VectorView& values, const Vector& counts) {
    std::array range{infinity, -infinity};
    for (Index row = 0; row < values.size(); ++row) {
        if (counts[row] > 0) range = {std::min(range[0], values[row]), std::max(range[1], values[row])};
    }
    return range;
}

void choose_cuts(RiskScore& score, const ScoreRecipe& recipe, const Training& training) {
    const Outcome& outcome = training.outcome;
    const Vector scores = score.pooled_score(training.predictors);
    if (!recipe.cut_shares.empty()) {
        const Numbers sorted = sorted_values(scores, outcome.counts());
        for (const double share : recipe.cut_shares) score.cuts.push_back(quantile(sorted, share));
    } else if (!recipe.cuts.empty()) {
        score.cuts = recipe.cuts;
    } else if (outcome.kind() != OutcomeKind::censored) {
        score.cuts = quantile_cuts(scores, outcome.counts(), recipe.groups);
    } else {
        CutOptions options{.groups = recipe.groups, .must_rise = true};
        if (training.is_resample) options.quantiles = repeated_search_candidates;
        for (; options.groups >= 2 && score.cuts.empty(); --options.groups) {
            const Partition partition = CutSearch(outcome.follow_up(), scores, options).best();
            score.cuts = partition.cuts;
            score.cut_quantiles = partition.quantiles;
        }
    }
}

}  // namespace

const Term* RiskScore::term_of(Index variable) const {
    const auto found = std::ranges::find(terms(), variable, &Term::variable);
    return found == terms().end() ? nullptr : &*found;
}

Vector RiskScore::part(Index variable, const VectorView& values) const {
    Index first = 0;
    for (const Term& term : terms()) {
        if (term.variable == variable)
            return term.effect(values, regression.model.coefficients.segment(first, term.width()));
        first += term.width();
    }
    return Vector::Zero(values.size());
}

Matrix RiskScore::within_ranges(Matrix values) const {
    for (size_t i = 0; i < ranges.size(); ++i) {
        const Term& term = terms()[i];
        auto column = values.col(term.variable);
        if (term.shape == Shape::polynomial || term.shape == Shape::log)
            column = column.cwiseMax(ranges[i][0]).cwiseMin(ranges[i][1]);
    }
    return values;
}

Vector RiskScore::score(const MatrixView& values) const {
    const Regression& model = regression.model;
    if (model.kind == OutcomeKind::competing) return model.risk(values, model.baselines.front());
    const double origin = model.linear_predictor(reference.transpose())[0];
    return model.linear_predictor(values).unaryExpr([&](double value) { return std::exp(value - origin); });
}

Vector RiskScore::pooled_score(const Predictors& predictors) const {
    // As ratios to the first set, so that a row without gaps keeps its score to the last bit.
    const Vector first = score(*predictors.set(0));
    Vector pooled = first;
    for (int set = 1; set < predictors.set_count(); ++set) {
        const Vector other = score(*predictors.set(set));
        for (Index row = 0; row < pooled.size(); ++row) {
            if (other[row] != first[row] && first[row] > 0)
                pooled[row] *= std::pow(other[row] / first[row], 1.0 / predictors.set_count());
        }
    }
    return pooled;
}

RiskScore build_score(const ScoreRecipe& recipe, const Training& training) {
    RiskScore score;
    const Terms terms = choose_terms(recipe, training, score.history);
    const FitOptions quick{.with_covariance = false, .tolerance = 1e-7};
    score.regression = pool_regression(terms, training.predictors, training.outcome, recipe.ties,
                                       training.is_resample ? quick : FitOptions{});
    for (const Term& term : terms)
        score.ranges.push_back(
            recorded_range(training.predictors.values->col(term.variable), training.outcome.counts()));
    score.reference = reference_patient(score, recipe.candidates, training.predictors.values->cols());
    if (recipe.groups > 0 && !terms.empty()) choose_cuts(score, recipe, training);
    return score;
}

}  // namespace restrata
