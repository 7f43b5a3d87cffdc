#pragma once

#include <stdexcept>
#include <string>
#include <utility>
#include <vector>

namespace restrata {

/// A way out of a refusal: a button in the page, an option to add in the command.
struct Answer {
    std::string label;   ///< "They are percentages"
    std::string option;  ///< "risk-scale"
    std::string value;   ///< "percent"; replaces the option's value, so a list is given whole.
};

/// A request that we will not run as it stands. With answers, it is a question.
/// Any other exception is a fault of ours.
struct Refusal : std::runtime_error {
    /// `message` names the column, what was found and the remedy, in words that suit both the page and
    /// the command. `option` is the field beside which the page shows it.
    Refusal(std::string code, const std::string& message, std::string option = {},
            std::vector<Answer> answers = {})
        : std::runtime_error(message),
          code(std::move(code)),
          option(std::move(option)),
          answers(std::move(answers)) {}

    std::string code;
    std::string option;
    std::vector<Answer> answers;
};

/// Something doubtful about a result that is still given.
struct Warning {
    std::string code;
    std::string message;
};

using Warnings = std::vector<Warning>;

}  // namespace restrata
