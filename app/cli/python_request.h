// The request that the Python package sends to `layerheat request`. It is one line of JSON:
//
//   {"command": "stats", "models": ["a.onnx"], "options": [["by", "op"], ["input", [1, 3, 8, 8]]]}
//
// An option has the name of its keyword argument, and may come more than once. Paths need not be
// UTF-8, so each character of a string stands for one byte, as in WSGI. console.h has the replies.
#pragma once

#include <CLI/CLI.hpp>

#include "app/cli/arguments.h"

namespace layerheat::cli {

/// Waits for the request on standard input, and fills `arguments` through the options that `app`
/// defines. Throws a `Failure` for a wrong request.
void parse_request(CLI::App& app, Arguments& arguments);

}  // namespace layerheat::cli
