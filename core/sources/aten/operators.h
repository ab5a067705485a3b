// Translates PyTorch's operators into the common vocabulary.
#pragma once

#include <functional>

#include "core/model/costs/rules.h"
#include "core/sources/aten/call.h"

namespace layerheat::aten {

/// Normalizes an operator's name: aten::relu_ → relu, aten::__and__ → and, aten::view_copy → view.
/// Other libraries' operators keep their prefix.
std::string plain_name(const std::string& op);
bool has_rule(const std::string& op);
/// An operator with no rule gives `Kind::unknown`.
Operation translate(const Call& call);

/// Whether the call's result is random.
bool is_random(const Call& call);

// These two correct an operation for complex and for sparse operands. Defined in operand_types.cpp.
void count_complex(const Call& call, Operation& operation);
void count_sparse(const Call& call, Operation& operation);

/// Returns the rule for an operator that only training calls, or null. Defined in
/// backward_operators.cpp.
const std::function<Operation(const Call&)>* backward_rule(const std::string& name);

/// Returns the rule for an operator that only a GPU dispatches, or null. Defined in
/// gpu_operators.cpp.
const std::function<Operation(const Call&)>* gpu_rule(const std::string& name);

/// Returns the rule for a custom operator of an inference server, or null. Defined in
/// server_operators.cpp, as is the next.
const std::function<Operation(const Call&)>* server_rule(const std::string& name);
/// Returns for such an operator one letter per argument: r if it is read, w if written, b if both,
/// and - if neither. Returns nothing for any other operator.
std::string_view argument_uses(const std::string& op);

// The rules for operators that hold several layers. Defined in sequence_operators.cpp.
Operation scaled_attention(const Call& call);
Operation multi_head_attention(const Call& call);
Operation encoder_layer(const Call& call);
Operation recurrent_layers(const Call& call, rules::Cell cell);

}  // namespace layerheat::aten
