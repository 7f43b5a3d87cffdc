// Judge a marker: would the new model change treatment, and prevent events?
#include "analyses/analyses.hpp"
#include "analyses/compare/fitted_report.hpp"
#include "analyses/models/given_models.hpp"
#include "analyses/parts/cohort_cautions.hpp"
#include "analyses/parts/comparison_report.hpp"
#include "analyses/parts/missing_values.hpp"
#include "analyses/parts/reclassification_report.hpp"

namespace restrata {
namespace {

/// Counts of people, and Williams's figure as published, are what they are in this cohort.
bool stays_apparent(const std::string& name) {
    return name.contains("williams") || name.starts_with("expected_") || name.starts_with("treated_");
}

std::string verdict_at_equal_treatment(const Estimate& prevented) {
    // A limit that is written as zero must not read as clear of it.
    const Style style = events_style(prevented);
    if (prevented.lower > 0 && style(prevented.lower) != style(0))
        return "So the new model finds the right people better, and does not just treat more of them.";
    if (prevented.upper < 0 && style(prevented.upper) != style(0))
        return "So the new model is worse at finding the right people.";
    if (prevented.lower == 0 && prevented.upper == 0)
        return "So the new model finds no better people to treat than the old.";
    return "Only that last figure credits the new model, and the data cannot tell it from zero.";
}

class Compare final : public Analysis {
public:
    Compare(const Table& table, const Options& options)
        : table_(table),
          options_(options),
          comparison_(table, options),
          resampler_(cohort().outcome, cohort().predictors, method()) {}

    std::vector<Stage> stages() override {
        std::vector<Stage> stages = comparison_.stages();
        stages.push_back(resampler_.stage(options_.integer("bootstrap"),
                                          comparison_.learns() ? "Refitting in resamples" : "Resampling"));
        return stages;
    }

    Report report() override {
        const JudgedPair& models = resampler_.applied();
        const Reclassification table = tabulate(models, cohort().outcome);
        const Estimates estimates = gather_estimates(table);

        Report report = cohort().start_report("Would the new model change treatment and prevent events?");
        report.estimates = {estimates.begin(), estimates.end()};
        report.headline = headline(table, estimates);
        report.sections.push_back({"summary", "At a glance", {summary(table, estimates)}});
        report_calibration(report, table_, cohort(), models, estimates);
        report_net_benefit(report, cohort(), models, comparison_.cutoffs(), estimates);
        if (const std::optional<Treatment>& treatment = comparison_.treatment()) {
            report.sections.push_back(
                {"impact", "How many events would be prevented?",
                 treatment_blocks(table, comparison_.class_names(), *treatment, estimates)});
            report.sections.back().blocks.emplace_back(cutoff_sensitivity(comparison_, models));
            report.sections.push_back(
                treatment_by_cell(table, comparison_.class_names(), *treatment, estimates));
        }
        report_discrimination(report, cohort(), models, estimates);
        report_reclassification(report, comparison_, models, table, estimates);
        if (comparison_.is_fitted()) {
            report.warnings.append_range(outlier_warnings(table_, cohort(), resampler_.model()[1].terms));
            report.headline.push_back(report_fitted_models(report, cohort(), resampler_.model(),
                                                           chosen_ties(options_), resampler_.inspections(),
                                                           resampler_.finished()));
            if (const std::optional<BaseRisk>& base = comparison_.base_risk()) {
                std::vector<Block>& blocks = report.sections.back().blocks;
                blocks.emplace(blocks.begin() + 1, Paragraph{joined(base->sentences, " ")});
            }
        } else {
            check_miscalibration(report, comparison_, models);
        }
        report_other_indices(report, cohort().outcome, models, estimates);
        comparison_.report_given_models(report);
        report.sections.push_back(assumptions());
        add_resampling_warnings(report);
        report.methods = methods();
        report_imputation(report, cohort().predictors, cohort().outcome.kind() != OutcomeKind::yes_no);
        report.downloads = {
            {"rows", "The analysed rows, with risks and classes", "comparison-rows.csv", true}};
        return report;
    }

    std::string download(const std::string& name) override {
        if (name != "rows") return Analysis::download(name);

        std::vector<Source> added;
        for (const Judged& model : resampler_.applied()) {
            added.push_back({{"risk" + model.suffix}, as_numbers(model.risks)});
            added.push_back({{"class" + model.suffix, comparison_.class_names()},
                             {model.classes.begin(), model.classes.end()}});
        }
        return cohort_csv(table_, cohort(), std::move(added));
    }

private:
    const Cohort& cohort() const { return comparison_.cohort(); }

