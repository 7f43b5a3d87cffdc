// Build a risk score: the seven steps of Bouwmeester and others (2019), validated as a whole.
#include "analyses/analyses.hpp"
#include "analyses/develop/findings.hpp"
#include "analyses/parts/coefficients.hpp"
#include "analyses/parts/missing_values.hpp"
#include "analyses/parts/model_terms.hpp"
#include "models/model_file.hpp"
#include "procedures/imputation.hpp"
#include "procedures/score_validation.hpp"

namespace restrata {
namespace {

Texts score_headline(const Findings& findings) {
    const Estimate& c = findings.estimates.at("c");
    const auto candidates = static_cast<double>(findings.request.candidate_count());
    const auto kept = static_cast<double>(findings.score.terms().size());
    if (kept == 0)
        return {text(
            "No usable score: {} strong enough to be kept.",
            candidates == 1 ? "the candidate was not" : text("none of the {} candidates was", candidates))};
    if (findings.standing == Standing::unusable) {
        return {
            text("No usable score: in new patients it may rank people no better than chance, with a C of {}.",
                 c_style.in_full(c)),
            text("Its apparent C of {} comes from being fitted to these same people. A score needs more "
                 "events or stronger predictors.",
                 c_style(c.apparent))};
    }
    const std::string score = kept == candidates
                                  ? "A score from " + counted(kept, "predictor")
                                  : text("A score from {} of the {} candidates", kept, candidates);
    if (findings.standing != Standing::validated) {
        return {text("{} has an apparent C of {}.", score, c_style(c.value)),
                findings.standing == Standing::pending
                    ? "That flatters it. Its validation will tell by how much."
                    : "That flatters it, and without resamples nothing tells by how much."};
    }
    Texts sentences{text(
        "{} ranks two new patients in the right order {} of the time: its C is {}, corrected for optimism.",
        score, percent(c.value, 0), c_style.in_full(c))};
    if (findings.has_groups()) {
        Texts risks;
        for (const Estimate& risk : findings.left_out_risks())
            risks.push_back(percent(risk.value, risk.value < 0.03 ? 1 : 0));
        sentences.push_back(text("In patients whom it had not seen, its {} groups had risks{} of {}.",
                                 risks.size(), findings.cohort().within(), listed(risks)));
    }
    return sentences;
}

Figures score_figures(const Findings& findings) {
    Figures figures;
    const auto add = [&](const char* name, std::string label, const Style& style, std::string meaning) {
        const Estimate& estimate = findings.estimates.at(name);
        if (is_missing(estimate.value)) return;
        if (!is_missing(estimate.apparent))
            meaning += text(" Before correction: {}.", style(estimate.apparent));
        figures.items.push_back(figure(findings.resamples > 0 ? std::move(label) : label + " (apparent)",
                                       estimate, style, std::move(meaning)));
    };
    add("c", findings.kind() == OutcomeKind::yes_no ? "C (AUC)" : "Harrell's C", c_style,
        findings.kind() == OutcomeKind::yes_no
            ? "How often someone with the event has the higher score; 0.5 is chance."
            : "How often the earlier event has the higher score; 0.5 is chance.");
    add("r2", "Nagelkerke's R²", {}, "How much of the outcome the score explains, from 0 to 1.");
    if (findings.resamples > 0)
        add("slope", "Calibration slope", {}, "1 is right; below 1, the effects are overstated.");
    return figures;
}

void report_coefficients(Report& report, const Findings& findings) {
    const Variables& variables = findings.cohort().predictors.variables;
    const PooledRegression& regression = findings.score.regression;
    const Coefficients coefficients = coefficients_of(regression, variables);
    auto coefficient = coefficients.begin();
    Texts shapes;
    for (const Term& term : findings.score.terms()) {
        const Variable& variable = variables[term.variable];
        for (Index column = 0; column < term.width(); ++column, ++coefficient) {
            const std::string name =
                variable.is_category() ? coefficient->name : variable.name + std::string(column, '\'');
            report.estimates.emplace_back("coef." + name, coefficient->estimate);
        }
        if (term.shape != Shape::linear)
            shapes.push_back(text("{}: {}", variable.name, term.description(variable)));
    }
    if (coefficients.empty()) return;

    Section section{.id = "model", .title = "The model's coefficients", .folded = true};
    if (const std::optional<Plot> forest = forest_plot(coefficients, findings.kind()))
        section.blocks.emplace_back(*forest);
    ReportTable table =
        coefficient_table("coefficients", "Coefficients, not shrunk", coefficients, findings.kind());
    table.caption += " Intervals and p-values do not allow for the choice of shapes and predictors.";
    section.blocks.emplace_back(table);
    if (findings.kind() == OutcomeKind::competing) {
        section.blocks.emplace_back(coefficient_table(
            "coefficients-competing", "For the competing events",
            coefficients_of(regression.competing_fit, findings.score.terms(), variables), findings.kind()));
    }
    if (!shapes.empty()) section.blocks.emplace_back(Bullets{"How the predictors enter", shapes});
    report.sections.push_back(std::move(section));
}

void add_score_methods(Texts& methods, const Findings& findings) {
    const ScoreRecipe& recipe = findings.request.recipe;
    const bool has_sets = findings.cohort().predictors.set_count() > 1;
    methods.push_back(
        text("A risk score was developed from {} by {}, following Bouwmeester 2019. The sample size was "
             "judged by the criteria of Riley 2019.",
             counted(std::ssize(recipe.candidates), "candidate predictor"),
             regression_name(findings.kind(), recipe.ties)));
    if (recipe.max_correlation < 1)
        methods.push_back(
            text("Of two predictors with a Pearson correlation beyond {}, the weaker on its own was dropped.",
                 exact_text(recipe.max_correlation)));
    if (std::ranges::contains(recipe.candidates, ShapeSearch::polynomial, &Candidate::search))
        methods.emplace_back(
            "Shapes of continuous predictors were chosen among fractional polynomials by the closed test at "
            "5% (Royston 2008).");
    if (recipe.selection != Selection::none) {
        methods.push_back(
            text("Predictors were selected {}{}.",
                 recipe.selection == Selection::aic ? "backwards by AIC" : "by likelihood-ratio tests at 5%",
                 has_sets ? ", on the mean log-likelihood over imputed sets" : ""));
    }
    if (!findings.request.choices_by_eye.empty())
        methods.push_back(text("The investigators chose the following. {}.",
                               joined(findings.request.choices_by_eye, "; ")));
    if (findings.has_groups())
        methods.push_back(cut_method(findings.kind(), !recipe.cuts.empty(),
                                     std::ssize(findings.score.cuts) + 1, findings.score.cut_quantiles));
    if (findings.resamples == 0) return;
    methods.push_back(
        text("Harrell's C, Nagelkerke's R² and calibration were corrected for optimism by repeating every "
             "data-driven step{} in {} "
             "(Harrell 1996), with location-shifted percentile intervals (Noma 2021).",
             findings.cohort().predictors.imputations.empty() ? "" : ", with one imputation each,",
             counted(findings.resamples, "bootstrap resample")));
    if (findings.standing == Standing::validated &&
        (findings.kind() == OutcomeKind::yes_no || !findings.request.horizons.empty()))
        methods.push_back(text(
            "For absolute risks, the linear predictor was multiplied by {} and the baseline estimated again.",
            decimal(findings.shrinkage(), 2)));
}

/// What the screen's controls start from; web/screens/score/details.ts describes it.
Json score_details(const Findings& findings, const ShapePlots& shapes) {
    Json reference = Json::array();
    for (const Term& term : findings.score.terms()) {
        const Variable& variable = findings.request.variable(term.variable);
        const double value = findings.score.reference[term.variable];
        reference.push_back({{"candidate", term.variable},
                             {"levels", variable.levels},
                             {"value", variable.is_category() ? variable.levels[static_cast<size_t>(value)]
                                                              : exact_text(value)}});
    }
    Json correlated = Json::array();
    for (const CorrelatedPair& pair : findings.score.history.correlated)
        correlated.push_back({{"kept", pair.kept}, {"dropped", pair.dropped}});
    return {{"usable", findings.standing != Standing::unusable},
            {"shapes", shapes.details},
            {"reference", reference},
            {"correlated", correlated}};
}

/// The score, the linear predictor in each imputed set and, if there is only one set, the design.
std::vector<Source> score_columns(const RiskScore& score, const Predictors& predictors) {
    std::vector<Source> columns{{{"score"}, as_numbers(score.pooled_score(predictors))}};
    for (int set = 0; set < predictors.set_count(); ++set) {
        columns.push_back({{text("linear predictor: set {}", set + 1)},
                           as_numbers(score.regression.model.linear_predictor(*predictors.set(set)))});
    }
    if (predictors.set_count() > 1) return columns;

    const Matrix design = design_matrix(score.terms(), *predictors.set(0));
    Index column = 0;
    for (const Coefficient& coefficient : coefficients_of(score.regression, predictors.variables))
        columns.push_back({{"design: " + coefficient.name}, as_numbers(design.col(column++))});
    return columns;
}

class Develop final : public Analysis {
public:
    Develop(const Table& table, const Options& options)
        : table_(table),
          options_(options),
          request_(read_score_request(table, options)),
          candidates_(leading_variables(cohort().predictors, request_.candidate_count())),
          resampler_(cohort().outcome, cohort().predictors, method()) {}

