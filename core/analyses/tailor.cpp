// Find who benefits: who is reclassified, and whom is it enough to test?
#include "analyses/analyses.hpp"
#include "analyses/parts/given_models.hpp"
#include "analyses/parts/missing_values.hpp"
#include "analyses/parts/rule_traits.hpp"
#include "analyses/parts/rule_wording.hpp"
#include "analyses/parts/strategy_report.hpp"
#include "analyses/parts/subgroup_report.hpp"

namespace restrata {
namespace {

/// Everything that is learnt from the rows.
struct Tailoring {
    Sides sides;
    MovedGroups groups;
    Indices dropped_rows;
    TestingRule rule;
};

class Tailor final : public Analysis {
public:
    Tailor(const Table& table, const Options& options)
        : options_(options),
          comparison_(table, options, trait_sources(table, options)),
          trait_count_(std::ssize(options.texts("traits"))),
          tailoring_(chosen_tailoring(table, options, traits())),
          procedure_(cohort().outcome, cohort().predictors, whole_procedure()),
          fixed_rule_(cohort().outcome, cohort().predictors, fixed_rule()) {}

    std::vector<Stage> stages() override {
        std::vector<Stage> stages = comparison_.stages();
        stages.push_back(procedure_.cross_validation(repeats(), "Cross-validating the rule"));
        stages.push_back(fixed_rule_.stage(resamples(), "Resampling with the rule held fixed"));
        stages.push_back(procedure_.stage(resamples(), "Making the rule again in resamples"));
        return stages;
    }

    Report report() override {
        const Tailoring& learnt = procedure_.model();
        const TestingStrategies& strategies = procedure_.applied();
        const TestingModel model = rule_as_model();
        Report report = cohort().start_report("Whom is it enough to test?");
        Estimates estimates = gather_estimates();
        report.estimates = {estimates.begin(), estimates.end()};
        estimates.merge(procedure_.traces());

        report_verdict(report, strategies, estimates);
        report.sections.push_back(rule_section(model));
        report_strategies(report, comparison_, strategies, estimates);
        Indices everyone(cohort().outcome.size());
        std::iota(everyone.begin(), everyone.end(), 0);
        report_profiles(report, learnt.groups,
                        trait_rows({cohort().outcome, cohort().predictors}, trait_count_, everyone),
                        learnt.sides[0].risks(*cohort().predictors.set(0)), model);
        if (const std::string lost = lost_sentence(); !lost.empty())
            report.sections.back().blocks.emplace_back(Paragraph{lost, Tone::muted});
        report_cluster_quality(report, learnt.groups, model.card().inputs, procedure_.inspections());
        report.sections.push_back(assumptions());
        add_warnings(report);
        comparison_.report_given_models(report);
        report.methods = methods();
        report_imputation(report, cohort().predictors, cohort().outcome.kind() != OutcomeKind::yes_no);
        report.details = {{"subgroups", subgroup_choices(model)}};
        return report;
    }

private:
    const Cohort& cohort() const { return comparison_.cohort(); }
    std::span<const Variable> traits() const {
        return std::span(cohort().predictors.variables).last(trait_count_);
    }
    int resamples() const { return options_.integer("bootstrap"); }
    int repeats() const { return resamples() == 0 ? 0 : std::max(5, resamples() / 50); }

    Tailoring learn(const Training& training) {
        Tailoring learnt{comparison_.learn(training)};
        const SharedMatrix values = training.predictors.set(0);
        const auto classes = [&](size_t side) {
            return classify(learnt.sides[side].risks(*values), comparison_.cutoffs());
        };
        learnt.groups = group_movers(training, classes(0), classes(1), trait_count_, tailoring_);
        learnt.dropped_rows =
            training.is_resample ? procedure_.model().dropped_rows : dropped_rows(options_, learnt.groups);
        learnt.rule = make_rule(learnt.groups, tailoring_, learnt.dropped_rows);
        return learnt;
    }

