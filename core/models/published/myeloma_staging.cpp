// The International Staging System and its two revisions. Stages count from 0.
// An unknown finding is not an absent one: a stage is given only if every possible finding leads to it.
#include "models/published/equation.hpp"

namespace restrata {
namespace {

double iss_stage(Values values) {
    const auto [microglobulin, albumin] = named<2>(values);
    if (microglobulin >= 5.5) return 2;
    return microglobulin < 3.5 && albumin >= 3.5 ? 0 : 1;
}

/// What the rule gives whether the unknown findings are all absent or all present. Each finding can only
/// raise the stage, so those two cases bound the rest.
Prediction whatever_is_unknown(Values values,
                               Prediction (*rule)(double iss, std::array<double, 4> findings)) {
    const auto assuming = [&](double unknown) {
        std::array<double, 4> findings = named<4>(values.subspan(2));
        std::ranges::replace_if(findings, is_missing, unknown);
        return rule(iss_stage(values), findings);
    };
    const Prediction best = assuming(0), worst = assuming(1);
    return {.score = best.score == worst.score ? best.score : missing,
            .group = best.group == worst.group ? best.group : missing};
}

Prediction revised_rule(double iss, std::array<double, 4> findings) {
    const bool has_finding = std::ranges::contains(findings, 1);
    if (iss == 0 && !has_finding) return {.group = 0};
    return {.group = iss == 2 && has_finding ? 2.0 : 1.0};
}

Prediction second_revision_rule(double iss, std::array<double, 4> findings) {
    const auto [ldh, deletion, translocation, gain] = findings;
    const double points = (iss == 2 ? 1.5 : iss) + ldh + deletion + translocation + 0.5 * gain;
    return {.score = points, .group = static_cast<double>((points >= 0.5) + (points >= 1.5) + (points >= 3))};
}

Input finding_input(std::string name, std::string label, Texts aliases = {}, std::string help = {}) {
    Input input = yes_no_input(std::move(name), std::move(label), std::move(aliases), std::move(help));
    input.may_be_unknown = true;
    return input;
}

ModelCard iss_card() {
    Input microglobulin{{.name = "b2m_mgl", .label = "Serum β2-microglobulin"}};
    microglobulin.aliases = {"b2m", "beta2m", "beta 2 microglobulin", "b2 microglobulin"};
    microglobulin.units = {{"mg/L"}, {"mg/dL", 0.1}, {"µg/L", 1000}};
    microglobulin.possible = {0.01, 300};
    microglobulin.usual = {1, 100};
    microglobulin.reference = 2;
    Input albumin{{.name = "albumin_gdl", .label = "Serum albumin"}};
    albumin.aliases = {"albumin", "alb"};
    albumin.units = {{"g/dL"}, {"g/L", 10}};
    albumin.possible = {0.5, 8};
    albumin.reference = 4;
    return {.inputs = {microglobulin, albumin},
            .groups = {"I", "II", "III"},
            .outcome = "death",
            .population = "Newly diagnosed myeloma",
            .time_unit = "months"};
}

ModelCard revised_card(Input last_finding) {
    ModelCard card = iss_card();
    card.inputs.insert(card.inputs.end(), {finding_input("ldh_high", "High LDH", {"high ldh", "ldh raised"},
                                                         "Above the laboratory's upper limit of normal."),
                                           finding_input("del17p", "del(17p)"),
                                           finding_input("t4_14", "t(4;14)"), std::move(last_finding)});
    card.notes = {
        "With a finding unknown, a stage is given only if every possible result leads to it. This rule is "
        "ours, not the paper's."};
    return card;
}

}  // namespace

Equation myeloma_iss() {
    ModelCard card = iss_card();
    card.title = "ISS";
    card.name = "myeloma-iss";
    card.source = "Greipp PR et al. J Clin Oncol 2005;23:3412–3420. doi:10.1200/JCO.2005.04.242";
    card.population = "Newly diagnosed symptomatic myeloma (10,750 patients)";
    card.outlooks = {{.median = 62}, {.median = 44}, {.median = 29}};
    card.notes = {
        "It was not developed for relapsed disease, and its survival figures predate current treatment."};
    return {card, [](Values values) { return Prediction{.group = iss_stage(values)}; }};
}

Equation myeloma_r_iss() {
    ModelCard card = revised_card(finding_input("t14_16", "t(14;16)"));
    card.title = "R-ISS";
    card.name = "myeloma-r-iss";
    card.source = "Palumbo A et al. J Clin Oncol 2015;33:2863–2869. doi:10.1200/JCO.2015.61.2267";
    for (const double risk : {0.18, 0.38, 0.60}) card.outlooks.push_back({.times = {60}, .risks = {risk}});
    return {card, [](Values values) { return whatever_is_unknown(values, revised_rule); }};
}

Equation myeloma_r2_iss() {
    ModelCard card = revised_card(
        finding_input("gain1q", "1q gain or amplification", {"1q gain", "amp1q"}, "Three or more copies."));
    card.title = "R2-ISS";
    card.name = "myeloma-r2-iss";
    card.source = "D'Agostino M et al. J Clin Oncol 2022;40:3406–3418. doi:10.1200/JCO.21.02614";
    card.population = "Newly diagnosed myeloma (patients in trials)";
    card.groups.emplace_back("IV");
    card.score = ScoreKind::sum;
    card.notes.emplace_back("Stages I to IV are low, low-intermediate, intermediate-high and high risk.");
    return {card, [](Values values) { return whatever_is_unknown(values, second_revision_rule); }};
}

}  // namespace restrata