    std::vector<Stage> stages() override {
        Stage imputing = imputation_stage(candidates_, cohort().outcome, imputation_count(options_));
        imputing.reduce = [this](std::vector<Numbers> sets) {
            request_.cohort.predictors.imputations = candidates_.imputations = std::move(sets);
        };
        return {imputing, resampler_.stage(options_.integer("bootstrap"), "Validating in resamples")};
    }

    Report report() override {
        const Findings findings = gather_findings();
        Report report = cohort().start_report("A risk score, and how well it holds");
        for (const char* name : {"c", "r2", "slope"})
            report.estimates.emplace_back(name, findings.estimates.at(name));
        report.estimates.emplace_back("loglik", Estimate{findings.score.regression.fit.log_likelihood});
        report.headline = score_headline(findings);
        report.sections.push_back({"summary", "At a glance", {score_figures(findings)}});
        add_score_methods(report.methods, findings);

        if (findings.standing != Standing::unusable) {
            const Groups groups = risk_groups(findings);
            if (findings.has_groups()) report_groups(report, findings, groups);
            report_score(report, findings, finished_model(findings, groups));
        }
        report_performance(report, findings);
        if (findings.standing != Standing::unusable) report_staging(report, findings);
        report_candidates(report, findings);
        if (!shapes_) shapes_ = shape_plots(findings);
        if (!shapes_->details.empty()) report.sections.push_back(shapes_->section);
        report_imputation(report, candidates_, findings.kind() != OutcomeKind::yes_no);
        report_selection(report, findings);
        report_coefficients(report, findings);

        add_warnings(report, findings);
        report.details = score_details(findings, *shapes_);
        if (findings.is_settled()) report.downloads = {{"model", "Save the model", "risk-score.json"}};
        if (findings.standing != Standing::unusable)
            report.downloads.push_back(
                {"rows", "The analysed rows, with their scores", "score-rows.csv", true});
        return report;
    }

