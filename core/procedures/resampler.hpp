#pragma once

#include <algorithm>
#include <optional>

#include "base/refusal.hpp"
#include "outcomes/outcome.hpp"
#include "procedures/predictors.hpp"
#include "procedures/replicates.hpp"
#include "procedures/stage.hpp"

namespace restrata {

/// The rows that a procedure learns from: those that count in `outcome`, in each imputed set.
struct Training {
    const Outcome& outcome;
    const Predictors& predictors;
    /// False for the cohort itself, whose model is reported in full.
    bool is_resample = false;
    /// Where each row lies in the cohort, if rows had to be copied; empty if they lie as they do there.
    Indices origins;
};

/// A procedure, and the measures that judge it.
template <class Model, class Applied>
struct Method {
    /// From training rows to a model. It may throw a Refusal: in a resample, that is counted as a failure.
    std::function<Model(const Training&)> learn;
    /// The model's predictions for every row of a completed set, in the form that `measure` needs.
    std::function<Applied(const Model&, const Matrix& values)> apply;
    /// Judges the rows that count. In a resample there is a random stream, for inputs that are uncertain.
    std::function<Measurements(const Applied&, const Outcome&, std::optional<Random>)> measure;
    /// Optional: facts about a resample's model, or about the rows left out of it, to be averaged.
    std::function<Measurements(const Model&, const Applied&, const Outcome& left_out)> inspect;
    /// One set of imputations for rows with gaps. Needed only if there are any.
    std::function<Numbers(const Predictors&, const Outcome&, Random&)> impute;
    /// False if there is no optimism for the bootstrap to take off.
    bool learns = true;
    /// Optional: copies some rows' predictions. A method that has this is cross-validated too, as one must be
    /// that can learn single rows by heart: of that optimism, the bootstrap sees only a part.
    std::function<void(Applied& to, const Applied& from, const Indices& rows)> copy_rows;
    /// Optional: further measures, such as the points of a curve, that are cross-validated but not resampled.
    std::function<Measurements(const Applied&, const Outcome&)> trace;
};

inline constexpr int fold_count = 10;

/// How often each of `size` rows comes up in as many draws with replacement.
Vector bootstrap_counts(Index size, Random& random);
/// The rows of each fold, at random but with the cases shared out evenly.
std::vector<Indices> draw_folds(const Outcome& outcome, Random& random);
/// Each row's position, as often as it counts.
Indices repeated_rows(const Vector& counts);
/// The mean of each measurement over imputed sets.
Measurements mean_measurements(const std::vector<Measurements>& sets);
Warning failure_warning(int failed, int resamples);

/// Runs any procedure against any measures, for intervals and optimism alike (Harrell 1996).
/// Whatever was learnt from the rows is learnt again in every resample, imputation included.
/// The outcome and the predictors must outlive it.
template <class Model, class Applied>
class Resampler {
public:
    Resampler(const Outcome& outcome, const Predictors& predictors, Method<Model, Applied> method)
        : outcome_(outcome), predictors_(predictors), method_(std::move(method)) {}

    Stage stage(int resamples, const std::string& label) {
        return {.name = "resample",
                .label = label,
                .count = resamples,
                .map = [this](int index, Random& random) { return replicate(index, random); },
                .reduce = [this](std::vector<Numbers> results) { replicates_ = std::move(results); }};
    }

    /// For a method with `copy_rows`. In each repeat, every row is predicted by the model that was learnt
    /// without its fold, and then all rows are measured together.
    Stage cross_validation(int repeats, const std::string& label) {
        return {.name = "cross-validate",
                .label = label,
                .count = method_.copy_rows ? repeats : 0,
                .map = [this](int index, Random& random) { return validate(index, random); },
                .reduce = [this](std::vector<Numbers> results) { validations_ = std::move(results); }};
    }

    /// The model learnt from the whole cohort.
    const Model& model() {
        if (!model_) model_.emplace(method_.learn({outcome_, predictors_}));
        return *model_;
    }

    /// Its predictions for the cohort, in the first imputed set.
    const Applied& applied() {
        if (!applied_) applied_.emplace(method_.apply(model(), *predictors_.set(0)));
        return *applied_;
    }

    /// Apparent values until the stage has run; then with intervals, and corrected if the method learns.
    Estimates estimates() {
        return is_corrected() ? corrected_estimates(apparent(), replicates_)
                              : percentile_estimates(apparent(), replicates_);
    }

    /// The means over the cross-validation's repeats, with standard errors once the other stage has run.
    Estimates cross_validated() {
        return cross_validated_estimates(apparent().names, validations_, replicates_, method_.learns ? 2 : 1);
    }

    /// The means of what `inspect` found.
    Estimates inspections() {
        return trailing_means(method_.inspect(model(), applied(), outcome_).names, replicates_);
    }

