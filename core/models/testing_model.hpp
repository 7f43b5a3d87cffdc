#pragma once

#include "models/risk_model.hpp"
#include "models/testing_rule.hpp"

namespace restrata {

/// The comparison that a rule was made for.
struct TestedChange {
    Numbers cutoffs;
    /// Both are null if the risks came as columns.
    ModelPointer old_model;
    ModelPointer new_model;
};

/// A testing rule as a model whose two groups are "do not test" and "test". So it is saved, matched to
/// another cohort's columns and asked about one patient as any model is. Its inputs are the rule's traits.
class TestingModel final : public RiskModel {
public:
    /// `decimals` says, for each trait, how finely its limits are written.
    TestingModel(ModelCard card, TestingRule rule, Indices decimals, TestedChange change);

    const ModelCard& card() const override { return card_; }
    const TestingRule& rule() const { return rule_; }
    const Indices& decimals() const { return decimals_; }
    const TestedChange& change() const { return change_; }

    Predictions predict(const MatrixView& inputs, double horizon) const override;

private:
    ModelCard card_;
    TestingRule rule_;
    Indices decimals_;
    TestedChange change_;
};

}  // namespace restrata
