// Find who benefits: who is reclassified, and whom is it enough to test?
#include "analyses/analyses.hpp"
#include "analyses/models/given_models.hpp"
#include "analyses/models/rule_wording.hpp"
#include "analyses/parts/missing_values.hpp"
#include "analyses/tailor/rule_making.hpp"
#include "analyses/tailor/saved_rule.hpp"
#include "analyses/tailor/strategy_report.hpp"
#include "analyses/tailor/subgroup_report.hpp"
#include "models/model_file.hpp"

namespace restrata {
namespace {

/// Everything that is learnt from the rows. A saved rule comes without groups.
struct Tailoring {
    Sides sides;
    /// The values that were learnt from, and the two models' risks for them.
    SharedMatrix values;
    std::array<Vector, 2> risks;
    MovedGroups groups;
    Indices dropped_rows;
    TestingRule rule;
};

std::optional<AppliedModel> applied_rule(const Table& table, const Options& options) {
    if (!options.has("rule")) return std::nullopt;
    return apply_models(table, options, {"rule"}, Undecided::ask).front();
}

class Tailor final : public Analysis {
public:
    Tailor(const Table& table, const Options& options)
        : table_(table),
          options_(with_saved_rule(options)),
          saved_(applied_rule(table, options_)),
          traits_(saved_ ? saved_traits(*saved_) : chosen_traits(table, options_)),
          comparison_(table, options_, traits_.sources),
          tailoring_(chosen_tailoring(table, options_, traits_)),
          procedure_(cohort().outcome, cohort().predictors, whole_procedure()),
          fixed_rule_(cohort().outcome, cohort().predictors, fixed_rule()) {}

    std::vector<Stage> stages() override {
        std::vector<Stage> stages = comparison_.stages();
        const int repeats = resamples() == 0 ? 0 : std::max(5, resamples() / 50);
        stages.push_back(procedure_.cross_validation(repeats, "Cross-validating"));
        stages.push_back(fixed_rule_.stage(resamples(), "Resampling with the rule held fixed"));
        stages.push_back(
            procedure_.stage(resamples(), saved_ ? "Resampling" : "Making the rule again in resamples"));
        return stages;
    }

    Report report() override {
        const Tailoring& learnt = procedure_.model();
        const TestingStrategies& strategies = procedure_.applied();
        const TestingModel model =
            saved_ ? saved_model() : rule_as_model(learnt.rule, traits_, comparison_, learnt.sides);
        Report report = cohort().start_report(saved_ ? "Does the rule work in this cohort?"
                                                     : "Whom is it enough to test?");
        Estimates estimates = gather_estimates();
        report.estimates = {estimates.begin(), estimates.end()};
        estimates.merge(procedure_.traces());

        report.headline = testing_verdict(strategies, estimates);
        report.sections.push_back(
            {"summary",
             "At a glance",
             {testing_figures(strategies, estimates, !saved_ && procedure_.is_corrected())}});
        report.sections.push_back(rule_section(model));
        report_strategies(report, comparison_, strategies, estimates);
        if (saved_) {
            report.warnings.append_range(saved_->warnings);
            report.sections.push_back(saved_->section());
        } else {
            report_profiles(report, cohort(), learnt.groups, learnt.risks[0], model);
            report.sections.back().blocks.append_range(lost_movers(cohort().outcome, strategies, tailoring_));
            report_cluster_quality(report, learnt.groups, model.card().inputs, procedure_.inspections());
            report.details = {{"subgroups", subgroup_choices(model)}};
            report.downloads = {
                {"model", model.change().old_model ? "The rule, with its two models" : "The rule, as a file",
                 "whom-to-test.json"}};
        }
        comparison_.report_given_models(report);
        report.sections.push_back(assumptions());
        add_warnings(report);
        report.methods = methods();
        report_imputation(report, cohort().predictors, has_times());
        report.downloads.push_back(
            {"rows", "The analysed rows, with who is tested", "tailoring-rows.csv", true});
        return report;
    }

