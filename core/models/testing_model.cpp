#include "models/testing_model.hpp"

namespace restrata {

TestingModel::TestingModel(ModelCard card, TestingRule rule, Indices decimals, TestedChange change)
    : card_(std::move(card)),
      rule_(std::move(rule)),
      decimals_(std::move(decimals)),
      change_(std::move(change)) {
    card_.groups = {"Do not test", "Test"};
}

Predictions TestingModel::predict(const MatrixView& inputs, double /*horizon*/) const {
    const Matrix filled = inputs.array().isNaN().select(0, inputs);
    const Vector tested = rule_.width_needed(filled).unaryExpr(
        [this](double needed) { return is_within(needed, rule_.width) ? 1.0 : 0.0; });
    return {.group = inputs.array().isNaN().rowwise().any().select(missing, tested)};
}

}  // namespace restrata
