#include "models/term.hpp"

#include "base/wording.hpp"
#include "estimators/splines.hpp"

namespace restrata {
namespace {

/// Scalar throughout: Eigen's vector and scalar logarithms differ in the last bit, which would break ties.
double fractional_power(double z, double power) {
    if (!(z > 0)) return missing;
    if (power == 0) return std::log(z);
    if (power == 0.5 || power == -0.5) return power > 0 ? std::sqrt(z) : 1 / std::sqrt(z);
    if (power != std::round(power) || std::abs(power) > 3) return std::pow(z, power);
    const double magnitude = std::abs(power) == 1 ? z : std::abs(power) == 2 ? z * z : z * z * z;
    return power > 0 ? magnitude : 1 / magnitude;
}

std::string shifted_name(const Term& term, const Variable& variable) {
    return term.shift == 0 ? variable.title() : text("{} + {}", variable.title(), significant(term.shift, 6));
}

Texts parameter_texts(const Term& term) {
    Texts texts;
    for (const double parameter : term.parameters) texts.push_back(significant(parameter, 4));
    return texts;
}

Texts polynomial_names(const Term& term, const Variable& variable) {
    std::string z = shifted_name(term, variable);
    if (term.scale != 1) z = text("{}/{}", term.shift == 0 ? z : "(" + z + ")", exact_text(term.scale));
    const std::string logarithm = text("log({})", z);
    if (z != variable.title()) z = "(" + z + ")";
    Texts names;
    for (const double power : term.parameters) {
        names.push_back(power == 0 ? logarithm : power == 1 ? z : text("{}^{}", z, exact_text(power)));
    }
    if (names.size() == 2 && names[0] == names[1]) names[1] += " × " + logarithm;
    return names;
}

}  // namespace

Index Term::width() const {
    if (shape == Shape::spline) return std::ssize(parameters) - 1;
    if (shape == Shape::polynomial) return std::ssize(parameters);
    return shape == Shape::factor ? level_count - 1 : 1;
}

Matrix Term::columns(const VectorView& values) const {
    const auto each = [&](auto transform) -> Vector {
        return values.unaryExpr([&](double x) -> double { return is_missing(x) ? missing : transform(x); });
    };
    Matrix columns(values.size(), width());
    switch (shape) {
        case Shape::linear:
            return values;
        case Shape::log:
            return each([&](double x) { return fractional_power(x + shift, 0); });
        case Shape::spline:
            return spline_basis(values, parameters);
        case Shape::split:
            return each([&](double x) { return x > parameters[0]; });
        case Shape::flat_above:
            return each([&](double x) { return std::min(x, parameters[0]); });
        case Shape::flat_below:
            return each([&](double x) { return std::max(x, parameters[0]); });
        case Shape::polynomial:
            for (Index j = 0; j < width(); ++j) {
                const bool is_repeated = j > 0 && parameters[j] == parameters[j - 1];
                const double power = is_repeated ? 0 : parameters[j];
                columns.col(j) = each([&](double x) { return fractional_power((x + shift) / scale, power); });
                if (is_repeated) columns.col(j).array() *= columns.col(j - 1).array();
            }
            break;
        case Shape::factor:
            for (Index j = 0; j < width(); ++j) {
                columns.col(j) = each([level = j < reference ? j : j + 1](double x) { return x == level; });
            }
    }
    return columns;
}

Texts Term::column_names(const Variable& variable) const {
    const std::string& name = variable.title();
    Texts names;
    switch (shape) {
        case Shape::linear:
            return {name};
        case Shape::log:
            return {text("log({})", shifted_name(*this, variable))};
        case Shape::split:
            return {text("{} > {}", name, exact_text(parameters[0]))};
        case Shape::flat_above:
            return {text("min({}, {})", name, exact_text(parameters[0]))};
        case Shape::flat_below:
            return {text("max({}, {})", name, exact_text(parameters[0]))};
        case Shape::polynomial:
            return polynomial_names(*this, variable);
        case Shape::spline:
            for (Index j = 0; j < width(); ++j) names.push_back(name + std::string(j, '\''));
            break;
        case Shape::factor:
            for (Index level = 0; level < level_count; ++level) {
                if (level == reference) continue;
                names.push_back(name + (variable.label.empty() ? "=" : ": ") + variable.levels[level]);
            }
    }
    return names;
}

std::string Term::description(const Variable& variable) const {
    const std::string numbers = listed(parameter_texts(*this));
    const std::string shifted = shift == 0 ? "" : text(", after adding {}", significant(shift, 6));
    switch (shape) {
        case Shape::linear:
            return "linear";
        case Shape::log:
            return "logarithm" + shifted;
        case Shape::spline:
            return "spline with knots at " + numbers;
        case Shape::polynomial:
            return text("fractional polynomial with {} {}{}", width() == 1 ? "power" : "powers", numbers,
                        shifted);
        case Shape::split:
            return text("above {} or not", numbers);
        case Shape::flat_above:
            return text("linear up to {}, flat above", numbers);
        case Shape::flat_below:
            return text("flat up to {}, linear above", numbers);
        case Shape::factor:
            return text("categories, against {}", in_quotes(variable.levels[reference]));
    }
    std::unreachable();
}

Index total_width(const Terms& terms) {
    Index width = 0;
    for (const Term& term : terms) width += term.width();
    return width;
}

Matrix design_matrix(const Terms& terms, const MatrixView& values) {
    Matrix design(values.rows(), total_width(terms));
    Index first = 0;
    for (const Term& term : terms) {
        design.middleCols(first, term.width()) = term.columns(values.col(term.variable));
        first += term.width();
    }
    return design;
}

double positive_shift(const Numbers& sorted) {
    if (sorted.empty() || sorted.front() > 0) return 0;
    double gap = infinity;
    for (size_t i = 1; i < sorted.size(); ++i) {
        if (sorted[i] > sorted[i - 1]) gap = std::min(gap, sorted[i] - sorted[i - 1]);
    }
    // The allowance keeps 4.4 from becoming 4.5 through rounding noise.
    const double shift = std::ceil(10 * ((std::isinf(gap) ? 1 : gap) - sorted.front()) - 1e-9) / 10;
    return shift + sorted.front() > 0 ? shift : shift + 0.1;
}

double polynomial_scale(const Numbers& sorted, double shift) {
    return sorted.empty() ? 1 : std::pow(10, std::round(std::log10(as_vector(sorted).mean() + shift)));
}

}  // namespace restrata