    std::string download(const std::string& name) override {
        if (name == "rows") return analysed_rows();
        if (name != "model" || saved_) return Analysis::download(name);
        const Tailoring& learnt = procedure_.model();
        Texts validation = testing_verdict(procedure_.applied(), gather_estimates());
        validation.emplace_back(
            procedure_.is_corrected()
                ? "These figures are cross-validated, in the cohort that the rule was made on."
                : "These figures are not corrected for optimism, so they flatter the rule.");
        return model_file(
            rule_as_model(learnt.rule, traits_, comparison_, learnt.sides, {joined(validation, " ")}));
    }

private:
    std::string analysed_rows() {
        std::vector<Source> added;
        for (const Judged& model : comparison_.apply(procedure_.model().sides, *cohort().predictors.set(0)))
            added.push_back({{"risk" + model.suffix}, as_numbers(model.risks)});
        const Flags& tested = procedure_.applied().by_rule;
        added.push_back({{"tested"}, {tested.begin(), tested.end()}});
        return cohort_csv(table_, cohort(), std::move(added));
    }

    const Cohort& cohort() const { return comparison_.cohort(); }
    const TestingModel& saved_model() const { return dynamic_cast<const TestingModel&>(*saved_->model); }
    Index trait_count() const { return std::ssize(traits_.sources); }
    int resamples() const { return options_.integer("bootstrap"); }
    bool has_times() const { return cohort().outcome.kind() != OutcomeKind::yes_no; }
    bool learns() const { return !saved_ || comparison_.learns(); }

    static std::array<Vector, 2> risks_of(const Sides& sides, const Matrix& values) {
        return {sides[0].risks(values), sides[1].risks(values)};
    }

    Tailoring learn(const Training& training) {
        Tailoring learnt{comparison_.learn(training), training.predictors.set(0)};
        learnt.risks = risks_of(learnt.sides, *learnt.values);
        if (saved_) {
            learnt.rule = saved_model().rule();
            return learnt;
        }
        const auto classes = [&](size_t side) { return classify(learnt.risks[side], comparison_.cutoffs()); };
        learnt.groups = group_movers(training, classes(0), classes(1), trait_count(), tailoring_);
        learnt.dropped_rows =
            training.is_resample ? procedure_.model().dropped_rows : dropped_rows(options_, learnt.groups);
        learnt.rule = make_rule(learnt.groups, tailoring_, learnt.dropped_rows);
        return learnt;
    }

    TestingStrategies apply(const Tailoring& learnt, const Matrix& values) const {
        const auto [before, after] =
            &values == learnt.values.get() ? learnt.risks : risks_of(learnt.sides, values);
        return {before, after, comparison_.cutoffs(), learnt.rule, values.rightCols(trait_count())};
    }

    Method<Tailoring, TestingStrategies> whole_procedure() {
        return {.learn = std::bind_front(&Tailor::learn, this),
                .apply = std::bind_front(&Tailor::apply, this),
                .measure = std::bind_front(measure_strategies, std::cref(comparison_)),
                .inspect =
                    [this](const Tailoring& learnt, auto&&...) {
                        return measure_stability(procedure_.model().groups, learnt.groups);
                    },
                .impute = impute,
                .learns = learns(),
                .copy_rows = &TestingStrategies::copy_rows,
                .trace = std::bind_front(trace_strategies, std::cref(comparison_))};
    }

    /// The paper's way: the cohort's own models and rule, whatever the resample.
    Method<Tailoring, TestingStrategies> fixed_rule() {
        return {.learn = [this](const Training& /*cohort*/) { return procedure_.model(); },
                .apply = std::bind_front(&Tailor::apply, this),
                .measure = [this](const TestingStrategies& strategies, const Outcome& rows,
                                  auto&&) { return measure_fixed_rule(comparison_, strategies, rows); },
                .learns = false};
    }

    Estimates gather_estimates() {
        Estimates estimates = procedure_.estimates();
        for (auto& [name, estimate] : estimates) {
            const bool needs_no_rule = name.ends_with("_all") || name.ends_with("_intermediate");
            if (needs_no_rule && procedure_.is_corrected() && !comparison_.learns())
                estimate = uncorrected(estimate);
        }
        estimates.merge(fixed_rule_.estimates());
        return estimates;
    }

