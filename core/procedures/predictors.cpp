#include "procedures/predictors.hpp"

namespace restrata {

SharedMatrix Predictors::set(int index) const {
    if (imputations.empty()) return values;
    auto completed = std::make_shared<Matrix>(*values);
    auto imputed = imputations[index].begin();
    for (double& cell : completed->reshaped()) {
        if (is_missing(cell)) cell = *imputed++;
    }
    return completed;
}

}  // namespace restrata