    TestingStrategies apply(const Tailoring& learnt, const Matrix& values) const {
        return {learnt.sides[0].risks(values), learnt.sides[1].risks(values), comparison_.cutoffs(),
                learnt.rule, values.rightCols(trait_count_)};
    }

    Method<Tailoring, TestingStrategies> whole_procedure() {
        return {.learn = std::bind_front(&Tailor::learn, this),
                .apply = std::bind_front(&Tailor::apply, this),
                .measure = std::bind_front(measure_strategies, std::cref(comparison_)),
                .inspect =
                    [this](const Tailoring& learnt, const TestingStrategies& /*strategies*/,
                           const Outcome& /*left_out*/) {
                        return measure_stability(procedure_.model().groups, learnt.groups);
                    },
                .impute = impute,
                .copy_rows = &TestingStrategies::copy_rows,
                .trace = std::bind_front(trace_strategies, std::cref(comparison_))};
    }

    Method<Tailoring, TestingStrategies> fixed_rule() {
        return {.learn = [this](const Training& /*cohort*/) { return procedure_.model(); },
                .apply = std::bind_front(&Tailor::apply, this),
                .measure =
                    [this](const TestingStrategies& strategies, const Outcome& rows,
                           std::optional<Random> /*random*/) {
                        return measure_fixed_rule(comparison_, strategies, rows);
                    },
                .learns = false};
    }

    Estimates gather_estimates() {
        Estimates estimates = procedure_.estimates();
        for (auto& [name, estimate] : estimates) {
            const bool needs_no_rule = name.ends_with("_all") || name.ends_with("_intermediate");
            if (!needs_no_rule || comparison_.learns() || !procedure_.is_corrected()) continue;
            estimate.value = std::exchange(estimate.apparent, missing);
        }
        estimates.merge(fixed_rule_.estimates());
        return estimates;
    }

    TestingModel rule_as_model() {
        ModelCard card{.title = "Whom to test"};
        Indices decimals;
        const auto values = cohort().predictors.values->rightCols(trait_count_);
        for (Index trait = 0; trait < trait_count_; ++trait) {
            card.inputs.push_back(fitted_input(traits()[trait], values.col(trait)));
            decimals.push_back(recorded_decimals(values.col(trait)));
        }
        return {std::move(card), procedure_.model().rule, std::move(decimals), {comparison_.cutoffs()}};
    }