    /// Every subgroup that the user can keep or drop.
    Json subgroup_choices(const TestingModel& model) {
        const TestingRule rule = make_rule(procedure_.model().groups, tailoring_, {});
        Json choices = Json::array();
        for (const auto* patterns : {&rule.included, &rule.excluded}) {
            for (const SubgroupPattern& pattern : *patterns)
                choices.push_back({{"name", pattern.name}, {"words", subgroup_in_brief(model, pattern)}});
        }
        return choices;
    }

    Section assumptions() const {
        const Texts items{
            "Every trait is known before the new test.",
            "The rows are a whole cohort followed from baseline, and were not chosen by their outcome.",
            saved_ ? "The rule was made on other people. On its own cohort, this check would flatter it."
                   : "The traits, the cut-offs and the width were chosen before seeing the result. Choices "
                     "made by eye cannot be corrected for: check the rule on another cohort."};
        return {"assumptions", "What this assumes", {Bullets{"", items}}, true};
    }

    void add_warnings(Report& report) const {
        if (learns() && !procedure_.is_corrected() &&
            (resamples() == 0 || procedure_.finished() + procedure_.failed() > 0)) {
            const char* cause = resamples() == 0 ? "There were no resamples"
                                                 : "The models could not be made in the cross-validation";
            report.warnings.push_back(
                {"not_corrected", text("{}, so these values are apparent: they come from the very people who "
                                       "were learnt from, which flatters them.",
                                       cause)});
        }
        if (procedure_.failed() > 0) {
            report.warnings.push_back(
                {"failed_resamples",
                 text("The models could not be made in {} of {} resamples, which were left out.",
                      whole(procedure_.failed()), whole(resamples()))});
        }
        if (options_.has("drop")) {
            report.warnings.push_back(
                {"chosen_by_eye", text("You left out {}. The resamples leave out like subgroups, but cannot "
                                       "repeat your choosing, so the rule may do less well than it seems.",
                                       listed(options_.texts("drop")))});
        }
    }

    Texts methods() const {
        Texts sentences = comparison_.methods();
        sentences.append_range(saved_ ? Texts{"A rule for whom to test (van Giessen 2015), made on another "
                                              "cohort, was applied unchanged."}
                                      : tailoring_methods(tailoring_, traits_, has_times()));
        if (const std::optional<Treatment>& treatment = comparison_.treatment())
            sentences.push_back(treatment_method(*treatment, true));
        if (procedure_.is_corrected()) {
            sentences.push_back(
                text("Performance was estimated by {} repeats of {}-fold cross-validation of every step that "
                     "learnt from the data.",
                     procedure_.validated(), fold_count));
        }
        if (procedure_.finished() > 0) {
            sentences.push_back(text("Intervals{} came from repeating the analysis in {}.",
                                     saved_ ? "" : " and the stability of clusters (Hubert 1985)",
                                     counted(procedure_.finished(), "bootstrap resample")));
        }
        return sentences;
    }

    const Table& table_;
    Options options_;
    std::optional<AppliedModel> saved_;
    Traits traits_;
    Comparison comparison_;
    TailoringOptions tailoring_;
    Resampler<Tailoring, TestingStrategies> procedure_;
    Resampler<Tailoring, TestingStrategies> fixed_rule_;
};

}  // namespace

AnalysisKind tailor_analysis() {
    Declarations options = combined(
        {comparison_options(),
         trait_options(),
         rule_making_options(),
         {{"rule", OptionKind::file, "Saved rule",
           "Checks this rule as it stands, with its own models and cut-offs unless others are given."}},
         resampling_options(1000)});
    std::ranges::find(options, "cutoffs", &Option::name)->required = false;
    return {
        .name = "tailor",
        .summary = "Find who benefits from a new marker or model, and make or check a rule for whom to test.",
        .options = std::move(options),
        .start = start_analysis<Tailor>,
        .more_columns = [](const Table& table, const Options& given) {
            return model_columns(table, with_saved_rule(given), {"old-model", "new-model", "rule"});
        }};
}

}  // namespace restrata