    std::string download(const std::string& name) override {
        if (name == "rows")
            return cohort_csv(table_, cohort(), score_columns(resampler_.model(), cohort().predictors));
        if (name != "model") return Analysis::download(name);
        const Findings findings = gather_findings();
        if (!findings.is_settled())
            throw Refusal("no_usable_score",
                          "There is no usable, validated score, so there is no model to save.");
        return model_file(finished_model(findings, risk_groups(findings)));
    }

private:
    const Cohort& cohort() const { return request_.cohort; }

    /// Typed cuts belong to the cohort's own score. A resample's score is cut into groups of the same sizes.
    Method<RiskScore, ScoredRows> method() {
        Method<RiskScore, ScoredRows> method = score_method(request_.recipe, cohort().predictors.variables);
        if (request_.recipe.cuts.empty()) return method;
        method.learn = [this, by_shares = request_.recipe](const Training& training) mutable {
            if (!training.is_resample) return build_score(request_.recipe, training);
            if (by_shares.cut_shares.empty()) {
                const Vector scores = resampler_.model().pooled_score(cohort().predictors);
                for (const double cut : by_shares.cuts)
                    by_shares.cut_shares.push_back((scores.array() <= cut).cast<double>().mean());
            }
            return build_score(by_shares, training);
        };
        return method;
    }

