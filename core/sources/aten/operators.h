// Translates PyTorch's operators into the common vocabulary.
#pragma once

#include <functional>

#include "core/model/costs/rules.h"
#include "core/sources/aten/call.h"

namespace layerheat::aten {

/// aten::relu_ → relu, aten::__and__ → and, aten::view_copy → view. Other libraries keep their
/// prefix.
std::string plain_name(const std::string& op);
bool has_rule(const std::string& op);
/// An operator with no rule gives `Kind::unknown`.
Operation translate(const Call& call);

/// Whether its result is drawn at random.
bool is_random(const Call& call);

// What the operands' types change, in operand_types.cpp.
void count_complex(const Call& call, Operation& operation);
void count_sparse(const Call& call, Operation& operation);

/// The operators that only training calls, in backward_operators.cpp. Null for others.
const std::function<Operation(const Call&)>* backward_rule(const std::string& name);

/// The operators that only a GPU dispatches, in gpu_operators.cpp. Null for others.
const std::function<Operation(const Call&)>* gpu_rule(const std::string& name);

// The operators that hold several layers, in sequence_operators.cpp.
Operation scaled_attention(const Call& call);
Operation multi_head_attention(const Call& call);
Operation encoder_layer(const Call& call);
Operation recurrent_layers(const Call& call, rules::Cell cell);

}  // namespace layerheat::aten