    Section rule_section(const TestingModel& model) const {
        Section section{"rule", "The rule"};
        const auto add = [&](std::string title, const std::vector<SubgroupPattern>& patterns) {
            Bullets list{std::move(title)};
            for (const SubgroupPattern& pattern : patterns)
                list.items.push_back(
                    text("{} ({})", capitalised(subgroup_in_full(model, pattern)), pattern.name));
            if (!patterns.empty()) section.blocks.emplace_back(std::move(list));
        };
        if (model.rule().included.empty()) {
            section.blocks.emplace_back(Paragraph{
                "Test nobody: the rule has no subgroup of five or more people who moved the right way."});
            return section;
        }
        add("Test anyone who fits one of these in full", model.rule().included);
        add("But not if they also fit one of these", model.rule().excluded);
        return section;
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

    std::string lost_sentence() {
        const TestingStrategies& strategies = procedure_.applied();
        Index lost = 0;
        for (Index row = 0; row < cohort().outcome.size(); ++row)
            lost +=
                cohort().outcome.is_unknown(row) && strategies.old_classes[row] != strategies.new_classes[row]
                    ? 1
                    : 0;
        if (lost == 0) return "";
        return text(
            "{} who moved {} lost to follow-up before the horizon, so nobody knows whether the move was "
            "right. {}",
            counted(lost, "person", "people"), lost == 1 ? "was" : "were",
            tailoring_.lost_are_nonevents
                ? "They count as non-events here, as in the paper."
                : "They are in no group, though the NRI and the other measures allow for them.");
    }

    Section assumptions() const {
        Texts items{
            "Every trait is known before the new test, and costs nothing more.",
            "The rows are a whole cohort followed from baseline, and were not chosen by their outcome.",
            "The traits, the cut-offs and the width were chosen before seeing the result. Choices made by "
            "eye cannot be "
            "corrected for: check the rule on another cohort."};
        return {"assumptions", "What this assumes", {Bullets{"", items}}, true};
    }

    void add_warnings(Report& report) const {
        if (resamples() == 0 || (procedure_.finished() > 0 && !procedure_.is_corrected())) {
            report.warnings.push_back(
                {"not_corrected",
                 text("{}, these values are apparent: the rule is judged on the people it was learnt from, "
                      "which flatters it.",
                      resamples() == 0
                          ? "Without resamples"
                          : "The models could not be made in the folds of the cross-validation. So")});
        }
        if (procedure_.failed() > 0) {
            report.warnings.push_back(
                {"failed_resamples",
                 text("The models could not be made in {} of {} resamples, which were left out.",
                      whole(procedure_.failed()), whole(resamples()))});
        }
        if (options_.has("drop")) {
            report.warnings.push_back(
                {"chosen_by_eye",
                 text("You left out {}. The resamples leave out like subgroups, but cannot repeat "
                      "your choosing, so the rule may do less well than it seems.",
                      listed(options_.texts("drop")))});
        }
    }

    Texts methods() const {
        Texts names;
        for (const Variable& trait : traits()) names.push_back(trait.name);
        Texts sentences = comparison_.methods();
        const bool has_times = cohort().outcome.kind() != OutcomeKind::yes_no;
        sentences.push_back(
            text("Following van Giessen (2015), reclassified people were grouped by direction and outcome{}, "
                 "and described by {}.",
                 !has_times                      ? ""
                 : tailoring_.lost_are_nonevents ? ", with those censored before the horizon as non-events"
                                                 : ", without those censored before the horizon",
                 listed(names, names.size())));
        sentences.push_back(text(
            "Groups of {} or more were split by TwoStep clustering (Chiu 2001) on at most k traits for 2^k "
            "people{}.",
            whole(tailoring_.subgroups.cluster_from),
            tailoring_.subgroups.split_by ? ", and smaller ones by " + names[*tailoring_.subgroups.split_by]
                                          : ""));
        sentences.push_back(
            text("The rule tested those who shared the categories of a correctly reclassified subgroup and "
                 "lay within {} SD of its means{}.",
                 significant(tailoring_.width),
                 tailoring_.exclude_incorrect ? ", unless they also matched an incorrectly reclassified one"
                                              : ""));
        if (const std::optional<Treatment>& treatment = comparison_.treatment())
            sentences.push_back(treatment_method(*treatment, true));
        if (procedure_.is_corrected()) {
            sentences.push_back(
                text("Performance was estimated by {} repeats of {}-fold cross-validation of {}grouping, "
                     "clustering and rule-making. "
                     "Intervals and the stability of clusters (Hubert 1985) came from repeating those steps "
                     "in {}.",
                     procedure_.validated(), fold_count, comparison_.learns() ? "modelling, " : "",
                     counted(procedure_.finished(), "bootstrap resample")));
        }
        return sentences;
    }

    const Options& options_;
    Comparison comparison_;
    Index trait_count_;
    TailoringOptions tailoring_;
    Resampler<Tailoring, TestingStrategies> procedure_;
    Resampler<Tailoring, TestingStrategies> fixed_rule_;
};

}  // namespace

AnalysisKind tailor_analysis() {
    return {.name = "tailor",
            .summary = "Find who benefits from a new marker or model, and make a rule for whom to test.",
            .options = combined({comparison_options(), rule_options(), resampling_options(1000)}),
            .start = start_analysis<Tailor>,
            .more_columns = given_model_columns};
}

}  // namespace restrata