    Findings gather_findings() {
        Findings findings{request_,
                          resampler_.model(),
                          Standing::validated,
                          resampler_.finished(),
                          resampler_.estimates(),
                          resampler_.inspections()};
        // A model's slope in its own resample is always 1, so the resamples give no interval for it.
        Estimate& slope = findings.estimates.at("slope");
        slope = {.value = slope.value, .apparent = slope.apparent};
        const Estimate& c = findings.estimates.at("c");
        if (findings.score.terms().empty()) {
            // Everyone has the same score, here and in any new patients.
            findings.estimates["c"] = {0.5};
            findings.estimates["r2"] = {0};
            findings.standing = Standing::unusable;
        } else if (findings.resamples == 0) {
            const bool is_pending = resampler_.failed() < options_.integer("bootstrap");
            findings.standing = is_pending ? Standing::pending : Standing::unvalidated;
        } else if (!(std::fmin(c.lower, c.value) > 0.5)) {
            findings.standing = Standing::unusable;
        }
        return findings;
    }

    Groups risk_groups(const Findings& findings) const {
        if (!findings.has_groups()) return {};
        Groups groups = groups_at_cuts(findings.score.pooled_score(cohort().predictors), findings.score.cuts,
                                       [&](double cut) { return findings.score_text(cut); });
        groups.is_apparent = true;
        return groups;
    }

    void add_warnings(Report& report, const Findings& findings) const {
        if (findings.standing == Standing::unusable) {
            report.warnings.push_back(
                {"no_usable_score",
                 "No risk groups, risks or calculator are given, since they could mislead."});
        } else if (request_.recipe.groups > std::ssize(findings.score.cuts) + 1) {
            report.warnings.push_back(
                {"fewer_groups",
                 text("The score takes too few distinct values for {} groups.", request_.recipe.groups)});
        }
        if (findings.standing == Standing::unvalidated)
            report.warnings.push_back({"not_corrected",
                                       "Without resamples, every value is apparent and the risks are not "
                                       "shrunk. Both flatter the score."});
        if (resampler_.failed() > 0) {
            report.warnings.push_back(
                {"failed_resamples",
                 text("No score could be built in {} of {} resamples, which were left out.",
                      whole(resampler_.failed()), whole(options_.integer("bootstrap")))});
        }
    }

    const Table& table_;
    const Options& options_;
    ScoreRequest request_;
    Predictors candidates_;  ///< Without the staging systems, which play no part in imputation.
    Resampler<RiskScore, ScoredRows> resampler_;
    std::optional<ShapePlots> shapes_;
};

}  // namespace

AnalysisKind develop_analysis() {
    return {.name = "develop",
            .summary =
                "Build a risk score with risk groups from candidate predictors, and validate the whole "
                "procedure.",
            .options = score_options(),
            .start = start_analysis<Develop>};
}

}  // namespace restrata
