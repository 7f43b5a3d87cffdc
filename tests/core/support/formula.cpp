#include "support/formula.hpp"

namespace restrata::testing {
namespace {

/// What lies between the first brackets, or else the whole text.
std::string bracketed(const std::string& words) {
    const size_t open = words.find('(');
    return open == std::string::npos ? words : words.substr(open + 1, words.find(')') - open - 1);
}

Texts formula_terms(std::string_view right_side) {
    Texts terms{""};
    for (const char letter : right_side.substr(0, right_side.find(','))) {
        const bool in_brackets = terms.back().contains('(') && !terms.back().contains(')');
        if (letter == '+' && !in_brackets) {
            terms.emplace_back();
        } else if (letter != ' ') {
            terms.back() += letter;
        }
    }
    return terms;
}

void reorder_levels(Column& column, const Texts& levels) {
    for (double& value : column.values) {
        if (!is_missing(value))
            value = std::ranges::find(levels, column.levels[static_cast<size_t>(value)]) - levels.begin();
    }
    column.levels = levels;
}

}  // namespace

Formula read_formula(const Table& table, const std::string& method, const Json& levels, double horizon) {
    const size_t tilde = method.find(" ~ ");
    const size_t start = method.rfind(' ', tilde - 1) + 1;
    const Texts response = split_list(bracketed(method.substr(start, tilde - start)));

    Table coded = table;
    Texts names;
    Variables variables;
    Terms terms;
    for (const std::string& written : formula_terms(std::string_view(method).substr(tilde + 3))) {
        const std::string inside = bracketed(written);
        const std::string& name = names.emplace_back(inside.substr(0, inside.find('+')));
        Column& column = coded.columns[table.position(name, "")];
        if (written.starts_with("factor(")) column = table.categories(name, "");
        if (levels.contains(name)) reorder_levels(column, levels[name].get<Texts>());

        Term term{.variable = std::ssize(terms),
                  .shift = inside.contains('+') ? 1.0 : 0.0,
                  .level_count = std::ssize(column.levels)};
        term.shape = term.level_count > 0          ? Shape::factor
                     : written.starts_with("log(") ? Shape::log
                                                   : Shape::linear;
        terms.push_back(term);
        variables.push_back({name, column.levels});
    }
    return {study(coded, response.size() == 2 ? response.front() : "", response.back(), names, horizon),
            variables, terms};
}

Formula read_formula(const Json& entry) {
    return read_formula(reference_table(entry["data"]), entry["method"],
                        entry.value("factor_levels", Json::object()));
}

}  // namespace restrata::testing