    Method<Sides, JudgedPair> method() {
        Method<Sides, JudgedPair> method{
            .learn = [this](const Training& training) { return comparison_.learn(training); },
            .apply = [this](const Sides& sides,
                            const Matrix& values) { return comparison_.apply(sides, values); },
            .measure = [this](const JudgedPair& models, const Outcome& rows,
                              std::optional<Random> random) { return measure(models, rows, random); },
            .impute = impute,
            .learns = comparison_.learns()};
        if (comparison_.is_fitted()) {
            method.inspect = [](const Sides& sides, const JudgedPair& /*models*/,
                                const Outcome& /*left_out*/) { return unidentified_columns(sides); };
        }
        return method;
    }

    Reclassification tabulate(const JudgedPair& models, const Outcome& rows) const {
        return reclassify(rows, models[0].classes, models[1].classes, comparison_.class_count());
    }

    Measurements measure(const JudgedPair& models, const Outcome& rows, std::optional<Random> random) const {
        Measurements measurements;
        const Reclassification table = tabulate(models, rows);
        measure_nri(measurements, table.moves);
        measure_nri(measurements, continuous_moves(rows, models[0].risks, models[1].risks), "continuous_");
        measurements.add("idi", idi(rows, rows.weights(), models[0].risks, models[1].risks));
        measure_net_benefit(measurements, rows, models, comparison_.cutoffs());
        if (const std::optional<Treatment>& treatment = comparison_.treatment()) {
            const Vector remaining = treatment->remaining(random);
            measure_treatment(measurements, table, *treatment, remaining);
            measurements.add("prevented_equal_treatment",
                             prevented_at_equal_treatment(rows, models, table.people, *treatment, remaining));
        }
        if (comparison_.learns()) measure_performance(measurements, rows, models);
        return measurements;
    }

    Estimates gather_estimates(const Reclassification& table) {
        const Outcome& outcome = cohort().outcome;
        Estimates estimates = resampler_.estimates();
        for (auto& [name, estimate] : estimates) {
            if (resampler_.is_corrected() && stays_apparent(name)) estimate = uncorrected(estimate);
        }
        if (!comparison_.learns()) {
            if (!fixed_performance_) fixed_performance_ = fixed_performance(outcome, resampler_.applied());
            estimates.insert(fixed_performance_->begin(), fixed_performance_->end());
            if (outcome.kind() == OutcomeKind::yes_no && options_.integer("bootstrap") == 0)
                add_analytic_nri_limits(estimates, table.moves);
        }
        estimates["moved_up"] = {table.moves.up.people};
        estimates["moved_down"] = {table.moves.down.people};
        return estimates;
    }

    Texts headline(const Reclassification& table, const Estimates& estimates) const {
        const bool anyone_moves = table.moves.up.people + table.moves.down.people > 0;
        Texts sentences;
        if (comparison_.treatment()) {
            const Estimate& equal = estimates.at("prevented_equal_treatment");
            sentences.push_back(text("Treating these {} by the new model {}, {}; at equal treatment it {}.",
                                     counted(table.people.sum(), "person", "people"),
                                     prevention_clause(estimates.at("prevented"), cohort().within()),
                                     treatment_clause(estimates), prevention_clause(equal, "")));
            if (equal.has_interval()) sentences.push_back(verdict_at_equal_treatment(equal));
        }
        sentences.push_back(movement_sentence(table) + (anyone_moves ? " " + nri_sentence(estimates) : ""));
        if (!comparison_.treatment())
            sentences.emplace_back(
                "Give each class's relative risk reduction to see how many events that would prevent.");
        return sentences;
    }

    Figures summary(const Reclassification& table, const Estimates& estimates) const {
        Figures figures;
        const auto add = [&](const char* name, std::string label, const Style& style, std::string meaning) {
            const Estimate& estimate = estimates.at(name);
            if (!is_missing(estimate.apparent))
                meaning += text(" Before correction: {}.", style(estimate.apparent));
            figures.items.push_back(figure(std::move(label), estimate, style, std::move(meaning)));
            figures.items.back().tone = tone_of_gain(estimate);
        };
        if (comparison_.treatment()) {
            const Style style = events_style(estimates.at("prevented"));
            add("prevented", "Events prevented", style,
                "By the events observed among those who move. Below zero, events are added.");
            add("prevented_equal_treatment", "Prevented at equal treatment", style,
                "With classes kept at their old sizes. Only this credits the new model.");
            add("prevented_williams", "Williams's figure, as published", style,
                "Assumes that the new model is right, so it favours any marker.");
            figures.items.back().tone = Tone::muted;
        } else {
            figures.items.push_back(
                {"Change class",
                 percent((table.moves.up.people + table.moves.down.people) / table.people.sum()), "",
                 text("{} up and {} down.", whole(table.moves.up.people), whole(table.moves.down.people))});
        }
        add("nri_events", "NRI among events", nri_style, "The share moved up, less the share moved down.");
        add("nri_nonevents", "NRI among non-events", nri_style,
            "The share moved down, less the share moved up.");
        add("auc_gain", "Gain in AUC", nri_style,
            text("From {} to {}.", decimal(estimates.at("auc_old").value, 3),
                 decimal(estimates.at("auc_new").value, 3)));
        return figures;
    }

