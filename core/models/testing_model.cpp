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
    const Flags has_gap = inputs.array().isNaN().rowwise().any();
    const Matrix filled = inputs.array().isNaN().select(0, inputs);
    const Vector tested = TestingRule::within(rule_.width_needed(filled), rule_.width).cast<double>();
    return {.group = has_gap.select(missing, tested)};
}

}  // namespace restrata
