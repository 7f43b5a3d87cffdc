#include "analyses/models/patient_answer.hpp"

#include <algorithm>
#include <ranges>

#include "analyses/models/applied_model.hpp"
#include "analyses/models/card_wording.hpp"
#include "analyses/models/rule_wording.hpp"
#include "models/regression_model.hpp"

namespace restrata {
namespace {

struct Verdict {
    const RiskModel& model;
    PatientValues values;
    double risk = missing;
    double score = missing;
    double group = missing;

    const ModelCard& card() const { return model.card(); }
    bool exists() const { return values.waiting.empty() && values.problems.empty(); }
    const std::string& group_name() const { return card().groups[static_cast<size_t>(group)]; }
    /// "death"; "the event"
    std::string outcome() const {
        const std::string named = chosen_outcome(card(), values.row);
        return named.empty() ? "the event" : named;
    }
};

double only_value(const Vector& values) { return values.size() > 0 ? values[0] : missing; }

Verdict judge_patient(const RiskModel& model, PatientValues values) {
    Verdict verdict{model, std::move(values)};
    if (!verdict.exists()) return verdict;
    const Predictions answers = model.predict(verdict.values.row.transpose(), verdict.values.horizon);
    if (!std::isfinite(answers.deciding()[0])) {
        verdict.values.problems.emplace_back(
            verdict.values.row.hasNaN() ? "Undetermined: the answer depends on a finding that is not known."
                                        : "The model's formula is not defined for these values.");
        return verdict;
    }
    verdict.risk = only_value(answers.risk);
    verdict.score = only_value(answers.score);
    verdict.group = only_value(answers.group);
    return verdict;
}

std::string risk_text(double risk) {
    return risk < 0.0005 ? "< 0.1%" : risk > 0.9995 ? "> 99.9%" : percent(risk);
}

/// The 100-person picture.
Json hundred_people(double risk, std::string_view who, const std::string& outcome,
                    const std::string& within) {
    const double count = std::round(100 * risk);
    const std::string number = count == 0     ? "fewer than 1"
                               : count == 100 ? "nearly all"
                                              : "about " + whole(count);
    const std::string fate = outcome == "death"                 ? "die"
                             : outcome.starts_with("the event") ? "have the event"
                                                                : "have this outcome";
    return {{"count", count}, {"text", text("Of 100 people {}, {} would {}{}.", who, number, fate, within)}};
}

/// Adds how the patient's group fared: its median, and its risk at the time nearest the horizon, or else
/// at the middle one. For a model without risks, that also gives the 100-person picture.
void add_outlook(Json& result, const Verdict& verdict) {
    const ModelCard& card = verdict.card();
    const Outlook& outlook = card.outlooks[static_cast<size_t>(verdict.group)];
    const TimeUnit unit{card.time_unit};
    const bool is_survival = card.kind == OutcomeKind::censored;
    double time = outlook.median;
    double risk = is_missing(time) ? missing : 0.5;
    if (!is_missing(time)) {
        const std::string median =
            unit.name == "months" ? significant(time) + " months" : unit.duration(time);
        result["outlook"].push_back((is_survival ? "median survival " : "half had the event by ") + median);
    }
    if (!outlook.risks.empty()) {
        const Numbers& times = outlook.times;
        const auto distance = [&](double when) { return std::abs(when - verdict.values.horizon); };
        const size_t place = is_missing(verdict.values.horizon) || times.empty()
                                 ? (outlook.risks.size() - 1) / 2
                                 : std::ranges::min_element(times, {}, distance) - times.begin();
        time = times.empty() ? missing : times[place];
        risk = outlook.risks[place];
        result["outlook"].push_back(
            is_survival ? text("{} survival at {}", percent(1 - risk, 0), unit.duration(time))
                        : text("{} had the event{}", percent(risk, 0), within_horizon(card, time)));
    }
    if (card.gives_risk || is_missing(risk)) return;
    result["people"] = hundred_people(risk, "in this group", verdict.outcome(), within_horizon(card, time));
}

Json part_json(const Verdict& verdict, Index place, double effect, const std::string& effect_text) {
    const Input& input = verdict.card().inputs[place];
    const Index unit = verdict.values.units[place];
    return {{"title", input.title()},
            {"value", value_text(input, verdict.values.row[place], unit)},
            {"reference", is_missing(input.reference) ? "" : value_text(input, input.reference, unit)},
            {"effect", effect},
            {"text", effect_text}};
}

Json exact_parts(const Verdict& verdict, const Vector& parts) {
    const bool is_product = verdict.card().score == ScoreKind::product;
    const Style signed_number{.decimals = 2, .with_sign = true};
    Json items = Json::array();
    for (Index place = 0; place < parts.size(); ++place) {
        const double part = parts[place];
        items.push_back(
            is_product ? part_json(verdict, place, std::log(part), "× " + decimal(part, part < 0.1 ? 3 : 2))
                       : part_json(verdict, place, part, signed_number(part)));
    }
    return {{"caption", text("Each is set against the reference patient. {} they give the score.",
                             is_product ? "Multiplied together," : "Added up,")},
            {"items", items},
            {"total", is_product ? "Product" : "Sum"}};
}

/// Where the answer is no product or sum: what changes when one input at a time takes its reference value.
Json parts_by_replacement(const Verdict& verdict) {
    const ModelCard& card = verdict.card();
    Matrix rows = verdict.values.row.transpose().replicate(verdict.values.row.size(), 1);
    std::ranges::transform(card.inputs, rows.diagonal().begin(), &Input::reference);
    Indices places;
    for (Index place = 0; place < rows.rows(); ++place) {
        if (rows.row(place).hasNaN() == verdict.values.row.hasNaN() && !is_missing(rows(place, place)))
            places.push_back(place);
    }
    const Matrix replaced = rows(places, Eigen::placeholders::all);
    const Predictions answers = verdict.model.predict(replaced, verdict.values.horizon);

    Json items = Json::array();
    for (Index row = 0; row < replaced.rows(); ++row) {
        const double other = answers.deciding()[row];
        if (is_missing(other)) {
            if (!card.gives_risk) items.push_back(part_json(verdict, places[row], 1, "decides it"));
            continue;
        }
        const double effect = (card.gives_risk ? verdict.risk : verdict.group) - other;
        const std::string effect_text = card.gives_risk
                                            ? Style{.decimals = 1, .with_sign = true}(100 * effect)
                                        : effect == 0 ? "no change"
                                                      : "from " + card.groups[static_cast<size_t>(other)];
        items.push_back(part_json(verdict, places[row], effect, effect_text));
    }
    return {
        {"caption", card.gives_risk ? "Percentage points of risk, against the same patient with only that "
                                      "factor at its reference value. They do not add up to the risk."
                                    : "How each factor moves the group, against the same patient with only "
                                      "that factor at its reference value."},
        {"items", items},
        {"total", ""}};
}

Json result_json(const Verdict& verdict) {
    const ModelCard& card = verdict.card();
    Json result{{"outlook", Json::array()}};
    if (const auto* rule = dynamic_cast<const TestingModel*>(&verdict.model)) {
        result["advice"] = {{"text", verdict.group_name()},
                            {"meaning", rule_reason(*rule, verdict.values.row)}};
        return result;
    }
    if (card.gives_risk) {
        const std::string within = within_horizon(card, verdict.values.horizon);
        result["risk"] = {{"value", verdict.risk},
                          {"text", risk_text(verdict.risk)},
                          {"meaning", text("Risk of {}{}", verdict.outcome(), within)}};
        result["people"] = hundred_people(verdict.risk, "like this", verdict.outcome(), within);
    }
    if (!is_missing(verdict.score) && card.score != ScoreKind::incidence) {
        const bool is_product = card.score == ScoreKind::product;
        const std::string_view scale = card.kind == OutcomeKind::yes_no ? "odds" : "hazard";
        result["score"] = {
            {"value", verdict.score},
            {"text", significant(verdict.score)},
            {"meaning", is_product ? text("Score: times the reference patient's {}", scale) : "Score"}};
    }
    if (!is_missing(verdict.group)) result["group"] = static_cast<Index>(verdict.group);
    if (!is_missing(verdict.group) && !card.outlooks.empty()) add_outlook(result, verdict);
    const Vector parts = verdict.model.score_parts(verdict.values.row);
    if (parts.size() > 0) {
        result["parts"] = exact_parts(verdict, parts);
    } else if (card.gives_risk || !is_missing(verdict.group)) {
        result["parts"] = parts_by_replacement(verdict);
    }
    return result;
}

Json answer_json(const Verdict& verdict) {
    Json answer{{"card", card_json(verdict.card())},
                {"is_rule", dynamic_cast<const TestingModel*>(&verdict.model) != nullptr},
                {"waiting", verdict.values.waiting},
                {"problems", verdict.values.problems}};
    if (verdict.exists()) answer["result"] = result_json(verdict);
    return answer;
}

std::string class_name(const Numbers& cutoffs, size_t place) {
    if (place == 0) return "under " + short_percent(cutoffs.front());
    if (place == cutoffs.size()) return short_percent(cutoffs.back()) + " or more";
    return text("{} to under {}", short_percent(cutoffs[place - 1]), short_percent(cutoffs[place]));
}

Json movement(const Verdict& first, const Verdict& second, double step, const std::string& from,
              const std::string& to) {
    if (step == 0) return {{"step", 0}, {"text", text("Not reclassified: {} by both models.", from)}};
    return {{"step", step},
            {"text", text("Reclassified {}: {} by {}, and {} by {}.", step > 0 ? "upwards" : "downwards",
                          from, model_name(first.card()), to, model_name(second.card()))}};
}

Json reclassification(const Verdict& first, const Verdict& second, const Numbers& cutoffs) {
    const auto undecided = [](std::string_view why) { return Json{{"text", why}}; };
    if (!cutoffs.empty() && first.card().gives_risk && second.card().gives_risk) {
        const std::string difference = target_difference(
            {chosen_outcome(first.card(), first.values.row), first.values.horizon, first.card().time_unit},
            {chosen_outcome(second.card(), second.values.row), second.values.horizon,
             second.card().time_unit});
        const Vector classes = Grouping{cutoffs, true, true}.groups(Vector{{first.risk, second.risk}});
        Json moved = movement(first, second, classes[1] - classes[0],
                              class_name(cutoffs, static_cast<size_t>(classes[0])),
                              class_name(cutoffs, static_cast<size_t>(classes[1])));
        if (!difference.empty()) {
            moved["caution"] =
                difference + " Their risks can be compared fairly only after recalibration to one cohort.";
        }
        return moved;
    }
    if (is_missing(first.group) || is_missing(second.group)) {
        return undecided(first.card().gives_risk && second.card().gives_risk
                             ? "Give cut-offs of risk to see whether this patient is reclassified."
                             : "These models share no scale: one gives no risk, and one no group.");
    }
    const size_t shared = std::min(first.card().groups.size(), second.card().groups.size());
    if (!std::ranges::equal(first.card().groups | std::views::take(shared),
                            second.card().groups | std::views::take(shared))) {
        return undecided("These models' groups have different names, so neither is a step from the other.");
    }
    return movement(first, second, second.group - first.group, first.group_name(), second.group_name());
}

}  // namespace

Json patient_answers(std::vector<ModelPointer> models, PatientForm form, Numbers cutoffs) {
    const auto* rule = models.size() == 1 ? dynamic_cast<const TestingModel*>(models[0].get()) : nullptr;
    if (rule != nullptr && rule->change().old_model) {
        models.insert(models.end(), {rule->change().old_model, rule->change().new_model});
        cutoffs = rule->change().cutoffs;
    }
    std::vector<Verdict> verdicts;
    Json answers = Json::array();
    for (const ModelPointer& model : models) {
        verdicts.push_back(judge_patient(*model, form.read(model->card())));
        answers.push_back(answer_json(verdicts.back()));
    }
    Json all{{"fields", form.fields()}, {"answers", answers}};
    const std::span compared = std::span(verdicts).subspan(rule != nullptr ? 1 : 0);
    if (compared.size() == 2 && std::ranges::all_of(compared, &Verdict::exists)) {
        all["reclassification"] = reclassification(compared[0], compared[1], cutoffs);
    }
    return all;
}

}  // namespace restrata
