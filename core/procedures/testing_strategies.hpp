#pragma once

#include "measures/reclassification.hpp"
#include "models/testing_rule.hpp"

namespace restrata {

/// For each row, its two classes and whether each way of choosing whom to test would choose it.
struct TestingStrategies {
    TestingStrategies(const VectorView& old_risks, const VectorView& new_risks, const Numbers& cutoffs,
                      const TestingRule& rule, const MatrixView& traits);

    /// The new class of those who are tested, and the old class of the rest.
    Classes classes_after(const Flags& tested) const;

    /// This many rows, those whose old risk is nearest a cut-off, and any that tie with the last.
    Flags nearest_cutoff(Index count) const;
    /// Those whose old class is neither the lowest nor the highest.
    Flags intermediate(Index class_count) const;

    void copy_rows(const TestingStrategies& from, const Indices& rows);

    Classes old_classes;
    Classes new_classes;
    Vector width_needed;  ///< By the rule.
    Flags by_rule;
    /// The odds ratio, at least 1, between the old risk and the nearest cut-off.
    Vector cutoff_distance;
    /// The rule's rival, which tests as many people.
    Flags near_cutoff;
};

}  // namespace restrata