    Section assumptions() const {
        Texts items{
            "The rows are a whole cohort followed from baseline, one row for each person, and were not "
            "chosen by their outcome."};
        if (const std::optional<Treatment>& treatment = comparison_.treatment()) {
            items.emplace_back(treatment->is_already_given
                                   ? "The cohort was treated by its old classes, with the effects given."
                                   : "The cohort was not already treated by these classes.");
            items.emplace_back(
                "Each class's treatment prevents the same share of events in everyone who gets it. Harms and "
                "costs are not counted.");
        }
        if (cohort().outcome.kind() != OutcomeKind::yes_no)
            items.emplace_back("People lost to follow-up had the same outlook as those who stayed.");
        items.emplace_back(comparison_.is_fitted()
                               ? "The predictors and their shapes were chosen before looking at the outcome. "
                                 "Choices made by eye cannot be corrected for."
                               : "Neither model was developed on these people. If one was, its gain is "
                                 "overstated: give the predictors, and fit both here.");
        if (comparison_.base_risk()) {
            items.emplace_back(
                "The given model was not developed on these people. If it was, the marker's gain is "
                "understated.");
            items.emplace_back(
                "The given model's own predictors keep their weights. A marker can gain by standing in for "
                "one "
                "whose weight does not suit this cohort: to rule that out, add it to the predictors "
                "themselves.");
        }
        return {"assumptions", "What this assumes", {Bullets{"", items}}, true};
    }

    void add_resampling_warnings(Report& report) const {
        report.warnings.append_range(resampler_.warnings());
        if (comparison_.learns() && options_.integer("bootstrap") == 0) {
            report.warnings.push_back({"not_corrected",
                                       "Without resamples, these values are apparent: the models are judged "
                                       "on the rows that they learnt from, which flatters the new one."});
        }
    }

    Texts methods() const {
        const OutcomeKind kind = cohort().outcome.kind();
        Texts sentences = comparison_.methods();
        const char* curves = kind == OutcomeKind::censored ? "Kaplan-Meier" : "Aalen-Johansen";
        sentences.push_back(kind == OutcomeKind::yes_no
                                ? "The net reclassification improvement (Pencina 2008) was calculated for "
                                  "events and non-events apart."
                                : text("The net reclassification improvement (Pencina 2011) was calculated "
                                       "for events and non-events apart, from {} "
                                       "risks of those who moved up, those who moved down and everyone.",
                                       curves));
        if (const std::optional<Treatment>& treatment = comparison_.treatment()) {
            sentences.push_back(treatment_method(*treatment, true));
            sentences.emplace_back(
                "For equal treatment, the new model's ranking was cut into classes of the old sizes.");
        }
        sentences.push_back(
            text("We assessed calibration (Austin 2020), net benefit (Vickers 2006), and the AUC and Brier "
                 "score{}.",
                 kind == OutcomeKind::yes_no ? "" : " with inverse-probability-of-censoring weights"));
        if (comparison_.is_fitted())
            sentences.push_back(
                text("The marker was tested by the likelihood ratio{}.",
                     cohort().predictors.set_count() > 1 ? ", pooled over imputed sets (Meng 1992)" : ""));
        const std::string resamples = counted(resampler_.finished(), "bootstrap resample");
        if (resampler_.is_corrected()) {
            sentences.push_back(
                text("Estimates were corrected for optimism by repeating all modelling steps in {} (Harrell "
                     "1996), with location-shifted "
                     "percentile intervals (Noma 2021).",
                     resamples));
        } else if (resampler_.finished() > 0) {
            sentences.push_back(
                text("Intervals for reclassification, net benefit and events prevented are percentile "
                     "intervals from {}; the others are analytic{}.",
                     resamples, kind == OutcomeKind::yes_no ? " (DeLong 1988)" : ""));
        }
        return sentences;
    }

    const Table& table_;
    const Options& options_;
    Comparison comparison_;
    Resampler<Sides, JudgedPair> resampler_;
    std::optional<Estimates> fixed_performance_;
};

}  // namespace

AnalysisKind compare_analysis() {
    return {.name = "compare",
            .summary =
                "Judge a new marker or model against the old: who moves, and how many events that prevents.",
            .options = combined({comparison_options(), resampling_options(1000)}),
            .start = start_analysis<Compare>,
            .more_columns = given_model_columns};
}

}  // namespace restrata
