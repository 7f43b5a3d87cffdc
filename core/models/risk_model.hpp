#pragma once

#include <memory>

#include "models/variable.hpp"

namespace restrata {

/// A model's answers, one for each row. What the model does not give is empty, and a row that it
/// cannot judge is missing.
struct Predictions {
    Vector risk;
    Vector score;
    Vector group;  ///< A position in the card's groups.
};

/// What a model says about itself.
struct ModelCard {
    std::string title;
    Variables inputs;
    Texts groups;
};

/// Turns a row into a risk, a score or a group, whether it is built in, typed in or fitted here.
class RiskModel {
public:
    virtual ~RiskModel() = default;

    virtual const ModelCard& card() const = 0;

    /// `inputs` has a column for each of the card's inputs. The horizon is in the model's own unit.
    virtual Predictions predict(const MatrixView& inputs, double horizon) const = 0;
};

using ModelPointer = std::shared_ptr<const RiskModel>;

}  // namespace restrata