    /// What `trace` finds: cross-validated once that stage has run, and until then apparent.
    Estimates traces() {
        const Measurements traced = method_.trace(applied(), outcome_);
        return validated() > 0 ? trailing_means(traced.names, validations_)
                               : percentile_estimates(traced, {});
    }

    int validated() const {
        return static_cast<int>(std::ranges::count(validations_, false, &Numbers::empty));
    }
    int finished() const { return static_cast<int>(std::ranges::count(replicates_, false, &Numbers::empty)); }
    int failed() const { return static_cast<int>(replicates_.size()) - finished(); }
    /// Says so if any resamples failed.
    Warnings warnings() const {
        return failed() > 0 ? Warnings{failure_warning(failed(), failed() + finished())} : Warnings{};
    }
    bool is_corrected() const { return method_.learns && finished() > 0; }

private:
    const Measurements& apparent() {
        if (apparent_) return *apparent_;
        std::vector<Measurements> sets{method_.measure(applied(), outcome_, std::nullopt)};
        for (int set = 1; set < predictors_.set_count(); ++set) {
            sets.push_back(
                method_.measure(method_.apply(model(), *predictors_.set(set)), outcome_, std::nullopt));
        }
        return apparent_.emplace(mean_measurements(sets));
    }

    /// The measures and then the trace; or nothing if any fold fails. Imputed sets take turns.
    Numbers validate(int index, Random& random) {
        const Predictors completed{predictors_.variables, predictors_.set(index % predictors_.set_count())};
        Applied held_out = applied();
        for (const Indices& fold : draw_folds(outcome_, random)) {
            Vector counts = outcome_.counts();
            counts(fold).setZero();
            try {
                const Model learnt =
                    method_.learn({outcome_.with_counts(std::move(counts)), completed, true});
                method_.copy_rows(held_out, method_.apply(learnt, *completed.values), fold);
            } catch (const Refusal&) {
                return {};
            }
        }
        Numbers values = method_.measure(held_out, outcome_, std::nullopt).values;
        if (method_.trace) values.append_range(method_.trace(held_out, outcome_).values);
        return values;
    }

    /// The measures in the resample, then in the cohort, then the inspection; or nothing if it fails.
    /// A cross-validated method is also measured in a second resample: in its own, the rows that it has
    /// learnt by heart would hide how much it varies.
    Numbers replicate(int index, Random& random) {
        const Outcome drawn = outcome_.with_counts(bootstrap_counts(outcome_.size(), random));
        if (!method_.learns && !method_.copy_rows) return method_.measure(applied(), drawn, random).values;
        try {
            return predictors_.imputations.empty() ? replicate_complete(drawn, random)
                                                   : replicate_imputed(drawn, index, random);
        } catch (const Refusal&) {
            return {};
        }
    }

    Numbers replicate_complete(const Outcome& drawn, Random& random) {
        const Model learnt = method_.learn({drawn, predictors_, true});
        const Applied applied = method_.apply(learnt, *predictors_.values);
        return judged(applied, drawn, learnt, applied, drawn, random);
    }

    /// Patients are drawn first and then imputed once. The cohort's own sets take turns as the test.
    Numbers replicate_imputed(const Outcome& drawn, int index, Random& random) {
        const Indices rows = repeated_rows(drawn.counts());
        const Outcome outcome = outcome_.rows(rows);
        Predictors predictors{predictors_.variables, std::make_shared<Matrix>((*predictors_.values)(
                                                         rows, Eigen::placeholders::all))};
        predictors.imputations = {method_.impute(predictors, outcome, random)};

        const Model learnt = method_.learn({outcome, predictors, true, rows});
        const Applied applied = method_.apply(learnt, *predictors_.set(index % predictors_.set_count()));
        return judged(method_.apply(learnt, *predictors.set(0)), outcome, learnt, applied, drawn, random);
    }

    Numbers judged(const Applied& in_resample, const Outcome& resample, const Model& learnt,
                   const Applied& applied, const Outcome& drawn, Random& random) {
        Numbers values;
        const auto append = [&](const Measurements& more) {
            values.insert(values.end(), more.values.begin(), more.values.end());
        };
        append(method_.measure(in_resample, resample, random));
        if (method_.learns) append(method_.measure(applied, outcome_, random));
        if (method_.copy_rows) {
            const Outcome second = outcome_.with_counts(bootstrap_counts(outcome_.size(), random));
            append(method_.measure(applied, second, random));
        }
        if (method_.inspect) {
            append(method_.inspect(learnt, applied,
                                   outcome_.with_counts(drawn.counts().cwiseEqual(0).cast<double>())));
        }
        return values;
    }

    const Outcome& outcome_;
    const Predictors& predictors_;
    Method<Model, Applied> method_;
    std::optional<Model> model_;
    std::optional<Applied> applied_;
    std::optional<Measurements> apparent_;
    std::vector<Numbers> replicates_;
    std::vector<Numbers> validations_;
};

}  // namespace restrata
