#include "core/model/graph/limits.h"

#include "core/base/result.h"
#include "core/base/text.h"

namespace layerheat {

void check_node_count(std::size_t nodes) {
  if (nodes > most_nodes)
    fail(Fault::bad_file,
         say("The graph has more than the limit of {} nodes.", grouped(most_nodes)),
         say("Export a part of the model."));
}

void check_rank(const TensorType& type) {
  if (type.rank() > most_rank)
    fail(Fault::bad_file,
         say("A tensor has {} axes, past the limit of {}.", type.rank(), most_rank),
         say("Export the model again."));
}

}  // namespace layerheat
